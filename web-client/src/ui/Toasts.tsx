// Toasts float over the foot of the page, so that the text does not move under the caret.
import { useCallback, useEffect, useState } from "react";
import { Button } from "./buttons";
import { Note, type Tone } from "./Note";

const SHOWN_MS = 10_000;
const MAX_SHOWN = 3;

interface Toast {
  key: string;
  message: string;
  tone?: Tone;
  action?: { label: string; run(): void };
}

/**
 * Shows a toast, and returns the function that takes it away. One with the same `key` is replaced. A warning or an error
 * stays until it is dismissed.
 */
export type Notify = (message: string, options?: Partial<Omit<Toast, "message">>) => () => void;

export function useToasts() {
  const [toasts, setToasts] = useState<Toast[]>([]);
  const dismiss = useCallback((toast: Toast) => setToasts((all) => all.filter((other) => other !== toast)), []);
  const notify = useCallback<Notify>(
    (message, options) => {
      const toast: Toast = { key: message, tone: "info", ...options, message };
      setToasts((all) => [...all.filter(({ key }) => key !== toast.key), toast].slice(-MAX_SHOWN));
      return () => dismiss(toast);
    },
    [dismiss],
  );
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
  const { action } = toast;
  const button = action && (
    <Button
      onClick={() => {
        dismiss(toast);
        action.run();
      }}
    >
      {action.label}
    </Button>
  );
  return (
    <Note tone={toast.tone} actions={button} onDismiss={() => dismiss(toast)}>
      {toast.message}
    </Note>
  );
}
