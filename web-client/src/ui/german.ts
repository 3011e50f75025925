import type { Strings } from "../api/portal";

export const german: Strings = {
  Ctrl: "Strg",
  Shift: "Umschalt",
  "The request was not understood.": "Die Anfrage wurde nicht verstanden.",
  "A name may not start with a dot, hold a slash, a backslash or a control character, or be longer than 255 bytes.":
    "Ein Name darf nicht mit einem Punkt beginnen, keinen Schrägstrich, Backslash und kein Steuerzeichen enthalten und nicht länger als 255 Bytes sein.",
  "No chat works in this folder any more.": "In diesem Ordner arbeitet kein Chat mehr.",
  "This chat is gone.": "Diesen Chat gibt es nicht mehr.",
  "There is no such document.": "Dieses Dokument gibt es nicht.",
  "There is no such document: its file was deleted or renamed.":
    "Dieses Dokument gibt es nicht: Seine Datei wurde gelöscht oder umbenannt.",
  "There is no such revision.": "Diese Revision gibt es nicht.",
  "There is no such run.": "Diesen Durchgang gibt es nicht.",
  "There is no such picture.": "Dieses Bild gibt es nicht.",
  "The document was changed meanwhile.": "Das Dokument wurde inzwischen geändert.",
  "These words have been changed since.": "Diese Wörter wurden seitdem geändert.",
  "Something in this folder has that name already.": "In diesem Ordner heißt schon etwas so.",
  "A wiki link cannot lead to a name with #, |, [, ], ` or a quotation mark. Choose another name.":
    "Ein Wiki-Link kann nicht auf einen Namen mit #, |, [, ], ` oder einem Anführungszeichen verweisen. Wähle einen anderen Namen.",
  "That directory has no documents or pictures.": "Dieses Verzeichnis enthält weder Dokumente noch Bilder.",
  "This file system does not tell the two names apart. Rename the document to another name first.":
    "Dieses Dateisystem unterscheidet die beiden Namen nicht. Gib dem Dokument zuerst einen anderen Namen.",
  "Another file took the document's name, and was left as it is.":
    "Eine andere Datei trägt jetzt den Namen des Dokuments und wurde nicht angetastet.",
  "The document's file is bigger than 1 MB, or the portal is not allowed to read it.":
    "Die Datei des Dokuments ist größer als 1 MB, oder das Portal darf sie nicht lesen.",
  "The file is not UTF-8 text. Convert it to edit it.":
    "Die Datei ist kein UTF-8-Text. Wandle sie um, um sie zu bearbeiten.",
  "A document can be 1 MB at most.": "Ein Dokument darf höchstens 1 MB groß sein.",
  "A comment can be 4096 bytes at most.": "Ein Kommentar darf höchstens 4096 Bytes lang sein.",
  "A passage can be 5000 characters at most.": "Eine Textstelle darf höchstens 5000 Zeichen lang sein.",
  "A picture can be 1 MB at most.": "Ein Bild darf höchstens 1 MB groß sein.",
  "A folder holds at most 1000 documents at the top of “documents”, and 20,000 in all.":
    "Ein Ordner fasst höchstens 1000 Dokumente direkt in „documents“ und 20.000 insgesamt.",
  "This document has 1000 threads, which is the limit.":
    "Dieses Dokument hat 1000 Diskussionen, mehr sind nicht möglich.",
  "This thread has 100 comments, which is the limit.": "Diese Diskussion hat 100 Kommentare, mehr sind nicht möglich.",
  "This thread was deleted.": "Diese Diskussion wurde gelöscht.",
  "This thread is resolved. Reopen it first.": "Diese Diskussion ist erledigt. Öffne sie zuerst wieder.",
  "The thread's passage is no longer in the document.": "Die Textstelle der Diskussion steht nicht mehr im Dokument.",
  "You can delete only the threads you started.": "Du kannst nur Diskussionen löschen, die du begonnen hast.",
  "The agent has commented in this thread. Resolve it instead.":
    "Der Agent hat in dieser Diskussion kommentiert. Erledige sie stattdessen.",
  "This thread has no open suggestion.": "Diese Diskussion hat keinen offenen Vorschlag.",
  "This comment was deleted.": "Dieser Kommentar wurde gelöscht.",
  "You can change only your own comments.": "Du kannst nur deine eigenen Kommentare ändern.",
  "Another comment has followed this one.": "Auf diesen Kommentar ist schon ein weiterer gefolgt.",
  "These words are not in the document.": "Diese Wörter stehen nicht im Dokument.",
  "“documents” in this folder is closed to the agent.": "„documents“ in diesem Ordner ist für den Agenten gesperrt.",
  "“documents” in this folder is a link or a file, not a folder.":
    "„documents“ in diesem Ordner ist eine Verknüpfung oder eine Datei, kein Ordner.",
  "The documents folder here is not the one these documents were kept in. If it is the one you mean, make a new document in it.":
    "Der Ordner „documents“ ist nicht der, in dem diese Dokumente lagen. Wenn er der richtige ist, lege darin ein neues Dokument an.",
  "The portal is not allowed to read this folder's documents folder (permission denied).":
    "Das Portal darf den Ordner „documents“ hier nicht lesen (keine Berechtigung).",
  "The portal is not allowed to change files in this folder's documents folder (permission denied).":
    "Das Portal darf im Ordner „documents“ hier keine Dateien ändern (keine Berechtigung).",
  "There is no room left on the disk.": "Auf dem Datenträger ist kein Platz mehr.",
  "The disk is read-only.": "Der Datenträger ist schreibgeschützt.",
  "The documents store is not the portal's own.": "Der Dokumentenspeicher gehört nicht dem Portal.",
  "The portal is not allowed to use the documents store.": "Das Portal darf den Dokumentenspeicher nicht benutzen.",
  "Another portal is using the documents store. Try again in a moment.":
    "Ein anderes Portal benutzt den Dokumentenspeicher. Versuche es gleich noch einmal.",
  "The documents store was written by a newer version of Documents.":
    "Der Dokumentenspeicher stammt von einer neueren Version der Erweiterung.",
  "An earlier version's store could not be moved into the portal's data folder.":
    "Der Speicher einer früheren Version ließ sich nicht in den Datenordner des Portals verschieben.",
  "The history of the documents could not be used.": "Der Verlauf der Dokumente ließ sich nicht benutzen.",
  "The database of the documents is damaged.": "Die Datenbank der Dokumente ist beschädigt.",
  "Documents is stopping or being updated. Try again in a moment.":
    "Die Erweiterung wird gerade beendet oder aktualisiert. Versuche es gleich noch einmal.",
  "Something went wrong in Documents.": "In der Erweiterung ist etwas schiefgegangen.",
  "The portal cannot be reached.": "Das Portal ist nicht erreichbar.",
  Dismiss: "Ausblenden",
  You: "Du",
  Agent: "Agent",
  "Outside change": "Von außen",
  "In the chat “{chat}”": "Im Chat „{chat}“",
  Format: "Format",
  "Read-only": "Schreibgeschützt",
  "Unsaved changes": "Ungespeicherte Änderungen",
  "Revision {revision}": "Revision {revision}",
  "Could not delete: {reason}": "Löschen nicht möglich: {reason}",
  "All documents": "Alle Dokumente",
  Rename: "Umbenennen",
  Delete: "Löschen",
  Untitled: "Ohne Titel",
  "Could not restore: {reason}": "Wiederherstellen nicht möglich: {reason}",
  "Try again": "Erneut versuchen",
  "Find and replace": "Suchen und ersetzen",
  Close: "Schließen",
  Cancel: "Abbrechen",
  Outline: "Gliederung",
  Done: "Erledigt",
  Discard: "Verwerfen",
  "A path has to stay inside the folder and out of .git, with 32 levels at most. A document's ends in .md or .markdown.":
    "Ein Pfad muss im Ordner und außerhalb von .git bleiben und darf höchstens 32 Ebenen haben. Der eines Dokuments endet auf .md oder .markdown.",
  "The path leads through a link or a file.": "Der Pfad führt durch eine Verknüpfung oder eine Datei.",
  "The path is closed to the agent.": "Der Pfad ist für den Agenten gesperrt.",
  "This file is not included.": "Diese Datei ist nicht aufgenommen.",
  "There is no such file.": "Diese Datei gibt es nicht.",
  "A Word file can be at most 50 MB, and 200 MB unpacked.":
    "Eine Word-Datei darf höchstens 50 MB groß sein, entpackt 200 MB.",
  "This is an old .doc file. Save it as .docx in Word first.":
    "Das ist eine alte .doc-Datei. Speichere sie in Word zuerst als .docx.",
  "This Word file is encrypted. Save it without its password first.":
    "Diese Word-Datei ist verschlüsselt. Speichere sie zuerst ohne Passwort.",
  "This file is broken, or is not a Word document (.docx).":
    "Diese Datei ist beschädigt oder kein Word-Dokument (.docx).",
  "This Word file is of another document. Import it there, or as a new document.":
    "Diese Word-Datei gehört zu einem anderen Dokument. Importiere sie dort oder als neues Dokument.",
  "A directory cannot be moved into itself.": "Ein Verzeichnis lässt sich nicht in sich selbst verschieben.",
};
