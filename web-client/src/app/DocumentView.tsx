import { ArrowLeft } from "lucide-react";
import { useEffect, useMemo, useState } from "react";
import { isTransient, backoffMs } from "../api/retry";
import { NotOpened } from "../features/recovery/NotOpened";
import { draftsOf } from "../session/saving/drafts";
import { openSaver } from "../session/saving/openSaver";
import type { Saver } from "../session/saving/Saver";
import { useChunk, useEditorModule } from "../session/useEditorModule";
import { IconButton } from "../ui/buttons";
import { useApi, useUnsent } from "../ui/services";
import { useTexts } from "../ui/texts";
import { loadWorkspace } from "./load";
import type { DocumentViewProps } from "./props";

/** An open document. It fills a flex column, and needs a `key` of its own for each document. */
export function DocumentView(props: DocumentViewProps) {
  const { folder, id } = props;
  const { t } = useTexts();
  const api = useApi();
  const unsent = useUnsent();
  const routes = useMemo(() => api.document(folder, id), [api, folder, id]);
  const drafts = useMemo(() => draftsOf(unsent, { folder, id }), [unsent, folder, id]);
  const editing = useEditorModule();
  const workspace = useChunk(loadWorkspace);
  const [loaded, setLoaded] = useState<{ saver?: Saver; error?: unknown }>({});
  const [attempt, setAttempt] = useState(0);

  useEffect(() => {
    let wanted = true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    unsent
      .recover({ folder, id })
      .then(() => openSaver(api, { folder, id }, drafts))
      .then(
        (saver) => wanted && setLoaded({ saver }),
        (error) => {
          if (!wanted) return;
          setLoaded({ error });
          if (isTransient(error)) timer = setTimeout(() => setAttempt(attempt + 1), backoffMs(attempt));
        },
      );
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [api, unsent, folder, id, drafts, attempt]);

  const error = workspace.error ?? loaded.error;
  // A chunk that failed to load fails again until the page is reloaded.
  const retry = () => (workspace.error ? location.reload() : setAttempt(attempt + 1));
  if (loaded.saver && workspace.module && (editing.module || editing.error)) {
    return <workspace.module.Workspace {...props} saver={loaded.saver} api={routes} editing={editing} />;
  }
  return (
    <div className="pd-root pd-document" aria-busy={!error}>
      <div className="pd-bar">
        <IconButton icon={ArrowLeft} label={t("All documents")} onClick={props.onBack} />
      </div>
      <div className="pd-notes">
        {error ? (
          <NotOpened {...props} error={error} routes={routes} drafts={drafts} onRetry={retry} />
        ) : (
          <p className="pd-loading pd-muted" role="status">
            {t("Opening…")}
          </p>
        )}
      </div>
    </div>
  );
}
