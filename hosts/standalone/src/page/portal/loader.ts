// Loads each extension's browser part, and takes it out again when it goes or changes.
import { within } from "../../timeout.ts";
import type { Extension, Overview } from "../../protocol.ts";
import { messageOf } from "../../errors.ts";
import { overview } from "../overview.ts";
import { Store } from "../store.ts";
import { makePortal } from "./portal.ts";

const LOAD_SECONDS = 15;

export const extensionsLoaded = new Store(false);
/** Why a browser part did not load, by package name. */
export const loadErrors = new Store<Record<string, string | undefined>>({});

const loaded = new Map<string, () => void>();
const identityOf = ({ client, running }: Extension) => `${client} ${running}`;

export const reportFault = (name: string, error: unknown) =>
  console.error(`[portal] ${name}: ${error instanceof Error ? (error.stack ?? error.message) : String(error)}`);

function addStyle(href: string) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  document.head.append(link);
  return () => link.remove();
}

async function load(extension: Extension, client: string, later: boolean) {
  const { name, style } = extension;
  const cleanups: (() => void)[] = [];
  let removed = false;
  function untilRemoved(undo: () => void) {
    if (removed) undo();
    else cleanups.unshift(undo);
    return undo;
  }
  function remove() {
    removed = true;
    for (const undo of cleanups.splice(0)) {
      try {
        undo();
      } catch (error) {
        reportFault(name, error);
      }
    }
  }
  async function run() {
    if (style) untilRemoved(addStyle(style));
    const entry = (await import(client)) as { default(portal: object): unknown };
    const stop = await entry.default(makePortal(extension, later, untilRemoved));
    if (typeof stop === "function") untilRemoved(stop as () => void);
  }
  try {
    await within(LOAD_SECONDS, "Loading", run());
    loadErrors.set({ ...loadErrors.value, [name]: undefined });
  } catch (error) {
    remove();
    reportFault(name, error);
    loadErrors.set({ ...loadErrors.value, [name]: messageOf(error) });
  }
  return remove;
}

async function sync({ extensions, later }: Overview) {
  for (const [identity, remove] of loaded) {
    if (extensions.some((extension) => identityOf(extension) === identity)) continue;
    loaded.delete(identity);
    remove();
  }
  for (const extension of extensions) {
    const identity = identityOf(extension);
    if (extension.client && !loaded.has(identity)) loaded.set(identity, await load(extension, extension.client, later));
  }
  extensionsLoaded.set(true);
  document.documentElement.dataset.extensions = "loaded";
}

export function keepExtensionsLoaded() {
  let syncing = Promise.resolve();
  overview.subscribe((next) => {
    if (next) syncing = syncing.then(() => sync(next));
  });
}
