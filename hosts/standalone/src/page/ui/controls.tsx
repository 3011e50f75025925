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

type SelectProps = {
  value: string;
  onChange(value: string): void;
  options: { value: string; label: ReactNode; hint?: string; disabled?: boolean; text?: string }[];
  placeholder?: string;
  disabled?: boolean;
  size?: "sm" | "md";
  className?: string;
  id?: string;
  "aria-label"?: string;
};

export function Select({ onChange, options, placeholder, size, className = "", ...rest }: SelectProps) {
  const look = size === "sm" ? classes.inputSmall : classes.input;
  return (
    <select {...rest} className={`${look} ${className}`} onChange={(event) => onChange(event.target.value)}>
      {!options.some(({ value }) => value === rest.value) && (
        <option value={rest.value} disabled>
          {placeholder}
        </option>
      )}
      {options.map(({ value, label, hint, disabled, text }) => (
        <option key={value} value={value} disabled={disabled} title={hint}>
          {text ?? label}
        </option>
      ))}
    </select>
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
