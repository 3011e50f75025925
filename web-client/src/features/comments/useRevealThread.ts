// From a line of the list, or a card in the chat, to a thread: its card in the text, or else in the list.
import { useCallback, useEffect, useState } from "react";
import { useOpenDocument } from "../../session/open";
import { liesOverText } from "../../session/outlets";
import { useTexts } from "../../ui/texts";
import { useLatest } from "../../ui/useLatest";
import type { Discussion } from "./discussion";
import { NEW } from "./drafts";
import type { CommentLayers } from "./layers";
import { isOpen } from "./status";
import type { OpenCard } from "./useCard";

/** The name of the list's side panel. */
export const LIST = "comments";

interface Choice {
  id: string;
  byKey?: boolean;
  /** The side panel stays, since it does not hide the card. */
  keepSide?: boolean;
}

/**
 * Call it after the hooks that set the marks. A choice waits for the editor.
 * Each new `wanted` shows the first of those threads that is open, or else the first that is left.
 */
export function useRevealThread(
  { feed }: Discussion,
  open: OpenCard,
  layers: CommentLayers | null,
  wanted: readonly string[] | undefined,
) {
  const { t } = useTexts();
  const document = useOpenDocument();
  const { scroller, side, setSide } = document;
  const latest = useLatest({ document, t });
  const [choice, choose] = useState<Choice | null>(null);
  /** The thread to show in the list. A new object each time. */
  const [listed, setListed] = useState<{ id: string }>();

  const showInList = useCallback(
    (id: string) => {
      setSide(LIST);
      setListed({ id });
    },
    [setSide],
  );
  useEffect(() => void (side === LIST || setListed(undefined)), [side]);

  useEffect(() => {
    if (!choice || !layers) return;
    choose(null);
    const { id, byKey, keepSide } = choice;
    if (id !== NEW && !layers.threads.range(id)) return showInList(id);
    if (!keepSide) setSide(null);
    layers.of(id).reveal(id);
    open(id, byKey || id === NEW ? "box" : "card");
  }, [choice, layers, open, setSide, showInList]);

  useEffect(() => {
    if (!wanted?.length) return;
    let current = true;
    // The call that names the thread may be newer than the text and the threads on the page.
    void Promise.all([latest.current.document.refresh(), feed.load()]).then(() => {
      const { answer } = feed.snapshot();
      if (!current) return;
      if (!answer) return setSide(LIST); // The list says why.
      const left = answer.threads.filter(({ id }) => wanted.includes(id));
      const thread = left.find(isOpen) ?? left[0];
      const { document, t } = latest.current;
      if (!thread) document.notify(t("That comment has been deleted."), { key: "comment" });
      else if (isOpen(thread) && !thread.orphaned) choose({ id: thread.id });
      else showInList(thread.id);
    });
    return () => void (current = false);
  }, [feed, latest, setSide, showInList, wanted]);

  const chooseLine = useCallback(
    (id: string, line: HTMLElement, byKey: boolean) => choose({ id, byKey, keepSide: !liesOverText(line, scroller) }),
    [scroller],
  );
  return { choose, chooseLine, listed, showInList };
}
