// Prints the text alone, from a frame of its own in which no script runs.
import type { Drawing } from "../../editor/api";
import { ownStyles, render } from "./render";

/** How long printing waits for pictures and styles. */
const TIMEOUT_MS = 5000;

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

const loaded = (element: HTMLElement) =>
  new Promise((resolve) => {
    element.onload = element.onerror = resolve;
  });

/** The frame stays in `parent` until the next print, as some browsers return from `print()` before they have read it. */
export async function print(parent: HTMLElement, title: string, markdown: string, drawing: Drawing) {
  const text = await render(markdown, drawing);
  parent.querySelector(".pd-print-frame")?.remove();
  const frame = Object.assign(document.createElement("iframe"), { className: "pd-print-frame", title, tabIndex: -1 });
  frame.setAttribute("sandbox", "allow-same-origin allow-modals");
  frame.setAttribute("aria-hidden", "true");
  const ready = loaded(frame);
  parent.append(frame);
  await ready;

  const paper = frame.contentDocument!;
  paper.open();
  paper.write("<!doctype html>");
  paper.close();
  paper.title = title;
  paper.documentElement.lang = document.documentElement.lang;
  paper.body.className = "pd-paper";
  paper.body.style.fontFamily = getComputedStyle(parent).fontFamily;
  const sheets = ownStyles().map(({ href }) => Object.assign(paper.createElement("link"), { rel: "stylesheet", href }));
  const styled = sheets.map(loaded);
  paper.head.append(...sheets);
  paper.body.append(text);
  const pictures = [...paper.images].map((picture) => {
    picture.loading = "eager";
    return picture.decode();
  });
  // Fonts are asked for only once the text has been laid out.
  const fonts = Promise.all(styled).then(() => (paper.body.offsetHeight, paper.fonts.ready));
  await Promise.race([Promise.allSettled([fonts, ...pictures]), pause(TIMEOUT_MS)]);
  frame.contentWindow?.print();
}
