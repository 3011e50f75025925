import { useEffect, useState } from "react";
import type { DocumentApi } from "../api/routes";
import type { Editor, Mark } from "../editor/api";
import { redline, type Difference } from "../redline/differences";
import { readDifferences } from "../redline/reading";
import { revealChange } from "../redline/reveal";
import { Summary } from "../redline/Summary";
import { useOpenDocument } from "./open";
import { ReadOnlyText } from "./ReadOnlyText";
import { useLayer } from "./useLayer";
import { FailureNote, Note } from "../ui/Note";
import { usePortal } from "../ui/services";
import { useTexts } from "../ui/texts";

/** The text of revision `to`, and what changed since `from`. Revision 0 is the empty text. */
export interface Comparison {
  from: number;
  to: number;
}

const MAX_LISTED = 20;

interface Read extends Comparison {
  markdown: string;
  differences: Difference[];
  marks: Mark[];
}

async function read(api: DocumentApi, { from, to }: Comparison): Promise<Read> {
  if (from === to) return { from, to, markdown: (await api.revision(to)).markdown, differences: [], marks: [] };
  const [earlier, later, { hunks }] = await Promise.all([api.revision(from), api.revision(to), api.diff(from, to)]);
  const differences = await readDifferences(earlier.markdown, later.markdown, hunks);
  const marks = hunks.map(({ after }, index) => {
    const { formatOnly, removed, inserted } = differences[index]!;
    const mark = redline(`${index}`, after, differences[index]!);
    return formatOnly ? { ...mark, widget: undefined, attributes: { title: `${removed} → ${inserted}` } } : mark;
  });
  return { from, to, markdown: later.markdown, differences, marks };
}

interface RevisionTextProps extends Comparison {
  /** Counts up when the person asks for the next change. */
  step: number;
  onCount(changes: number): void;
}

/** Revision `to`, with what changed since `from` drawn in. Equal numbers give the text alone. */
export function RevisionText({ from, to, step, onCount }: RevisionTextProps) {
  const { ui } = usePortal();
  const { api, folder, scroller } = useOpenDocument();
  const { t } = useTexts();
  const [shown, setShown] = useState<Read | null>(null);
  const [failure, setFailure] = useState<unknown>(null);
  const [tries, setTries] = useState(0);
  const [editor, setEditor] = useState<Editor | null>(null);
  const layer = useLayer(editor, "diff");
  const [undrawn, setUndrawn] = useState<string[]>([]);

  useEffect(() => {
    let wanted = true;
    read(api, { from, to }).then(
      (answer) => {
        if (!wanted) return;
        setShown(answer);
        setFailure(null);
        onCount(answer.marks.length);
      },
      (error: unknown) => wanted && setFailure(error),
    );
    return () => {
      wanted = false;
    };
  }, [api, from, to, tries, onCount]);

  useEffect(() => {
    if (layer && shown) setUndrawn(layer.set(shown.marks, shown.markdown));
  }, [layer, shown]);

  useEffect(() => {
    const mark = shown?.marks.at(step % shown.marks.length);
    if (layer && mark) revealChange(layer, scroller, mark);
  }, [layer, scroller, shown, step]);

  if (failure !== null) return <FailureNote failure={failure} onRetry={() => setTries(tries + 1)} />;
  if (!shown) return <ui.RowsSkeleton rows={6} label={t("Loading the revision")} />;
  const apart = undrawn.slice(0, MAX_LISTED).flatMap((id) => shown.differences[Number(id)] ?? []);
  return (
    <div aria-busy={shown.from !== from || shown.to !== to}>
      {apart.length > 0 && (
        <Note>
          {t("Changed outside the visible text:")}
          {apart.map((difference, index) => (
            <Summary key={index} difference={difference} />
          ))}
        </Note>
      )}
      <ReadOnlyText
        folder={folder}
        markdown={shown.markdown}
        label={t("Revision {revision}", { revision: shown.to })}
        onEditor={setEditor}
      />
    </div>
  );
}
