// The CSS classes of a suggested or made change, shared by reviews, history and suggestions. Styled in redline.css.

/** The class for words of the text that are struck through. */
export const REMOVED = "pd-removed";
/** The class for words of the text that are new. */
export const INSERTED = "pd-inserted";
/** The class for words that stayed while their formatting changed. */
export const REFORMATTED = "pd-reformatted";

/** Words that are no longer in the text, as a mark's widget. */
export function removedWords(words: string): HTMLElement {
  return widget("del", REMOVED, words);
}

/** Words that are not in the text yet, as a mark's widget. */
export function insertedWords(words: string): HTMLElement {
  return widget("ins", INSERTED, words);
}

function widget(tag: "del" | "ins", className: string, words: string): HTMLElement {
  const element = document.createElement(tag);
  element.className = `${className} pd-redline-widget`;
  element.textContent = words;
  return element;
}
