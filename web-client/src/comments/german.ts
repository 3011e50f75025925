import type { Strings } from "../portal";

export const german: Strings = {
  Comment: "Kommentieren",
  Comments: "Kommentare",
  "New comment": "Neuer Kommentar",
  "Comments on “{words}”": "Kommentare zu „{words}“",
  "Comments on {title}": "Kommentare zu {title}",
  "{n} comments on “{words}”": { one: "{n} Kommentar zu „{words}“", other: "{n} Kommentare zu „{words}“" },
  edited: "bearbeitet",
  "Show {n} replies": { one: "{n} Antwort zeigen", other: "{n} Antworten zeigen" },
  "Show in the text": "Im Text zeigen",

  "Comment, or ask with @agent": "Kommentieren oder mit @agent fragen",
  "Reply, or ask with @agent": "Antworten oder mit @agent fragen",
  Reply: "Antworten",
  Send: "Senden",
  Save: "Speichern",
  Edit: "Bearbeiten",
  "Edit comment": "Kommentar bearbeiten",
  "Delete this comment?": "Diesen Kommentar löschen?",
  "Delete thread": "Diskussion löschen",
  "Delete this thread?": "Diese Diskussion löschen?",
  "Its comments are deleted with it.": "Ihre Kommentare werden mit gelöscht.",
  "Discard the comment you started?": "Den begonnenen Kommentar verwerfen?",
  Resolve: "Erledigen",
  Resolved: "Erledigt",
  Reopen: "Wieder öffnen",

  "Select the words you want to comment on.": "Markiere die Wörter, die du kommentieren möchtest.",
  "A comment can be on at most 5000 characters. Select fewer words.":
    "Ein Kommentar kann sich auf höchstens 5000 Zeichen beziehen. Markiere weniger Text.",
  "This is too long for one comment (4096 bytes).": "Das ist zu lang für einen Kommentar (4096 Bytes).",
  "The comment can be sent once the text is saved.":
    "Der Kommentar lässt sich senden, sobald der Text gespeichert ist.",
  "The words of this comment are no longer in the text.": "Die Wörter dieses Kommentars stehen nicht mehr im Text.",
  "Its words are no longer in the text. Select others and press Comment to move it.":
    "Seine Wörter stehen nicht mehr im Text. Markiere andere und drücke „Kommentieren“, um ihn zu verschieben.",
  "These words are no longer in the document.": "Diese Wörter stehen nicht mehr im Dokument.",
  "The passage could not be marked in the text.": "Die Stelle ließ sich im Text nicht markieren.",
  "Reopen the thread to send this.": "Öffne die Diskussion wieder, um das zu senden.",

  "Loading the comments": "Kommentare werden geladen",
  "No open comments": "Keine offenen Kommentare",
  "Select some words and press Comment. Write @agent to ask the agent.":
    "Markiere ein paar Wörter und drücke „Kommentieren“. Mit @agent fragst du den Agenten.",
  "Show resolved": "Erledigte zeigen",
  "Hide resolved": "Erledigte ausblenden",
  "Show {n} more threads": { one: "{n} weitere Diskussion zeigen", other: "{n} weitere Diskussionen zeigen" },

  "Ask about all comments": "Zu allen Kommentaren fragen",
  "Asked the agent": "Agent gefragt",
  "in “{chat}”": "in „{chat}“",
  "in its chat": "in seinem Chat",
  "The agent answered": "Der Agent hat geantwortet",
  "New from the agent": "Neu vom Agenten",
  "Got it": "Gelesen",
  "Not delivered to the agent": "Dem Agenten nicht zugestellt",
  "The agent sees the comment when it next reads the document.":
    "Der Agent sieht den Kommentar, wenn er das Dokument das nächste Mal liest.",
  "There was no chat to ask.": "Es gab keinen Chat für die Frage.",
  "The agent does not run in the portal’s own process.": "Der Agent läuft nicht im Prozess des Portals.",
  "The chat could not be started.": "Der Chat ließ sich nicht starten.",
  "The chat took too long to start.": "Der Start des Chats hat zu lange gedauert.",
  "The chat did not take the comment.": "Der Chat hat den Kommentar nicht angenommen.",
  "The document’s file is gone.": "Die Datei des Dokuments ist nicht mehr da.",

  Suggestion: "Vorschlag",
  "Suggestion for “{words}”": "Vorschlag zu „{words}“",
  "Old words:": "Bisher:",
  "New words:": "Neu:",
  Accept: "Annehmen",
  Reject: "Ablehnen",
  Accepted: "Angenommen",
  Rejected: "Abgelehnt",
  "These words have changed since the suggestion was made.": "Diese Wörter wurden seit dem Vorschlag geändert.",
  "The suggestion can be accepted once the text is saved.":
    "Der Vorschlag lässt sich annehmen, sobald der Text gespeichert ist.",
};
