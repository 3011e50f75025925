import { Bold } from "lucide";
import { markToggle } from "../edit/commands";
import { emphasis, starsOrUnderscores } from "../edit/emphasis";
import type { Construct } from "../model/construct";

export const bold = {
  marks: {
    bold: {
      parseDOM: [
        { tag: "strong" },
        // Google Docs wraps everything it copies in a <b> of normal weight.
        { tag: "b", getAttrs: (dom) => !/font-weight:\s*normal/.test(dom.getAttribute("style") ?? "") && null },
        { style: "font-weight", getAttrs: (weight) => /^(bold(er)?|[6-9]00)$/.test(weight) && null },
      ],
      toDOM: () => ["strong", 0],
      markdown: { ...emphasis("strong", "*_", starsOrUnderscores(2)), alternatives: ["**", "__"] },
    },
  },
  editing: ({ marks }) => markToggle("bold", marks.bold, "Mod-b"),
  button: { command: "bold", order: 10, icon: Bold, label: { en: "Bold", de: "Fett" }, keys: "Ctrl+B" },
} satisfies Construct;
