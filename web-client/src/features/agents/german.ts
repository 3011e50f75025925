import type { Strings } from "../../api/portal";

export const german: Strings = {
  "@agent asks": "@agent fragt",
  "a chat": "einen Chat",
  "Connect Claude Code, Codex or Cursor": "Claude Code, Codex oder Cursor verbinden",
  "Connected agents": "Verbundene Agenten",
  "In the folder, run this with claude, codex or cursor:": "Führe dies im Ordner mit claude, codex oder cursor aus:",
  "Let other agents on the portal’s computer work on the documents":
    "Andere Agenten auf dem Rechner des Portals an den Dokumenten arbeiten lassen",
  listening: "hört zu",
  "nobody is listening": "niemand hört zu",
  "Nobody listens for @agent.": "Niemand hört auf @agent.",
  "not listening": "hört nicht zu",
  "Other agents": "Andere Agenten",
  "Tell the agent: “Wait for my comments in the documents.”":
    "Sag dem Agenten: „Warte auf meine Kommentare in den Dokumenten.“",
  "this chat": "diesen Chat",
  "whoever listens": "den, der zuhört",
  "working on a comment": "arbeitet an einem Kommentar",
};
