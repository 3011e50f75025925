import { Upload } from "lucide-react";
import { useRef, useState, type DragEvent } from "react";
import { MAX_FILE_BYTES, MAX_WORD_BYTES } from "../../api/limits";
import type { Created } from "../../api/wire";
import { isMarkdown, isWordFile } from "../../lib/paths";
import { Button } from "../../ui/buttons";
import { useApi } from "../../ui/services";
import { useTexts } from "../../ui/texts";
import { translateLoss } from "./losses";
import type { ListActions, Report } from "./types";

/** The server decodes the bytes, as it does those of a file that it finds in the folder. */
const base64Of = async (file: File) =>
  btoa(Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""));

type Added = Created & { lost?: string[] };

function useUpload(actions: ListActions) {
  const { t, tp, explain } = useTexts();
  const api = useApi();

  async function send(folder: string, file: File): Promise<Added> {
    if (isWordFile(file.name)) {
      if (file.size > MAX_WORD_BYTES) throw new Error(t("It is bigger than 50 MB."));
      actions.report([{ tone: "info", text: t("Reading {name}…", { name: file.name }) }]);
      return api.importWord(folder, file).finally(() => actions.report([]));
    }
    if (!isMarkdown(file.name)) throw new Error(t("It is not a Markdown file (.md or .markdown)."));
    if (file.size > MAX_FILE_BYTES) throw new Error(t("It is bigger than 1 MB."));
    return api.upload(folder, { name: file.name, base64: await base64Of(file) });
  }

  return async (folder: string, files: File[]) => {
    const made: Added[] = [];
    const reports: Report[] = [];
    for (const file of files) {
      const { name } = file;
      try {
        made.push(await send(folder, file));
        const lost = made
          .at(-1)
          ?.lost?.map((sentence) => translateLoss(t, sentence))
          .join(" ");
        if (lost)
          reports.push({ tone: "warning", text: t("Markdown could not hold all of {name}: {lost}", { name, lost }) });
        if (made.at(-1)?.warning)
          reports.push({
            tone: "warning",
            text: t("{name} seems to hold a secret, and the history keeps it. Change it where it was issued.", {
              name,
            }),
          });
      } catch (error) {
        reports.push({ tone: "error", text: t("{name} was not added. {reason}", { name, reason: explain(error) }) });
      }
    }
    const [only] = made;
    if (only && files.length === 1 && reports.length === 0) return actions.open({ folder, id: only.id });
    if (only) reports.unshift({ tone: "info", text: tp(made.length, "{n} document added.", "{n} documents added.") });
    actions.report(reports);
    await actions.reload();
  };
}

export function UploadButton({ folder, actions }: { folder: string; actions: ListActions }) {
  const { t } = useTexts();
  const upload = useUpload(actions);
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button variant="quiet" icon={Upload} onClick={() => picker.current?.click()}>
        {t("Upload")}
      </Button>
      <input
        ref={picker}
        type="file"
        accept=".md,.markdown,.docx,text/markdown"
        multiple
        hidden
        onChange={({ target }) => {
          void upload(folder, [...(target.files ?? [])]);
          target.value = "";
        }}
      />
    </>
  );
}

/** Props that make an element take dropped files into `folder`. Without one, it says where to drop them. */
export function useDropZone(folder: string | undefined, actions: ListActions) {
  const { t } = useTexts();
  const upload = useUpload(actions);
  const [over, setOver] = useState(false);
  const withFiles = (handle: (event: DragEvent) => void) => (event: DragEvent) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    handle(event);
  };
  return {
    "data-dropping": (over && folder) || undefined,
    onDragOver: withFiles(() => setOver(true)),
    onDragLeave: () => setOver(false),
    onDrop: withFiles((event) => {
      setOver(false);
      if (folder) void upload(folder, [...event.dataTransfer.files]);
      else actions.report([{ tone: "info", text: t("Drop the files on the folder they are for.") }]);
    }),
  };
}
