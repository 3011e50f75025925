import type { Strings } from "../../api/portal";

export const german: Strings = {
  "Not saved": "Nicht gespeichert",
  Saved: "Gespeichert",
  "Saving…": "Speichert …",
  "Your text has to be saved first.": "Dein Text muss zuerst gespeichert werden.",
  View: "Ansicht",
  Visual: "Visuell",
  Markdown: "Markdown",
  Download: "Herunterladen",
  "Markdown (.md)": "Markdown (.md)",
  "Web page (.html)": "Webseite (.html)",
  "All commands…": "Alle Befehle …",
  "Could not download: {reason}": "Herunterladen fehlgeschlagen: {reason}",
  "PDF (print)": "PDF (drucken)",
  "Document actions": "Aktionen für das Dokument",
  "Full page": "Ganze Seite",
};
