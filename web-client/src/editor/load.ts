// The only module of this folder that the page imports for its values. The rest is a lazy chunk.
import type { EditorModule } from "./api";

/** A chunk that failed to load fails again until the page is reloaded. */
export const loadEditor = (): Promise<EditorModule> => import("./index");

/** Markdown mode, which most visits never need. */
export const loadSourceEditor = () => import("./source/source");

export const isTooComplex = (error: unknown) => error instanceof Error && error.name === "TooComplex";
