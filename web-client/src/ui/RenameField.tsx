import { useEffect, useId, useRef, useState, type FormEvent } from "react";
import { MARKDOWN_ENDING } from "../lib/paths";
import { Button } from "./buttons";
import { formKeys } from "./keys";
import { explainRefusal } from "./refusals";
import { useTexts } from "./texts";

interface RenameFieldProps {
  name: string;
  /** Answers whether it was renamed. Rejects with the reason if the name is refused. */
  rename(name: string): Promise<boolean>;
  onClose(): void;
}

export function RenameField({ name, rename, onClose }: RenameFieldProps) {
  const { t, explain } = useTexts();
  const extension = MARKDOWN_ENDING.exec(name)?.[0] ?? ".md";
  const [initial] = useState(name.replace(MARKDOWN_ENDING, ""));
  const [written, setWritten] = useState(initial);
  const [refusal, setRefusal] = useState("");
  const busy = useRef(false);
  const field = useRef<HTMLInputElement>(null);
  const hint = useId();

  useEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, []);

  async function submit(event: FormEvent) {
    event.preventDefault();
    if (busy.current) return;
    const stem = written.trim().replace(MARKDOWN_ENDING, "");
    if (written === initial || stem + extension === name) return onClose();
    if (!stem) return setRefusal(t("Write a name."));
    if (stem.includes("/")) return setRefusal(explainRefusal(t, { reason: "invalid_name", error: "" }));
    busy.current = true;
    try {
      if (await rename(stem + extension)) onClose();
    } catch (error) {
      setRefusal(explain(error));
      field.current?.focus();
    }
    busy.current = false;
  }

  return (
    <form className="pd-rename" onSubmit={submit} onKeyDown={formKeys(onClose)}>
      <div className="pd-form-row">
        <input
          ref={field}
          className="pd-input"
          aria-label={t("File name")}
          aria-describedby={hint}
          aria-invalid={refusal !== ""}
          spellCheck={false}
          value={written}
          onChange={(event) => setWritten(event.target.value)}
        />
        <Button type="submit" variant="primary">
          {t("Rename")}
        </Button>
        <Button onClick={onClose}>{t("Cancel")}</Button>
      </div>
      <div id={hint}>
        {refusal && (
          <p className="pd-danger" role="alert">
            {refusal}
          </p>
        )}
        <p className="pd-muted">
          {t(
            "This is the file's name; {extension} is added. The title is the first heading, and is changed in the text.",
            { extension },
          )}
        </p>
      </div>
    </form>
  );
}
