// A document tool's call in the conversation.
import {
  BookOpen,
  CircleCheck,
  FilePen,
  FilePlus,
  MessageSquare,
  MessageSquareDiff,
  MessageSquareReply,
  MessageSquareX,
  PanelRightOpen,
  type LucideIcon,
} from "lucide-react";
import type { ToolProps } from "../../api/portal";
import { usePortal } from "../../ui/services";
import { useTexts } from "../../ui/texts";
import { PANEL } from "./calls";
import { detailsOf, detailLines, headingOf, threadsOf, type Action, type Details } from "./outcome";
import { useUnreviewed } from "./unreviewed";

const ICONS: Record<Action, LucideIcon> = {
  create: FilePlus,
  read: BookOpen,
  edit: FilePen,
  comment: MessageSquare,
  reply: MessageSquareReply,
  edit_comment: MessageSquareDiff,
  delete_comment: MessageSquareX,
  resolve: CircleCheck,
};

const OpenIcon = () => <PanelRightOpen aria-hidden size={14} />;

function ToReview({ details }: { details: Details }) {
  const { tp } = useTexts();
  const count = useUnreviewed(details);
  return (
    count > 0 && <span className="pd-tool-review">{tp(count, "{n} change to review", "{n} changes to review")}</span>
  );
}

export function ToolCard({ call, card, panels }: ToolProps) {
  const texts = useTexts();
  const { t } = texts;
  const { ToolLink } = usePortal().ui;
  const details = detailsOf(call);
  if (!details) return <>{card}</>;

  // Calls of earlier versions have no label.
  const { action, folder, id, name, label: title = details.title } = details;
  const Icon = ICONS[action];
  const path = [details.path ?? (name && `documents/${name}`)].filter((text) => typeof text === "string");
  return (
    <div className="pd-tool-card">
      <span className="pd-tool-icon">
        <Icon aria-hidden />
      </span>
      <div className="pd-tool-text">
        <p className="pd-tool-heading">{headingOf(details, texts)}</p>
        {typeof title === "string" && (
          <p className="pd-tool-title">
            <bdi>{title}</bdi>
          </p>
        )}
        <p className="pd-tool-facts">{[...path, ...detailLines(details, texts)].join(" · ")}</p>
        <div className="pd-tool-foot">
          <ToolLink
            icon={OpenIcon}
            onClick={() => panels.open(PANEL, { folder, doc: id, threads: threadsOf(details) })}
          >
            {t("Open in Documents")}
          </ToolLink>
          <ToReview details={details} />
        </div>
      </div>
    </div>
  );
}
