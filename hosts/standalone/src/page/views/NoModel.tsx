import { t, tx } from "../texts.tsx";
import { WarnBanner } from "../ui/frames.tsx";

function NoPi() {
  return (
    <WarnBanner className="sh-no-model">
      <strong>{t("This chat needs pi, which is not installed.")}</strong>
      <p>{t("Install it, and start Documents again:")}</p>
      <code className="sh-command">npm install -g @earendil-works/pi-coding-agent</code>
      <p>{t("Or connect Claude Code, Codex or Cursor. In your folder, run this with claude, codex or cursor:")}</p>
      <code className="sh-command">pithagoras-docs connect claude</code>
    </WarnBanner>
  );
}

export function NoModel({ piCommand }: { piCommand?: string }) {
  if (!piCommand) return <NoPi />;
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
