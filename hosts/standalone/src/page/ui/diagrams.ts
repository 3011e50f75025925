// Draws mermaid diagrams. The library is large, so it is fetched when the first one is needed.
type Mermaid = { initialize(options: object): void; render(id: string, source: string): Promise<{ svg: string }> };

let library: Promise<Mermaid> | undefined;
let drawn = 0;

function load() {
  return new Promise<Mermaid>((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: "/shell/mermaid.js" });
    script.onload = () => resolve(Reflect.get(globalThis, "mermaid") as Mermaid);
    script.onerror = () => {
      library = undefined;
      reject(new Error("mermaid could not be fetched"));
    };
    document.head.append(script);
  });
}

/** Gives SVG that mermaid has sanitised. Rejects when the source is no diagram. */
export async function drawDiagram(source: string, mode: "light" | "dark") {
  const mermaid = await (library ??= load());
  const theme = mode === "dark" ? "dark" : "neutral";
  mermaid.initialize({
    startOnLoad: false,
    securityLevel: "strict",
    suppressErrorRendering: true,
    theme,
    // The dark theme's own is too light behind its labels.
    themeVariables: mode === "dark" ? { edgeLabelBackground: "#202024" } : {},
    fontFamily: "inherit",
  });
  return (await mermaid.render(`sh-diagram-${++drawn}`, source)).svg;
}
