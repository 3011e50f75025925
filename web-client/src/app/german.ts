import type { Strings } from "../api/portal";

export const german: Strings = {
  "Opening…": "Wird geöffnet …",
  "Your text is not saved yet. Deal with that first, in the note above.":
    "Dein Text ist noch nicht gespeichert. Kümmere dich zuerst um den Hinweis oben.",
  "Could not print: {reason}": "Drucken nicht möglich: {reason}",
  "This text is too long or too deeply nested for the Visual editor, so it is shown as Markdown.":
    "Dieser Text ist für den visuellen Editor zu lang oder zu tief verschachtelt und wird als Markdown gezeigt.",
  "Reload the page": "Seite neu laden",
  "The editor could not be loaded, so the document is read-only here: {reason}":
    "Der Editor ließ sich nicht laden, deshalb kannst du das Dokument hier nur lesen: {reason}",
};
