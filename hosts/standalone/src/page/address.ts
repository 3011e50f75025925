import type { MouseEvent } from "react";
import { Store } from "./store.ts";

export const address = new Store({ path: location.pathname, search: location.search });
/** The path alone. Views follow this one, so a changed query redraws nothing. */
export const currentPath = new Store(location.pathname);

function read() {
  address.set({ path: location.pathname, search: location.search });
  currentPath.set(location.pathname);
}

addEventListener("popstate", read);

export function navigate(to: string, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", to);
  read();
}

export const chatIn = (path: string) => /^\/s\/([^/]+)$/.exec(path)?.[1];

/** Props for a link that changes the view without a reload. */
export function linkTo(href: string) {
  const onClick = (event: MouseEvent) => {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    navigate(href);
  };
  return { href, onClick, "aria-current": href === currentPath.value ? ("page" as const) : undefined };
}
