/** The editor's chunk: the `EditorModule` of `api.ts`. */
import { parse } from "../markdown/parse";
import type { EditorModule } from "./api";
import { drawStatic } from "./drawing";
import { VisualEditor } from "./editor";

export const createEditor: EditorModule["createEditor"] = (element, options) => new VisualEditor(element, options);

export const renderStatic: EditorModule["renderStatic"] = async (markdown, drawing = {}) =>
  drawStatic(parse(markdown).root.node, drawing);
