import type { Strings } from "../../api/portal";

export const german: Strings = {
  "Drag, or press Alt+Up or Alt+Down, to move this section":
    "Ziehen oder Alt+Auf/Alt+Ab drücken, um diesen Abschnitt zu verschieben",
  "This text is too complex for an outline.": "Dieser Text ist zu verschachtelt oder zu lang für eine Gliederung.",
  "Headings you add are listed here.": "Hier erscheinen deine Überschriften.",
  "Empty heading": "Leere Überschrift",
  "{n} words": { one: "{n} Wort", other: "{n} Wörter" },
};
