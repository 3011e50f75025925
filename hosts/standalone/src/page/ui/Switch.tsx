export function Switch({ on, label, onToggle }: { on: boolean; label?: string; onToggle(): void }) {
  return (
    <button type="button" role="switch" className="sh-switch" aria-label={label} aria-checked={on} onClick={onToggle} />
  );
}
