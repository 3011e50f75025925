// Markdown outside `documents` becomes documents once the person includes it.
import { useEffect, useState } from "react";
import type { FolderName, Include } from "../../api/wire";
import { Button } from "../../ui/buttons";
import { Note } from "../../ui/Note";
import { useApi } from "../../ui/services";
import { useTexts } from "../../ui/texts";
import { useStored } from "../../ui/useStored";
import { IncludeDialog } from "./IncludeDialog";
import type { ListActions } from "./types";

const PROGRESS_MS = 700;

/** Counting walks a folder, so the folders take turns and leave the connections to the person. */
let counting: Promise<unknown> = Promise.resolve();

/** The offer to include a folder's other Markdown, which once taken or dismissed shrinks to a button. */
export function Including({ place, actions }: { place: FolderName; actions: ListActions }) {
  const { t, tp, explain } = useTexts();
  const api = useApi();
  const { id, name } = place;
  const [includes, setIncludes] = useState<Include | null>(null);
  const [dismissed, dismiss] = useStored(`include-offer/${id}`);
  const [choosing, setChoosing] = useState(false);
  const [progress, setProgress] = useState<{ done: number; total: number } | "starting" | null>(null);
  const busy = progress !== null;

  useEffect(() => {
    if (busy) return;
    let wanted = true;
    // The list says why a folder cannot be opened.
    counting = counting.then(
      async () =>
        wanted &&
        api
          .folder(id)
          .includes()
          .then(setIncludes, () => {}),
    );
    return () => void (wanted = false);
  }, [api, id, busy]);

  async function save(paths: string[], except: string[]) {
    setChoosing(false);
    setProgress("starting");
    try {
      await api.folder(id).setIncludes(paths, except);
      dismiss("yes");
      for (;;) {
        const { including } = await api.folder(id).documents();
        if (!including) break;
        setProgress(including);
        await new Promise((resolve) => setTimeout(resolve, PROGRESS_MS));
      }
    } catch (error) {
      actions.report([{ tone: "error", text: explain(error) }]);
    }
    await actions.reload();
    setProgress(null);
  }

  if (progress)
    return (
      <Note>
        {progress === "starting" ? t("Including documents…") : t("Including documents: {done} of {total}", progress)}
      </Note>
    );
  const { count = 0, more = false } = includes?.available ?? {};
  if (!includes || count + includes.paths.length === 0) return null;
  const buttons = (
    <>
      <Button variant="primary" onClick={() => save([""], includes.except)}>
        {t("Include all")}
      </Button>
      <Button onClick={() => setChoosing(true)}>{t("Choose…")}</Button>
    </>
  );
  return (
    <>
      {count > 0 && !dismissed ? (
        <Note actions={buttons} onDismiss={() => dismiss("yes")}>
          {more
            ? t("{name} has more than {n} Markdown files that are not included.", { name, n: count })
            : tp(
                count,
                "{name} has {n} Markdown file that is not included.",
                "{name} has {n} Markdown files that are not included.",
                { name },
              )}
        </Note>
      ) : (
        <Button variant="quiet" className="pd-included" onClick={() => setChoosing(true)}>
          {t("Included files of {name}", { name })}
          {count > 0 && <span className="pd-muted">{t("{n} left out", { n: count })}</span>}
        </Button>
      )}
      {choosing && <IncludeDialog includes={includes} onSave={save} onClose={() => setChoosing(false)} />}
    </>
  );
}
