// Ctrl+Shift+P finds every command. They are read from the buttons and menus of the bar and the toolbar, so none is missed.
import fuzzysort from "fuzzysort";
import { useCallback, useEffect, useMemo, useState } from "react";
import { flushSync } from "react-dom";
import { useOpenDocument } from "../../session/open";
import { Picker } from "../../ui/Picker";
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
    const quickOpen = new KeyboardEvent("keydown", { key: "o", ctrlKey: true, bubbles: true });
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
  const { t, keyNames } = useTexts();
  const { root, view, focusText } = useOpenDocument();
  const [inText] = useState(() => view?.hasFocus());
  const [shown, setShown] = useState(true);
  const [buttons, setButtons] = useState<Command[]>([]);
  const byKeys = useKeyCommands();

  useEffect(() => {
    // Features draw their items into the menus a moment later.
    const read = () => setButtons(commandsIn(root!));
    const watcher = new MutationObserver(read);
    for (const part of root!.querySelectorAll(".pd-bar-buttons, .pd-toolbar"))
      watcher.observe(part, { childList: true, subtree: true });
    read();
    return () => watcher.disconnect();
  }, [root]);

  const find = useCallback(
    (query: string) => {
      const all = [...buttons, ...byKeys];
      if (!query.trim()) return all;
      return fuzzysort.go(query, all, { keys: ["name", "menu"], threshold: 0.3 }).map(({ obj }) => obj);
    },
    [buttons, byKeys],
  );

  function close(command?: Command) {
    // A modal dialog would keep the focus and the click from the page.
    flushSync(() => setShown(false));
    if (inText) focusText();
    command?.run();
    onClose();
  }

  return (
    shown && (
      <Picker<Command>
        labels={{ dialog: t("Commands"), field: t("Find a command"), list: t("Commands") }}
        placeholder={t("Find a command")}
        find={find}
        keyOf={({ name }) => name}
        empty={t("No command has such a name.")}
        onPick={close}
        onClose={() => close()}
      >
        {({ name, menu, keys }) => (
          <>
            <span>{name}</span> <span className="pd-muted">{menu}</span>{" "}
            {keys && <kbd className="pd-muted">{keyNames(keys)}</kbd>}
          </>
        )}
      </Picker>
    )
  );
}
