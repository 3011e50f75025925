import { Link2 } from "lucide-react";
import { useMemo } from "react";
import type { Backlink } from "../../api/wire";
import { useOpenDocument } from "../../session/open";
import { InFoot, SidePanel } from "../../session/outlets";
import { Button } from "../../ui/buttons";
import { excerpt } from "../../ui/plain";
import { useTexts } from "../../ui/texts";

const SNIPPET_LENGTH = 200;
const DEFINITION = /^\s*\[[^\]]+\]:/;

/** The linking lines of each document. A definition is hidden in the text, so it is listed only where nothing else is. */
function byDocument(backlinks: Backlink[]): Backlink[][] {
  const lines = new Map<string, Map<number, Backlink>>();
  for (const link of backlinks) lines.set(link.id, (lines.get(link.id) ?? new Map()).set(link.line, link));
  return Array.from(lines.values(), (links) => {
    const shown = [...links.values()].filter(({ snippet }) => !DEFINITION.test(snippet));
    return shown.length > 0 ? shown : [...links.values()];
  });
}

interface BacklinksProps {
  backlinks: Backlink[] | undefined;
  failure: unknown;
  onOpen(backlink: Backlink): void;
}

/** The links that lead here: their number under the text, and their lines beside it. */
export function Backlinks({ backlinks, ...rest }: BacklinksProps) {
  const { t, tp } = useTexts();
  const { side, setSide } = useOpenDocument();
  const documents = useMemo(() => backlinks && byDocument(backlinks), [backlinks]);
  const count = documents?.flat().length;
  const isOpen = side === "backlinks";
  return (
    <>
      <InFoot>
        <Button
          variant="quiet"
          className="pd-backlinks-button"
          icon={Link2}
          aria-expanded={isOpen}
          onClick={() => setSide(isOpen ? null : "backlinks")}
        >
          {count === undefined ? t("Backlinks") : tp(count, "{n} backlink", "{n} backlinks")}
        </Button>
      </InFoot>
      <SidePanel name="backlinks" title={t("Backlinks")}>
        <List documents={documents} {...rest} />
      </SidePanel>
    </>
  );
}

function List({ documents, failure, onOpen }: Omit<BacklinksProps, "backlinks"> & { documents?: Backlink[][] }) {
  const { t, explain } = useTexts();

  if (failure) return <p className="pd-backlinks pd-danger">{explain(failure)}</p>;
  if (documents?.length === 0)
    return <p className="pd-backlinks pd-muted">{t("No other document links to this one.")}</p>;
  return documents?.map((links) => (
    <section key={links[0]!.id} className="pd-backlinks">
      <h3>
        {links[0]!.label} <span className="pd-muted">{links[0]!.path}</span>
      </h3>
      {links.map((link) => (
        <button key={link.line} type="button" onClick={() => onOpen(link)}>
          {excerpt(link.snippet.replace(/^\s*([-*+]|\d+[.)]|#+) +/, ""), SNIPPET_LENGTH)}
        </button>
      ))}
    </section>
  ));
}
