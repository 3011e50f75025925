// Passing news floats over the foot of the page, so that the text does not move under the caret.
import { useCallback, useEffect, useState } from "react";
import { Note, type Tone } from "../ui/Note";
import type { OpenDocument } from "./open";

const SHOWN_MS = 10_000;
const MOST_SHOWN = 3;

interface Toast {
  key: string;
  message: string;
  tone: Tone;
}

export function useToasts() {
  const [toasts, setToasts] = useState<Toast[]>([]);
  const notify = useCallback<OpenDocument["notify"]>((message, { tone = "info", key = message } = {}) => {
    setToasts((all) => [...all.filter((toast) => toast.key !== key), { key, message, tone }].slice(-MOST_SHOWN));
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
