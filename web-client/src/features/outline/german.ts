import type { Strings } from "../../api/portal";

export const german: Strings = {
  "The outline is shown in Visual.": "Die Gliederung gibt es in der Ansicht „Visuell“.",
  "Headings you add are listed here.": "Hier erscheinen deine Überschriften.",
  "Empty heading": "Leere Überschrift",
  "{n} words": { one: "{n} Wort", other: "{n} Wörter" },
};
