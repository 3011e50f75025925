import { shift } from "@floating-ui/core";
import { Check, type LucideIcon } from "lucide-react";
import {
  createContext,
  useContext,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
  type ButtonHTMLAttributes,
  type ReactNode,
  type Ref,
} from "react";
import { EDGE, float } from "./floating";
import { moveFocus } from "./keys";

// Items may be drawn into a menu through a React portal, so the menu listens to the DOM's events and not to React's.
const CHOSEN = "pd-chosen";

/** While it is true, a closed menu draws its items hidden, for the list of all commands. */
export const ListingCommands = createContext(false);

type MenuTrigger = ButtonHTMLAttributes<HTMLButtonElement> & { ref: Ref<HTMLButtonElement> };

interface MenuProps {
  label: string;
  /** Draws the menu's button with these props. */
  trigger(props: MenuTrigger): ReactNode;
  children: ReactNode;
}

export function Menu({ label, trigger, children }: MenuProps) {
  const [open, setOpen] = useState(false);
  const listing = useContext(ListingCommands);
  const button = useRef<HTMLButtonElement>(null);
  const list = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const menu = list.current;
    const anchor = button.current;
    if (!menu || !anchor) return;
    const frame = (anchor.closest(".pd-root") ?? document.body).getBoundingClientRect();
    const at = anchor.getBoundingClientRect();
    const size = { width: menu.offsetWidth, height: menu.offsetHeight };
    void float(at, size, frame, { placement: "bottom-start", middleware: [shift(EDGE)] }).then(({ left }) => {
      menu.style.left = `${left - at.left}px`;
    });
  });

  useEffect(() => {
    const menu = list.current;
    if (!open || !menu) return;
    const items = () => [...menu.querySelectorAll<HTMLElement>("[role^=menuitem]:enabled")];
    const close = () => {
      setOpen(false);
      button.current?.focus();
    };
    const onKey = (event: KeyboardEvent) => {
      if (event.key === "Tab") return close();
      if (event.key !== "Escape") return moveFocus(event, items(), "down");
      event.preventDefault();
      event.stopPropagation();
      close();
    };
    const onPointer = (event: PointerEvent) => {
      if (!menu.parentElement?.contains(event.target as Node)) setOpen(false);
    };
    items()[0]?.focus();
    const listening = new AbortController();
    menu.addEventListener("keydown", onKey, listening);
    menu.addEventListener(CHOSEN, close, listening);
    document.addEventListener("pointerdown", onPointer, listening);
    return () => listening.abort();
  }, [open]);

  return (
    <div className="pd-menu-anchor">
      {trigger({ ref: button, "aria-haspopup": "menu", "aria-expanded": open, onClick: () => setOpen(!open) })}
      {(open || listing) && (
        <div ref={list} className="pd-menu" role="menu" hidden={!open} aria-label={label}>
          {children}
        </div>
      )}
    </div>
  );
}

interface MenuItemProps {
  icon?: LucideIcon;
  /** Makes the item a switch. */
  checked?: boolean;
  /** Its shortcut, for the list of all commands. */
  keys?: string;
  danger?: boolean;
  disabled?: boolean;
  onSelect(): void;
  children: ReactNode;
}

export function MenuItem({ icon: Icon, checked, keys, danger, disabled, onSelect, children }: MenuItemProps) {
  return (
    <button
      type="button"
      role={checked === undefined ? "menuitem" : "menuitemcheckbox"}
      aria-checked={checked}
      className={danger ? "pd-menu-item pd-danger" : "pd-menu-item"}
      data-keys={keys}
      tabIndex={-1}
      disabled={disabled}
      onClick={(event) => {
        event.currentTarget.dispatchEvent(new Event(CHOSEN, { bubbles: true }));
        onSelect();
      }}
    >
      {Icon && <Icon aria-hidden />}
      <span>{children}</span>
      {checked && <Check aria-hidden />}
    </button>
  );
}

export const MenuRule = () => <div role="separator" className="pd-menu-rule" />;
