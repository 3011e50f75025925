import type { Strings } from "../../api/portal";

export const german: Strings = {
  Commands: "Befehle",
  "Find a command": "Befehl suchen",
  "No command has such a name.": "Kein Befehl heißt so.",
  "Move the block up": "Block nach oben verschieben",
  "Move the block down": "Block nach unten verschieben",
  "Save now": "Jetzt speichern",
};
