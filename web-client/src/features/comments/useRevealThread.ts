// From a line of the list to its card in the text.
import { useCallback, useEffect, useState } from "react";
import { useOpenDocument } from "../../session/open";
import { liesOverText } from "../../session/outlets";
import { NEW } from "./drafts";
import type { CommentLayers } from "./layers";
import type { OpenCard } from "./useCard";

interface Choice {
  id: string;
  byKey: boolean;
  /** The list lies over the text, and would hide the card. */
  overText: boolean;
}

/** Call it after the hooks that set the marks. In the Markdown box the choice waits for the editor. */
export function useRevealThread(open: OpenCard, layers: CommentLayers | null) {
  const { scroller, tooComplex, mode, setMode, setSide } = useOpenDocument();
  const [choice, setChoice] = useState<Choice | null>(null);

  useEffect(() => {
    if (!choice || !(layers || tooComplex)) return;
    setChoice(null);
    const { id, byKey, overText } = choice;
    // A passage that cannot be marked has become a card in the list.
    if (!layers || (id !== NEW && !layers.threads.range(id))) return;
    if (overText) setSide(null);
    layers.of(id).reveal(id);
    open(id, byKey || id === NEW ? "box" : "card");
  }, [choice, layers, open, setSide, tooComplex]);

  return useCallback(
    (id: string, line: HTMLElement, byKey: boolean) => {
      const overText = liesOverText(line, scroller);
      if (mode === "markdown") setMode("visual");
      setChoice({ id, byKey, overText });
    },
    [mode, scroller, setMode],
  );
}
