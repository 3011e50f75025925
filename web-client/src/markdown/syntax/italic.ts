import { Italic } from "lucide";
import { markRule, markToggle } from "../edit/commands";
import { emphasis, starsOrUnderscores } from "../edit/emphasis";
import type { Construct } from "../model/construct";

export const italic = {
  marks: {
    italic: {
      parseDOM: [{ tag: "em" }, { tag: "i" }, { style: "font-style=italic" }],
      toDOM: () => ["em", 0],
      markdown: { ...emphasis("em", "*_", starsOrUnderscores(1)), alternatives: ["_", "*"] },
    },
  },
  editing: ({ marks }) =>
    markToggle("italic", marks.italic, "Mod-i", [
      markRule(/(?<![\p{L}\p{N}*\\`])(\*)([^\s*](?:[^*]*[^\s*])?)\*$/u, () => marks.italic.create()),
      markRule(/(?<![\p{L}\p{N}_\\`])(_)([^\s_](?:[^_]*[^\s_])?)_$/u, () => marks.italic.create()),
    ]),
  button: { command: "italic", order: 20, icon: Italic, label: { en: "Italic", de: "Kursiv" }, keys: "Ctrl+I" },
} satisfies Construct;
