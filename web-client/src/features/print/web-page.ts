// The text as one HTML file, which holds its pictures, formulas and diagrams, runs no script and asks for nothing.
import type { Drawing } from "../../editor/api";
import { ownStyles, render } from "./render";

const POLICY = "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'";
const PAGE_STYLE = `body.pd-paper { max-width: 46rem; margin: 2rem auto; padding: 0 1rem; font-family: system-ui, sans-serif }
.pd-editor .pd-source { display: none }`;
const OF_THE_TEXT = /\.pd-(editor|static|paper|properties|property|yaml|wrong)\b|\.katex/;

async function dataAddress(url: string | URL): Promise<string> {
  const answer = await fetch(url);
  if (!answer.ok) throw new Error(`${answer.status} ${answer.statusText}`);
  const reader = new FileReader();
  reader.readAsDataURL(await answer.blob());
  await new Promise((onload, onerror) => Object.assign(reader, { onload, onerror }));
  return reader.result as string;
}

/** The rules for the text, with KaTeX's fonts in them if it has a formula. */
async function stylesFor(text: HTMLElement): Promise<string> {
  const hasFormula = text.querySelector(".katex") !== null;
  const sheets = ownStyles().filter(({ href }) => hasFormula || !href.includes("/katex-"));
  const rules = sheets.flatMap(({ href, sheet }) =>
    Array.from(sheet?.cssRules ?? [], async (rule) => {
      const font = rule instanceof CSSFontFaceRule && /url\("?([^")]+\.woff2)/.exec(rule.cssText)?.[1];
      if (!font) return OF_THE_TEXT.test(rule.cssText) ? rule.cssText : "";
      return rule.cssText.replace(/src:.*\)/, `src: url(${await dataAddress(new URL(font, href))})`);
    }),
  );
  return [...(await Promise.all(rules)).filter(Boolean), PAGE_STYLE].join("\n");
}

/** Headings get GitHub's slugs, so that links to them work. */
function linkUp(text: HTMLElement) {
  const taken = new Map<string, number>();
  for (const heading of text.querySelectorAll("h1, h2, h3, h4, h5, h6")) {
    const words = heading.textContent!.trim().toLowerCase();
    const slug = words.replace(/[^\p{L}\p{N}\p{M} _-]/gu, "").replaceAll(" ", "-");
    const repeats = taken.get(slug) ?? 0;
    heading.id = repeats ? `${slug}-${repeats}` : slug;
    taken.set(slug, repeats + 1);
  }
  for (const bare of text.querySelectorAll<HTMLElement>("span.pd-autolink")) {
    const link = document.createElement("a");
    link.dataset.href = (bare.dataset.href ?? bare.textContent!).replace(/^www\./, "https://$&");
    link.append(...bare.childNodes);
    bare.replaceWith(link);
  }
  for (const link of text.querySelectorAll<HTMLAnchorElement>("a[data-href]"))
    if (/^(#|https?:\/\/|mailto:)/i.test(link.dataset.href!)) link.setAttribute("href", link.dataset.href!);
}

/** HTML comments are the writer's notes to themselves. */
function dropComments(text: HTMLElement) {
  for (const source of text.querySelectorAll(".pd-html")) {
    const rest = source.textContent!.replace(/<!--[^]*?-->/g, "");
    if (!rest.trim()) source.remove();
    else if (rest !== source.textContent) source.textContent = rest;
  }
}

export async function webPage(title: string, markdown: string, drawing: Drawing): Promise<Blob> {
  const text = await render(markdown, drawing);
  // The source of what is drawn is not sent along.
  for (const source of text.querySelectorAll(".pd-source, .pd-figured:has(> .pd-figure > .pd-drawn-html > *) > pre"))
    source.remove();
  dropComments(text);
  linkUp(text);
  await Promise.all(
    Array.from(text.querySelectorAll("img[src]") as NodeListOf<HTMLImageElement>, (image) =>
      dataAddress(image.src).then(
        (data) => void (image.src = data),
        () => image.replaceWith(image.alt),
      ),
    ),
  );

  const page = document.implementation.createHTMLDocument(title);
  const meta = (attributes: Record<string, string>) => {
    const element = page.createElement("meta");
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    return element;
  };
  page.head.prepend(
    meta({ charset: "utf-8" }),
    meta({ "http-equiv": "Content-Security-Policy", content: POLICY }),
    meta({ name: "viewport", content: "width=device-width, initial-scale=1" }),
  );
  page.head.append(Object.assign(page.createElement("style"), { textContent: await stylesFor(text) }));
  page.body.className = "pd-paper";
  page.body.append(text);
  return new Blob([`<!doctype html>\n${page.documentElement.outerHTML}\n`], { type: "text/html" });
}
