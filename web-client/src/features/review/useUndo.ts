// Ctrl+Z, where it takes back a Keep or a Revert and not typing.
import type { Opening } from "../../api/address";
import { useOpenDocument } from "../../session/open";
import { isSameDocument } from "../../session/visits";
import { useApi } from "../../ui/services";
import { useTexts } from "../../ui/texts";
import { decisionsOf, reopen } from "./decisions";
import type { useChanges } from "./useChanges";

/** With `go`, a decision in an earlier document of the review is taken back too, and that document opens. */
export function useUndo(
  { takeBack, inTurn, isBusy }: ReturnType<typeof useChanges>,
  go: ((to: Opening) => Promise<void>) | null,
  onReopened: (part: string | undefined) => void,
) {
  const open = useOpenDocument();
  const api = useApi();
  const { explain } = useTexts();

  /** Whether Ctrl+Z is about a decision: on the review's controls, or while the text is as that decision left it. */
  function isAboutDecision(onControls: boolean): boolean {
    const last = decisionsOf(api).at(-1);
    if (!last || open.covered) return false;
    if (!isSameDocument(last, open)) return onControls && go !== null;
    return onControls || open.view?.markdown() === last.after;
  }

  async function undoLast(onControls: boolean) {
    const last = decisionsOf(api).at(-1);
    if (!last || !isAboutDecision(onControls)) return open.view?.hasFocus() && open.view.run("undo");
    if (isSameDocument(last, open)) return onReopened((await takeBack())[0]);
    decisionsOf(api).pop();
    const { folder, id, run } = last;
    await reopen(api.document(folder, id), last).then(
      ([at]) => go?.({ folder, id, review: { run, at } }),
      (error) => open.notify(explain(error), { tone: "warning", key: "review" }),
    );
  }

  /** False if the key is the editor's. While decisions are on their way, that is only known once they are stored. */
  function undo(onControls: boolean): boolean {
    if (!isBusy() && !isAboutDecision(onControls)) return false;
    void inTurn(() => undoLast(onControls).then(() => true));
    return true;
  }

  return undo;
}
