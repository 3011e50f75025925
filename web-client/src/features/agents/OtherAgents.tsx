import { useEffect, useState } from "react";
import type { SocketStatus } from "../../api/routes";
import type { FolderName } from "../../api/wire";
import { Note } from "../../ui/Note";
import { useApi } from "../../ui/services";
import { useTexts } from "../../ui/texts";
import { labelOf, useAgents } from "./useAgents";

const inShell = (word: string) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

/** At the end of the Documents page: who is connected, how to connect another, and the portal's switch for that. */
export function OtherAgents({ places }: { places: readonly FolderName[] }) {
  const { t, explain } = useTexts();
  const api = useApi();
  const agents = useAgents(api.listEvents);
  const [socket, setSocket] = useState<SocketStatus>();
  const [failure, setFailure] = useState<unknown>();
  useEffect(() => void api.socket().then(setSocket, () => {}), [api]);
  if (!socket) return null;

  async function switchTo(on: boolean) {
    setFailure(undefined);
    await api.switchSocket(on).then(setSocket, setFailure);
  }

  return (
    <section className="pd-agents" aria-label={t("Other agents")}>
      {agents.length > 0 && (
        <>
          <h2>{t("Connected agents")}</h2>
          <ul>
            {agents.map((agent) => (
              <li key={agent.id}>
                <strong>{labelOf(agent, agents)}</strong>
                <span className="pd-muted">{places.find(({ id }) => id === agent.folder)?.name}</span>
                <span className="pd-listening" data-listening={agent.listening}>
                  {agent.listening ? t("listening") : t("not listening")}
                </span>
              </li>
            ))}
          </ul>
          {!agents.some(({ listening }) => listening) && (
            <p className="pd-muted">
              {t("Nobody listens for @agent.")} {t("Tell the agent: “Wait for my comments in the documents.”")}
            </p>
          )}
        </>
      )}
      <details>
        <summary>{t("Connect Claude Code, Codex or Cursor")}</summary>
        {socket.switchable && (
          <label>
            <input type="checkbox" role="switch" checked={socket.on} onChange={() => void switchTo(!socket.on)} />
            {t("Let other agents on the portal’s computer work on the documents")}
          </label>
        )}
        {failure !== undefined && <Note tone="error">{explain(failure)}</Note>}
        {socket.on && (
          <>
            <p className="pd-muted">{t("In the folder, run this with claude, codex or cursor:")}</p>
            <code>{["node", socket.program, "connect", "claude", "--data", socket.data].map(inShell).join(" ")}</code>
          </>
        )}
      </details>
    </section>
  );
}
