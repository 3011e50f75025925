import { useCallback, useEffect, useRef, useState } from "react";
import { useTexts } from "../../ui/texts";

type Tell = (step: string, share?: number) => void;

/** Runs a dialog's long work, one at a time. Closing the dialog aborts the signal. */
export function useWork() {
  const { explain } = useTexts();
  const [progress, setProgress] = useState<{ step: string; share?: number }>();
  const [failure, setFailure] = useState<unknown>();
  const running = useRef<AbortController>();
  useEffect(() => () => running.current?.abort(), []);

  const run = useCallback(async (step: string, work: (tell: Tell, signal: AbortSignal) => Promise<void>) => {
    if (running.current) return;
    running.current = new AbortController();
    setFailure(undefined);
    setProgress({ step });
    await work((step, share) => setProgress({ step, share }), running.current.signal).catch(setFailure);
    running.current = undefined;
    setProgress(undefined);
  }, []);
  return { progress, failure: failure === undefined ? undefined : explain(failure), run };
}
