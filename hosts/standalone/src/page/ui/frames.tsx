// Headers, banners and placeholders.
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { t } from "../texts.tsx";
import { IconButton } from "./IconButton.tsx";

type Box = { children?: ReactNode; className?: string };
type HeaderProps = Box & {
  icon: ReactNode;
  title: string;
  description: ReactNode;
  action?: ReactNode;
};
type BannerProps = Box & { onClose?(): void };

export function PageHeader({ icon, title, description, action, children, className = "" }: HeaderProps) {
  return (
    <div className={`sh-page-header ${className}`}>
      <span className="sh-page-icon" aria-hidden>
        {icon}
      </span>
      <div className="sh-page-title">
        <h2>{title}</h2>
        <p>{description}</p>
      </div>
      {action}
      {children}
    </div>
  );
}

export const Empty = ({ children }: Box) => <div className="sh-empty">{children}</div>;

function Banner({ role, children, onClose, className = "" }: BannerProps & { role: "alert" | "status" }) {
  return (
    <div role={role} className={`sh-banner ${className}`}>
      <div>{children}</div>
      {onClose && <IconButton label={t("Dismiss")} icon={X} onClick={onClose} />}
    </div>
  );
}

export const ErrorBanner = (props: BannerProps) => <Banner {...props} role="alert" />;
export const WarnBanner = (props: BannerProps) => <Banner {...props} role="status" />;

export function RowsSkeleton({ rows = 3, label = t("Loading") }: { rows?: number; label?: string }) {
  return (
    <div role="status" aria-label={label} className="sh-skeleton">
      {Array.from({ length: rows }, (_, row) => (
        <div key={row} />
      ))}
    </div>
  );
}
