import { Strikethrough } from "lucide";
import { markToggle } from "../edit/commands";
import { emphasis } from "../edit/emphasis";
import type { Construct } from "../model/construct";

export const strikethrough = {
  tokenizer(md) {
    // As on GitHub, three or more tildes are text.
    md.enable("strikethrough").inline.ruler.before("strikethrough", "tildes", (state, silent) => {
      if (silent || !state.src.startsWith("~~~", state.pos)) return false;
      for (; state.pos < state.posMax && state.src[state.pos] === "~"; state.pos++) state.pending += "~";
      return true;
    });
  },
  ruleOpeners: { strikethrough: "~", tildes: "~" },
  marks: {
    strike: {
      parseDOM: [{ tag: "s" }, { tag: "del" }, { tag: "strike" }, { style: "text-decoration=line-through" }],
      toDOM: () => ["s", { class: "pd-dim" }, 0],
      markdown: emphasis("s", "~", () => "~~"),
    },
  },
  editing: ({ marks }) => markToggle("strike", marks.strike, "Shift-Mod-x"),
  button: {
    command: "strike",
    order: 30,
    icon: Strikethrough,
    label: { en: "Strikethrough", de: "Durchgestrichen" },
    keys: "Ctrl+Shift+X",
  },
} satisfies Construct;
