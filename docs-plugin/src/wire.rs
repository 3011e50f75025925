//! What the routes answer. The page's TypeScript types are generated from these. Offsets are UTF-16 units.
#![allow(missing_docs, reason = "docs/routes.md is the reference")]

use docs_core::text::changes::Kind as ChangeKind;
use docs_core::text::encoding::Encoding;
use docs_core::text::merge::Part;
use docs_core::text::offsets::Utf16;
use docs_core::{
    AskOutcome, Author, Comment, CommentId, Document, DocumentError, DocumentId, Kind, RejectionKind, RunId, RunKind,
    SaveOutcome, Scope, Skipped, Status, ThreadId, Undelivered, Verdict, Via, time::Timestamp,
};
use serde::Serialize;
use std::ops::Range;
use ts_rs::TS;

/// Declares the answers' types. A field marked `?` is left out when it is `None`.
macro_rules! answers {
    ($($(#[$about:meta])* $name:ident $(<$life:lifetime>)? {
        $(.. $base:ident: $base_type:ty,)*
        $($(#[$attribute:meta])* $field:ident: $type:ty,)*
        $(? $optional:ident: $optional_type:ty,)*
    })*) => {$(
        $(#[$about])*
        #[derive(Clone, Debug, Serialize, TS)]
        #[serde(rename_all = "camelCase")]
        pub struct $name $(<$life>)? {
            $(#[serde(flatten)] pub $base: $base_type,)*
            $($(#[$attribute])* pub $field: $type,)*
            $(#[serde(skip_serializing_if = "Option::is_none")] #[ts(optional)] pub $optional: Option<$optional_type>,)*
        }
    )*};
}

answers! {
    /// `encoding` is there when the file is not UTF-8. `readOnly` holds until it is converted.
    #[derive(Hash)]
    Doc {
        id: DocumentId, name: String, path: String, label: String, scope: Scope, chat: Option<String>, revision: u32,
        size: usize, modified: String, read_only: bool, suggestions_only: bool,
        ? encoding: String,
    }
    /// `newThreads` are those that the agent started and the person has not seen. `new`: the same of the document.
    #[derive(Hash)]
    Listed {
        ..doc: Doc,
        title: String, open_threads: usize, answered_threads: usize, asking_threads: usize, new_threads: usize,
        unreviewed: usize,
        ? other_chat: bool, ? chat_title: Option<String>, ? new: bool,
    }
    Opened<'a> { ..doc: Doc, title: &'a str, markdown: &'a str, unreviewed: usize, }
    #[derive(Default)]
    Warning { ? warning: String, ? warning_code: WarningCode, }
    Created { ..doc: Doc, ..warning: Warning, title: String, }
    Converted { ..created: Created, lost: Vec<String>, }
    Saved<'a> {
        ..doc: Doc, ..warning: Warning,
        changed: bool,
        ? merged: bool, ? markdown: &'a str, ? recreated: bool, ? restored_from: u32,
    }

    #[derive(Hash)]
    ChatName { id: String, title: String, }
    #[derive(Hash)]
    FolderName { id: String, name: String, path: String, }
    /// `setAside`: the paths of stores that were put aside when another folder took this one's place.
    #[derive(Hash)]
    Folder<'a> { ..folder: FolderName, chats: &'a [ChatName], documents: &'a [Listed], skipped: &'a [Skipped], ? set_aside: &'a [String], }
    #[derive(Hash)]
    Problem { ..folder: FolderName, error: String, reason: Reason, ? detail: String, }
    /// `places` are all folders that a document can be made in, with or without documents.
    #[derive(Default)]
    Folders<'a> { folders: Vec<Folder<'a>>, places: Vec<FolderName>, version: String, ? problems: Vec<Problem>, }
    /// `including`: a large import goes on, so these are not all documents yet.
    ChatDocuments { folder: FolderName, documents: Vec<Listed>, skipped: Vec<Skipped>, ? including: Progress, }
    /// Counts files.
    #[derive(Hash)]
    Progress { done: usize, total: usize, }
    Include { paths: Vec<String>, except: Vec<String>, ? available: Available, }
    /// The Markdown files that including the whole folder would add, by the file or directory at its top.
    Available { count: usize, more: bool, paths: Vec<PathCount>, }
    PathCount { path: String, count: usize, }
    Trashed { id: DocumentId, path: String, label: String, deleted: String, }
    Trash { documents: Vec<Trashed>, }
    Gone {
        folder: String, id: DocumentId, name: String, path: String, title: String, label: String, revision: u32,
        modified: String,
    }
    GoneDocuments { documents: Vec<Gone>, }

    /// `added` and `removed` count words.
    Rev {
        revision: u32, author: Author, kind: Kind, at: String,
        ? restored_from: u32, ? renamed_from: String, ? chat: String, ? chat_title: String, ? added: usize,
        ? removed: usize, ? trash: TrashStep, ? via: Via, ? name: String, ? run: RunId,
    }
    History { revision: u32, revisions: Vec<Rev>, more: bool, }
    Revision<'a> { ..rev: Rev, markdown: &'a str, }

    /// `outcome`: it was sent, and the agent is not going to answer. An outside agent has a `name`, and no `chat`.
    Ping<'a> {
        #[ts(type = "number")] id: i64,
        chat: Option<&'a str>, comment: Option<CommentId>, sent: bool, title: Option<&'a str>, state: PingState,
        ? error: &'a str, ? reason: Undelivered, ? outcome: AskOutcome, ? name: String,
    }
    /// `outdated`: it is open, and the `original` words have changed. `chat` made it.
    Suggestion<'a> { original: &'a str, replacement: &'a str, state: Verdict, outdated: bool, ? chat: &'a str, ? name: &'a str, }
    /// `unseen`: the agent started it, and the person has not reacted. `unsent`: comments for the agent that it lacks.
    /// `original`: the words that it was written on, if its passage has others now.
    Thread<'a> {
        id: ThreadId, status: Status, orphaned: bool, quote: &'a str, prefix: &'a str, suffix: &'a str,
        start: Option<usize>, end: Option<usize>, revision: u32, created_at: &'a str, updated_at: &'a str,
        to_agent: bool, answered: bool, unseen: bool, ping: Option<Ping<'a>>, comments: &'a [Comment],
        ? suggestion: Suggestion<'a>, ? unsent: &'a [CommentId], ? original: &'a str,
    }
    /// An outside agent. Its `id` can stand for a chat's in a comment. `listening`: it waits for an ask.
    /// `asked`: it has taken one, and has not waited since.
    Agent { id: String, name: String, folder: String, listening: bool, asked: bool, }
    Agents { agents: Vec<Agent>, }
    /// The chats and outside agents that can be asked about a document.
    Askable<'a> { chats: Vec<ChatName>, agents: Vec<Agent>, own: bool, workspace: &'a str, }
    Threads<'a> { revision: u32, threads: Vec<Thread<'a>>, ask: Askable<'a>, }
    Removed<'a> { #[ts(type = r#""comment" | "thread""#)] removed: &'a str, thread: Option<Thread<'a>>, }

    Stretch<'a> { start: usize, end: usize, text: &'a str, }
    Place { start: usize, end: usize, }
    Located { ranges: Vec<Place>, }
    Hunk<'a> { before: Stretch<'a>, after: Stretch<'a>, }
    Diff<'a> { from: u32, to: u32, hunks: Vec<Hunk<'a>>, }
    /// Words that changed inside moved text.
    InnerChange<'a> { ..stretch: Stretch<'a>, before: &'a str, }
    /// Those of one `group` are one decision. Where moved text arrived, `source` is the id of the part that removed it.
    Change<'a> {
        ..stretch: Stretch<'a>,
        id: &'a str, author: Author, revision: u32, before: &'a str,
        ? group: &'a str, ? kind: ChangeKind, ? source: &'a str, ? inner: Vec<InnerChange<'a>>,
        ? chat: &'a str, ? chat_title: &'a str, ? name: &'a str, ? run: RunId,
    }
    /// `reopened`: the ids of the changes that wait again.
    Reopened<'a> { ..saved: Saved<'a>, reopened: Vec<String>, }
    Changes<'a> { revision: u32, changes: Vec<Change<'a>>, }
    Span<'a> {
        start: usize, end: usize, author: Author, revision: u32, at: &'a str,
        ? chat: &'a str, ? chat_title: &'a str, ? name: &'a str,
    }
    Authors<'a> { revision: u32, spans: Vec<Span<'a>>, }
    Hit {
        folder: String, id: DocumentId, name: String, path: String, title: String, label: String, line: usize,
        start: usize, end: usize, snippet: String, snippet_start: usize,
    }
    Hits { hits: Vec<Hit>, more: bool, }
    Merged { parts: Vec<MergePart>, }
    /// `path` is relative to the document.
    Picture { path: String, }

    /// `heading` is the slug of the heading that the link names. A broken link's `path` is where its file would be.
    Resolved { target: Option<DocumentId>, broken: bool, ? path: String, ? heading: String, }
    ResolvedLinks { links: Vec<Resolved>, }
    Link { ..resolved: Resolved, start: usize, end: usize, }
    /// `snippet` is the Markdown around the place, from `snippetStart` on.
    Excerpt { line: usize, start: usize, end: usize, snippet: String, snippet_start: usize, }
    Backlink { ..excerpt: Excerpt, id: DocumentId, path: String, label: String, }
    Links { revision: u32, links: Vec<Link>, backlinks: Vec<Backlink>, }
    Heading { level: u8, text: String, slug: String, start: usize, }
    Headings { headings: Vec<Heading>, }
    /// `repaired` counts links. `unrepaired` has the paths of the read-only documents, whose links stay as they are,
    /// and `notIncluded` those of other Markdown with a link that a move breaks.
    Repairs { repaired: usize, repaired_documents: usize, unrepaired: Vec<String>, not_included: Vec<String>, }
    Moved { ..doc: Doc, ..repairs: Repairs, }
    MovedDirectory { ..repairs: Repairs, moved: usize, }
    FoundDocument { folder: String, id: DocumentId, path: String, label: String, hits: Vec<Excerpt>, }
    Found { documents: Vec<FoundDocument>, more: bool, }

    /// `prompt`: the words that asked for it. `undoes`: the run that it took back.
    Run {
        id: RunId, kind: RunKind, author: Author, at: String, undone: bool, documents: Vec<RunDocument>,
        ? chat: String, ? chat_title: String, ? name: String, ? via: Via, ? prompt: String, ? undoes: RunId,
    }
    /// `from` is the revision before the run, and 0 if it made the document, which is then `new`. `unreviewed` counts
    /// the run's own changes. `deleted`: it is in the trash now.
    RunDocument { id: DocumentId, path: String, label: String, from: u32, to: u32, unreviewed: usize, new: bool, deleted: bool, }
    Runs { runs: Vec<Run>, more: bool, }
    /// What keeps a run from being undone. A picture has no `id`.
    InTheWay { path: String, ? id: DocumentId, }

    /// `text` is what the chat reads, and `null` if there is no news.
    Note { text: Option<String>, rejected: Vec<Rejected>, changed: Vec<Changed>, ? focus: Focused, }
    Focused { id: DocumentId, path: String, label: String, revision: u32, ? selection: String, }
    /// `text` is what the agent wrote in the place of `before`.
    Rejected { id: DocumentId, path: String, kind: RejectionKind, before: String, text: String, }
    /// `read` is the revision that the chat knows.
    Changed { id: DocumentId, path: String, revision: u32, read: u32, }

    /// Every error's body. `reason` is what to translate by, and `detail` a name, path or number to put in.
    #[derive(Default)]
    Refusal {
        error: String, reason: Reason,
        ? code: String, ? detail: String, ? revision: u32, ? markdown: String, ? parts: Vec<MergePart>,
        ? exists: Option<DocumentId>, ? documents: Vec<InTheWay>,
    }
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum WarningCode {
    Secret,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TrashStep {
    Deleted,
    Restored,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum PingState {
    Pending,
    Sent,
    Failed,
}

/// A stretch of a merge. The parts joined, with one side chosen for each clash, are a whole text.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(untagged)]
pub enum MergePart {
    Settled { text: String },
    Clash { base: String, mine: String, theirs: String },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[rustfmt::skip]
pub enum Reason {
    #[default] Invalid, InvalidName, NoFolder, NoChat, NoDocument, Deleted, FileGone, NoRevision, NoPicture, NoRun,
    BadPath, PathLink, PathClosed, NotIncluded, NoFile,
    Conflict, Overlap, RevisionMismatch, NameTaken, SameName, NotTheFile, Unreadable, NotUtf8,
    DocumentTooLarge, CommentTooLarge, PassageTooLarge, PictureTooLarge,
    TooManyDocuments, TooManyThreads, TooManyComments,
    ThreadNotFound, ThreadResolved, ThreadOrphaned, ThreadNotYours, ThreadAnswered, NoSuggestion,
    CommentNotFound, CommentNotYours, CommentNotLast, QuoteNotFound,
    FolderClosed, FolderLink, FolderReplaced, FolderUnreadable, FolderUnwritable, DiskFull, DiskReadOnly,
    StoreNotOurs, StoreDenied, StoreBusy, StoreNewer, StoreOldPlace, HistoryDamaged, DatabaseDamaged,
    Unlinkable, IntoItself, NothingToMove,
    WordTooLarge, WordOldFormat, WordEncrypted, WordBroken, WordOtherDocument,
    Stopping, Internal,
}

impl Doc {
    pub(crate) fn of(document: &Document) -> Self {
        let (file, path) = (document.file(), document.path());
        let encoding = file.map_or(Encoding::Utf8, |file| file.encoding);
        Self {
            id: document.id,
            name: path.file_name().to_owned(),
            path: path.to_string(),
            label: document.label().to_owned(),
            scope: document.scope(),
            chat: document.chat.clone(),
            revision: document.revision,
            size: file.map_or(0, |file| file.facts.size as usize),
            modified: modified(document),
            read_only: !encoding.writable(),
            suggestions_only: document.suggestions_only,
            encoding: (encoding != Encoding::Utf8).then(|| encoding.name().to_owned()),
        }
    }
}

/// The file's time, or the last revision's while the file is gone.
pub(crate) fn modified(document: &Document) -> String {
    document.file().map_or_else(
        || document.updated_at.clone(),
        |file| Timestamp::from_millis(file.facts.modified as i64).to_string(),
    )
}

impl Listed {
    pub(crate) fn of(document: &Document) -> Self {
        Self {
            doc: Doc::of(document),
            title: document.title().to_owned(),
            open_threads: document.threads.open,
            answered_threads: document.threads.answered,
            asking_threads: document.threads.asking,
            new_threads: document.threads.unseen,
            unreviewed: document.unreviewed,
            other_chat: None,
            new: document.is_new.then_some(true),
            chat_title: None,
        }
    }
}

impl<'a> Saved<'a> {
    /// What every route that writes answers, unless the text clashed.
    pub(crate) fn of(document: &Document, outcome: &'a SaveOutcome) -> Result<Self, DocumentError> {
        let markdown = if let SaveOutcome::Merged { content, .. } = outcome { Some(content.text()) } else { None };
        Ok(Self {
            doc: Doc::of(document),
            warning: Warning::default(),
            changed: outcome.clone().changed()?,
            merged: markdown.map(|_| true),
            markdown,
            recreated: matches!(outcome, SaveOutcome::Recreated).then_some(true),
            restored_from: None,
        })
    }
}

impl<'a> Stretch<'a> {
    pub(crate) fn of(text: &'a str, offsets: &Utf16, at: Range<usize>) -> Self {
        Self { start: offsets.to_utf16(at.start), end: offsets.to_utf16(at.end), text: &text[at] }
    }
}

impl Excerpt {
    pub(crate) fn all(text: &str, places: Vec<docs_core::text::search::Match>) -> Vec<Self> {
        let offsets = Utf16::new(text);
        let excerpts = places.into_iter().map(|place| Self {
            line: place.line,
            start: offsets.to_utf16(place.at.start),
            end: offsets.to_utf16(place.at.end),
            snippet_start: offsets.to_utf16(place.snippet.start),
            snippet: text[place.snippet].to_owned(),
        });
        excerpts.collect()
    }
}

impl From<Part> for MergePart {
    fn from(part: Part) -> Self {
        match part {
            Part::Settled(text) => Self::Settled { text },
            Part::Clash { base, ours, theirs } => Self::Clash { base, mine: ours, theirs },
        }
    }
}
