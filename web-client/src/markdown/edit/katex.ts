/** KaTeX, as a lazy chunk. The portal links only one stylesheet, so this links KaTeX's, which the build puts beside it. */
import katex from "katex";

export async function loadKatex(): Promise<typeof katex> {
  const href = new URL(`katex-${katex.version}.css`, import.meta.url).href;
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  await new Promise((onload, onerror) => document.head.append(Object.assign(link, { onload, onerror })));
  return katex;
}
