import type { Strings } from "../api/portal";

export const german: Strings = {
  "on another site, not loaded": "auf einer anderen Website, nicht geladen",
  "not found": "nicht gefunden",
  "too large to show": "zu groß zum Anzeigen",
  "could not be shown": "ließ sich nicht anzeigen",
  "This document was renamed to {name}.": "Dieses Dokument wurde in {name} umbenannt.",
  "This document's file had been deleted or renamed. It was made again from your text.":
    "Die Datei dieses Dokuments war gelöscht oder umbenannt worden. Sie wurde aus deinem Text neu angelegt.",
  "The agent changed this document. It is now at revision {revision}.":
    "Der Agent hat dieses Dokument geändert. Es steht jetzt bei Revision {revision}.",
  "This document was changed from elsewhere. It is now at revision {revision}.":
    "Dieses Dokument wurde anderswo geändert. Es steht jetzt bei Revision {revision}.",
  "The change was merged with what you typed.": "Die Änderung wurde mit deinem Text zusammengeführt.",
  "Your unsaved text was brought back.": "Dein ungespeicherter Text wurde zurückgeholt.",
  "Use this documents folder?": "Diesen Ordner „documents“ verwenden?",
  "It was made anew since these documents were kept in it, as a restore or a checkout does. Accept it if it is the one you mean.":
    "Er wurde neu angelegt, seit diese Dokumente darin lagen, etwa durch eine Wiederherstellung oder einen Checkout. Übernimm ihn, wenn er der richtige ist.",
  "Accept the folder": "Ordner übernehmen",
  "{n} documents": { one: "{n} Dokument", other: "{n} Dokumenten" },
  "{n} links in {documents} are changed, so that they still work.": {
    one: "{n} Link in {documents} wird angepasst, damit er weiter funktioniert.",
    other: "{n} Links in {documents} werden angepasst, damit sie weiter funktionieren.",
  },
  "Links in read-only documents cannot be changed, and will break: {paths}":
    "Links in schreibgeschützten Dokumenten lassen sich nicht anpassen und führen danach ins Leere: {paths}",
  "Links in files that are not included stay as they are, and will break: {paths}":
    "Links in nicht aufgenommenen Dateien bleiben, wie sie sind, und führen danach ins Leere: {paths}",
  "Break the links?": "Die Links ins Leere führen lassen?",
  "Go ahead": "Fortfahren",
  "Update the links?": "Die Links anpassen?",
  "Update links": "Links anpassen",
  Directory: "Verzeichnis",
  "The folder itself": "Der Ordner selbst",
  Name: "Name",
  "The file {path} is removed. For 30 days it can be brought back from the trash, with its history and comments.":
    "Die Datei {path} wird entfernt. 30 Tage lang lässt sie sich mit Verlauf und Kommentaren aus dem Papierkorb holen.",
  "“{title}” is in the trash.": "„{title}“ liegt im Papierkorb.",
  Move: "Verschieben",
  "Move…": "Verschieben …",
  "Move {name}": "{name} verschieben",
};
