// The CSS classes of a suggested or made change, shared by reviews, history and suggestions. Styled in redline.css.

/** The class for words of the text that are struck through. */
export const REMOVED = "pd-removed";
/** The class for words of the text that are new. */
export const INSERTED = "pd-inserted";
/** The class for words that stayed while their formatting changed. */
export const REFORMATTED = "pd-reformatted";
/** The class for words that were elsewhere in the text. */
export const MOVED = "pd-moved";
/** How a block is marked at the place that it was moved to. */
export const MOVED_BLOCK = { class: MOVED, blockClass: `pd-tinted ${MOVED}-block` };
