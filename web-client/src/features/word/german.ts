import type { Strings } from "../../api/portal";

export const german: Strings = {
  "Word (.docx)…": "Word (.docx) …",
  "Take changes from Word…": "Änderungen aus Word übernehmen …",
  "Download for Word": "Für Word herunterladen",
  "With comments and suggestions": "Mit Kommentaren und Vorschlägen",
  "Show as tracked changes": "Als nachverfolgte Änderungen zeigen",
  "No earlier changes": "Keine früheren Änderungen",
  "All since revision {revision}": "Alle seit Revision {revision}",
  "Your name on comments and changes": "Dein Name an Kommentaren und Änderungen",
  "When the file comes back, drop it on this document. You can write on meanwhile.":
    "Wenn die Datei zurückkommt, zieh sie auf dieses Dokument. Bis dahin kannst du weiterschreiben.",
  "Drawing the diagrams…": "Zeichnet die Diagramme …",
  "Making the Word file…": "Erstellt die Word-Datei …",
  "Changes in {name}": "Änderungen in {name}",
  "Comparing it with this document…": "Vergleicht sie mit diesem Dokument …",
  "Taking it in…": "Übernimmt sie …",
  "{n} suggested changes": { one: "{n} vorgeschlagene Änderung", other: "{n} vorgeschlagene Änderungen" },
  "{n} new replies": { one: "{n} neue Antwort", other: "{n} neue Antworten" },
  "{n} changes to words that have changed since, for the list of comments": {
    one: "{n} Änderung an inzwischen geänderten Wörtern, für die Liste der Kommentare",
    other: "{n} Änderungen an inzwischen geänderten Wörtern, für die Liste der Kommentare",
  },
  "Your text stays as it is until you accept a suggestion.":
    "Dein Text bleibt, wie er ist, bis du einen Vorschlag annimmst.",
  "It holds nothing that this document does not have already.":
    "Sie enthält nichts, was dieses Dokument nicht schon hat.",
  "{n} comments marked as resolved": {
    one: "{n} als erledigt markierter Kommentar",
    other: "{n} als erledigt markierte Kommentare",
  },
  Import: "Importieren",
  "Taken from {name}: {what}": "Aus {name} übernommen: {what}",
  "nothing new": "nichts Neues",
  "It is bigger than 50 MB.": "Sie ist größer als 50 MB.",
  "Whose comments": "Wessen Kommentare",
  Everyone: "Alle",
  "Accept all {n}": { one: "{n} Vorschlag annehmen", other: "Alle {n} annehmen" },
  "Reject all {n}": { one: "{n} Vorschlag ablehnen", other: "Alle {n} ablehnen" },
  "{n} suggestions stay open, since their words have changed.": {
    one: "{n} Vorschlag bleibt offen, weil sich seine Wörter geändert haben.",
    other: "{n} Vorschläge bleiben offen, weil sich ihre Wörter geändert haben.",
  },
  "Reading {name}…": "Liest {name} …",
  "Markdown could not hold all of {name}: {lost}": "Markdown konnte nicht alles aus {name} aufnehmen: {lost}",
};
