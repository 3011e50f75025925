import { useState, type FormEvent } from "react";
import type { Include } from "../../api/wire";
import { Button } from "../../ui/buttons";
import { Dialog } from "../../ui/Dialog";
import { formKeys } from "../../ui/keys";
import { useTexts } from "../../ui/texts";

interface IncludeDialogProps {
  includes: Include;
  onSave(paths: string[], except: string[]): void;
  onClose(): void;
}

const linesOf = (text: string) =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

/** Chooses the parts of a folder whose Markdown files are documents. */
export function IncludeDialog({ includes, onSave, onClose }: IncludeDialogProps) {
  const { t, tp } = useTexts();
  const [chosen, setChosen] = useState(includes.paths);
  const [others, setOthers] = useState("");
  const [except, setExcept] = useState(includes.except.join("\n"));
  const counts = new Map(includes.available?.paths.map(({ path, count }) => [path, count]));
  const offered = [...new Set(["", ...includes.paths, ...counts.keys()])].sort();

  function submit(event: FormEvent) {
    event.preventDefault();
    onSave([...chosen, ...linesOf(others)], linesOf(except));
  }

  const field = (label: string, value: string, set: (value: string) => void) => (
    <label>
      {label}
      <textarea
        className="pd-input"
        rows={2}
        spellCheck={false}
        value={value}
        onChange={(event) => set(event.target.value)}
      />
    </label>
  );

  return (
    <Dialog label={t("Included files")} onClose={onClose}>
      <h2>{t("Included files")}</h2>
      <p className="pd-muted">{t("Including changes no file. What you leave out keeps its history and comments.")}</p>
      <form onSubmit={submit} onKeyDown={formKeys()}>
        <div className="pd-includes">
          {offered.map((path) => (
            <label key={path}>
              <input
                type="checkbox"
                checked={chosen.includes(path)}
                onChange={({ target }) =>
                  setChosen(target.checked ? [...chosen, path] : chosen.filter((other) => other !== path))
                }
              />
              {path || t("The whole folder")}
              {counts.has(path) && <span className="pd-muted">{tp(counts.get(path)!, "{n} file", "{n} files")}</span>}
            </label>
          ))}
        </div>
        {field(t("Other paths, one on each line"), others, setOthers)}
        {field(t("Paths to leave out, one on each line"), except, setExcept)}
        <div className="pd-actions">
          <Button onClick={onClose}>{t("Cancel")}</Button>
          <Button type="submit" variant="primary">
            {t("Apply")}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
