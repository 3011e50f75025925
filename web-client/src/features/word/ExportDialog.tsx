import { useEffect, useState, type FormEvent } from "react";
import type { Rev } from "../../api/wire";
import { stemOf } from "../../lib/paths";
import { useOpenDocument } from "../../session/open";
import { Button } from "../../ui/buttons";
import { Dialog } from "../../ui/Dialog";
import { downloadBlob } from "../../ui/download";
import { formKeys } from "../../ui/keys";
import { useTexts } from "../../ui/texts";
import { useStored } from "../../ui/useStored";
import { writerName } from "../../ui/Writer";
import { picturesOfDiagrams } from "./diagrams";
import { Progress } from "./Progress";
import { useWork } from "./useWork";

const REVISIONS_OFFERED = 200;
const MAX_NAME_LENGTH = 100;

export function ExportDialog({ onClose }: { onClose(): void }) {
  const { t, when } = useTexts();
  const { api, doc, saved, flush } = useOpenDocument();
  const [comments, setComments] = useState(true);
  const [since, setSince] = useState("");
  const [author, setAuthor] = useStored("name-in-word");
  const [revisions, setRevisions] = useState<Rev[]>([]);
  const { progress, failure, run } = useWork();

  useEffect(() => {
    // Without the list there is only no choice of a revision.
    api.history({ limit: REVISIONS_OFFERED }).then(
      (history) => setRevisions(history.revisions),
      () => {},
    );
  }, [api]);
  const earlier = revisions.filter(({ revision }) => revision < saved.revision).sort((a, b) => b.revision - a.revision);

  function submit(event: FormEvent) {
    event.preventDefault();
    void run(t("Saving…"), async (tell, signal) => {
      const stored = await flush();
      if (!stored) throw new Error(t("Your text has to be saved first."));
      const diagrams = await picturesOfDiagrams(stored.text, (share) => tell(t("Drawing the diagrams…"), share));
      tell(t("Making the Word file…"));
      const choices = { comments, since: Number(since) || undefined, author: author?.trim() || undefined };
      const file = await api.exportWord({ ...choices, diagrams }, signal);
      downloadBlob(file, `${stemOf(doc.name)}.docx`);
      onClose();
    });
  }

  return (
    <Dialog label={t("Download for Word")} onClose={onClose}>
      <h2>{t("Download for Word")}</h2>
      <form className="pd-word-form" onSubmit={submit} onKeyDown={formKeys()}>
        <label className="pd-word-check">
          <input type="checkbox" checked={comments} onChange={({ target }) => setComments(target.checked)} />
          {t("With comments and suggestions")}
        </label>
        <label>
          {t("Show as tracked changes")}
          <select className="pd-input" value={since} onChange={({ target }) => setSince(target.value)}>
            <option value="">{t("No earlier changes")}</option>
            {earlier.map(({ revision, at, ...entry }) => (
              <option key={revision} value={revision}>
                {t("All since revision {revision}", { revision })} · {when(at)} · {writerName(t, entry)}
              </option>
            ))}
          </select>
        </label>
        <label>
          {t("Your name on comments and changes")}
          <input
            className="pd-input"
            value={author ?? ""}
            maxLength={MAX_NAME_LENGTH}
            autoComplete="name"
            onChange={({ target }) => setAuthor(target.value)}
          />
        </label>
        <p className="pd-muted">
          {t("When the file comes back, drop it on this document. You can write on meanwhile.")}
        </p>
        {progress && <Progress {...progress} />}
        {failure && (
          <p className="pd-danger" role="alert">
            {failure}
          </p>
        )}
        <div className="pd-actions">
          <Button onClick={onClose}>{t("Cancel")}</Button>
          <Button type="submit" variant="primary" aria-disabled={!!progress}>
            {t("Download")}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
