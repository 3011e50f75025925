// A document tool's call in the conversation.
import {
  BookOpen,
  CircleCheck,
  FileDiff,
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
import { documentsOf, reviewOf, useRun, waitingIn } from "../../session/runs";
import { usePortal } from "../../ui/services";
import { useTexts } from "../../ui/texts";
import { PANEL } from "./calls";
import { detailsOf, documentIds, detailLines, headingOf, threadsOf, type Action, type Details } from "./outcome";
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

const ReviewIcon = () => <FileDiff aria-hidden size={14} />;

/** What of the call still waits, and the way into the review of its whole turn. */
function ToReview({ details, panels }: { details: Details } & Pick<ToolProps, "panels">) {
  const { t, tp } = useTexts();
  const { ToolLink } = usePortal().ui;
  const { folder, action } = details;
  const wrote = (action === "edit" || action === "create") && typeof details.run === "string";
  const { run } = useRun(folder, wrote ? (details.run as string) : undefined);
  const inOne = useUnreviewed(details, run);
  const ids = documentIds(details);
  const count = ids.length > 1 ? waitingIn(run?.documents.filter(({ id }) => ids.includes(id)) ?? []) : inOne;
  const review = run && waitingIn(run.documents) > 0 && reviewOf(folder, run);
  const documents = run ? documentsOf(run).length : 0;
  return (
    <>
      {review && (
        <ToolLink icon={ReviewIcon} onClick={() => panels.open(PANEL, { folder, doc: review.id, run: run.id })}>
          {documents > 1 ? t("Review all {n} documents", { n: documents }) : t("Review the changes")}
        </ToolLink>
      )}
      {count > 0 && (
        <span className="pd-tool-review">{tp(count, "{n} change to review", "{n} changes to review")}</span>
      )}
    </>
  );
}

export function ToolCard({ call, card, panels }: ToolProps) {
  const texts = useTexts();
  const { t } = texts;
  const { ToolLink } = usePortal().ui;
  const details = detailsOf(call);
  if (!details) return <>{card}</>;

  // Calls of earlier versions have no label.
  const { action, folder, id, name, directory, label = details.title } = details;
  const across = typeof directory === "string" && documentIds(details).length > 1;
  const title = across ? (directory === "*" ? t("The whole folder") : directory) : label;
  const Icon = ICONS[action];
  const path = across ? [] : [details.path ?? (name && `documents/${name}`)].filter((text) => typeof text === "string");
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
          <ToReview details={details} panels={panels} />
        </div>
      </div>
    </div>
  );
}
