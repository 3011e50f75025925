/** What constructs make their figures of. */
import { NotLoaded } from "../../lib/NotLoaded";
import type { DrawContext, Drawing, Labels } from "../model/construct";

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const errorNote = (error: unknown) =>
  element("span", { className: "pd-wrong" }, (error instanceof Error ? error.message : String(error)).slice(0, 300));

export const inLanguage = (drawing: Drawing, labels: Labels) => (drawing.language?.() === "de" ? labels.de : labels.en);

const NOT_LOADED = {
  en: "Not drawn: a part of the page did not load. Reload it.",
  de: "Nicht gezeichnet: Ein Teil der Seite wurde nicht geladen. Lade sie neu.",
};

/** Why a figure was not drawn. */
export const failureNote = (error: unknown, drawing: Drawing) =>
  errorNote(error instanceof NotLoaded ? inLanguage(drawing, NOT_LOADED) : error);

/** A library in a chunk of its own, which is fetched when a document first needs it, after its text is on the screen. */
export function lazily<Library>(load: () => Promise<Library>): () => Promise<Library> {
  let loading: Promise<Library> | undefined;
  return () => (loading ??= new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))).then(load));
}

/** Figures are drawn for this long at a time, so that a paper full of them can be typed in meanwhile. */
const SLICE_MS = 12;
let slice: { end: number; over: Promise<void> } | undefined;

/** Calls `draw` once the library is there. If either fails, `figure` says why. */
export function drawLater<Library>(
  figure: HTMLElement,
  library: () => Promise<Library>,
  context: DrawContext,
  draw: (library: Library) => void,
): HTMLElement {
  const drawn = library().then(
    async (loaded) => {
      while (slice && performance.now() > slice.end) await slice.over;
      slice ??= {
        end: performance.now() + SLICE_MS,
        over: new Promise((resolve) => setTimeout(() => resolve((slice = undefined)))),
      };
      draw(loaded);
    },
    (cause) => Promise.reject(new NotLoaded("A chunk could not be loaded", { cause })),
  );
  context.waitFor(drawn.catch((error) => figure.append(failureNote(error, context))));
  return figure;
}
