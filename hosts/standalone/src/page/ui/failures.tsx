// What is shown when a part fails.
import { Component, type ReactNode } from "react";
import { messageOf } from "../../errors.ts";
import { t } from "../texts.tsx";
import { classes } from "./controls.tsx";
import { ErrorBanner } from "./frames.tsx";

function Failure({ text, remedy, onClick }: { text: string; remedy: string; onClick(): void }) {
  return (
    <ErrorBanner className="sh-failure">
      <p>{text}</p>
      <button type="button" className={classes.button} onClick={onClick}>
        {remedy}
      </button>
    </ErrorBanner>
  );
}

export function LoadFailed({ error, onRetry }: { error: string | Error; onRetry(): void }) {
  return (
    <Failure
      text={t("Could not load this: {cause}", { cause: messageOf(error) })}
      remedy={t("Try again")}
      onClick={onRetry}
    />
  );
}

function PartFailed({ error }: { error: Error }) {
  const text = t("This part stopped working: {cause}", { cause: messageOf(error) });
  return <Failure text={text} remedy={t("Reload")} onClick={() => location.reload()} />;
}

type BoundaryProps = {
  resetKey: string;
  fallback?(error: Error): ReactNode;
  onError?(error: Error): void;
  children: ReactNode;
};
type BoundaryState = { resetKey?: string; error?: Error };

export class ErrorBoundary extends Component<BoundaryProps, BoundaryState> {
  override state: BoundaryState = {};

  static getDerivedStateFromError = (error: Error) => ({ error });

  static getDerivedStateFromProps = ({ resetKey }: BoundaryProps, state: BoundaryState) =>
    resetKey === state.resetKey ? null : { resetKey, error: undefined };

  override componentDidCatch(error: Error) {
    this.props.onError?.(error);
  }

  override render() {
    const { error } = this.state;
    if (!error) return this.props.children;
    return this.props.fallback ? this.props.fallback(error) : <PartFailed error={error} />;
  }
}
