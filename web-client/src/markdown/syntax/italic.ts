import { Italic } from "lucide";
import { markToggle } from "../edit/commands";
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
  editing: ({ marks }) => markToggle("italic", marks.italic, "Mod-i"),
  button: { command: "italic", order: 20, icon: Italic, label: { en: "Italic", de: "Kursiv" }, keys: "Ctrl+I" },
} satisfies Construct;
