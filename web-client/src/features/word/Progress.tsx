/** The step of some long work that is running, and how far it is if that is known. */
export function Progress({ step, share }: { step: string; share?: number }) {
  return (
    <div className="pd-word-progress" role="status">
      {step}
      <progress aria-label={step} value={share} />
    </div>
  );
}
