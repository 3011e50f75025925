// The panels that are open beside the chat on screen.
import { chatIn, currentPath } from "../address.ts";
import { Store } from "../store.ts";
import { entriesOf, fullId, type Owner, type Registered, registered } from "./slots.ts";

const ROOM = 2;

export type PanelEntry = Registered<"chat.panel">;
export type OpenPanel = {
  entry: PanelEntry;
  params?: unknown;
  state?: unknown;
  /** What the panel asks for without being redrawn. */
  options: { keep: boolean; guard: (() => boolean | Promise<boolean>) | null };
};

/** The one open longest comes first. */
export const openPanels = new Store<OpenPanel[]>([]);

const keepOnly = (stays: (panel: OpenPanel) => boolean) => openPanels.set(openPanels.value.filter(stays));
const opened = (entry?: PanelEntry) => openPanels.value.find((panel) => panel.entry === entry);

currentPath.subscribe(() => openPanels.set([]));
registered.subscribe((all) => keepOnly(({ entry }) => all.includes(entry)));

export const findPanel = (name: string) =>
  entriesOf("chat.panel").find((entry) => entry.name === name || fullId(entry) === name);

export function updatePanel(entry: PanelEntry, change: { params: unknown } | { state: unknown }) {
  openPanels.set(openPanels.value.map((panel) => (panel.entry === entry ? { ...panel, ...change } : panel)));
}

export function openPanel(entry: PanelEntry | undefined, params?: unknown) {
  if (!chatIn(currentPath.value)) throw new Error("A panel opens only beside a chat");
  if (!entry) return;
  if (opened(entry)) return updatePanel(entry, { params });
  const before = openPanels.value;
  const leaving = before.length < ROOM ? undefined : (before.find((panel) => !panel.options.keep) ?? before[0]);
  openPanels.set([
    ...before.filter((panel) => panel !== leaving),
    { entry, params, options: { keep: false, guard: null } },
  ]);
}

export const closePanel = (entry?: PanelEntry) => keepOnly((panel) => panel.entry !== entry);

/** Only a close by hand asks the panel. */
export async function closeByHand(entry: PanelEntry) {
  if ((await opened(entry)?.options.guard?.()) !== false) closePanel(entry);
}

export const panelsBy = (find: (name: string) => PanelEntry | undefined) => ({
  open: (name: string, params?: unknown) => openPanel(find(name), params),
  close: (name: string) => closePanel(find(name)),
  isOpen: (name: string) => opened(find(name)) !== undefined,
});

const own = new WeakMap<Owner, ReturnType<typeof panelsBy>>();

/** An extension's own panels, by their ids. It is always the same object. */
export function ownPanels(owner: Owner) {
  const panels = own.get(owner) ?? panelsBy((id) => findPanel(`${owner.name}/${id}`));
  own.set(owner, panels);
  return panels;
}
