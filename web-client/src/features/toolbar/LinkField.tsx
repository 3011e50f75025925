import { useState, type FormEvent } from "react";
import type { Editor } from "../../editor/api";
import { Button } from "../../ui/buttons";
import { formKeys } from "../../ui/keys";
import { useTexts } from "../../ui/texts";
import { completeAddress } from "./address";

/** Asks for a link's address, over the toolbar. */
export function LinkField({ editor, onClose }: { editor: Editor; onClose(): void }) {
  const { t } = useTexts();
  const [address, setAddress] = useState(() => editor.active().link ?? "");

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
        placeholder={t("Link address")}
        inputMode="url"
        autoFocus
        value={address}
        onFocus={(event) => event.target.select()}
        onChange={(event) => setAddress(event.target.value)}
      />
      <Button type="submit" variant="primary">
        {t("Apply")}
      </Button>
      <Button onClick={close}>{t("Cancel")}</Button>
    </form>
  );
}
