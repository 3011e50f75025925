import type { Strings } from "../../api/portal";

export const german: Strings = {
  "{n} matches replaced.": { one: "{n} Treffer ersetzt.", other: "{n} Treffer ersetzt." },
  Find: "Suchen",
  "{current} of {count}": "{current} von {count}",
  "Match case": "Groß- und Kleinschreibung beachten",
  "Previous match": "Vorheriger Treffer",
  "Next match": "Nächster Treffer",
  "Replace with": "Ersetzen durch",
  Replace: "Ersetzen",
  "Replace all": "Alle ersetzen",
};
