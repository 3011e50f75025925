// The description and the width of the selected picture, in a form under it.
import { useState, type FormEvent } from "react";
import type { Editor, PictureLook } from "../../editor/api";
import { Button } from "../../ui/buttons";
import { formKeys } from "../../ui/keys";
import { useTexts } from "../../ui/texts";
import { useAtSelection } from "./useAtSelection";

const MAX_WIDTH_PX = 9999;

export function PictureFields({ editor, picture }: { editor: Editor; picture: PictureLook }) {
  const { t } = useTexts();
  const form = useAtSelection<HTMLFormElement>();
  const [alt, setAlt] = useState(picture.alt);
  const [width, setWidth] = useState(`${picture.width ?? ""}`);

  function apply(event: FormEvent) {
    event.preventDefault();
    editor.run({ picture: { alt: alt.trim(), width: Number(width) || undefined } });
  }

  return (
    <form
      ref={form}
      className="pd-picture-fields"
      aria-label={t("Picture")}
      onSubmit={apply}
      onKeyDown={formKeys(() => editor.focus())}
    >
      <label>
        {t("Description")}
        <input className="pd-input" dir="auto" value={alt} onChange={(event) => setAlt(event.target.value)} />
      </label>
      <label>
        {t("Width in pixels")}
        <input
          className="pd-input"
          type="number"
          min={1}
          max={MAX_WIDTH_PX}
          value={width}
          onChange={(event) => setWidth(event.target.value)}
        />
      </label>
      <Button type="submit" variant="primary">
        {t("Apply")}
      </Button>
    </form>
  );
}
