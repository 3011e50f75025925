import type { Strings } from "../../api/portal";

export const german: Strings = {
  "No documents yet. Make one, drop Markdown files here, or ask the agent to write one.":
    "Noch keine Dokumente. Lege eines an, ziehe Markdown-Dateien hierher oder bitte den Agenten, eines zu schreiben.",
  "Rename {name}": "{name} umbenennen",
  "Delete {name}": "{name} löschen",
  "From the chat {title}": "Aus dem Chat {title}",
  "From a chat that is gone": "Aus einem gelöschten Chat",
  "Unsent comment": "Nicht gesendeter Kommentar",
  "A chat's own": "Gehört einem Chat",
  "{n} open comments": { one: "{n} offener Kommentar", other: "{n} offene Kommentare" },
  "{n} wait for the agent": { one: "{n} wartet auf den Agenten", other: "{n} warten auf den Agenten" },
  "{n} answers from the agent": { one: "{n} Antwort vom Agenten", other: "{n} Antworten vom Agenten" },
  "{n} new comments": { one: "{n} neuer Kommentar", other: "{n} neue Kommentare" },
  "{n} changes to review": { one: "{n} Änderung zu prüfen", other: "{n} Änderungen zu prüfen" },
  Documents: "Dokumente",
  "Markdown files that you and the agent write together.":
    "Markdown-Dateien, die du mit dem Agenten zusammen schreibst.",
  "The documents in {path} could not be opened: {reason}": "Die Dokumente in {path} ließen sich nicht öffnen: {reason}",
  "Some documents in {path} may be missing: {reason}": "In {path} fehlen vielleicht Dokumente: {reason}",
  "Documents are kept in a chat's folder. Start a chat first.":
    "Dokumente liegen im Ordner eines Chats. Beginne zuerst einen Chat.",
  "Forget “{title}”?": "„{title}“ vergessen?",
  Forget: "Vergessen",
  "{n} documents whose file is gone": {
    one: "{n} Dokument, dessen Datei fehlt",
    other: "{n} Dokumente, deren Datei fehlt",
  },
  "Restore {name}": "{name} wiederherstellen",
  Restore: "Wiederherstellen",
  "Forget {name}": "{name} vergessen",
  "Loading the documents…": "Dokumente werden geladen …",
  "Could not make the document: {reason}": "Das Dokument ließ sich nicht anlegen: {reason}",
  "Title of a new document": "Titel eines neuen Dokuments",
  Folder: "Ordner",
  "New document": "Neues Dokument",
  "That directory ends like a file. The file's name goes in the second field.":
    "Dieses Verzeichnis endet wie eine Datei. Der Dateiname gehört in das zweite Feld.",
  "Write a name.": "Gib einen Namen ein.",
  "File name": "Dateiname",
  "This is the file's name; {extension} is added. The title is the first heading, and is changed in the text.":
    "Das ist der Name der Datei; {extension} wird angehängt. Der Titel ist die erste Überschrift und wird im Text geändert.",
  "It is bigger than 1 MB.": "Die Datei ist größer als 1 MB.",
  "It is a link.": "Es ist eine Verknüpfung.",
  "The file has a second name (a hard link).": "Die Datei hat einen zweiten Namen (einen harten Link).",
  "It is not a plain file.": "Es ist keine gewöhnliche Datei.",
  "The portal is not allowed to read it.": "Das Portal darf die Datei nicht lesen.",
  "Its name cannot be a document's.": "So kann ein Dokument nicht heißen.",
  "{name} is not a document. {reason}": "{name} ist kein Dokument. {reason}",
  "Write over the file?": "Die Datei überschreiben?",
  "The file is bigger than 1 MB or cannot be read, so what it holds now is not in the history and will be lost.":
    "Die Datei ist größer als 1 MB oder nicht lesbar. Ihr jetziger Inhalt steht deshalb nicht im Verlauf und geht verloren.",
  "Delete “{title}”?": "„{title}“ löschen?",
  "It is not a Markdown file (.md or .markdown).": "Es ist keine Markdown-Datei (.md oder .markdown).",
  "{name} seems to hold a secret, and the history keeps it. Change it where it was issued.":
    "{name} scheint Zugangsdaten zu enthalten, und der Verlauf behält sie. Ändere sie dort, wo sie ausgestellt wurden.",
  "{name} was not added. {reason}": "{name} wurde nicht hinzugefügt. {reason}",
  "{n} documents added.": { one: "{n} Dokument hinzugefügt.", other: "{n} Dokumente hinzugefügt." },
  Upload: "Hochladen",
  "Drop the files on the folder they are for.": "Lege die Dateien auf dem Ordner ab, in den sie sollen.",
  "Another folder took this one's place, so its history and comments started afresh. The earlier ones are kept in {path}.":
    "Ein anderer Ordner hat den Platz dieses Ordners eingenommen, deshalb beginnen Verlauf und Kommentare neu. Die früheren liegen in {path}.",
  "It is more than 32 levels deep.": "Es liegt tiefer als 32 Ebenen.",
  "It has more than the 2000 entries that the portal lists.":
    "Es hat mehr als die 2000 Einträge, die das Portal auflistet.",
  "The limit is 20,000 documents, and 1000 at the top of documents.":
    "Möglich sind 20.000 Dokumente, davon 1000 direkt in „documents“.",
  "Files in {name} are left out. {reason}": "Dateien in {name} werden ausgelassen. {reason}",
  Order: "Reihenfolge",
  "By name": "Nach Name",
  "Newest first": "Neueste zuerst",
  "Nothing waits for you here.": "Hier wartet nichts auf dich.",
  "Show more ({n} are left)": { one: "Mehr zeigen (noch {n})", other: "Mehr zeigen (noch {n})" },
  "Delete “{title}” for good?": "„{title}“ endgültig löschen?",
  "Its comments are deleted, and it cannot be restored. Its earlier texts stay in the git history of the portal's data folder.":
    "Seine Kommentare werden gelöscht, und es lässt sich nicht wiederherstellen. Seine früheren Texte bleiben im Git-Verlauf im Datenordner des Portals.",
  "Delete for good": "Endgültig löschen",
  "Delete for good: {name}": "Endgültig löschen: {name}",
  "{n} documents in the trash": { one: "{n} Dokument im Papierkorb", other: "{n} Dokumente im Papierkorb" },
  "Included files": "Aufgenommene Dateien",
  "Including changes no file. What you leave out keeps its history and comments.":
    "Das Aufnehmen ändert keine Datei. Was du auslässt, behält Verlauf und Kommentare.",
  "The whole folder": "Der ganze Ordner",
  "{n} files": { one: "{n} Datei", other: "{n} Dateien" },
  "Other paths, one on each line": "Weitere Pfade, einer pro Zeile",
  "Paths to leave out, one on each line": "Ausgelassene Pfade, einer pro Zeile",
  "Including documents…": "Dokumente werden aufgenommen …",
  "Include all": "Alle aufnehmen",
  "Choose…": "Auswählen …",
  "{name} has more than {n} Markdown files that are not included.":
    "{name} hat mehr als {n} Markdown-Dateien, die nicht aufgenommen sind.",
  "{name} has {n} Markdown files that are not included.": {
    one: "{name} hat {n} Markdown-Datei, die nicht aufgenommen ist.",
    other: "{name} hat {n} Markdown-Dateien, die nicht aufgenommen sind.",
  },
  "Included files of {name}": "Aufgenommene Dateien von {name}",
  "{n} left out": "{n} ausgelassen",
  "It goes to the trash, and after 30 days its comments are deleted.":
    "Es kommt in den Papierkorb, und nach 30 Tagen werden seine Kommentare gelöscht.",
  "Signs from a symbol font were left out.": "Zeichen aus einer Symbolschrift wurden weggelassen.",
  "Words typed between the brackets of a missing picture were left out.":
    "Wörter zwischen den Klammern eines fehlenden Bildes wurden weggelassen.",
  "Tracked changes inside a formula were accepted.": "Nachverfolgte Änderungen in einer Formel wurden angenommen.",
  "Of a group of pictures, only the first was kept.": "Von einer Gruppe von Bildern blieb nur das erste.",
  "An embedded object was kept only as its picture, if it had one.":
    "Von einem eingebetteten Objekt blieb nur sein Bild, falls es eines hatte.",
  "Text boxes became ordinary paragraphs.": "Textfelder wurden zu gewöhnlichen Absätzen.",
  "Shapes, charts or diagrams were left out.": "Formen oder Diagramme wurden weggelassen.",
  "A table inside a table became text in its cell.": "Eine Tabelle in einer Tabelle wurde zu Text in ihrer Zelle.",
  "An embedded file was left out.": "Eine eingebettete Datei wurde weggelassen.",
  "Merged cells of a table were split.": "Verbundene Zellen einer Tabelle wurden geteilt.",
  "Headers and footers were left out.": "Kopf- und Fußzeilen wurden weggelassen.",
  "The automatic numbers of headings were left out.": "Die automatischen Nummern der Überschriften wurden weggelassen.",
  "Lists and headings in a table became lines of their cells.":
    "Listen und Überschriften in einer Tabelle wurden zu Zeilen ihrer Zellen.",
  "Links to places that are not headings became plain words.":
    "Links auf Stellen, die keine Überschriften sind, wurden zu bloßem Text.",
  "Some changes or comments have no words to stand on. They are in the list of comments.":
    "Manche Änderungen oder Kommentare gehören zu keinen Wörtern. Sie stehen in der Liste der Kommentare.",
  "Pictures that are not in the file were left out.": "Bilder, die nicht in der Datei liegen, wurden weggelassen.",
  "The picture {name} was left out: a browser cannot show its format.":
    "Das Bild {name} wurde weggelassen: Ein Browser kann sein Format nicht zeigen.",
  "The picture {name} was left out: it is over 1 MB, and could not be made smaller.":
    "Das Bild {name} wurde weggelassen: Es ist größer als 1 MB und ließ sich nicht verkleinern.",
};
