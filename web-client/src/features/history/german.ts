import type { Strings } from "../../api/portal";

export const german: Strings = {
  History: "Verlauf",
  "Loading the history": "Verlauf wird geladen",
  "Loading the revision": "Revision wird geladen",
  "Revisions {first}–{last}": "Revisionen {first}–{last}",
  "{n} saves": "{n} Speicherungen",
  Current: "Aktuell",
  "Created the document": "Dokument angelegt",
  "Found in the folder": "Im Ordner gefunden",
  "Restored revision {n}": "Revision {n} wiederhergestellt",
  "Renamed from {name}": "Umbenannt, vorher {name}",
  "{n} words added": { one: "{n} Wort hinzugefügt", other: "{n} Wörter hinzugefügt" },
  "{n} words removed": { one: "{n} Wort entfernt", other: "{n} Wörter entfernt" },
  "Show older revisions": "Ältere Revisionen zeigen",
  "Compare with…": "Vergleichen mit …",
  "Choose the entry to compare it with.": "Wähle den Eintrag für den Vergleich.",
  "You are comparing revision {from} with revision {to}.": "Du vergleichst Revision {from} mit Revision {to}.",
  "You are reading revision {n}, the current one.": "Du liest Revision {n}, die aktuelle.",
  "You are reading revision {n}, an earlier text. The document itself has not changed.":
    "Du liest Revision {n}, einen früheren Text. Das Dokument selbst ist unverändert.",
  "{n} changes": { one: "{n} Änderung", other: "{n} Änderungen" },
  "Show changes": "Änderungen zeigen",
  "Changed outside the visible text:": "Außerhalb des sichtbaren Texts geändert:",
  "Back to the current text": "Zurück zum aktuellen Text",
  "Restore this revision": "Diese Revision wiederherstellen",
  "Restore revision {n}?": "Revision {n} wiederherstellen?",
  "It replaces the current text, which stays in the history.": "Sie ersetzt den aktuellen Text, der im Verlauf bleibt.",
  "Undo this": "Zurücknehmen",
  "Undone: {entry}. What came after is kept.": "Zurückgenommen: {entry}. Was danach kam, bleibt erhalten.",
  "The document already has that text.": "Das Dokument hat diesen Text bereits.",
  "Your text has to be saved first. Nothing was changed.":
    "Dein Text muss zuerst gespeichert werden. Es wurde nichts geändert.",
  "The document changed meanwhile, so nothing was restored. This is its text now; you can restore again.":
    "Das Dokument wurde inzwischen geändert, deshalb wurde nichts wiederhergestellt. Das ist sein jetziger Text; du kannst es erneut versuchen.",
  "Later revisions changed the same words, so this cannot be undone by itself. Nothing was changed.":
    "Spätere Revisionen haben dieselbe Stelle geändert, deshalb lässt sich das nicht einzeln zurücknehmen. Es wurde nichts geändert.",
  "Who wrote what": "Wer hat was geschrieben",
  "Who wrote this": "Wer das geschrieben hat",
  "Moved to the trash": "In den Papierkorb gelegt",
  "Restored from the trash": "Aus dem Papierkorb geholt",
  "Brought by git": "Durch Git gekommen",
};
