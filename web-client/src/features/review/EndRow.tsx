// What a review shows where it has no change to show.
import { ArrowRight, X } from "lucide-react";
import { Button, IconButton } from "../../ui/buttons";
import { useTexts } from "../../ui/texts";

interface EndRowProps {
  words: string;
  /** The name of the document that N leads to. */
  next?: string;
  onNext(): void;
  onClose?(): void;
}

export function EndRow({ words, next, onNext, onClose }: EndRowProps) {
  const { t } = useTexts();
  return (
    <div className="pd-review-row pd-review-end">
      <span role="status">{words}</span>
      {next !== undefined && (
        <Button variant="primary" icon={ArrowRight} title={t("Next document (N)")} onClick={onNext}>
          <span>{t("Next: {title}", { title: next })}</span>
        </Button>
      )}
      {onClose && <IconButton icon={X} label={t("Close the review")} onClick={onClose} />}
    </div>
  );
}
