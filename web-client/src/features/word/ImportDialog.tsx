// Says what a file that came back from Word would bring, and then takes it in.
import { useEffect, useState } from "react";
import { MAX_WORD_BYTES } from "../../api/limits";
import type { WordNews } from "../../api/routes";
import { useOpenDocument } from "../../session/open";
import { Button } from "../../ui/buttons";
import { Dialog } from "../../ui/Dialog";
import { useTexts, type Texts } from "../../ui/texts";
import { useLatest } from "../../ui/useLatest";
import { Progress } from "./Progress";
import { useWork } from "./useWork";

function linesOf({ tp }: Texts, { suggestions, threads, replies, resolved = 0, unplaced }: WordNews): string[] {
  const lines = [
    suggestions && tp(suggestions, "{n} suggested change", "{n} suggested changes"),
    threads && tp(threads, "{n} new comment", "{n} new comments"),
    replies && tp(replies, "{n} new reply", "{n} new replies"),
    resolved && tp(resolved, "{n} comment marked as resolved", "{n} comments marked as resolved"),
    unplaced &&
      tp(
        unplaced,
        "{n} change to words that have changed since, for the list of comments",
        "{n} changes to words that have changed since, for the list of comments",
      ),
  ];
  return lines.filter((line) => line !== 0) as string[];
}

export function ImportDialog({ file, onClose }: { file: File; onClose(): void }) {
  const texts = useTexts();
  const { t } = texts;
  const { api, flush, notify, setSide } = useOpenDocument();
  const [news, setNews] = useState<string[]>();
  const { progress, failure, run } = useWork();

  async function send(dry: boolean, signal?: AbortSignal) {
    if (file.size > MAX_WORD_BYTES) throw new Error(t("It is bigger than 50 MB."));
    if (!(await flush())) throw new Error(t("Your text has to be saved first."));
    return linesOf(texts, await api.importWord(file, dry, signal));
  }

  const compare = useLatest(() =>
    run(t("Comparing it with this document…"), async (_, signal) => setNews(await send(true, signal))),
  );
  useEffect(() => void compare.current(), [compare]);

  const take = () =>
    run(t("Taking it in…"), async () => {
      const taken = await send(false);
      onClose();
      notify(t("Taken from {name}: {what}", { name: file.name, what: taken.join(", ") || t("nothing new") }));
      setSide("comments");
    });

  const title = t("Changes in {name}", { name: file.name });
  return (
    <Dialog label={title} onClose={onClose}>
      <h2>{title}</h2>
      {news && (
        <div role="status" className="pd-word-news">
          {news.length > 0 && (
            <ul>
              {news.map((line) => (
                <li key={line}>{line}</li>
              ))}
            </ul>
          )}
          <p className="pd-muted">
            {news.length > 0
              ? t("Your text stays as it is until you accept a suggestion.")
              : t("It holds nothing that this document does not have already.")}
          </p>
        </div>
      )}
      {progress && <Progress {...progress} />}
      {failure && (
        <p className="pd-danger" role="alert">
          {failure}
        </p>
      )}
      <div className="pd-actions pd-word-actions">
        <Button onClick={onClose}>{news?.length === 0 ? t("Close") : t("Cancel")}</Button>
        {!!news?.length && (
          <Button variant="primary" autoFocus aria-disabled={!!progress} onClick={take}>
            {t("Import")}
          </Button>
        )}
      </div>
    </Dialog>
  );
}
