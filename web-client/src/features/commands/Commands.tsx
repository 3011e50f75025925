// Ctrl+Shift+P finds every command. They are read from the buttons and menus of the bar and the toolbar, so none is missed.
import fuzzysort from "fuzzysort";
import { useEffect, useId, useMemo, useState, type KeyboardEvent } from "react";
import { flushSync } from "react-dom";
import { useOpenDocument } from "../../session/open";
import { forThisKeyboard } from "../../ui/buttons";
import { Dialog } from "../../ui/Dialog";
import { isComposing } from "../../ui/keys";
import { useTexts } from "../../ui/texts";

interface Command {
  name: string;
  /** The menu that it is in. */
  menu?: string;
  keys?: string;
  run(): void;
}

const BUTTONS = ":is(.pd-bar, .pd-toolbar) button:enabled:not([aria-haspopup], [data-keys='Ctrl+Shift+P'])";

function commandsIn(root: HTMLElement): Command[] {
  const byName = new Map<string, Command>();
  for (const button of root.querySelectorAll<HTMLElement>(BUTTONS)) {
    const name = button.ariaLabel ?? (button.querySelector("span") ?? button).textContent!;
    const menu = button.closest("[role=menu]")?.ariaLabel ?? undefined;
    if (!byName.has(name)) byName.set(name, { name, menu, keys: button.dataset.keys, run: () => button.click() });
  }
  return [...byName.values()];
}

/** Those that have only a key. */
function useKeyCommands(): Command[] {
  const { t } = useTexts();
  const { editor, covered, flush, root } = useOpenDocument();
  return useMemo(() => {
    const quickOpen = new globalThis.KeyboardEvent("keydown", { key: "o", ctrlKey: true, bubbles: true });
    const moves = [
      { name: t("Move the block up"), keys: "Alt+↑", run: () => editor?.run("moveUp") },
      { name: t("Move the block down"), keys: "Alt+↓", run: () => editor?.run("moveDown") },
    ];
    return [
      ...(editor?.can("moveUp") && !covered ? moves : []),
      { name: t("Save now"), keys: "Ctrl+S", run: flush },
      { name: t("Open a document"), keys: "Ctrl+O", run: () => root?.dispatchEvent(quickOpen) },
    ];
  }, [t, editor, covered, flush, root]);
}

/** While it is drawn, every menu has to draw its items: see `ListingCommands`. */
export function Commands({ onClose }: { onClose(): void }) {
  const { t } = useTexts();
  const { root, view, focusText } = useOpenDocument();
  const [inText] = useState(() => view?.hasFocus());
  const [shown, setShown] = useState(true);
  const [buttons, setButtons] = useState<Command[]>([]);
  const [query, setQuery] = useState("");
  const [chosen, setChosen] = useState(0);
  const byKeys = useKeyCommands();
  const list = useId();

  useEffect(() => {
    // Features draw their items into the menus a moment later.
    const read = () => setButtons(commandsIn(root!));
    const watcher = new MutationObserver(read);
    for (const part of root!.querySelectorAll(".pd-bar-buttons, .pd-toolbar"))
      watcher.observe(part, { childList: true, subtree: true });
    read();
    return () => watcher.disconnect();
  }, [root]);

  const all = [...buttons, ...byKeys];
  const found = query.trim()
    ? fuzzysort.go(query, all, { keys: ["name", "menu"], threshold: 0.3 }).map(({ obj }) => obj)
    : all;
  useEffect(
    () => void document.getElementById(`${list}-${chosen}`)?.scrollIntoView({ block: "nearest" }),
    [list, chosen],
  );

  function close(command?: Command) {
    // A modal dialog would keep the focus and the click from the page.
    flushSync(() => setShown(false));
    if (inText) focusText();
    command?.run();
    onClose();
  }

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: found.length - 1 }[event.key];
    if (isComposing(event.nativeEvent)) return;
    if (event.key === "Enter" && found[chosen]) close(found[chosen]);
    else if (step) setChosen((chosen + step) % (found.length || 1));
    else return;
    event.preventDefault();
  }

  return (
    shown && (
      <Dialog label={t("Commands")} onClose={() => close()}>
        <input
          className="pd-input"
          role="combobox"
          aria-label={t("Find a command")}
          aria-expanded={found.length > 0}
          aria-controls={list}
          aria-activedescendant={found[chosen] && `${list}-${chosen}`}
          placeholder={t("Find a command")}
          spellCheck={false}
          value={query}
          onChange={({ target }) => (setQuery(target.value), setChosen(0))}
          onKeyDown={onKeyDown}
        />
        <ul id={list} className="pd-quick-open" role="listbox" aria-label={t("Commands")} hidden={found.length === 0}>
          {found.map((command, index) => (
            <li
              key={command.name}
              id={`${list}-${index}`}
              role="option"
              aria-selected={index === chosen}
              onClick={() => close(command)}
            >
              <span>{command.name}</span> <span className="pd-muted">{command.menu}</span>{" "}
              {command.keys && <kbd className="pd-muted">{forThisKeyboard(command.keys)}</kbd>}
            </li>
          ))}
        </ul>
        {found.length === 0 && (
          <p className="pd-muted" role="status">
            {t("No command has such a name.")}
          </p>
        )}
      </Dialog>
    )
  );
}
