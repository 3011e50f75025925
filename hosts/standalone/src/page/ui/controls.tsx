import { type ComponentType, type ReactNode, useId } from "react";

export const classes = {
  input: "sh-input",
  inputSmall: "sh-input sh-small",
  codeArea: "sh-input sh-code",
  button: "sh-button",
  primary: "sh-button sh-primary",
  primarySmall: "sh-button sh-primary sh-small",
  ghost: "sh-button sh-ghost",
};

type SegmentsProps<Id> = {
  label: string;
  value: Id;
  options: { id: Id; label: string }[];
  onChange(id: Id): void;
  showLabel?: boolean;
  className?: string;
};

export function Segments<Id extends string>({
  label,
  value,
  options,
  onChange,
  showLabel,
  className = "",
}: SegmentsProps<Id>) {
  const group = useId();
  return (
    <div className={`sh-segments ${className}`} role="radiogroup" aria-label={label}>
      {showLabel && <span>{label}</span>}
      <div>
        {options.map((option) => (
          <label key={option.id}>
            <input type="radio" name={group} checked={option.id === value} onChange={() => onChange(option.id)} />
            {option.label}
          </label>
        ))}
      </div>
    </div>
  );
}

export function ToolLink({
  onClick,
  icon: Icon,
  children,
}: {
  onClick(): void;
  icon?: ComponentType;
  children: ReactNode;
}) {
  return (
    <button type="button" className="sh-tool-link" onClick={onClick}>
      {Icon && <Icon />}
      {children}
    </button>
  );
}
