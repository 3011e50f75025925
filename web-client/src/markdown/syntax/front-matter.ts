/** Front matter is an attribute of the document: the YAML between its two lines of dashes. It is edited above the text. */
import { Plugin, type Command } from "prosemirror-state";
import { Properties } from "../edit/properties";
import type { Construct } from "../model/construct";

const addFrontMatter: Command = (state, dispatch) => {
  if (state.doc.attrs.frontMatter !== null) return false;
  dispatch?.(state.tr.setDocAttribute("frontMatter", ""));
  return true;
};

export const frontMatter = {
  editing: () => ({ commands: { frontMatter: addFrontMatter } }),
  plugins: (context) => [new Plugin({ view: (view) => Properties.of(view) ?? new Properties(view, context) })],
} satisfies Construct;
