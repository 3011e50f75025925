import { useEffect } from "react";
import type { Opening } from "../api/address";
import type { OpenDocument } from "../session/open";
import type { Saver } from "../session/saving/Saver";
import { useUnsent } from "../ui/services";
import { useTexts } from "../ui/texts";
import { useLatest } from "../ui/useLatest";
import type { DocumentViewProps } from "./props";

type ExitHandlers = Pick<DocumentViewProps, "guardClose" | "onOpen" | "onBack">;

export function useLeaveGuard(saver: Saver, open: OpenDocument, { guardClose, onOpen, onBack }: ExitHandlers) {
  const { t } = useTexts();
  const unsent = useUnsent();

  /** Text that could not be saved keeps the person on the document. */
  async function mayLeave() {
    const saved = (await saver.flush()) !== null || (open.deleted && !saver.wouldLose());
    if (!saved) open.notify(t("Your text is not saved yet. Deal with that first, in the note above."), { key: "stay" });
    return saved;
  }
  const latest = useLatest(mayLeave);
  useEffect(() => {
    guardClose?.(() => latest.current());
    return () => guardClose?.(null);
  }, [guardClose, latest]);

  /** Gives up a deleted document, for another one or for the list. */
  function abandon(next?: Opening) {
    saver.markDeleted();
    saver.discard();
    unsent.forget(open);
    if (next) onOpen(next);
    else onBack();
  }

  return { mayLeave, abandon };
}
