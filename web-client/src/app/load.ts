// An open document's code is a chunk of its own, so that the portal's other pages do not pay for it.
import { loadEditor } from "../editor/load";

export const loadWorkspace = () => import("./Workspace");

/** Called while a list is read, so that both are there by the first click. A failure shows when a document is opened. */
export const preload = () => void Promise.allSettled([loadWorkspace(), loadEditor()]);
