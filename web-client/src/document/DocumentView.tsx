import { ArrowLeft } from "lucide-react";
import { useEffect, useMemo, useState, type ReactNode } from "react";
import type { Opening } from "../address";
import { useApi, useUnsent } from "../context";
import type { PanelProps } from "../portal";
import { mayPass, retryWait } from "../retrying";
import { draftsOf } from "../saving/drafts";
import { openSaver } from "../saving/opening";
import type { Saver } from "../saving/Saver";
import { useTexts } from "../texts";
import { IconButton } from "../ui/buttons";
import { useEditorModule } from "./loadEditor";
import { NotOpened } from "./NotOpened";
import { Workspace } from "./Workspace";

export interface DocumentViewProps extends Opening {
  /** The chat beside which it is open. */
  chat?: string;
  onBack(): void;
  onOpen(opening: Opening): void;
  onFullPage?(): void;
  guardClose?: PanelProps["panel"]["guardClose"];
  /** Drawn inside the open document, where `useOpenDocument` and the places work. */
  children?: ReactNode;
}

/** An open document. It fills a flex column, and needs a `key` of its own for each document. */
export function DocumentView(props: DocumentViewProps) {
  const { folder, id } = props;
  const { t } = useTexts();
  const api = useApi();
  const unsent = useUnsent();
  const routes = useMemo(() => api.document(folder, id), [api, folder, id]);
  const drafts = useMemo(() => draftsOf(unsent, { folder, id }), [unsent, folder, id]);
  const editing = useEditorModule();
  const [loaded, setLoaded] = useState<{ saver?: Saver; error?: unknown }>({});
  const [attempt, setAttempt] = useState(0);

  useEffect(() => {
    let wanted = true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    openSaver(api, routes, drafts).then(
      (saver) => wanted && setLoaded({ saver }),
      (error) => {
        if (!wanted) return;
        setLoaded({ error });
        if (mayPass(error)) timer = setTimeout(() => setAttempt(attempt + 1), retryWait(attempt));
      },
    );
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [api, routes, drafts, attempt]);

  if (loaded.saver && (editing.module || editing.error)) {
    return <Workspace {...props} saver={loaded.saver} api={routes} editing={editing} />;
  }
  return (
    <div className="pd-root pd-document" aria-busy={!loaded.error}>
      <div className="pd-bar">
        <IconButton icon={ArrowLeft} label={t("All documents")} onClick={props.onBack} />
      </div>
      <div className="pd-notes">
        {loaded.error ? (
          <NotOpened
            {...props}
            error={loaded.error}
            routes={routes}
            drafts={drafts}
            onRetry={() => setAttempt(attempt + 1)}
          />
        ) : (
          <p className="pd-loading pd-muted" role="status">
            {t("Opening…")}
          </p>
        )}
      </div>
    </div>
  );
}
