/** A lazy chunk. Imported whole, lowlight would bring all 190 of its languages. */
import { common, createLowlight } from "lowlight";

export const lowlight = createLowlight(common);
