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
import { usePortal } from "../context";
import type { ToolProps } from "../portal";
import { useTexts } from "../texts";
import { PANEL } from "./calls";
import { detailsOf, factsOf, headingOf, toReview, type Action } from "./outcome";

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

export function ToolCard({ call, card, panels }: ToolProps) {
  const texts = useTexts();
  const { t, tp } = texts;
  const { ToolLink } = usePortal().ui;
  const details = detailsOf(call);
  if (!details) return <>{card}</>;

  const { action, folder, id, title, name } = details;
  const Icon = ICONS[action];
  const path = typeof name === "string" ? [`documents/${name}`] : [];
  const unreviewed = toReview(details);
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
        <p className="pd-tool-facts">{[...path, ...factsOf(details, texts)].join(" · ")}</p>
        <div className="pd-tool-foot">
          <ToolLink icon={OpenIcon} onClick={() => panels.open(PANEL, { folder, doc: id })}>
            {t("Open in Documents")}
          </ToolLink>
          {unreviewed > 0 && (
            <span className="pd-tool-review">{tp(unreviewed, "{n} change to review", "{n} changes to review")}</span>
          )}
        </div>
      </div>
    </div>
  );
}
