import { Highlighter } from "lucide";
import markPlugin from "markdown-it-mark";
import { markToggle } from "../edit/commands";
import { emphasis } from "../edit/emphasis";
import type { Construct } from "../model/construct";

export const highlight = {
  tokenizer: (md) => md.use(markPlugin),
  ruleOpeners: { mark: "=" },
  sequences: ["=="],
  marks: {
    highlight: { parseDOM: [{ tag: "mark" }], toDOM: () => ["mark", 0], markdown: emphasis("mark", "", () => "==") },
  },
  editing: ({ marks }) => markToggle("highlight", marks.highlight, "Shift-Mod-h"),
  button: {
    command: "highlight",
    order: 35,
    icon: Highlighter,
    label: { en: "Highlight", de: "Hervorgehoben" },
    keys: "Ctrl+Shift+H",
  },
} satisfies Construct;
