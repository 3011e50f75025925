import type { Strings } from "../../api/portal";

export const german: Strings = {
  Activity: "Aktivität",
  "Loading the activity": "Aktivität wird geladen",
  "Nothing yet. What an agent or another program changes in one go is listed here, to keep or undo.":
    "Noch nichts. Was ein Agent oder ein anderes Programm in einem Durchgang ändert, steht hier zum Behalten oder Zurücknehmen.",
  "Show earlier runs": "Frühere Durchgänge zeigen",
  "In the trash": "Im Papierkorb",
  "and {n} more": "und {n} weitere",
  "Review {n} changes": { one: "{n} Änderung prüfen", other: "{n} Änderungen prüfen" },

  New: "Neu",
  Undone: "Zurückgenommen",
  Moved: "Verschoben",
  "Moved {paths}": "Verschoben: {paths}",
  Imported: "Importiert",
  "Imported {name}": "{name} importiert",
  "Undid: {words}": "Zurückgenommen: {words}",
  "Undid a run": "Einen Durchgang zurückgenommen",
  "Edited documents": "Dokumente bearbeitet",
  "Changed files": "Dateien geändert",

  "Run actions": "Aktionen für den Durchgang",
  "Keep the run": "Den Durchgang behalten",
  "Undo what still waits": "Zurücknehmen, was noch offen ist",
  "Undo the whole run": "Den ganzen Durchgang zurücknehmen",
  "Undo this run in {n} documents?": {
    one: "Diesen Durchgang in {n} Dokument zurücknehmen?",
    other: "Diesen Durchgang in {n} Dokumenten zurücknehmen?",
  },
  "All that it changed is taken back, also what you have kept. Later work stays.":
    "Alle seine Änderungen werden zurückgenommen, auch die, die du behalten hast. Spätere Arbeit bleibt.",
  "Undo the {n} changes that still wait?": {
    one: "{n} offene Änderung zurücknehmen?",
    other: "Die {n} offenen Änderungen zurücknehmen?",
  },
  "What you have kept stays, and so does later work.": "Was du behalten hast, bleibt, und spätere Arbeit auch.",
  "New documents that you have not opened go to the trash.":
    "Neue Dokumente, die du nicht geöffnet hast, kommen in den Papierkorb.",
  "Documents that it made go to the trash.": "Dokumente, die er angelegt hat, kommen in den Papierkorb.",
  "The run’s changes are kept.": "Die Änderungen des Durchgangs bleiben.",
  "The run is undone. Activity can bring it back.":
    "Der Durchgang ist zurückgenommen. Unter „Aktivität“ kannst du ihn zurückholen.",
  "The rest of the run is undone. Activity can bring it back.":
    "Der Rest des Durchgangs ist zurückgenommen. Unter „Aktivität“ kannst du ihn zurückholen.",
  "Nothing was undone, because the same words were changed later in {paths}. Undo the later change first, or revert this run’s changes one by one.":
    "Nichts wurde zurückgenommen, weil dieselben Stellen später in {paths} geändert wurden. Nimm zuerst die spätere Änderung zurück, oder verwirf die Änderungen dieses Durchgangs einzeln.",
};
