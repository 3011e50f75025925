// Offers to repair the links to a heading that was renamed while the document is open.
import { useCallback, useMemo, useRef, useState } from "react";
import { useOpenDocument } from "../../session/open";
import { InNotes } from "../../session/outlets";
import { Button } from "../../ui/buttons";
import { Note } from "../../ui/Note";
import { useTexts } from "../../ui/texts";
import { renamesBetween, type Rename } from "./renames";
import { useAnswer } from "./useAnswer";

/** Every line that may be a heading. While these stay the same, the server is not asked. */
const HEADING_LINES = /^.*#[ \t].*$|^.+\r?\n[ \t>]*[=-]+[ \t]*$/gm;

export function RenamedHeadings() {
  const { t, tp, explain } = useTexts();
  const { api, saved, change, notify } = useOpenDocument();
  /** The headings as the links know them. */
  const linked = useRef<string[]>();
  const [settled, setSettled] = useState<ReadonlySet<Rename>>(new Set());

  const { answer: offers } = useAnswer(
    useCallback(async () => {
      const headings = (await api.headings()).headings.map(({ text }) => text);
      const before = linked.current ?? headings;
      const renames = renamesBetween(before, headings);
      const counted = await Promise.all(
        renames.map(async (rename) => ({ ...rename, ...(await api.relink(rename, true)) })),
      );
      const offers = counted.filter(({ repaired }) => repaired > 0);
      // A heading that is only gone may be about to be typed anew, so it is remembered.
      const isAccountedFor = headings.filter(Boolean).length >= before.filter(Boolean).length;
      const oldName = (text: string) => offers.find(({ to }) => to === text)?.from ?? text;
      if (isAccountedFor) linked.current = headings.map(oldName);
      return offers;
    }, [api]),
    useMemo(() => saved.text.match(HEADING_LINES)?.join("\n"), [saved]),
  );

  function settle(offer: Rename) {
    linked.current = linked.current?.map((text) => (text === offer.from ? offer.to : text));
    setSettled((all) => new Set(all).add(offer));
  }

  async function repair(offer: Rename) {
    try {
      const done = await change(() => api.relink(offer, false));
      if (!done) return;
      settle(offer);
      notify(tp(done.repaired, "{n} link was repaired.", "{n} links were repaired."));
      if (done.unrepaired.length > 0)
        notify(t("These are read-only, so their links stay: {paths}", { paths: done.unrepaired.join(", ") }), {
          tone: "warning",
        });
    } catch (error) {
      notify(t("Could not repair the links: {reason}", { reason: explain(error) }), { tone: "error" });
    }
  }

  return (
    <InNotes>
      {offers
        ?.filter((offer) => !settled.has(offer))
        .map((offer) => (
          <Note
            key={offer.from}
            onDismiss={() => settle(offer)}
            actions={
              <Button onMouseDown={(event) => event.preventDefault()} onClick={() => repair(offer)}>
                {t("Repair links")}
              </Button>
            }
          >
            {tp(
              offer.repaired,
              "“{from}” is now “{to}”. {n} link in {documents} still has the old heading.",
              "“{from}” is now “{to}”. {n} links in {documents} still have the old heading.",
              {
                from: offer.from,
                to: offer.to,
                documents: tp(offer.repairedDocuments, "{n} document", "{n} documents"),
              },
            )}
          </Note>
        ))}
    </InNotes>
  );
}
