import type { Strings } from "../../api/portal";

export const german: Strings = {
  "Take the other version?": "Die andere Fassung übernehmen?",
  "What you typed since the last save is dropped. It cannot be brought back.":
    "Was du seit dem letzten Speichern geschrieben hast, wird verworfen und lässt sich nicht zurückholen.",
  "Keep your whole version?": "Deine ganze Fassung behalten?",
  "The other version has changes in other places too. They leave the text, and stay in the history.":
    "Die andere Fassung hat auch Änderungen an anderen Stellen. Sie verschwinden aus dem Text und bleiben im Verlauf.",
  "The other version has changed again. Look at it, and choose once more.":
    "Die andere Fassung hat sich noch einmal geändert. Sieh sie dir an und wähle erneut.",
  "Keep mine": "Meine behalten",
  "Take theirs": "Andere übernehmen",
  Conflict: "Konflikt",
  "Keep mine as a new revision": "Meine als neue Revision behalten",
  "Back to my text": "Zurück zu meinem Text",
  "Show the other version": "Andere Fassung zeigen",
  "The document was changed where you were writing, and is now at revision {revision}. Your text is not saved until you choose.":
    "Das Dokument wurde dort geändert, wo du geschrieben hast, und steht jetzt bei Revision {revision}. Dein Text wird erst gespeichert, wenn du gewählt hast.",
  "You are reading the other version.": "Du liest gerade die andere Fassung.",
  "The other version": "Die andere Fassung",
  "Difference {number} of {count}": "Unterschied {number} von {count}",
  "Save with these choices": "Mit dieser Auswahl speichern",
  "{n} choices to go.": { one: "Noch {n} Unterschied offen.", other: "Noch {n} Unterschiede offen." },
  "Nothing here": "Hier steht nichts",
  Mine: "Meine",
  Theirs: "Andere",
  "This document was deleted. Your text is kept here and is not saved.":
    "Dieses Dokument wurde gelöscht. Dein Text bleibt hier stehen und ist nicht gespeichert.",
  "Download my unsaved text": "Meinen ungespeicherten Text herunterladen",
  "Restore the last revision": "Letzte Revision wiederherstellen",
  "Discard your changes?": "Deine Änderungen verwerfen?",
  "Discard my changes": "Meine Änderungen verwerfen",
  "Could not save: {reason}": "Speichern nicht möglich: {reason}",
  "This text seems to hold a secret, and the history keeps every revision. Take it out, and change it where it was issued.":
    "Dieser Text scheint Zugangsdaten zu enthalten, und der Verlauf behält jede Revision. Entferne sie und ändere sie dort, wo sie ausgestellt wurden.",
  "Could not convert: {reason}": "Umwandeln nicht möglich: {reason}",
  "Convert to UTF-8": "In UTF-8 umwandeln",
  "This file is not UTF-8 text. It is shown as {encoding}, and can be edited once it is converted.":
    "Diese Datei ist kein UTF-8-Text. Sie wird als {encoding} gezeigt und lässt sich nach dem Umwandeln bearbeiten.",
  "Save as a new document": "Als neues Dokument speichern",
  Both: "Beide",
  "One after the other": "Eine nach der anderen",
  "What you typed since the last save leaves the text. It stays in the history.":
    "Was du seit dem letzten Speichern geschrieben hast, verschwindet aus dem Text. Im Verlauf bleibt es erhalten.",
  "All other changes are kept, and what you give up stays in the history.":
    "Alle übrigen Änderungen bleiben erhalten, und was du aufgibst, bleibt im Verlauf.",
  "Make the file again": "Datei neu anlegen",
  "This document's file is gone. Your text is kept here, and is not saved.":
    "Die Datei dieses Dokuments ist weg. Dein Text bleibt hier stehen und ist nicht gespeichert.",
  "Restore from the trash": "Aus dem Papierkorb holen",
};
