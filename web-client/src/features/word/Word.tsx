// Export of the open document to Word, and import of what comes back.
import { FileInput, FileType } from "lucide-react";
import { useEffect, useState } from "react";
import { isWordFile } from "../../lib/paths";
import { useOpenDocument } from "../../session/open";
import { InDownloads, InMenu } from "../../session/outlets";
import { MenuItem } from "../../ui/Menu";
import { useTexts } from "../../ui/texts";
import { ExportDialog } from "./ExportDialog";
import { ImportDialog } from "./ImportDialog";

export function Word() {
  const { t } = useTexts();
  const { root, deleted } = useOpenDocument();
  const [exporting, setExporting] = useState(false);
  const [returned, setReturned] = useState<File>();

  useEffect(() => {
    if (!root || deleted) return;
    const listening = new AbortController();
    // Before the editor, which would take it for text. A file's name is not known until it is dropped.
    const first = { capture: true, signal: listening.signal };
    const drop = (event: DragEvent) => {
      const file = [...event.dataTransfer!.files].find(({ name }) => isWordFile(name));
      if (!file) return;
      event.preventDefault();
      event.stopPropagation();
      setReturned((open) => open ?? file);
    };
    const over = (event: DragEvent) => {
      if ([...event.dataTransfer!.items].some(({ type }) => /word/.test(type))) event.preventDefault();
    };
    root.addEventListener("drop", drop, first);
    root.addEventListener("dragover", over, first);
    return () => listening.abort();
  }, [root, deleted]);

  function choose() {
    const input = Object.assign(document.createElement("input"), { type: "file", accept: ".docx" });
    input.addEventListener("change", () => setReturned(input.files?.[0]));
    input.click();
  }

  return (
    <>
      <InDownloads>
        <MenuItem icon={FileType} disabled={deleted} onSelect={() => setExporting(true)}>
          {t("Word (.docx)…")}
        </MenuItem>
      </InDownloads>
      <InMenu>
        <MenuItem icon={FileInput} disabled={deleted} onSelect={choose}>
          {t("Take changes from Word…")}
        </MenuItem>
      </InMenu>
      {exporting && <ExportDialog onClose={() => setExporting(false)} />}
      {returned && <ImportDialog file={returned} onClose={() => setReturned(undefined)} />}
    </>
  );
}
