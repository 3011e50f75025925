import type { LucideIcon } from "lucide-react";
import { forwardRef, type ButtonHTMLAttributes } from "react";
import { useTexts } from "./texts";

type Native = ButtonHTMLAttributes<HTMLButtonElement>;

interface ButtonProps extends Native {
  variant?: "plain" | "primary" | "quiet" | "danger";
  icon?: LucideIcon;
}

export const Button = forwardRef<HTMLButtonElement, ButtonProps>(function Button(
  { variant = "plain", icon: Icon, className = "", children, ...rest },
  ref,
) {
  return (
    <button ref={ref} type="button" className={`pd-button pd-button-${variant} ${className}`} {...rest}>
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
});

interface IconButtonProps extends Native {
  icon: LucideIcon;
  /** Its accessible name and its tooltip. */
  label: string;
}

export const IconButton = forwardRef<HTMLButtonElement, IconButtonProps>(function IconButton(
  { icon, label, className = "", ...rest },
  ref,
) {
  return (
    <Button
      ref={ref}
      variant="quiet"
      icon={icon}
      className={`pd-icon-button ${className}`}
      aria-label={label}
      title={label}
      {...rest}
    />
  );
});

/** A button of the document's bar: icon and name where there is room, the icon alone where there is not. */
export const BarButton = forwardRef<HTMLButtonElement, IconButtonProps & { count?: number }>(function BarButton(
  { label, count, className = "", ...rest },
  ref,
) {
  return (
    <Button ref={ref} variant="quiet" className={`pd-bar-button ${className}`} title={label} {...rest}>
      <span className="pd-bar-label">{label}</span>
      {count ? <span className="pd-count"> {count}</span> : null}
    </Button>
  );
});

/** A button of the toolbar. A click leaves the selection and the focus in the text. */
export const ToolButton = forwardRef<HTMLButtonElement, IconButtonProps & { keys?: string }>(function ToolButton(
  { keys, ...rest },
  ref,
) {
  const { keyNames } = useTexts();
  return (
    <IconButton
      ref={ref}
      title={keys ? `${rest.label} (${keyNames(keys)})` : rest.label}
      data-keys={keys}
      onMouseDown={(event) => event.preventDefault()}
      {...rest}
    />
  );
});
