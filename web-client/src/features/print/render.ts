import type { Drawing } from "../../editor/api";
import { isTooComplex, loadEditor } from "../../editor/load";

/** The text as plain elements, or as its Markdown if it is too complex. */
export async function render(markdown: string, drawing: Drawing): Promise<HTMLElement> {
  const { renderStatic } = await loadEditor();
  try {
    return await renderStatic(markdown, drawing);
  } catch (error) {
    if (!isTooComplex(error)) throw error;
    return Object.assign(document.createElement("pre"), { className: "pd-box", textContent: markdown });
  }
}

/** Ask after `render`, which links the styles of formulas. */
export const ownStyles = () => [
  ...document.querySelectorAll<HTMLLinkElement>('link[rel=stylesheet][href*="pithagoras-docs"]'),
];
