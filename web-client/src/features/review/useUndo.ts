// Ctrl+Z, where it takes back a Keep or a Revert and not typing.
import type { Opening } from "../../api/address";
import { useOpenDocument } from "../../session/open";
import { useUndoKey } from "../../session/useUndoKey";
import { isSameDocument } from "../../session/visits";
import { useApi } from "../../ui/services";
import { useTexts } from "../../ui/texts";
import { decisionsOf, reopen, type Decided } from "./decisions";
import { CONTROLS } from "./keys";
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

  /** The last decision, if Ctrl+Z is about it: on the review's controls, or while the text is as it left it. */
  function undoable(onControls: boolean): Decided | undefined {
    const last = decisionsOf(api).at(-1);
    if (!last || open.covered) return undefined;
    const isMeant = isSameDocument(last, open)
      ? onControls || open.view?.markdown() === last.after
      : onControls && go !== null;
    return isMeant ? last : undefined;
  }

  async function undoLast(target: Element, onControls: boolean) {
    const [last, other] = [undoable(onControls), otherOffer(target)];
    if (other && other.at > (last?.at ?? 0)) return other.undo();
    if (!last) return open.view?.hasFocus() && open.view.run("undo");
    if (isSameDocument(last, open)) return onReopened((await takeBack())[0]);
    decisionsOf(api).pop();
    const { folder, id, run } = last;
    await reopen(api.document(folder, id), last).then(
      ([at]) => go?.({ folder, id, review: { run, at } }),
      (error) => open.notify(explain(error), { tone: "warning", key: "review" }),
    );
  }

  // While decisions are on their way, whose the key is will only be known once they are stored.
  const otherOffer = useUndoKey((target) => {
    const onControls = Boolean(target.closest(CONTROLS));
    const at = isBusy() ? performance.now() : undoable(onControls)?.at;
    const undo = () => void inTurn(() => undoLast(target, onControls).then(() => true));
    return at === undefined ? undefined : { at, undo };
  });
}
