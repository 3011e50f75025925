/** Tells the plugin of the agent's turns, and hands pi the note that the plugin has for one. */
import type { Connection } from "./connection.ts";
import type { Pi } from "./portal.ts";
import type { Turn } from "./protocol.ts";

/** A prompt can hold whole files. Its start says what it is about. */
const PROMPT_UNITS = 4000;

export function registerTurns(pi: Pi, chat: string, plugin: Connection): void {
  /** Never rejects: a fault of ours must not stop a turn. */
  async function tell(turn: Turn) {
    try {
      return plugin.stopping ? null : (await plugin.call({ type: "turn", chat, turn })).value;
    } catch (error) {
      plugin.report(`Reporting a turn's ${turn.stage}`, error);
      return null;
    }
  }

  pi.on("before_agent_start", async ({ prompt }) => {
    // In pi 1.10 this also comes for a wake, which has no prompt and carries its note itself.
    if (prompt === undefined) return;
    const note = await tell({ stage: "prompt", text: prompt.slice(0, PROMPT_UNITS) });
    return note ? { message: { ...note, display: false } } : undefined;
  });
  pi.on("agent_start", async () => void (await tell({ stage: "start" })));
  pi.on("agent_end", async () => void (await tell({ stage: "end" })));
  pi.on("session_shutdown", async () => void (await tell({ stage: "end" })));
}
