import type { Strings } from "../../api/portal";

export const german: Strings = {
  "Created a document": "Dokument angelegt",
  "Read a document": "Dokument gelesen",
  "Edited a document": "Dokument bearbeitet",
  "Suggested changes": "Änderungen vorgeschlagen",
  "Commented on a document": "Dokument kommentiert",
  "Replied to a comment": "Auf einen Kommentar geantwortet",
  "Changed a comment": "Kommentar geändert",
  "Deleted a comment": "Kommentar gelöscht",
  "Resolved a comment": "Kommentar erledigt",
  "Revision {from} → {to}": "Revision {from} → {to}",
  "An earlier one, the latest was {revision}": "Eine frühere, die neueste war {revision}",
  "Answers a comment": "Beantwortet einen Kommentar",
  "No change": "Keine Änderung",
  "{n} edits": { one: "{n} Änderung", other: "{n} Änderungen" },
  "{n} suggestions": { one: "{n} Vorschlag", other: "{n} Vorschläge" },
  "Open in Documents": "In Dokumente öffnen",

  "The agent is writing…": "Der Agent schreibt …",
  "The agent’s draft": "Entwurf des Agenten",
  "Show the saved text": "Gespeicherten Text zeigen",
  "The agent could not make this document.": "Der Agent konnte dieses Dokument nicht anlegen.",
  "The agent stopped before it made this document.": "Der Agent hat aufgehört, bevor das Dokument angelegt war.",
  "The agent stopped before it made its edit.": "Der Agent hat aufgehört, bevor seine Änderung fertig war.",
  "The agent’s edit was refused. Nothing of it was saved.":
    "Die Änderung des Agenten wurde abgelehnt. Nichts davon ist gespeichert.",
};
