import type { Strings } from "../../api/portal";

export const german: Strings = {
  Review: "Prüfen",
  "Review this change": "Diese Änderung prüfen",
  "Close the review": "Prüfung schließen",
  Change: "Änderung",
  "Current change": "Aktuelle Änderung",
  "Change {position} of {count}": "Änderung {position} von {count}",
  Next: "Weiter",
  Previous: "Zurück",
  "Next change": "Nächste Änderung",
  "Previous change": "Vorige Änderung",
  "While you type, hold Ctrl+Alt with these keys.": "Halte beim Schreiben Strg+Alt zu diesen Tasten.",
  Keep: "Behalten",
  "Keep (K)": "Behalten (K)",
  "Keep all": "Alle behalten",
  Revert: "Verwerfen",
  "Revert (R)": "Verwerfen (R)",
  "Revert all": "Alle verwerfen",
  "Revert all {n} changes?": { one: "{n} Änderung verwerfen?", other: "Alle {n} Änderungen verwerfen?" },
  "The earlier words come back, and what you wrote stays. The history keeps both versions.":
    "Der frühere Wortlaut kommt zurück, und was du geschrieben hast, bleibt. Der Verlauf behält beide Fassungen.",
  "Nothing is left to review.": "Es gibt nichts mehr zu prüfen.",
  "These words have changed meanwhile, so nothing was done.":
    "Diese Stelle wurde inzwischen geändert, deshalb ist nichts geschehen.",
  "Suggestions only": "Nur Vorschläge",
  "The agent only suggests": "Der Agent schlägt nur vor",
  "The agent edits this document directly again.": "Der Agent bearbeitet dieses Dokument wieder direkt.",
  "The agent can only suggest changes to this document now.":
    "Der Agent kann Änderungen an diesem Dokument jetzt nur vorschlagen.",
};
