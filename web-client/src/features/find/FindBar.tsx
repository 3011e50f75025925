import { CaseSensitive, ChevronDown, ChevronUp, X } from "lucide-react";
import { useEffect, useRef, useState, type KeyboardEvent } from "react";
import type { TextView, FindState } from "../../editor/api";
import { useOpenDocument } from "../../session/open";
import { Button, IconButton } from "../../ui/buttons";
import { isUndoKey, onEnter, onEscape } from "../../ui/keys";
import { useTexts } from "../../ui/texts";

const MAX_PREFILL_LENGTH = 100;

function selectedWords(editor: TextView): string {
  const words = editor.visibleText(editor.selection());
  return words.length <= MAX_PREFILL_LENGTH && !words.includes("\n") ? words : "";
}

/** `asked` counts the times it was asked for: each puts the cursor in its field. */
export function FindBar({ editor, asked, onClose }: { editor: TextView; asked: number; onClose(): void }) {
  const { t, tp } = useTexts();
  const { doc, onEditorUpdate, notify } = useOpenDocument();
  const [query, setQuery] = useState(() => selectedWords(editor));
  const [replacement, setReplacement] = useState("");
  const [matchCase, setMatchCase] = useState(false);
  const [found, setFound] = useState<FindState>({ count: 0, current: -1 });
  const field = useRef<HTMLInputElement>(null);
  /** Whether the last thing done here changed the text, and not one of the fields. */
  const hasReplaced = useRef(false);

  useEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, [asked]);
  useEffect(() => {
    const update = () => setFound(editor.findState());
    editor.find(query, { matchCase });
    update();
    return onEditorUpdate(update);
  }, [editor, query, matchCase, onEditorUpdate]);
  useEffect(() => () => void (editor.dom.isConnected && editor.find("")), [editor]);

  function close() {
    onClose();
    editor.focus();
  }
  const move = (direction: "next" | "previous") => setFound(editor.findNext(direction));
  function replace() {
    const left = editor.replace(replacement);
    setFound(left);
    hasReplaced.current = true;
    // A button that is switched off loses the focus.
    if (!left.count && document.activeElement?.matches("button")) field.current?.focus();
  }
  function replaceAll() {
    notify(tp(editor.replaceAll(replacement), "{n} match replaced.", "{n} matches replaced."), { key: "replaced" });
    field.current?.focus();
    hasReplaced.current = true;
  }
  function onKeyDown(event: KeyboardEvent) {
    if (!hasReplaced.current || !isUndoKey(event.nativeEvent)) return onEscape(close)(event);
    event.preventDefault();
    editor.run("undo");
  }
  const none = found.count === 0;

  return (
    <div
      className="pd-find"
      role="search"
      aria-label={t("Find and replace")}
      onKeyDown={onKeyDown}
      onInput={() => (hasReplaced.current = false)}
    >
      <div className="pd-find-row">
        <input
          ref={field}
          className="pd-input"
          aria-label={t("Find")}
          placeholder={t("Find")}
          value={query}
          onChange={(event) => setQuery(event.target.value)}
          onKeyDown={onEnter((event) => move(event.shiftKey ? "previous" : "next"))}
        />
        <span className="pd-find-count pd-muted" role="status">
          {query && t("{current} of {count}", { current: found.current + 1, count: found.count })}
        </span>
        <IconButton
          icon={CaseSensitive}
          label={t("Match case")}
          aria-pressed={matchCase}
          onClick={() => setMatchCase(!matchCase)}
        />
        <IconButton icon={ChevronUp} label={t("Previous match")} disabled={none} onClick={() => move("previous")} />
        <IconButton icon={ChevronDown} label={t("Next match")} disabled={none} onClick={() => move("next")} />
      </div>
      {!doc.readOnly && (
        <div className="pd-find-row">
          <input
            className="pd-input"
            aria-label={t("Replace with")}
            placeholder={t("Replace with")}
            value={replacement}
            onChange={(event) => setReplacement(event.target.value)}
            onKeyDown={onEnter(replace)}
          />
          <Button disabled={none} onClick={replace}>
            {t("Replace")}
          </Button>
          <Button disabled={none} onClick={replaceAll}>
            {t("Replace all")}
          </Button>
        </div>
      )}
      <IconButton icon={X} label={t("Close")} className="pd-find-close" onClick={close} />
    </div>
  );
}
