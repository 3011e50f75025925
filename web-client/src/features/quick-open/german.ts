import type { Strings } from "../../api/portal";

export const german: Strings = {
  "Open a document": "Ein Dokument öffnen",
  "Name or path": "Name oder Pfad",
  "Open a document by its name or path": "Ein Dokument nach Name oder Pfad öffnen",
  "No document has such a name.": "Kein Dokument heißt so.",
};
