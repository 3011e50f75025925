// Narrows the list to one colleague's comments, and decides all their suggestions at once.
import { useRef } from "react";
import type { Thread } from "../../api/wire";
import { useOpenDocument } from "../../session/open";
import { Button } from "../../ui/buttons";
import { useTexts } from "../../ui/texts";
import { Failure } from "./CommentBox";
import { useDiscussion, useDraft, type Verdict } from "./discussion";
import { DECIDE_ALL } from "./drafts";
import { hasOpenSuggestion } from "./status";

/** The colleagues who wrote in a thread, whose words came in a Word file. */
export const peopleIn = ({ comments }: Thread) =>
  comments.flatMap(({ author, name }) => (author === "user" && name ? name : []));

interface PeopleProps {
  threads: readonly Thread[];
  /** Empty for everyone. */
  person: string;
  onChoose(person: string): void;
}

export function People({ threads, person, onChoose }: PeopleProps) {
  const { t, tp } = useTexts();
  const { api, change, notify, doc } = useOpenDocument();
  const { drafts, feed, undoably } = useDiscussion();
  const { busy } = useDraft(drafts, DECIDE_ALL);
  const chooser = useRef<HTMLSelectElement>(null);
  const people = [...new Set(threads.flatMap(peopleIn))].sort();
  if (people.length === 0) return null;
  const suggestions = threads.filter(hasOpenSuggestion);
  const writerOf = ({ comments: [first] }: Thread) => (first?.author === "user" ? first.name : undefined);
  const writers = [...new Set(suggestions.map(writerOf))];
  // Nobody has to be chosen while all suggestions are one colleague's.
  const whose = person || (writers.length === 1 && writers[0]) || "";
  const theirs = suggestions.filter((thread) => writerOf(thread) === whose);
  const count = theirs.length;

  async function request(verdict: Verdict) {
    const answer = await change(() => api.decideAllOf(whose, verdict));
    if (!answer) throw new Error(t("Your text has to be saved first."));
    // The button that was pressed goes.
    chooser.current?.focus();
    if (answer.outdated > 0)
      notify(
        tp(
          answer.outdated,
          "{n} suggestion stays open, since its words have changed.",
          "{n} suggestions stay open, since their words have changed.",
        ),
      );
  }
  const decide = (verdict: Verdict) =>
    drafts.run(DECIDE_ALL, () => undoably(verdict, theirs, () => request(verdict)).finally(feed.load));

  return (
    <div className="pd-people">
      <select
        ref={chooser}
        className="pd-input"
        aria-label={t("Whose comments")}
        value={person}
        onChange={({ target }) => onChoose(target.value)}
      >
        <option value="">{t("Everyone")}</option>
        {people.map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
      {count > 0 && (
        <div className="pd-actions">
          <Button aria-disabled={busy} disabled={doc.readOnly} onClick={() => decide("accept")}>
            {tp(count, "Accept {n} suggestion", "Accept all {n}")}
          </Button>
          <Button aria-disabled={busy} onClick={() => decide("reject")}>
            {tp(count, "Reject {n} suggestion", "Reject all {n}")}
          </Button>
        </div>
      )}
      <Failure draftKey={DECIDE_ALL} />
    </div>
  );
}
