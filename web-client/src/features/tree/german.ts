import type { Strings } from "../../api/portal";

export const german: Strings = {
  "Waits for you": "Wartet auf dich",
  "Actions for {name}": "Aktionen für {name}",
  "Documents in this folder": "Dokumente in diesem Ordner",
  "Hide the tree": "Baum ausblenden",
  "Show the tree": "Baum zeigen",
  "Including documents: {done} of {total}": "Dokumente werden aufgenommen: {done} von {total}",
};
