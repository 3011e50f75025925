import type { Strings } from "../../api/portal";

export const german: Strings = {
  "Markdown text": "Markdown-Text",
  "{name} is not a picture that this browser can read.": "{name} ist kein Bild, das dieser Browser lesen kann.",
  "Could not add the picture: {reason}": "Das Bild ließ sich nicht einfügen: {reason}",
  "Markdown cannot hold some formatting as it is shown. All words are saved; see Markdown for how.":
    "Eine Formatierung lässt sich in Markdown nicht so festhalten, wie sie gezeigt wird. Alle Wörter werden gespeichert; die Ansicht „Markdown“ zeigt, wie.",
  "Document text": "Text des Dokuments",
  "Start writing…": "Schreib los …",
  "The picture {name} could not be taken from what was pasted.":
    "Das Bild {name} ließ sich aus dem Eingefügten nicht übernehmen.",
  "Pasted as Markdown.": "Als Markdown eingefügt.",
  "Paste as plain text": "Als reinen Text einfügen",
};
