// The person's messages that the agent does not have yet.
import { change } from "../overview.ts";
import { t } from "../texts.tsx";
import { classes } from "../ui/controls.tsx";
import { useAttempt } from "./useAttempt.tsx";

export function Waiting({ text }: { text: string }) {
  return (
    <div className="sh-pending">
      <p className="sh-said">{text}</p>
      <p className="sh-progress">{t("Waiting for the agent")}</p>
    </div>
  );
}

export function Unsent({ text, route }: { text: string; route: string }) {
  const { attempt, busy, failure } = useAttempt();
  const action = (label: string, method: string) => (
    <button
      type="button"
      className={classes.button}
      disabled={busy}
      // The second click of a double one may land on the next message.
      onClick={({ detail }) => detail < 2 && attempt(() => change(method, route))}
    >
      {label}
    </button>
  );
  return (
    <div className="sh-pending">
      <p className="sh-said">{text}</p>
      <p className="sh-progress">
        {t("Not sent")}
        {action(t("Send again"), "POST")}
        {action(t("Discard"), "DELETE")}
      </p>
      {failure}
    </div>
  );
}
