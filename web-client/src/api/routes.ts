// Every route of the server, typed. All of them reject with `ApiError`.
import { ApiError } from "./errors";
import type { Portal } from "./portal";
import { type ListEvents, Stream } from "./Stream";
import type { Tabs } from "./Tabs";
import type * as wire from "./wire";

interface DocumentEvents {
  revision: { revision: number; author: wire.Author; at: string };
  threads: { at: string };
  changes: { at: string };
  settings: { at: string };
  /** The file has gone, or is back. */
  file: { at: string };
  deleted: { at: string };
  agents: { at: string };
}

interface Selected {
  base: number;
  quote: string;
  prefix?: string;
  suffix?: string;
  start?: number;
}

export interface NewComment {
  body: string;
  chat?: string;
  /** Sent again with the same key, a comment is not doubled. */
  key: string;
}

/** What an edit is about: a quote, the stretch from it `through` another, or a section. */
export interface Quote {
  quote?: string;
  through?: string;
  section?: string;
  widen?: boolean;
  all?: boolean;
  thread?: string;
  prefix?: string;
  suffix?: string;
}

export interface DrawnDiagram {
  code: string;
  /** In base 64. */
  png: string;
  /** How wide it is shown, in CSS pixels. */
  width: number;
}

interface WordExport {
  comments: boolean;
  since?: number;
  author?: string;
  diagrams: DrawnDiagram[];
}

export type WordNews = Record<"threads" | "replies" | "suggestions" | "unplaced", number> & { resolved?: number };

/** The host's socket for outside agents, with the command's script and its `--data`. */
export interface SocketStatus {
  on: boolean;
  switchable: boolean;
  program: string;
  data: string;
}

export type Api = ReturnType<typeof createApi>;
export type DocumentApi = ReturnType<Api["document"]>;

/** A connection can die silently, and saving would wait behind its request for ever. */
const REQUEST_TIMEOUT_MS = 120_000;

function query(fields: Record<string, string | number | undefined>): string {
  const given = Object.entries(fields).flatMap(([name, value]) => (value === undefined ? [] : [[name, `${value}`]]));
  return given.length > 0 ? `?${new URLSearchParams(given)}` : "";
}

export function createApi(portal: Portal, tabs: Tabs) {
  const url = (path: string) => portal.api.url(path);

  async function request<Answer>(address: () => string, init: RequestInit): Promise<Answer> {
    try {
      return await portal.api.json<Answer>(address(), {
        ...init,
        signal: init.signal ?? AbortSignal.timeout(REQUEST_TIMEOUT_MS),
      });
    } catch (error) {
      if (init.signal?.aborted) throw error;
      const { message, status, body } = error as Partial<ApiError>;
      throw new ApiError(message ?? String(error), status ?? 0, body ?? {});
    }
  }
  const get = <Answer>(path: string, signal?: AbortSignal) => request<Answer>(() => url(path), { signal });
  const send = <Answer>(method: string, path: string, body: object = {}, init?: RequestInit) =>
    request<Answer>(() => url(path), { method, body: JSON.stringify(body), ...init });
  const post = <Answer>(path: string, body?: object) => send<Answer>("POST", path, body);
  const remove = <Answer>(path: string) => request<Answer>(() => url(path), { method: "DELETE" });
  const listEvents = new Stream<ListEvents>(tabs, () => url("/folders/events"), ["documents", "note", "agents"]);
  const sendFile = <Answer>(path: string, body: File, signal?: AbortSignal) =>
    request<Answer>(() => url(path), {
      method: "POST",
      body,
      headers: { "Content-Type": "application/octet-stream" },
      signal,
    });

  /** The portal's helper reads only JSON. */
  async function postForFile(path: string, body: object, signal: AbortSignal): Promise<Blob> {
    const init = {
      method: "POST",
      body: JSON.stringify(body),
      headers: { "Content-Type": "application/json" },
      signal,
    };
    const answer = await fetch(url(path), init).catch((error) => Promise.reject(new ApiError(String(error), 0, {})));
    if (answer.ok) return answer.blob();
    const refusal = await answer.json().catch(() => ({}));
    throw new ApiError(refusal.error ?? answer.statusText, answer.status, refusal);
  }
  const folderPath = (folder: string) => `/folders/${encodeURIComponent(folder)}`;

  function thread(at: string) {
    return {
      /** `ask` wakes the agent although the words have no `@agent`. */
      reply: (comment: NewComment & { ask?: true }) => post<wire.Thread>(`${at}/comments`, comment),
      ask: (chat?: string) => post<wire.Thread>(`${at}/ask`, { chat }),
      move: (passage: Selected) => send<wire.Thread>("PUT", `${at}/passage`, passage),
      editComment: (comment: string, body: string, chat?: string) =>
        send<wire.Thread>("PUT", `${at}/comments/${comment}`, { body, chat }),
      removeComment: (comment: string) => remove<wire.Removed>(`${at}/comments/${comment}`),
      remove: () => remove<wire.Removed>(at),
      resolve: (body?: string) => post<wire.Thread>(`${at}/resolve`, { body }),
      reopen: () => post<wire.Thread>(`${at}/reopen`),
      seen: () => post<wire.Thread>(`${at}/seen`),
      /** Refused if the agent has put other words in the place of `replacement`. */
      accept: (replacement?: string, made?: true) => post<wire.Thread>(`${at}/accept`, { replacement, made }),
      reject: () => post<wire.Thread>(`${at}/reject`),
    };
  }

  /** Keep the result while the document is open: its `events` is one stream for all listeners. */
  function document(folder: string, id: string) {
    const at = `${folderPath(folder)}/documents/${encodeURIComponent(id)}`;
    return {
      events: new Stream<DocumentEvents>(
        tabs,
        () => url(`${at}/events?list=1`),
        ["revision", "threads", "changes", "settings", "file", "deleted", "agents"],
        listEvents,
      ),
      downloadUrl: () => url(`${at}/download`),
      exportWord: (choices: WordExport, signal: AbortSignal) =>
        postForFile(`${at}/export`, { format: "docx", ...choices }, signal),
      importWord: (file: File, dry: boolean, signal?: AbortSignal) =>
        sendFile<WordNews>(`${at}/import${query({ name: file.name, dry: dry ? 1 : undefined })}`, file, signal),
      /** All open suggestions of one colleague. */
      decideAllOf: (name: string, verdict: "accept" | "reject") =>
        post<{ settled: number; outdated: number }>(`${at}/suggestions/${verdict}`, { name }),
      read: () => get<wire.Opened>(at),
      save: (markdown: string, base: number, { keepalive, recreate }: { keepalive: boolean; recreate: boolean }) =>
        send<wire.Saved>("PUT", at, { markdown, base, recreate }, { keepalive }),
      move: (path: string, dry: boolean) => post<wire.Repairs>(`${at}/move`, { path, dry }),
      remove: () => remove<{ deleted: true }>(at),
      convert: () => post<wire.Saved>(`${at}/convert`),
      share: () => post<wire.Doc>(`${at}/share`),
      setSuggestionsOnly: (suggestionsOnly: boolean) => send<wire.Doc>("PUT", `${at}/settings`, { suggestionsOnly }),

      history: (page: { before?: number; limit?: number; sizes?: 1 } = {}) =>
        get<wire.History>(`${at}/history${query(page)}`),
      revision: (revision: number) => get<wire.Revision>(`${at}/revisions/${revision}`),
      restore: (revision: number, base?: number) => post<wire.Saved>(`${at}/restore`, { revision, base }),
      diff: (from: number, to: number) => get<wire.Diff>(`${at}/diff${query({ from, to })}`),
      undo: (revision: number, through?: number) => post<wire.Saved>(`${at}/undo`, { revision, through }),
      changes: () => get<wire.Changes>(`${at}/changes`),
      /** `change` is an id or "all". With `like`, every equal replacement is decided with it. */
      decide: (decision: "keep" | "revert", change: string, through: number, like = false) =>
        post<wire.Saved>(
          `${at}/changes/${encodeURIComponent(change)}/${decision}${query({ through, like: like ? 1 : undefined })}`,
        ),
      /** Takes back the last Keep or Revert. */
      takeBack: () => post<wire.Reopened>(`${at}/changes/undo`),
      /** The document is no longer new to the person. */
      seen: () => post(`${at}/seen`),
      authors: () => get<wire.Authors>(`${at}/authors`),

      links: () => get<wire.Links>(`${at}/links`),
      headings: () => get<wire.Headings>(`${at}/headings`),
      /** Repairs the links to a heading that was renamed. */
      relink: ({ from, to }: { from: string; to: string }, dry: boolean) =>
        post<wire.Repairs>(`${at}/relink`, { from, to, dry }),

      /** Where `doc_edit` would find a quote in a revision. With `prefix` and `suffix`, where that passage is. */
      locate: (revision: number, quote: Quote) => post<wire.Located>(`${at}/locate`, { ...quote, revision }),
      threads: () => get<wire.Threads>(`${at}/threads`),
      startThread: (fields: Selected & NewComment) => post<wire.Thread>(`${at}/threads`, fields),
      ask: (chat?: string) => post<wire.Threads>(`${at}/ask`, { chat }),
      thread: (threadId: string) => thread(`${at}/threads/${threadId}`),
    };
  }

  function run(at: string) {
    return {
      read: () => get<wire.Run>(at),
      keep: () => post<wire.Run>(`${at}/keep`),
      /** With `rest`, only what still waits. */
      undo: (rest: boolean) => post<wire.Run>(`${at}/undo`, { rest }),
    };
  }

  function chat(id: string) {
    const at = `/chats/${encodeURIComponent(id)}`;
    return {
      focus: (focus: { id: string; revision: number; start?: number; end?: number }) =>
        send("PUT", `${at}/focus`, focus),
      /** It still arrives when the page is closing. */
      blur: () => request(() => url(`${at}/focus`), { method: "DELETE", keepalive: true }),
      note: () => get<wire.Note>(`${at}/note`),
      dismissNote: () => remove(`${at}/note`),
    };
  }

  function folder(id: string) {
    const at = folderPath(id);
    return {
      documents: () => get<wire.ChatDocuments>(`${at}/documents`),
      includes: () => get<wire.Include>(`${at}/include?available=1`),
      setIncludes: (paths: string[], except: string[]) => send("PUT", `${at}/include`, { paths, except }),
      move: (from: string, to: string, dry: boolean) => post<wire.Repairs>(`${at}/move`, { from, to, dry }),
      runs: (page: { before?: string; limit?: number }) => get<wire.Runs>(`${at}/runs${query(page)}`),
      run: (runId: string) => run(`${at}/runs/${encodeURIComponent(runId)}`),
      trash: () => get<wire.Trash>(`${at}/trash`),
      restore: (document: string) => post<wire.Doc>(`${at}/trash/${document}/restore`),
      purge: (document: string) => remove(`${at}/trash/${document}`),
    };
  }

  return {
    folder,
    chat,
    listEvents,
    agents: () => get<wire.Agents>("/agents"),
    socket: () => get<SocketStatus>("/socket"),
    /** The host does not know its own address, which agents are told. */
    switchSocket: (on: boolean) => send<SocketStatus>("PUT", "/socket", { on, origin: location.origin }),
    folders: () => get<wire.Folders>("/folders?all=1"),
    chatDocuments: (chat: string) => get<wire.ChatDocuments>(`/chats/${encodeURIComponent(chat)}/documents?all=1`),
    gone: (folder?: string) => get<wire.GoneDocuments>(`/gone${query({ folder, all: 1 })}`),
    find: (q: string, folder?: string, signal?: AbortSignal) => get<wire.Found>(`/find${query({ q, folder })}`, signal),
    merge: (base: string, mine: string, theirs: string) => post<wire.Merged>("/merge", { base, mine, theirs }),
    create: (
      folder: string,
      fields: { title: string; markdown?: string; path?: string; scope?: wire.Scope; chat?: string },
    ) => post<wire.Created>(`${folderPath(folder)}/documents`, fields),
    upload: (folder: string, file: { name: string; base64: string }) =>
      post<wire.Created>(`${folderPath(folder)}/documents/upload`, file),
    /** Makes a document of a Word file. */
    importWord: (folder: string, file: File) =>
      sendFile<wire.Created & { lost: string[] }>(
        `${folderPath(folder)}/documents/import${query({ name: file.name })}`,
        file,
      ),
    /** Takes the `documents` that is there now for the one that the store knows. */
    acceptFolder: (folder: string) => post(`${folderPath(folder)}/accept`),
    addPicture: (folder: string, document: string, name: string, picture: Blob) =>
      request<wire.Picture>(() => url(`${folderPath(folder)}/pictures${query({ name, document })}`), {
        method: "POST",
        body: picture,
        headers: { "Content-Type": picture.type },
      }),
    pictureUrl: (folder: string, path: string, document?: string) =>
      url(`${folderPath(folder)}/picture${query({ path, document })}`),
    /** Where links would lead from the document `from`. */
    resolve: (folder: string, from: string, links: { address: string; wiki: boolean }[]) =>
      post<wire.ResolvedLinks>(`${folderPath(folder)}/resolve`, { from, links }),
    /** Includes a file, so that it is a document. */
    openFile: (folder: string, path: string) => post<wire.Doc>(`${folderPath(folder)}/open`, { path }),
    /** The portal's own route. The chat is made but not shown. */
    openChat: (title: string, workspace: string) =>
      request<wire.ChatName>(() => "/api/sessions", { method: "POST", body: JSON.stringify({ title, workspace }) }),
    document,
  };
}
