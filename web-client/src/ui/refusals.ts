// The server words its refusals in English. The page says them again by their `reason`, so they can be translated.
import { ApiError } from "../api/errors";
import type { Portal } from "../api/portal";
import type { Reason, Refusal } from "../api/wire";

type Translate = Portal["t"];

/** Reasons whose English sentence from the server names the very field, file or remedy, which ours cannot. */
const WORDED_BY_SERVER: ReadonlySet<Reason> = new Set([
  "invalid",
  "internal",
  "bad_path",
  "path_link",
  "path_closed",
  "store_not_ours",
  "store_denied",
  "store_old_place",
  "history_damaged",
  "database_damaged",
]);

const sentences = (t: Translate): Record<Reason, string> => ({
  invalid: t("The request was not understood."),
  invalid_name: t(
    "A name may not start with a dot, hold a slash, a backslash or a control character, or be longer than 255 bytes.",
  ),
  no_folder: t("No chat works in this folder any more."),
  no_chat: t("This chat is gone."),
  no_document: t("There is no such document."),
  deleted: t("There is no such document."),
  file_gone: t("There is no such document: its file was deleted or renamed."),
  no_revision: t("There is no such revision."),
  no_run: t("There is no such run."),
  no_picture: t("There is no such picture."),
  bad_path: t(
    "A path has to stay inside the folder and out of .git, with 32 levels at most. A document's ends in .md or .markdown.",
  ),
  path_link: t("The path leads through a link or a file."),
  path_closed: t("The path is closed to the agent."),
  not_included: t("This file is not included."),
  no_file: t("There is no such file."),
  conflict: t("The document was changed meanwhile."),
  overlap: t("These words have been changed since."),
  revision_mismatch: t("The document was changed meanwhile."),
  name_taken: t("Something in this folder has that name already."),
  same_name: t("This file system does not tell the two names apart. Rename the document to another name first."),
  unlinkable: t("A wiki link cannot lead to a name with #, |, [, ], ` or a quotation mark. Choose another name."),
  into_itself: t("A directory cannot be moved into itself."),
  nothing_to_move: t("That directory has no documents or pictures."),
  word_too_large: t("A Word file can be at most 50 MB, and 200 MB unpacked."),
  word_old_format: t("This is an old .doc file. Save it as .docx in Word first."),
  word_encrypted: t("This Word file is encrypted. Save it without its password first."),
  word_broken: t("This file is broken, or is not a Word document (.docx)."),
  word_other_document: t("This Word file is of another document. Import it there, or as a new document."),
  not_the_file: t("Another file took the document's name, and was left as it is."),
  unreadable: t("The document's file is bigger than 1 MB, or the portal is not allowed to read it."),
  not_utf8: t("The file is not UTF-8 text. Convert it to edit it."),
  document_too_large: t("A document can be 1 MB at most."),
  comment_too_large: t("A comment can be 4096 bytes at most."),
  passage_too_large: t("A passage can be 5000 characters at most."),
  picture_too_large: t("A picture can be 1 MB at most."),
  too_many_documents: t("A folder holds at most 1000 documents at the top of “documents”, and 20,000 in all."),
  too_many_threads: t("This document has 1000 threads, which is the limit."),
  too_many_comments: t("This thread has 100 comments, which is the limit."),
  thread_not_found: t("This thread was deleted."),
  thread_resolved: t("This thread is resolved. Reopen it first."),
  thread_orphaned: t("The thread's passage is no longer in the document."),
  thread_not_yours: t("You can delete only the threads you started."),
  thread_answered: t("The agent has commented in this thread. Resolve it instead."),
  no_suggestion: t("This thread has no open suggestion."),
  comment_not_found: t("This comment was deleted."),
  comment_not_yours: t("You can change only your own comments."),
  comment_not_last: t("Another comment has followed this one."),
  quote_not_found: t("These words are not in the document."),
  folder_closed: t("“documents” in this folder is closed to the agent."),
  folder_link: t("“documents” in this folder is a link or a file, not a folder."),
  folder_replaced: t(
    "The documents folder here is not the one these documents were kept in. If it is the one you mean, make a new document in it.",
  ),
  folder_unreadable: t("The portal is not allowed to read this folder's documents folder (permission denied)."),
  folder_unwritable: t(
    "The portal is not allowed to change files in this folder's documents folder (permission denied).",
  ),
  disk_full: t("There is no room left on the disk."),
  disk_read_only: t("The disk is read-only."),
  store_not_ours: t("The documents store is not the portal's own."),
  store_denied: t("The portal is not allowed to use the documents store."),
  store_busy: t("Another portal is using the documents store. Try again in a moment."),
  store_newer: t("The documents store was written by a newer version of Documents."),
  store_old_place: t("An earlier version's store could not be moved into the portal's data folder."),
  history_damaged: t("The history of the documents could not be used."),
  database_damaged: t("The database of the documents is damaged."),
  stopping: t("Documents is stopping or being updated. Try again in a moment."),
  internal: t("Something went wrong in Documents."),
});

export function explainRefusal(t: Translate, { reason, error }: Pick<Refusal, "reason" | "error">): string {
  const sentence: string | undefined = sentences(t)[reason];
  if (!sentence) return error;
  if (!WORDED_BY_SERVER.has(reason)) return sentence;
  const inEnglish = sentence === sentences((text) => text)[reason];
  return inEnglish ? error : `${sentence} (${error})`;
}

export function explain(t: Translate, error: unknown): string {
  if (!(error instanceof ApiError)) return error instanceof Error ? error.message : String(error);
  const { reason } = error.body;
  if (reason) return explainRefusal(t, { reason, error: error.message });
  if (error.status === 0) return t("The portal cannot be reached.");
  if (error.status === 404) return sentences(t).stopping;
  if (error.status === 413) return sentences(t).document_too_large;
  return error.message;
}
