// What the routes answer. D is /folders/:folder/documents/:id, T is D/threads/:thread. Offsets are UTF-16 units.

export type Author = "user" | "agent" | "external";
export type Scope = "project" | "chat";
export type Kind = "create" | "save" | "restore" | "rename" | "adopted" | "recovered";

/** `encoding` is set when the file is not UTF-8. `readOnly` until POST D/convert (answers Saved). PUT D/settings {suggestionsOnly} answers Doc. */
export type Doc = { id: string; name: string; scope: Scope; chat: string | null; revision: number; size: number; modified: string; encoding?: string; readOnly: boolean; suggestionsOnly: boolean };
/** `newThreads`: started by the agent and not seen yet. */
export type Listed = Doc & { title: string; openThreads: number; answeredThreads: number; askingThreads: number; newThreads: number; unreviewed: number; otherChat?: boolean; chatTitle?: string | null };
/** GET D */
export type Opened = Doc & { title: string; markdown: string; unreviewed: number };
export type Warning = { warning?: string; warningCode?: "secret" };
/** POST …/documents, and …/documents/upload with {name, markdown} or, for UTF-16, {name, markdown, encoding: "utf-16le" | "utf-16be"} (markdown starts with U+FEFF). */
export type Created = Doc & Warning & { title: string };
/** PUT D, rename, restore, convert, undo, keep, revert. A restore over a file past 1 MB is preceded by a 409 `unreadable` on GET D. */
export type Saved = Doc & Warning & { changed: boolean; merged?: boolean; markdown?: string; recreated?: boolean; restoredFrom?: number };
export type ChatName = { id: string; title: string };
export type Skipped = { name: string; reason: SkipReason };
export type SkipReason = "too_large" | "link" | "second_name" | "not_a_file" | "unreadable" | "bad_name" | "too_many";
export type FolderName = { id: string; name: string; path: string };
export type Folder = FolderName & { chats: ChatName[]; documents: Listed[]; skipped: Skipped[] };
export type Problem = FolderName & { error: string; reason: Reason; detail?: string };
/** GET /folders. `places` is every folder a chat works in, with or without documents, for New document and Upload. */
export type Folders = { folders: Folder[]; problems?: Problem[]; places: FolderName[]; version: string };
/** GET /chats/:chat/documents */
export type ChatDocuments = { folder: FolderName; documents: Listed[]; skipped: Skipped[] };
/** GET /gone[?folder=]: documents whose file is gone. POST D/restore {revision} brings one back, DELETE D forgets it. */
export type GoneDocuments = { documents: Gone[] };
export type Gone = { folder: string; id: string; name: string; title: string; revision: number; modified: string };

/** `added` and `removed` count words, and are there when the history is asked with `sizes=1`. */
export type Rev = { revision: number; author: Author; kind: Kind; at: string; restoredFrom?: number; renamedFrom?: string; chat?: string; chatTitle?: string; added?: number; removed?: number };
export type History = { revision: number; revisions: Rev[]; more: boolean };
export type Revision = Rev & { markdown: string };

export type Comment = { id: string; author: Author; body: string; at: string; edited?: string };
export type Ping = { id: number; chat: string | null; comment: string | null; sent: boolean; title: string | null; state: "pending" | "sent" | "failed"; error?: string; reason?: Undelivered };
export type Undelivered = "no_chat" | "no_agent" | "not_started" | "too_slow" | "not_taken" | "file_gone";
export type Suggestion = { replacement: string; state: "open" | "accepted" | "rejected" };
/** `unseen`: the agent started it and the person has not reacted (POST T/seen clears it). */
export type Thread = { id: string; status: "open" | "resolved"; orphaned: boolean; quote: string; prefix: string; suffix: string; start: number | null; end: number | null; revision: number; createdAt: string; updatedAt: string; toAgent: boolean; answered: boolean; unseen: boolean; ping: Ping | null; comments: Comment[]; suggestion?: Suggestion };
/** GET D/threads, and POST D/ask {chat}. */
export type Threads = { revision: number; threads: Thread[]; ask: { chats: ChatName[]; own: boolean; workspace: string } };
export type Removed = { removed: "comment" | "thread"; thread: Thread | null };

export type Stretch = { start: number; end: number; text: string };
export type Hunk = { before: Stretch; after: Stretch };
/** GET D/diff?from=&to= (`from=0` is the empty text). */
export type Diff = { from: number; to: number; hunks: Hunk[] };
export type Change = Stretch & { id: string; author: Author; revision: number; chat?: string; chatTitle?: string; before: string };
/** GET D/changes. The document's stream sends `changes` {at} when one is kept, and `settings` {at}. */
export type Changes = { revision: number; changes: Change[] };
export type Span = { start: number; end: number; author: Author; revision: number; at: string; chat?: string; chatTitle?: string };
export type Authors = { revision: number; spans: Span[] };
export type Hit = { folder: string; id: string; name: string; title: string; line: number; start: number; end: number; snippet: string; snippetStart: number };
export type Hits = { hits: Hit[]; more: boolean };

/** A stretch of a merge: settled text, or a clash to choose in. The parts joined, one side chosen for each clash, are a whole text. */
export type MergePart = { text: string } | { base: string; mine: string; theirs: string };
/** POST /merge {base, mine, theirs} (three texts): the server's one merge, with nothing written. */
export type Merged = { parts: MergePart[] };
/** POST /folders/:folder/pictures?name=<file name>, the body its bytes (image/png, jpeg, gif, webp; at most 1 MiB). `path` is relative to `documents`. GET /folders/:folder/picture?path=<as the Markdown has it, decoded> draws one. */
export type Picture = { path: string };

/** Every error body. `code` is as in the original, or absent. `reason` is always there, to translate by; `detail` is a name, path or number to put in. A save's 409 `conflict` has `revision`, `markdown` and `parts`. */
export type Refusal = { error: string; reason: Reason; code?: string; detail?: string; revision?: number; markdown?: string; parts?: MergePart[]; exists?: string | null };
export type Reason =
  | "invalid" | "invalid_name" | "no_folder" | "no_chat" | "no_document" | "deleted" | "file_gone" | "no_revision" | "no_picture"
  | "conflict" | "overlap" | "revision_mismatch" | "name_taken" | "same_name" | "not_the_file" | "unreadable" | "not_utf8"
  | "document_too_large" | "comment_too_large" | "passage_too_large" | "picture_too_large"
  | "too_many_documents" | "too_many_threads" | "too_many_comments"
  | "thread_not_found" | "thread_resolved" | "thread_orphaned" | "thread_not_yours" | "thread_answered" | "no_suggestion"
  | "comment_not_found" | "comment_not_yours" | "comment_not_last" | "quote_not_found"
  | "folder_closed" | "folder_link" | "folder_replaced" | "folder_unreadable" | "folder_unwritable" | "disk_full" | "disk_read_only"
  | "store_not_ours" | "store_denied" | "store_busy" | "store_newer" | "store_old_place" | "history_damaged" | "database_damaged"
  | "stopping" | "internal";
