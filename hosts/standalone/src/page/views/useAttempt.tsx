import { useState } from "react";
import { messageOf } from "../../errors.ts";
import { ErrorBanner } from "../ui/frames.tsx";

/** Runs what the person asked for, and gives a banner for its failure. */
export function useAttempt() {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<string>();
  function attempt(work: () => Promise<unknown>) {
    setBusy(true);
    setError(undefined);
    work()
      .catch((cause: unknown) => setError(messageOf(cause)))
      .finally(() => setBusy(false));
  }
  const failure = error && <ErrorBanner onClose={() => setError(undefined)}>{error}</ErrorBanner>;
  return { attempt, busy, failure };
}
