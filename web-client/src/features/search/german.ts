import type { Strings } from "../../api/portal";

export const german: Strings = {
  "Search the documents": "Dokumente durchsuchen",
  "Clear the search": "Suche leeren",
  Searching: "Suche läuft",
  "No document holds “{query}”.": "Kein Dokument enthält „{query}“.",
  "The first {n} matches. Type more to narrow them down.": "Die ersten {n} Treffer. Tippe weiter, um sie einzugrenzen.",
  "{n} matches": { one: "{n} Treffer", other: "{n} Treffer" },
  "Line {n}": "Zeile {n}",
};
