// Generated from docs-plugin by `UPDATE_TYPES=1 cargo test --release --workspace`. Offsets are UTF-16 units.

/**
 * Names a document for life, whatever its file is called.
 */
export type DocumentId = string;

/**
 * Names a thread of comments.
 */
export type ThreadId = string;

/**
 * Names a comment.
 */
export type CommentId = string;

/**
 * Names a run.
 */
export type RunId = string;

/**
 * Who made a revision or wrote a comment.
 */
export type Author = "user" | "agent" | "external";

/**
 * Whose agents see a document.
 */
export type Scope = "project" | "chat";

/**
 * What sort of step a revision was.
 */
export type Kind = "create" | "restore" | "rename" | "adopted" | "recovered" | "save";

/**
 * `encoding` is there when the file is not UTF-8. `readOnly` holds until it is converted.
 */
export type Doc = { id: DocumentId, name: string, path: string, label: string, scope: Scope, chat: string | null, revision: number, size: number, modified: string, readOnly: boolean, suggestionsOnly: boolean, encoding?: string, };

/**
 * `newThreads` are those that the agent started and the person has not seen. `new`: the same of the document.
 */
export type Listed = { title: string, openThreads: number, answeredThreads: number, askingThreads: number, newThreads: number, unreviewed: number, otherChat?: boolean, chatTitle?: string | null, new?: boolean, id: DocumentId, name: string, path: string, label: string, scope: Scope, chat: string | null, revision: number, size: number, modified: string, readOnly: boolean, suggestionsOnly: boolean, encoding?: string, };

export type Opened = { title: string, markdown: string, unreviewed: number, id: DocumentId, name: string, path: string, label: string, scope: Scope, chat: string | null, revision: number, size: number, modified: string, readOnly: boolean, suggestionsOnly: boolean, encoding?: string, };

export type Warning = { warning?: string, warningCode?: WarningCode, };

export type WarningCode = "secret";

export type Created = { title: string, id: DocumentId, name: string, path: string, label: string, scope: Scope, chat: string | null, revision: number, size: number, modified: string, readOnly: boolean, suggestionsOnly: boolean, encoding?: string, warning?: string, warningCode?: WarningCode, };

export type Converted = { lost: Array<string>, title: string, id: DocumentId, name: string, path: string, label: string, scope: Scope, chat: string | null, revision: number, size: number, modified: string, readOnly: boolean, suggestionsOnly: boolean, encoding?: string, warning?: string, warningCode?: WarningCode, };

export type Saved = { changed: boolean, merged?: boolean, markdown?: string, recreated?: boolean, restoredFrom?: number, id: DocumentId, name: string, path: string, label: string, scope: Scope, chat: string | null, revision: number, size: number, modified: string, readOnly: boolean, suggestionsOnly: boolean, encoding?: string, warning?: string, warningCode?: WarningCode, };

export type ChatName = { id: string, title: string, };

/**
 * A Markdown file, or a directory, that is left out of the list.
 */
export type Skipped = { 
/**
 * The file's name.
 */
name: string, 
/**
 * Why it is left out.
 */
reason: SkipReason, 
/**
 * Its path from the chat's folder.
 */
path: string, };

/**
 * Why a Markdown file is no document.
 */
export type SkipReason = "too_large" | "link" | "second_name" | "not_a_file" | "unreadable" | "bad_name" | "too_many" | "too_deep" | "too_many_entries";

export type FolderName = { id: string, name: string, path: string, };

/**
 * `setAside`: the paths of stores that were put aside when another folder took this one's place.
 */
export type Folder = { chats: Array<ChatName>, documents: Array<Listed>, skipped: Array<Skipped>, setAside?: Array<string>, id: string, name: string, path: string, };

export type Problem = { error: string, reason: Reason, detail?: string, id: string, name: string, path: string, };

/**
 * `places` are all folders that a document can be made in, with or without documents.
 */
export type Folders = { folders: Array<Folder>, places: Array<FolderName>, version: string, problems?: Array<Problem>, };

/**
 * `including`: a large import goes on, so these are not all documents yet.
 */
export type ChatDocuments = { folder: FolderName, documents: Array<Listed>, skipped: Array<Skipped>, including?: Progress, };

export type Gone = { folder: string, id: DocumentId, name: string, path: string, title: string, label: string, revision: number, modified: string, };

export type GoneDocuments = { documents: Array<Gone>, };

/**
 * Counts files.
 */
export type Progress = { done: number, total: number, };

export type Include = { paths: Array<string>, except: Array<string>, available?: Available, };

/**
 * The Markdown files that including the whole folder would add, by the file or directory at its top.
 */
export type Available = { count: number, more: boolean, paths: Array<PathCount>, };

export type PathCount = { path: string, count: number, };

export type Trashed = { id: DocumentId, path: string, label: string, deleted: string, };

export type Trash = { documents: Array<Trashed>, };

export type TrashStep = "deleted" | "restored";

/**
 * `added` and `removed` count words.
 */
export type Rev = { revision: number, author: Author, kind: Kind, at: string, restoredFrom?: number, renamedFrom?: string, chat?: string, chatTitle?: string, added?: number, removed?: number, trash?: TrashStep, via?: Via, name?: string, run?: RunId, };

export type History = { revision: number, revisions: Array<Rev>, more: boolean, };

export type Revision = { markdown: string, revision: number, author: Author, kind: Kind, at: string, restoredFrom?: number, renamedFrom?: string, chat?: string, chatTitle?: string, added?: number, removed?: number, trash?: TrashStep, via?: Via, name?: string, run?: RunId, };

/**
 * What someone said in a thread.
 */
export type Comment = { 
/**
 * Its id.
 */
id: CommentId, 
/**
 * Who wrote it.
 */
author: Author, 
/**
 * The name of an outside agent or a colleague.
 */
name?: string, 
/**
 * Markdown, trimmed.
 */
body: string, 
/**
 * When it was sent.
 */
at: string, 
/**
 * When it was last changed.
 */
edited?: string, };

/**
 * `outcome`: it was sent, and the agent is not going to answer. An outside agent has a `name`, and no `chat`.
 */
export type Ping = { id: number, chat: string | null, comment: CommentId | null, sent: boolean, title: string | null, state: PingState, error?: string, reason?: Undelivered, outcome?: AskOutcome, name?: string, };

export type PingState = "pending" | "sent" | "failed";

/**
 * Why a delivered ask has no answer.
 */
export type AskOutcome = "lost" | "failed" | "unanswered";

/**
 * Why an ask did not reach the agent.
 */
export type Undelivered = "no_chat" | "no_agent" | "not_started" | "too_slow" | "not_taken" | "file_gone" | "not_listening";

/**
 * `outdated`: it is open, and the `original` words have changed. `chat` made it.
 */
export type Suggestion = { original: string, replacement: string, state: Verdict, outdated: boolean, chat?: string, name?: string, };

/**
 * What became of a suggestion.
 */
export type Verdict = "open" | "accepted" | "rejected";

/**
 * The program that made an outside change, where that is known.
 */
export type Via = "git";

/**
 * Whether a thread takes replies.
 */
export type Status = "open" | "resolved";

/**
 * `unseen`: the agent started it, and the person has not reacted. `unsent`: comments for the agent that it lacks.
 * `original`: the words that it was written on, if its passage has others now.
 */
export type Thread = { id: ThreadId, status: Status, orphaned: boolean, quote: string, prefix: string, suffix: string, start: number | null, end: number | null, revision: number, createdAt: string, updatedAt: string, toAgent: boolean, answered: boolean, unseen: boolean, ping: Ping | null, comments: Array<Comment>, suggestion?: Suggestion, unsent?: Array<CommentId>, original?: string, };

/**
 * An outside agent. Its `id` can stand for a chat's in a comment. `listening`: it waits for an ask.
 * `asked`: it has taken one, and has not waited since.
 */
export type Agent = { id: string, name: string, folder: string, listening: boolean, asked: boolean, };

export type Agents = { agents: Array<Agent>, };

/**
 * The chats and outside agents that can be asked about a document.
 */
export type Askable = { chats: Array<ChatName>, agents: Array<Agent>, own: boolean, workspace: string, };

export type Threads = { revision: number, threads: Array<Thread>, ask: Askable, };

export type Removed = { removed: "comment" | "thread", thread: Thread | null, };

/**
 * `heading` is the slug of the heading that the link names. A broken link's `path` is where its file would be.
 */
export type Resolved = { target: DocumentId | null, broken: boolean, path?: string, heading?: string, };

export type ResolvedLinks = { links: Array<Resolved>, };

export type Link = { start: number, end: number, target: DocumentId | null, broken: boolean, path?: string, heading?: string, };

/**
 * `snippet` is the Markdown around the place, from `snippetStart` on.
 */
export type Excerpt = { line: number, start: number, end: number, snippet: string, snippetStart: number, };

export type Backlink = { id: DocumentId, path: string, label: string, line: number, start: number, end: number, snippet: string, snippetStart: number, };

export type Links = { revision: number, links: Array<Link>, backlinks: Array<Backlink>, };

export type Heading = { level: number, text: string, slug: string, start: number, };

export type Headings = { headings: Array<Heading>, };

/**
 * `repaired` counts links. `unrepaired` has the paths of the read-only documents, whose links stay as they are,
 * and `notIncluded` those of other Markdown with a link that a move breaks.
 */
export type Repairs = { repaired: number, repairedDocuments: number, unrepaired: Array<string>, notIncluded: Array<string>, };

export type Moved = { id: DocumentId, name: string, path: string, label: string, scope: Scope, chat: string | null, revision: number, size: number, modified: string, readOnly: boolean, suggestionsOnly: boolean, encoding?: string, repaired: number, repairedDocuments: number, unrepaired: Array<string>, notIncluded: Array<string>, };

export type MovedDirectory = { moved: number, repaired: number, repairedDocuments: number, unrepaired: Array<string>, notIncluded: Array<string>, };

/**
 * `prompt`: the words that asked for it. `undoes`: the run that it took back.
 */
export type Run = { id: RunId, kind: RunKind, author: Author, at: string, undone: boolean, documents: Array<RunDocument>, chat?: string, chatTitle?: string, name?: string, via?: Via, prompt?: string, undoes?: RunId, };

/**
 * What sort of work a run was.
 */
export type RunKind = "turn" | "move" | "import" | "undo" | "outside";

/**
 * `from` is the revision before the run, and 0 if it made the document, which is then `new`. `unreviewed` counts
 * the run's own changes. `deleted`: it is in the trash now.
 */
export type RunDocument = { id: DocumentId, path: string, label: string, from: number, to: number, unreviewed: number, new: boolean, deleted: boolean, };

export type Runs = { runs: Array<Run>, more: boolean, };

/**
 * What keeps a run from being undone. A picture has no `id`.
 */
export type InTheWay = { path: string, id?: DocumentId, };

/**
 * `text` is what the chat reads, and `null` if there is no news.
 */
export type Note = { text: string | null, rejected: Array<Rejected>, changed: Array<Changed>, focus?: Focused, };

export type Focused = { id: DocumentId, path: string, label: string, revision: number, selection?: string, };

/**
 * `text` is what the agent wrote in the place of `before`.
 */
export type Rejected = { id: DocumentId, path: string, kind: RejectionKind, before: string, text: string, };

/**
 * How words were offered.
 */
export type RejectionKind = "change" | "suggestion";

/**
 * `read` is the revision that the chat knows.
 */
export type Changed = { id: DocumentId, path: string, revision: number, read: number, };

export type FoundDocument = { folder: string, id: DocumentId, path: string, label: string, hits: Array<Excerpt>, };

export type Found = { documents: Array<FoundDocument>, more: boolean, };

/**
 * What is new in a file.
 */
export type Imported = { 
/**
 * Comments that start a thread.
 */
threads: number, 
/**
 * Comments that answer one.
 */
replies: number, 
/**
 * Changes that can be accepted.
 */
suggestions: number, 
/**
 * Changes whose words have changed since, or that Markdown cannot hold.
 */
unplaced: number, 
/**
 * Open threads that the file resolves, if there are any.
 */
resolved?: number, };

/**
 * What became of one writer's open suggestions.
 */
export type Settled = { 
/**
 * How many were accepted or rejected.
 */
settled: number, 
/**
 * How many stay open, because their words have changed.
 */
outdated: number, };

export type Stretch = { start: number, end: number, text: string, };

export type Place = { start: number, end: number, };

export type Located = { ranges: Array<Place>, };

export type Hunk = { before: Stretch, after: Stretch, };

export type Diff = { from: number, to: number, hunks: Array<Hunk>, };

/**
 * What a group of changes does.
 */
export type ChangeKind = "move" | "format";

/**
 * Words that changed inside moved text.
 */
export type InnerChange = { before: string, start: number, end: number, text: string, };

/**
 * Those of one `group` are one decision. Where moved text arrived, `source` is the id of the part that removed it.
 */
export type Change = { id: string, author: Author, revision: number, before: string, group?: string, kind?: ChangeKind, source?: string, inner?: Array<InnerChange>, chat?: string, chatTitle?: string, name?: string, run?: RunId, start: number, end: number, text: string, };

export type Changes = { revision: number, changes: Array<Change>, };

/**
 * `reopened`: the ids of the changes that wait again.
 */
export type Reopened = { reopened: Array<string>, changed: boolean, merged?: boolean, markdown?: string, recreated?: boolean, restoredFrom?: number, id: DocumentId, name: string, path: string, label: string, scope: Scope, chat: string | null, revision: number, size: number, modified: string, readOnly: boolean, suggestionsOnly: boolean, encoding?: string, warning?: string, warningCode?: WarningCode, };

export type Span = { start: number, end: number, author: Author, revision: number, at: string, chat?: string, chatTitle?: string, name?: string, };

export type Authors = { revision: number, spans: Array<Span>, };

export type Hit = { folder: string, id: DocumentId, name: string, path: string, title: string, label: string, line: number, start: number, end: number, snippet: string, snippetStart: number, };

export type Hits = { hits: Array<Hit>, more: boolean, };

/**
 * A stretch of a merge. The parts joined, with one side chosen for each clash, are a whole text.
 */
export type MergePart = { text: string, } | { base: string, mine: string, theirs: string, };

export type Merged = { parts: Array<MergePart>, };

/**
 * `path` is relative to the document.
 */
export type Picture = { path: string, };

/**
 * Every error's body. `reason` is what to translate by, and `detail` a name, path or number to put in.
 */
export type Refusal = { error: string, reason: Reason, code?: string, detail?: string, revision?: number, markdown?: string, parts?: Array<MergePart>, exists?: DocumentId | null, documents?: Array<InTheWay>, };

export type Reason = "invalid" | "invalid_name" | "no_folder" | "no_chat" | "no_document" | "deleted" | "file_gone" | "no_revision" | "no_picture" | "no_run" | "bad_path" | "path_link" | "path_closed" | "not_included" | "no_file" | "conflict" | "overlap" | "revision_mismatch" | "name_taken" | "same_name" | "not_the_file" | "unreadable" | "not_utf8" | "document_too_large" | "comment_too_large" | "passage_too_large" | "picture_too_large" | "too_many_documents" | "too_many_threads" | "too_many_comments" | "thread_not_found" | "thread_resolved" | "thread_orphaned" | "thread_not_yours" | "thread_answered" | "no_suggestion" | "comment_not_found" | "comment_not_yours" | "comment_not_last" | "quote_not_found" | "folder_closed" | "folder_link" | "folder_replaced" | "folder_unreadable" | "folder_unwritable" | "disk_full" | "disk_read_only" | "store_not_ours" | "store_denied" | "store_busy" | "store_newer" | "store_old_place" | "history_damaged" | "database_damaged" | "unlinkable" | "into_itself" | "nothing_to_move" | "word_too_large" | "word_old_format" | "word_encrypted" | "word_broken" | "word_other_document" | "stopping" | "internal";
