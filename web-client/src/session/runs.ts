// A run as several parts of the page show it: the chat's cards, its review, and Activity.
import { useEffect, useMemo, useSyncExternalStore } from "react";
import type { Opening } from "../api/address";
import { refusalOf } from "../api/errors";
import type { Api } from "../api/routes";
import type { Run, RunDocument } from "../api/wire";
import { Fetcher, type Fetched } from "../lib/Fetcher";
import { useApi, usePortal } from "../ui/services";
import { useTexts, type Texts } from "../ui/texts";

const NAMED_PATHS = 8;

const shared = new WeakMap<Api, Map<string, Fetcher<Run>>>();

/** All that show one run share a request, so whoever fetches it again brings the others up to date. */
function runFetcher(api: Api, folder: string, run: string): Fetcher<Run> {
  const fetchers = shared.get(api) ?? new Map<string, Fetcher<Run>>();
  const fetcher = fetchers.get(`${folder}/${run}`) ?? new Fetcher(api.folder(folder).run(run).read);
  shared.set(api, fetchers.set(`${folder}/${run}`, fetcher));
  return fetcher;
}

/** Fetches those runs again whose changes wait in a document. */
export function refetchRunsWith(api: Api, document: string) {
  for (const fetcher of shared.get(api)?.values() ?? []) {
    if (fetcher.snapshot().answer?.documents.some((it) => it.id === document && it.unreviewed > 0)) void fetcher.load();
  }
}

const NO_RUN: Fetched<Run> = { answer: null };
const never = () => () => {};

/** Fetches the run when it mounts and when the window gets the focus. It holds no stream. */
export function useRun(folder: string, id: string | undefined) {
  const api = useApi();
  const fetcher = useMemo(() => (id ? runFetcher(api, folder, id) : null), [api, folder, id]);
  useEffect(() => {
    if (!fetcher) return;
    void fetcher.load();
    addEventListener("focus", fetcher.load);
    return () => removeEventListener("focus", fetcher.load);
  }, [fetcher]);
  const { answer, failure } = useSyncExternalStore(fetcher?.changed.on ?? never, () => fetcher?.snapshot() ?? NO_RUN);
  return { run: answer, failure, fetcher };
}

/** Those that are not in the trash. */
export const documentsOf = (run: Run) => run.documents.filter(({ deleted }) => !deleted);

export const waitingIn = (documents: readonly RunDocument[]) =>
  documents.reduce((sum, { unreviewed }) => sum + unreviewed, 0);

/** Where a run's review begins: at the first document that waits. Null if all are in the trash. */
export function reviewOf(folder: string, run: Run): Opening | null {
  const documents = documentsOf(run);
  const first = documents.find((it) => it.unreviewed > 0 || it.new) ?? documents[0];
  return first ? { folder, id: first.id, review: { run: run.id } } : null;
}

/** The words that asked for a run, or else what it was. */
export function titleOf(t: Texts["t"], { kind, prompt, via }: Run): string {
  if (kind === "move") return prompt ? t("Moved {paths}", { paths: prompt }) : t("Moved");
  if (kind === "import") return prompt ? t("Imported {name}", { name: prompt }) : t("Imported");
  if (kind === "undo") return prompt ? t("Undid: {words}", { words: prompt }) : t("Undid a run");
  if (via === "git") return t("Brought by git");
  return prompt ?? (kind === "turn" ? t("Edited documents") : t("Changed files"));
}

/** "rest" leaves what the person has kept. */
export type RunAction = "keep" | "undo" | "rest";

/** Asks before an undo, and says what came of an action. */
export function useRunActions(folder: string) {
  const api = useApi();
  const { confirm } = usePortal().ui;
  const { t, tp, explain } = useTexts();

  function mayDo(action: RunAction, run: Run) {
    if (action === "keep") return true;
    const waiting = waitingIn(run.documents);
    const whole = {
      title: tp(run.documents.length, "Undo this run in {n} document?", "Undo this run in {n} documents?"),
      message: t("All that it changed is taken back, also what you have kept. Later work stays."),
    };
    const rest = {
      title: tp(waiting, "Undo the {n} change that still waits?", "Undo the {n} changes that still wait?"),
      message: t("What you have kept stays, and so does later work."),
    };
    const { title, message } = action === "rest" ? rest : whole;
    const made =
      action === "rest"
        ? t("New documents that you have not opened go to the trash.")
        : t("Documents that it made go to the trash.");
    const full = documentsOf(run).some((it) => it.new) ? `${message} ${made}` : message;
    return confirm({ title, message: full, confirmLabel: t("Undo"), deletes: true });
  }

  async function send(action: RunAction, { id }: Run) {
    const routes = api.folder(folder).run(id);
    try {
      return await (action === "keep" ? routes.keep() : routes.undo(action === "rest"));
    } finally {
      await runFetcher(api, folder, id).load();
    }
  }

  const outcomeOf = (action: RunAction) =>
    ({
      keep: t("The run’s changes are kept."),
      undo: t("The run is undone. Activity can bring it back."),
      rest: t("The rest of the run is undone. Activity can bring it back."),
    })[action];

  function failureOf(error: unknown) {
    const { reason, documents } = refusalOf(error);
    if (reason !== "overlap" || !documents?.length) return explain(error);
    const paths = documents.slice(0, NAMED_PATHS).map(({ path }) => path);
    return t(
      "Nothing was undone, because the same words were changed later in {paths}. Undo the later change first, or revert this run’s changes one by one.",
      {
        paths: [...paths, ...(documents.length > NAMED_PATHS ? ["…"] : [])].join(", "),
      },
    );
  }

  return { mayDo, send, outcomeOf, failureOf };
}
