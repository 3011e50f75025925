// Pictures come through the server. Diagrams are drawn by the portal's own Markdown, which knows mermaid.
import { useMemo, useState, type ReactNode } from "react";
import { createPortal } from "react-dom";
import type { Drawing } from "../editor/api";
import { useApi, usePortal } from "../ui/services";

interface Diagram {
  key: number;
  element: HTMLElement;
  code: string;
  askedAt: number;
}

/** An element may be handed over before it is in the page; one still outside after this was dropped by the editor. */
const ATTACH_MS = 10_000;

function fenced(code: string): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}mermaid\n${code}\n${fence}`;
}

/** `diagrams` must be rendered for as long as `drawing` is in use. */
export function useDrawing(folder: string): { drawing: Required<Drawing>; diagrams: ReactNode } {
  const api = useApi();
  const { Markdown } = usePortal().ui;
  const [asked, setAsked] = useState<Diagram[]>([]);
  const drawing = useMemo(
    (): Required<Drawing> => ({
      pictureUrl: (path) => api.pictureUrl(folder, path),
      async drawDiagram(element, code) {
        const askedAt = Date.now();
        const inUse = (old: Diagram) => old.element.isConnected || askedAt - old.askedAt < ATTACH_MS;
        setAsked((all) => [
          ...all.filter((old) => old.element !== element && inUse(old)),
          { key: (all.at(-1)?.key ?? 0) + 1, element, code, askedAt },
        ]);
      },
    }),
    [api, folder],
  );
  const diagrams = useMemo(
    () => asked.map(({ key, element, code }) => createPortal(<Markdown>{fenced(code)}</Markdown>, element, `${key}`)),
    [asked, Markdown],
  );
  return { drawing, diagrams };
}
