import { useReducer } from "react";
import type { Agent } from "../../api/wire";
import { useOpenDocument } from "../../session/open";
import { InFoot } from "../../session/outlets";
import { A_CHAT, ANY_AGENT, recipientKey, recipientOf } from "../../session/recipient";
import { useDocuments } from "../../session/useDocuments";
import { usePortal } from "../../ui/services";
import { useTexts } from "../../ui/texts";
import { labelOf } from "./useAgents";

/** Under the text: who gets `@agent`, and whether they listen. */
export function WhomToAsk({ agents }: { agents: readonly Agent[] }) {
  const { t } = useTexts();
  const { session } = usePortal().ui.storage;
  const { folder, chat } = useOpenDocument();
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const recipient = recipientOf(session, folder, agents, chat);
  const asked = agents.filter(({ id }) => recipient === ANY_AGENT || id === recipient);
  const listens = asked.some(({ listening }) => listening);
  // With one agent, "any" is that one, and outlasts its restart.
  const [only] = agents.length === 1 ? agents : [];

  function choose(value: string) {
    session.set(recipientKey(folder), value);
    redraw();
  }

  return (
    <InFoot>
      <span className="pd-recipient">
        <label>
          {t("@agent asks")}
          <select
            value={only && asked.length > 0 ? ANY_AGENT : recipient}
            onChange={({ target }) => choose(target.value)}
          >
            <option value={ANY_AGENT}>{only?.name ?? t("whoever listens")}</option>
            {!only &&
              agents.map((agent) => (
                <option key={agent.id} value={agent.id}>
                  {labelOf(agent, agents)}
                </option>
              ))}
            <option value={A_CHAT}>{chat ? t("this chat") : t("a chat")}</option>
          </select>
        </label>
        {asked.length > 0 && (
          <span
            role="status"
            className="pd-listening"
            data-listening={listens}
            title={listens ? undefined : t("Tell the agent: “Wait for my comments in the documents.”")}
          >
            {listens ? t("listening") : asked.some((it) => it.asked) ? <AtWork /> : t("nobody is listening")}
          </span>
        )}
      </span>
    </InFoot>
  );
}

/** An agent does not say when it is done with an ask, so it counts as working until every ask has its answer. */
function AtWork() {
  const { t } = useTexts();
  const documents = useDocuments(useOpenDocument().folder).answer?.documents;
  const isAnswered = documents?.every(({ askingThreads }) => askingThreads === 0);
  return isAnswered ? t("nobody is listening") : t("working on a comment");
}
