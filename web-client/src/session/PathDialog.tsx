import { useEffect, useId, useRef, useState, type FormEvent } from "react";
import { directoryOf, fileNameOf, joinPath, MARKDOWN_ENDING } from "../lib/paths";
import { Button } from "../ui/buttons";
import { Dialog } from "../ui/Dialog";
import { formKeys } from "../ui/keys";
import { useApi } from "../ui/services";
import { useTexts } from "../ui/texts";

export interface PathRequest {
  title: string;
  action: string;
  /** The path to start from. */
  path: string;
  /** A document's path gets `.md` if it has no such ending. */
  isDocument: boolean;
  /** The field that takes the cursor. */
  focus: "directory" | "name";
  /** Answers whether it was done. Rejects with the reason if the path is refused. */
  submit(path: string): Promise<boolean>;
}

/** Asks for a directory and a name. The directories that hold documents are suggested. */
export function PathDialog({ folder, request, onClose }: { folder: string; request: PathRequest; onClose(): void }) {
  const { t, explain } = useTexts();
  const api = useApi();
  const [directory, setDirectory] = useState(directoryOf(request.path));
  const [name, setName] = useState(fileNameOf(request.path));
  const [known, setKnown] = useState<string[]>([]);
  const [refusal, setRefusal] = useState("");
  // A modal dialog would cover the portal's question about the links.
  const [busy, setBusy] = useState(false);
  const form = useRef<HTMLFormElement>(null);
  const list = useId();

  useEffect(() => {
    api
      .folder(folder)
      .documents()
      .then(
        ({ documents }) => setKnown([...new Set(documents.map(({ path }) => directoryOf(path)))].sort()),
        () => {}, // Then nothing is suggested.
      );
  }, [api, folder]);
  useEffect(() => {
    const field = form.current?.elements.namedItem(request.focus) as HTMLInputElement | undefined;
    field?.focus();
    field?.setSelectionRange(0, field.value.replace(MARKDOWN_ENDING, "").length);
  }, [request.focus, busy]);

  async function submit(event: FormEvent) {
    event.preventDefault();
    const written = name.trim();
    if (!written) return setRefusal(t("Write a name."));
    if (MARKDOWN_ENDING.test(directory.trim()) && !known.includes(directory.trim()))
      return setRefusal(t("That directory ends like a file. The file's name goes in the second field."));
    const ending = request.isDocument && !MARKDOWN_ENDING.test(written) ? ".md" : "";
    const path = joinPath(directory.trim().replace(/^\/+|\/+$/g, ""), written + ending);
    if (path === request.path) return onClose();
    setBusy(true);
    try {
      if (await request.submit(path)) return onClose();
      setRefusal("");
    } catch (error) {
      setRefusal(explain(error));
    }
    setBusy(false);
  }

  return busy ? null : (
    <Dialog label={request.title} onClose={onClose}>
      <h2>{request.title}</h2>
      <form ref={form} onSubmit={submit} onKeyDown={formKeys()} spellCheck={false} autoComplete="off">
        <label>
          {t("Directory")}
          <input
            className="pd-input"
            name="directory"
            list={list}
            placeholder={t("The folder itself")}
            value={directory}
            onChange={(event) => setDirectory(event.target.value)}
          />
        </label>
        <datalist id={list}>
          {known.map((path) => (
            <option key={path} value={path} />
          ))}
        </datalist>
        <label>
          {t("Name")}
          <input className="pd-input" name="name" value={name} onChange={(event) => setName(event.target.value)} />
        </label>
        {refusal && (
          <p className="pd-danger" role="alert">
            {refusal}
          </p>
        )}
        <div className="pd-actions">
          <Button onClick={onClose}>{t("Cancel")}</Button>
          <Button type="submit" variant="primary">
            {request.action}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
