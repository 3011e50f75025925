import { useState, type FormEvent } from "react";
import type { Editor } from "../../editor/api";
import { Button } from "../../ui/buttons";
import { formKeys, isComposing } from "../../ui/keys";
import { useTexts } from "../../ui/texts";
import { completeAddress } from "./address";
import { Choices, useChoices } from "./Choices";
import { useSuggestions } from "./suggestions";

/** Asks for a link's address, over the toolbar, and suggests documents and headings. */
export function LinkField({ editor, onClose }: { editor: Editor; onClose(): void }) {
  const { t } = useTexts();
  const [address, setAddress] = useState(() => editor.active().link ?? "");
  const isNew = address !== editor.active().link;
  const suggestions = useSuggestions(address, false);
  // What looks like an address is meant as typed.
  const choices = useChoices(address, isNew ? suggestions : [], /^[^.:/]+$|^[^:]*\.md#|^#./.test(address), (chosen) => {
    editor.run({ link: chosen.address(), words: chosen.words });
    close();
  });

  function close() {
    onClose();
    editor.focus();
  }

  function apply(event: FormEvent) {
    event.preventDefault();
    // An address that is in the file already stays as it is.
    const link = address === editor.active().link ? address : completeAddress(address.trim());
    editor.run(link ? { link } : "unlink");
    close();
  }

  return (
    <form className="pd-link-field" onSubmit={apply} onKeyDown={formKeys(close)}>
      <input
        className="pd-input"
        aria-label={t("Link address")}
        placeholder={t("An address, or a document’s name")}
        inputMode="url"
        {...choices.aria}
        onKeyDown={(event) =>
          !isComposing(event.nativeEvent) && choices.onKey(event.nativeEvent) && event.preventDefault()
        }
        autoFocus
        value={address}
        onFocus={(event) => event.target.select()}
        onChange={(event) => setAddress(event.target.value)}
      />
      <Button type="submit" variant="primary">
        {t("Apply")}
      </Button>
      <Button onClick={close}>{t("Cancel")}</Button>
      {choices.suggestions.length > 0 && (
        <div className="pd-link-choices">
          <Choices {...choices} />
        </div>
      )}
    </form>
  );
}
