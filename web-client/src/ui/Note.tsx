import { X } from "lucide-react";
import type { ReactNode } from "react";
import { Button, IconButton } from "./buttons";
import { useTexts } from "./texts";

export type Tone = "info" | "warning" | "error";

interface NoteProps {
  tone?: Tone;
  /** Buttons, after the text. */
  actions?: ReactNode;
  onDismiss?(): void;
  children: ReactNode;
}

/** A one-line message, with optional actions. */
export function Note({ tone = "info", actions, onDismiss, children }: NoteProps) {
  const { t } = useTexts();
  return (
    <div className={`pd-note pd-note-${tone}`} role={tone === "error" ? "alert" : "status"}>
      <div className="pd-note-body">
        <div className="pd-note-text">{children}</div>
        {actions && <div className="pd-actions">{actions}</div>}
      </div>
      {onDismiss && <IconButton icon={X} label={t("Dismiss")} onClick={onDismiss} />}
    </div>
  );
}

/** Why something could not be fetched. */
export function FailureNote({ failure, onRetry }: { failure: unknown; onRetry(): void }) {
  const { t, explain } = useTexts();
  return (
    <Note tone="error" actions={<Button onClick={onRetry}>{t("Try again")}</Button>}>
      {explain(failure)}
    </Note>
  );
}
