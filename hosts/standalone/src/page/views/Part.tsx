import type { ReactNode } from "react";
import { reportFault } from "../portal/loader.ts";
import type { Registered } from "../portal/slots.ts";
import { ErrorBoundary } from "../ui/failures.tsx";

/** Holds what an extension draws, so that its failure takes nothing else along. */
export function Part({ entry, fallback, children }: { entry: Registered; fallback?: ReactNode; children: ReactNode }) {
  const { name } = entry.owner;
  return (
    <ErrorBoundary
      resetKey={String(entry.key)}
      fallback={fallback === undefined ? undefined : () => fallback}
      onError={(error) => reportFault(name, error)}
    >
      <div className="sh-part" data-extension={name}>
        {children}
      </div>
    </ErrorBoundary>
  );
}
