// The card of a link that is pointed at: the beginning of what it leads to, or why it leads nowhere.
import { FilePlus } from "lucide-react";
import { useCallback, useLayoutEffect, useRef } from "react";
import type { Resolved } from "../../api/wire";
import { loadEditor } from "../../editor/load";
import { isMarkdown } from "../../lib/paths";
import { useOpenDocument } from "../../session/open";
import { useDrawing } from "../../session/useDrawing";
import { Button } from "../../ui/buttons";
import { useApi } from "../../ui/services";
import { useTexts } from "../../ui/texts";
import { useAnswer } from "./useAnswer";

/** More than the card has room for, and little enough to draw at once. */
const PREVIEW_CHARACTERS = 3000;

interface PreviewProps {
  resolved: Resolved;
  /** It was asked for with a key, so its button takes the focus. */
  focused: boolean;
  onOpen(): void;
  onMake(path: string): void;
}

export function Preview({ resolved: { target, path, heading, broken }, focused, onOpen, onMake }: PreviewProps) {
  const { t } = useTexts();
  const isDocument = !!path && isMarkdown(path);

  function problem() {
    if (target) return broken && t("This document has no such heading.");
    if (!path) return t("This link leads to no file of the folder.");
    if (broken) return isDocument ? t("There is no such document yet.") : t("There is no such file.");
    return isDocument ? t("This file becomes a document when you open it.") : t("Only Markdown files open here.");
  }

  return (
    <>
      <div className="pd-link-head">
        <span className="pd-muted" title={path}>
          {path}
        </span>
        {(target || (isDocument && !broken)) && (
          <Button variant="quiet" autoFocus={focused} onClick={onOpen}>
            {t("Open")}
          </Button>
        )}
      </div>
      {problem() && <p role="status">{problem()}</p>}
      {target && !broken && <Beginning id={target} heading={heading} />}
      {!target && broken && isDocument && (
        <Button icon={FilePlus} autoFocus={focused} onClick={() => onMake(path)}>
          {t("Make the document")}
        </Button>
      )}
    </>
  );
}

function Beginning({ id, heading }: { id: string; heading?: string }) {
  const { t, explain } = useTexts();
  const api = useApi();
  const { folder } = useOpenDocument();
  const drawing = useDrawing(folder, id);
  const element = useRef<HTMLDivElement>(null);
  const { answer, failure } = useAnswer(
    useCallback(async () => {
      const routes = api.document(folder, id);
      const [{ markdown }, listed, module] = await Promise.all([
        routes.read(),
        heading ? routes.headings() : null,
        loadEditor(),
      ]);
      const start = listed?.headings.find(({ slug }) => slug === heading)?.start ?? 0;
      return module.renderStatic(markdown.slice(start, start + PREVIEW_CHARACTERS), drawing);
    }, [api, folder, id, heading, drawing]),
  );
  useLayoutEffect(() => {
    if (!answer) return;
    answer.inert = true;
    element.current?.replaceChildren(answer);
  }, [answer]);

  if (failure) return <p className="pd-danger">{explain(failure)}</p>;
  if (answer && !answer.textContent && !answer.querySelector("img")) return <p>{t("This document is empty.")}</p>;
  return <div ref={element} className="pd-link-preview" />;
}
