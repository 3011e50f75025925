// Mermaid is 2.5 MB, so it is a file of its own that loads with the first diagram.
import mermaidFile from "@mermaid-js/tiny/dist/mermaid.tiny.js";
import { withoutHandlers } from "../lib/html";
import { NotLoaded } from "../lib/NotLoaded";

interface Mermaid {
  initialize(options: object): void;
  render(id: string, code: string): Promise<{ svg: string }>;
}

let library: Promise<Mermaid> | undefined;
let drawn = 0;

async function load(): Promise<Mermaid> {
  const script = Object.assign(document.createElement("script"), { src: new URL(mermaidFile, import.meta.url).href });
  try {
    await new Promise((onload, onerror) => document.head.append(Object.assign(script, { onload, onerror })));
  } catch (cause) {
    library = undefined;
    throw new NotLoaded("Mermaid could not be loaded", { cause });
  } finally {
    script.remove();
  }
  const mermaid: Mermaid = Reflect.get(globalThis, "mermaid");
  // One theme serves paper and both modes: the style sheet inverts it on a dark page.
  mermaid.initialize({
    startOnLoad: false,
    securityLevel: "strict",
    // A diagram's own settings must not undo these, or bring styles. Its labels load no pictures.
    secure:
      "secure securityLevel startOnLoad maxTextSize maxEdges suppressErrorRendering themeCSS dompurifyConfig".split(
        " ",
      ),
    dompurifyConfig: {
      FORBID_TAGS: ["style", "img", "image", "video", "audio", "source", "input"],
      FORBID_ATTR: ["style", "background"],
    },
    suppressErrorRendering: true,
    theme: "neutral",
    fontFamily: "inherit",
  });
  return mermaid;
}

/** Rejects if `code` is no diagram. Mermaid sanitises the SVG. */
export async function drawDiagram(element: HTMLElement, code: string) {
  const mermaid = await (library ??= load());
  const { svg } = await mermaid.render(`pd-diagram-${++drawn}`, withoutHandlers(code));
  element.className = "pd-mermaid";
  element.innerHTML = svg;
}
