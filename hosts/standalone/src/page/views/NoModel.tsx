import { t, tx } from "../texts.tsx";
import { WarnBanner } from "../ui/frames.tsx";

export function NoModel({ piCommand }: { piCommand: string }) {
  return (
    <WarnBanner className="sh-no-model">
      <strong>{t("The agent has no model yet.")}</strong>
      <p>
        {tx("Run pi with this command, type {login} there, and then send your message:", {
          login: <code>/login</code>,
        })}
      </p>
      <code className="sh-command">{piCommand}</code>
      <p>
        {tx("Or start the host with a key such as {key} in its environment. Everything else works without a model.", {
          key: <code>ANTHROPIC_API_KEY</code>,
        })}
      </p>
    </WarnBanner>
  );
}
