import { useAgents } from "../features/agents/useAgents";
import { WhomToAsk } from "../features/agents/WhomToAsk";
import { ReportFocus } from "../features/chat/Focus";
import { useOpenDocument } from "../session/open";

const nothing = () => {};

/** For the outside agents in the open document's folder: the choice of whom to ask, and what is open and selected. */
export function OutsideAgents() {
  const { api, folder, doc } = useOpenDocument();
  const agents = useAgents(api.events).filter((agent) => agent.folder === folder);
  if (agents.length === 0 || doc.scope === "chat") return null;
  return (
    <>
      <WhomToAsk agents={agents} />
      {agents.map(({ id }) => (
        <ReportFocus key={id} chat={id} onReported={nothing} />
      ))}
    </>
  );
}
