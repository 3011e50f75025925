import type { Strings } from "../../api/portal";

export const german: Strings = {
  "Search the documents": "Dokumente durchsuchen",
  "Clear the search": "Suche leeren",
  Searching: "Suche läuft",
  "No document holds “{query}”.": "Kein Dokument enthält „{query}“.",
  "Line {n}": "Zeile {n}",
  "The best {n} documents. Type more to narrow them down.":
    "Die besten {n} Dokumente. Tippe weiter, um sie einzugrenzen.",
  "{n} documents found": { one: "{n} Dokument gefunden", other: "{n} Dokumente gefunden" },
};
