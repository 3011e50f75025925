import { useEffect, useId, useMemo, useState, type KeyboardEvent, type ReactNode } from "react";
import { Dialog } from "./Dialog";
import { isComposing } from "./keys";

interface PickerProps<Item> {
  /** The accessible names of the dialog, the field and the list. */
  labels: Record<"dialog" | "field" | "list", string>;
  placeholder: string;
  /** The items that match what was typed, best first. Undefined while they are loading. It should keep its identity. */
  find(query: string): readonly Item[] | undefined;
  keyOf(item: Item): string;
  /** Shown in the place of an empty list. */
  empty: string;
  onPick(item: Item): void;
  onClose(): void;
  children(item: Item): ReactNode;
}

/** A dialog in which a few letters pick an item from a list. */
export function Picker<Item>({
  labels,
  placeholder,
  find,
  keyOf,
  empty,
  onPick,
  onClose,
  children,
}: PickerProps<Item>) {
  const [query, setQuery] = useState("");
  const [active, setActive] = useState(0);
  const [entered, setEntered] = useState(false);
  const loaded = useMemo(() => find(query), [find, query]);
  const found = loaded ?? [];
  const item = found[active];
  const list = useId();

  useEffect(
    () => void document.getElementById(`${list}-${active}`)?.scrollIntoView({ block: "nearest" }),
    [list, active, loaded],
  );
  // A quick Enter can come before the list.
  useEffect(() => {
    if (!entered || !loaded) return;
    setEntered(false);
    if (item) onPick(item);
  }, [entered, loaded, item, onPick]);

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: found.length - 1 }[event.key];
    if (isComposing(event.nativeEvent)) return;
    if (event.key === "Enter" && item) onPick(item);
    else if (event.key === "Enter") setEntered(true);
    else if (step) setActive((active + step) % (found.length || 1));
    else return;
    event.preventDefault();
  }

  return (
    <Dialog label={labels.dialog} onClose={onClose}>
      <input
        className="pd-input"
        role="combobox"
        aria-label={labels.field}
        aria-expanded={found.length > 0}
        aria-controls={list}
        aria-activedescendant={item && `${list}-${active}`}
        placeholder={placeholder}
        spellCheck={false}
        value={query}
        onChange={(event) => {
          setQuery(event.target.value);
          setActive(0);
        }}
        onKeyDown={onKeyDown}
      />
      <ul id={list} className="pd-picker" role="listbox" aria-label={labels.list} hidden={found.length === 0}>
        {found.map((each, index) => (
          <li
            key={keyOf(each)}
            id={`${list}-${index}`}
            role="option"
            aria-selected={index === active}
            onClick={() => onPick(each)}
          >
            {children(each)}
          </li>
        ))}
      </ul>
      {found.length === 0 && (
        <p className="pd-muted" role="status">
          {empty}
        </p>
      )}
    </Dialog>
  );
}
