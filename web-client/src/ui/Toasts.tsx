// Toasts float over the foot of the page, so that the text does not move under the caret.
import { useCallback, useEffect, useState } from "react";
import { Note, type Tone } from "./Note";

const SHOWN_MS = 10_000;
const MAX_SHOWN = 3;

/** Shows a toast. One with the same `key` is replaced; a warning or an error stays until dismissed. */
export type Notify = (message: string, options?: { tone?: Tone; key?: string }) => void;

interface Toast {
  key: string;
  message: string;
  tone: Tone;
}

export function useToasts() {
  const [toasts, setToasts] = useState<Toast[]>([]);
  const notify = useCallback<Notify>((message, { tone = "info", key = message } = {}) => {
    setToasts((all) => [...all.filter((toast) => toast.key !== key), { key, message, tone }].slice(-MAX_SHOWN));
  }, []);
  const dismiss = useCallback((toast: Toast) => setToasts((all) => all.filter((other) => other !== toast)), []);
  const drawn = (
    <div className="pd-toasts" aria-live="polite">
      {toasts.map((toast) => (
        <ToastNote key={toast.key} toast={toast} dismiss={dismiss} />
      ))}
    </div>
  );
  return { notify, toasts: drawn };
}

function ToastNote({ toast, dismiss }: { toast: Toast; dismiss(toast: Toast): void }) {
  useEffect(() => {
    if (toast.tone !== "info") return;
    const timer = setTimeout(() => dismiss(toast), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [toast, dismiss]);
  return (
    <Note tone={toast.tone} onDismiss={() => dismiss(toast)}>
      {toast.message}
    </Note>
  );
}
