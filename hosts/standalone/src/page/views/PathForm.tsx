import { useId, useState } from "react";
import { change } from "../overview.ts";
import { classes } from "../ui/controls.tsx";
import { useAttempt } from "./useAttempt.tsx";

/** Sends a folder's path to one of the host's routes. */
export function PathForm({ label, action, route }: { label: string; action: string; route: string }) {
  const id = useId();
  const [path, setPath] = useState("");
  const { attempt, busy, failure } = useAttempt();
  return (
    <form
      className="sh-path-form"
      onSubmit={(event) => {
        event.preventDefault();
        attempt(() => change("POST", route, { path: path.trim() }).then(() => setPath("")));
      }}
    >
      <label htmlFor={id}>{label}</label>
      <div>
        <input
          id={id}
          className={classes.input}
          value={path}
          spellCheck={false}
          onChange={(event) => setPath(event.target.value)}
        />
        <button className={classes.primary} disabled={busy || !path.trim()}>
          {action}
        </button>
      </div>
      {failure}
    </form>
  );
}
