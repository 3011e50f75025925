import type { ComponentProps, ComponentType } from "react";

type Props = ComponentProps<"button"> & { label: string; icon: ComponentType };

export function IconButton({ label, icon: Icon, className = "", ...rest }: Props) {
  return (
    <button type="button" className={`sh-icon-button ${className}`} aria-label={label} title={label} {...rest}>
      <Icon />
    </button>
  );
}
