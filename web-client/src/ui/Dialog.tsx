import { useLayoutEffect, useRef, type ReactNode } from "react";

interface DialogProps {
  label: string;
  onClose(): void;
  children: ReactNode;
}

/** A modal dialog. Escape or a click beside it closes it, and the focus goes back to where it was. */
export function Dialog({ label, onClose, children }: DialogProps) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current!;
    dialog.showModal();
    return () => dialog.close();
  }, []);
  return (
    <dialog
      ref={element}
      className="pd-root pd-dialog"
      aria-label={label}
      onCancel={onClose}
      onKeyDown={(event) => event.stopPropagation()}
      onMouseDown={(event) => event.target === event.currentTarget && onClose()}
    >
      <div className="pd-dialog-body">{children}</div>
    </dialog>
  );
}
