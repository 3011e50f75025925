/** The editor's chunk: the `EditorModule` of `api.ts`. */
import { parse, schema } from "../markdown";
import { constructsOf } from "../markdown/model/schema";
import type { EditorModule } from "./api";
import { drawStatic } from "./drawing";
import { VisualEditor } from "./editor";

export { summarise } from "./summary";
export { renderComment } from "../markdown/comment";

export const createEditor: EditorModule["createEditor"] = (element, options) => new VisualEditor(element, options);

export const renderStatic: EditorModule["renderStatic"] = async (markdown, drawing = {}) =>
  drawStatic(parse(markdown).root.node, drawing);

export const markButtons = constructsOf(schema)
  .flatMap(({ button }) => button ?? [])
  .sort((a, b) => a.order - b.order) as EditorModule["markButtons"];
