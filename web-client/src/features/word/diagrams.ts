// Only the page can draw a diagram, so it hands the server a picture of each.
import type { DrawnDiagram } from "../../api/routes";
import { loadEditor } from "../../editor/load";
import { drawDiagram } from "../../ui/diagrams";

/** Sharp in print, unless the picture would get longer than this many pixels. */
const SCALE = 2;
const LONGEST = 4000;

async function pictureOf(code: string): Promise<DrawnDiagram> {
  const holder = document.createElement("div");
  await drawDiagram(holder, code);
  const svg = holder.querySelector("svg")!;
  const { width, height } = svg.viewBox.baseVal;
  svg.setAttribute("width", String(width));
  svg.setAttribute("height", String(height));
  // The font that its labels were measured in.
  svg.style.font = getComputedStyle(document.body).font;
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
  await image.decode();
  const scale = Math.min(SCALE, LONGEST / Math.max(width, height));
  const canvas = Object.assign(document.createElement("canvas"), { width: width * scale, height: height * scale });
  const paper = canvas.getContext("2d")!;
  paper.fillStyle = "white";
  paper.fillRect(0, 0, canvas.width, canvas.height);
  paper.drawImage(image, 0, 0, canvas.width, canvas.height);
  return { code, png: canvas.toDataURL("image/png").split(",")[1]!, width: Math.round(width) };
}

/** One that cannot be drawn is left out, and goes to Word as its code. */
export async function picturesOfDiagrams(markdown: string, onProgress: (share: number) => void) {
  const codes = /mermaid/i.test(markdown) ? ((await loadEditor()).summarise(markdown)?.diagrams() ?? []) : [];
  const pictures: DrawnDiagram[] = [];
  for (const [index, code] of codes.entries()) {
    onProgress(index / codes.length);
    pictures.push(...(await pictureOf(code).then(Array.of<DrawnDiagram>, () => [])));
  }
  return pictures;
}
