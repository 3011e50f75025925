import { X } from "lucide-react";
import { type ReactNode, useId, useLayoutEffect, useRef } from "react";
import { createPortal, flushSync } from "react-dom";
import type { Question } from "../../../../../web-client/src/api/portal.ts";
import { askBeforeDeleting } from "../settings.ts";
import { Store, useStore } from "../store.ts";
import { t } from "../texts.tsx";
import { classes } from "./controls.tsx";
import { IconButton } from "./IconButton.tsx";

type DialogProps = {
  title: string;
  onClose(): void;
  wide?: boolean;
  corner?: ReactNode;
  children: ReactNode;
  footer?: ReactNode;
};

/** The browser's modal dialog keeps the focus inside, and gives it back on closing. */
function Dialog({ title, onClose, wide, corner, children, footer }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const element = dialog.current!;
    element.showModal();
    element.querySelector<HTMLElement>("[data-first]")?.focus();
    return () => element.close();
  }, []);
  return createPortal(
    <dialog
      ref={dialog}
      className={wide ? "sh-dialog sh-wide" : "sh-dialog"}
      aria-labelledby={titleId}
      onMouseDown={(event) => event.target === event.currentTarget && onClose()}
      onCancel={(event) => {
        event.preventDefault();
        onClose();
      }}
    >
      <div>
        <h2 id={titleId}>{title}</h2>
        {corner}
        <div className="sh-dialog-body">{children}</div>
        {footer && <div className="sh-dialog-footer">{footer}</div>}
      </div>
    </dialog>,
    document.body,
  );
}

const questions = new Store<(Question & { key: number; answer(yes: boolean): void })[]>([]);
let asked = 0;

export function confirm(question: Question): Promise<boolean> {
  if (question.deletes && askBeforeDeleting.value === "no") return Promise.resolve(true);
  return new Promise((resolve) => {
    const key = ++asked;
    function answer(yes: boolean) {
      // The dialog must be gone, and the focus back, before the caller goes on.
      flushSync(() => questions.set(questions.value.filter((each) => each.key !== key)));
      resolve(yes);
    }
    questions.set([...questions.value, { ...question, key, answer }]);
  });
}

/** Draws the oldest unanswered `confirm`. */
export function Questions() {
  const [question] = useStore(questions);
  if (!question) return null;
  const { key, title, message, danger, confirmLabel, answer } = question;
  const style = danger ? `${classes.primary} sh-danger` : classes.primary;
  const footer = (
    <>
      <button type="button" className={classes.button} data-first={danger || undefined} onClick={() => answer(false)}>
        {t("Cancel")}
      </button>
      <button type="button" className={style} data-first={!danger || undefined} onClick={() => answer(true)}>
        {confirmLabel ?? t("OK")}
      </button>
    </>
  );
  return (
    <Dialog key={key} title={title} footer={footer} onClose={() => answer(false)}>
      {message}
    </Dialog>
  );
}

export function Modal({
  subtitle,
  unsaved,
  onClose,
  children,
  ...rest
}: DialogProps & { subtitle?: ReactNode; unsaved?: boolean }) {
  async function close() {
    if (!unsaved || (await confirm({ title: t("Discard your changes?"), confirmLabel: t("Discard"), danger: true })))
      onClose();
  }
  return (
    <Dialog
      {...rest}
      onClose={() => void close()}
      corner={<IconButton label={t("Close")} icon={X} onClick={() => void close()} />}
    >
      {subtitle && <p className="sh-hint">{subtitle}</p>}
      {children}
    </Dialog>
  );
}
