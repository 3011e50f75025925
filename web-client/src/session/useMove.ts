import type { Repairs } from "../api/wire";
import { Signal } from "../lib/Signal";
import { usePortal } from "../ui/services";
import { useTexts } from "../ui/texts";
import { useAcceptingFolder } from "./useAcceptingFolder";

/** Each move that the person makes in this tab. It may change the open document, from wherever it is made. */
export const ownMoves = new Signal<[done: Promise<unknown>]>();

const MOST_LISTED = 8;
const listed = (paths: string[]) => paths.slice(0, MOST_LISTED).join(", ") + (paths.length > MOST_LISTED ? ", …" : ".");

/**
 * Gives a function that moves or renames, after saying how many links that changes, if any. It answers whether the move
 * was made, and rejects as `move` does.
 */
export function useMove() {
  const { t, tp } = useTexts();
  const { confirm } = usePortal().ui;
  const accepting = useAcceptingFolder();
  return async (folder: string, move: (dry: boolean) => Promise<Repairs>) => {
    const { repaired, repairedDocuments, unrepaired, notIncluded } = await accepting(folder, () => move(true));
    const documents = tp(repairedDocuments, "{n} document", "{n} documents");
    const message = [
      repaired > 0 &&
        tp(
          repaired,
          "{n} link in {documents} is changed, so that it still works.",
          "{n} links in {documents} are changed, so that they still work.",
          { documents },
        ),
      unrepaired.length > 0 &&
        t("Links in read-only documents cannot be changed, and will break: {paths}", { paths: listed(unrepaired) }),
      notIncluded.length > 0 &&
        t("Links in files that are not included stay as they are, and will break: {paths}", {
          paths: listed(notIncluded),
        }),
    ]
      .filter(Boolean)
      .join(" ");
    const question =
      repaired > 0
        ? { title: t("Update the links?"), confirmLabel: t("Update links") }
        : { title: t("Break the links?"), confirmLabel: t("Go ahead") };
    if (message && !(await confirm({ ...question, message }))) return false;
    const done = accepting(folder, () => move(false));
    ownMoves.emit(done);
    await done;
    return true;
  };
}
