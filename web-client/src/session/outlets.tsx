// The outlets of the document's view. A feature renders into them through React portals.
import { X } from "lucide-react";
import { createContext, useContext, useEffect, useLayoutEffect, useRef, type ReactNode } from "react";
import { createPortal } from "react-dom";
import { IconButton } from "../ui/buttons";
import { onEscape } from "../ui/keys";
import { useTexts } from "../ui/texts";
import { useOpenDocument } from "./open";

export const OUTLETS = [
  "barStart",
  "bar",
  "menu",
  "downloads",
  "toolbar",
  "notes",
  "over",
  "instead",
  "side",
  "foot",
] as const;
type OutletName = (typeof OUTLETS)[number];

export interface Outlets {
  elements: Partial<Record<OutletName, HTMLElement | null>>;
  /** Hides the text until the returned function is called. */
  cover(): () => void;
}

export const OutletsContext = createContext<Outlets>({ elements: {}, cover: () => () => {} });

function outlet(name: OutletName) {
  return function Outlet({ children }: { children: ReactNode }) {
    const element = useContext(OutletsContext).elements[name];
    return element ? createPortal(children, element) : null;
  };
}

/** For `BarButton`s. */
export const InBar = outlet("bar");
/** For `IconButton`s before the document's name. */
export const AtBarStart = outlet("barStart");
/** For `MenuItem`s of Document actions, after Rename and Delete. */
export const InMenu = outlet("menu");
/** For `MenuItem`s of Download. */
export const InDownloads = outlet("downloads");
/** For `ToolButton`s at the toolbar's end. */
export const InToolbar = outlet("toolbar");
/** For `Note`s under the bar. They push the text down, so use it for lasting states and `notify` for events. */
export const InNotes = outlet("notes");
/** For small things in the line under the text, beside the word count. */
export const InFoot = outlet("foot");
/** For absolutely positioned cards and markers. Follows the text in tab order, and is hidden while it is covered. */
export const OverText = outlet("over");

const Instead = outlet("instead");
const Side = outlet("side");

/** Shows its children in the text's column, and hides the text, which keeps its state and its scroll position. */
export function InsteadOfText({ children }: { children: ReactNode }) {
  const { cover } = useContext(OutletsContext);
  useLayoutEffect(() => cover(), [cover]);
  return <Instead>{children}</Instead>;
}

/** Whether the side panel that holds `element` hides some of the text, as it does on a narrow page. */
export const liesOverText = (element: HTMLElement, scroller: HTMLElement | null) =>
  element.getBoundingClientRect().left < (scroller?.getBoundingClientRect().right ?? 0);

interface SidePanelProps {
  name: string;
  title: string;
  /** Drawn in the head, before Close. */
  actions?: ReactNode;
  children: ReactNode;
}

/** Drawn while `side` is its name: beside the text where there is room, over it where there is not. */
export function SidePanel(props: SidePanelProps) {
  return useOpenDocument().side === props.name ? (
    <Side>
      <OpenSidePanel {...props} />
    </Side>
  ) : null;
}

function OpenSidePanel({ name, title, actions, children }: SidePanelProps) {
  const { t } = useTexts();
  const { setSide } = useOpenDocument();
  const panel = useRef<HTMLElement>(null);
  useEffect(() => {
    if (!panel.current?.contains(document.activeElement)) panel.current?.focus({ preventScroll: true });
  }, []);
  return (
    <aside
      ref={panel}
      className={`pd-side pd-side-${name}`}
      aria-label={title}
      tabIndex={-1}
      onKeyDown={onEscape(() => setSide(null))}
    >
      <div className="pd-side-head">
        <h2>{title}</h2>
        {actions}
        <IconButton icon={X} label={t("Close")} onClick={() => setSide(null)} />
      </div>
      <div className="pd-side-body">{children}</div>
    </aside>
  );
}
