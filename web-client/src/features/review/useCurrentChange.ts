import { useCallback, useEffect, useMemo, useRef, useState } from "react";
import type { Mark } from "../../editor/api";
import { revealChange } from "../../redline/reveal";
import { useOpenDocument } from "../../session/open";
import { useLayer } from "../../session/useLayer";
import type { Group } from "./groups";
import { groupIdOf } from "./marks";
import { useMargin } from "./useMargin";

const CURRENT_CLASS = "pd-change-current";

interface Choice {
  id: string | undefined;
  /** Its last index. When it is decided, the change now at that index becomes current. */
  index: number;
  /** Scroll to it. Not when the person clicked it or typed into it. */
  reveal: boolean;
}

/** The change that the keys decide, and where all `marks` are in the margin. `groups` is null outside a review. */
export function useCurrentChange(groups: readonly Group[] | null, marks: readonly Mark[], text: string | undefined) {
  const { view: editor, scroller, onEditorUpdate } = useOpenDocument();
  const [choice, setChoice] = useState<Choice>({ id: undefined, index: 0, reveal: false });
  const changes = groups ?? [];
  const found = changes.findIndex((change) => change.id === choice.id);
  const index = found >= 0 ? found : Math.min(choice.index, changes.length - 1);
  const current = changes[index];
  if (found >= 0 && found !== choice.index) setChoice({ ...choice, index: found });
  const reviewing = groups !== null;

  const point = useCallback(([markId]: string[]) => {
    const id = markId && groupIdOf(markId);
    if (id) setChoice((earlier) => (earlier.id === id ? earlier : { ...earlier, id, reveal: false }));
  }, []);
  const layer = useLayer(editor, "changes", point);
  const margin = useMargin(layer, marks, text);
  const highlight = useLayer(editor, "current-change");

  useEffect(() => {
    if (!editor || !layer || !reviewing) return;
    // Only a caret that enters a change selects it. One that stays in it must not override N and P.
    let atCaret = "";
    return onEditorUpdate(() => {
      const ids = editor.hasFocus() ? layer.atCaret() : [];
      if (ids.join() !== atCaret) point(ids);
      atCaret = ids.join();
    });
  }, [editor, layer, reviewing, onEditorUpdate, point]);

  const currentId = current?.id;
  const own = useMemo(() => marks.filter(({ id }) => groupIdOf(id) === currentId), [marks, currentId]);
  const mark = own[0];
  useEffect(() => {
    if (!highlight) return;
    // A tinted block is not outlined line by line: a stronger tint shows that it is current.
    const shown = own.map(({ id, start, end, widen, blockClass }) =>
      blockClass
        ? { id, start, end, blockClass: `${CURRENT_CLASS}-block` }
        : { id, start, end, widen, class: CURRENT_CLASS },
    );
    highlight.set(shown, text);
    for (const { widget } of own) widget?.classList.add(CURRENT_CLASS);
    return () => own.forEach(({ widget }) => widget?.classList.remove(CURRENT_CLASS));
  }, [highlight, own, text]);

  // Once for each choice, and again when its struck words are drawn; never for a save while the person types elsewhere.
  const revealed = useRef("");
  useEffect(() => {
    const key = `${choice.id} ${mark?.widget?.tagName}`;
    if (!layer || !current || !mark || !choice.reveal || current.id !== choice.id || revealed.current === key) return;
    revealed.current = key;
    revealChange(layer, scroller, mark);
  }, [layer, scroller, current, mark, choice]);

  function choose(id: string | undefined) {
    revealed.current = "";
    setChoice((earlier) => ({ ...earlier, id, reveal: true }));
  }

  return { margin, current, index, choose };
}
