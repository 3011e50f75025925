// The menu that `/` on an empty line opens. The focus stays in the text, and what is typed there narrows it.
import { useEffect, useId, useLayoutEffect, useState, useSyncExternalStore } from "react";
import type { Editor } from "../../editor/api";
import { useOpenDocument } from "../../session/open";
import { OverText } from "../../session/outlets";
import { isComposing } from "../../ui/keys";
import { useTexts } from "../../ui/texts";
import { useInsertions, type Insertion } from "./insertions";
import { useAtSelection } from "./useAtSelection";

export function SlashMenu({ editor }: { editor: Editor }) {
  const query = useSyncExternalStore(useOpenDocument().onEditorUpdate, () => editor.slashQuery());
  return query === null ? null : <Matching editor={editor} query={query.toLowerCase()} />;
}

/** Each word of the query begins a word of the label or the name. `h2` is a heading. */
function matches({ name, label }: Insertion, query: string): boolean {
  const words = `${label} ${name} ${name.replace(/^heading/, "h")}`.toLowerCase().split(" ");
  return !query.startsWith(" ") && query.split(" ").every((typed) => words.some((word) => word.startsWith(typed)));
}

function Matching({ editor, query }: { editor: Editor; query: string }) {
  const { insertions, can, insert } = useInsertions();
  const [closed, setClosed] = useState(false);
  const offered = insertions.filter((insertion) => matches(insertion, query) && can(insertion));
  if (closed || offered.length === 0) return null;
  function choose({ name }: Insertion) {
    editor.run("clearSlash");
    insert(name);
  }
  return (
    <OverText>
      <Options key={query} editor={editor} offered={offered} onChoose={choose} onClose={() => setClosed(true)} />
    </OverText>
  );
}

interface OptionsProps {
  editor: Editor;
  offered: Insertion[];
  onChoose(insertion: Insertion): void;
  onClose(): void;
}

function Options({ editor: { dom }, offered, onChoose, onClose }: OptionsProps) {
  const { t } = useTexts();
  const list = useAtSelection<HTMLDivElement>();
  const id = useId();
  const [current, setCurrent] = useState(0);

  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent) {
      if (
        event.target !== dom ||
        isComposing(event) ||
        event.shiftKey ||
        event.ctrlKey ||
        event.altKey ||
        event.metaKey
      )
        return;
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (step) setCurrent((current + step + offered.length) % offered.length);
      else if (event.key === "Enter" || event.key === "Tab") onChoose(offered[current]!);
      else if (event.key === "Escape") onClose();
      else return;
      event.preventDefault();
      event.stopPropagation();
    }
    const listening = new AbortController();
    // Before the editor's own keys.
    window.addEventListener("keydown", onKey, { capture: true, signal: listening.signal });
    dom.addEventListener("blur", onClose, listening);
    return () => listening.abort();
  });

  useEffect(() => {
    dom.setAttribute("aria-controls", id);
    dom.setAttribute("aria-activedescendant", `${id}${current}`);
    const option = list.current?.children[current] as HTMLElement | undefined;
    if (option) list.current!.scrollTop = option.offsetTop - list.current!.clientHeight / 2;
    return () => ["aria-controls", "aria-activedescendant"].forEach((name) => dom.removeAttribute(name));
  }, [current, dom, id, list]);

  return (
    <div
      ref={list}
      id={id}
      className="pd-menu pd-slash-menu"
      role="listbox"
      aria-label={t("Insert")}
      tabIndex={0}
      onMouseDown={(event) => event.preventDefault()}
    >
      {offered.map((insertion, index) => (
        <div
          key={insertion.name}
          id={`${id}${index}`}
          role="option"
          aria-selected={index === current}
          className="pd-menu-item"
          onClick={() => onChoose(insertion)}
        >
          <insertion.icon aria-hidden />
          <span>{insertion.label}</span>
        </div>
      ))}
    </div>
  );
}
