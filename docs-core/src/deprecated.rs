//! Exported names that have changed. Each forwards to its successor.
#![allow(deprecated)]

use crate::history::HistoryError;
use crate::place::{Identity, PlaceError, Places, StoreMatch};
use crate::text::changes::Change;
use crate::text::edit::BadEdit;
use crate::text::encoding::Encoding;
use crate::text::merge::Part;
use crate::time::Timestamp;
use crate::transaction::outside::late_write;
use crate::*;
use std::io;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

/// Re-exported by the crate's root.
pub(crate) mod root {
    pub use super::{Edited, Error, Result, Saved, Visit, weighty};
    // A type alias could not be used to construct these, or to import their variants.
    #[doc(hidden)]
    pub use crate::{
        FileState as Facts, FileStatus as Standing, FileType as Shape, HardLinks as Names, HeldFile as Held,
        ReadRequest as Wanted, ReadResult as Found,
    };
}

/// Re-exported by `place`.
pub(crate) mod place {
    #[doc(hidden)]
    pub use crate::place::StoreMatch as Standing;
}

/// Re-exported by `limits`.
pub(crate) mod limits {
    /// Now [`crate::Content::check_size`].
    #[deprecated = "use `Content::check_size`"]
    pub fn check_text(text: &str) -> super::Result<()> {
        Ok(crate::Content::check_size(text)?)
    }
}

/// Re-exported by `time`.
pub(crate) mod time {
    use crate::time::Timestamp;

    /// Now [`Timestamp::now`].
    #[deprecated = "use `Timestamp::now`"]
    pub fn now() -> String {
        Timestamp::now().to_string()
    }

    /// Now [`Timestamp::from_millis`].
    #[deprecated = "use `Timestamp::from_millis`"]
    pub fn from_millis(millis: i64) -> String {
        Timestamp::from_millis(millis).to_string()
    }
}

/// Now [`block_if_large`].
#[deprecated = "use `block_if_large`"]
pub fn weighty<T>(bytes: usize, work: impl FnOnce() -> T) -> T {
    block_if_large(bytes, work)
}

/// Now [`CoreResult`].
#[deprecated = "use `CoreResult`"]
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something was not done.
#[deprecated = "use `CoreError`, which holds the error of one part"]
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message says what it is")]
pub enum Error {
    #[error("the store holds no such document")]
    Deleted,
    #[error("the document's file is gone")]
    FileGone,
    #[error("there is no revision {0}")]
    NoRevision(u32),
    #[error("the save clashes with revision {revision}")]
    Conflict { revision: u32, current: Arc<Content>, parts: Vec<Part> },
    #[error("the document is at revision {current}")]
    RevisionMismatch { current: u32 },
    #[error("the words have changed since")]
    Overlap,
    #[error("the file keeps changing")]
    Raced,
    #[error("not a document's name")]
    InvalidName,
    #[error("the title is blank or too long")]
    InvalidTitle,
    #[error("the name {name} is taken")]
    NameTaken { name: String, by: Option<DocumentId> },
    #[error("the file system takes {0} for the present name")]
    SameName(String),
    #[error("{0} is not the document's file")]
    NotTheFile(String),
    #[error("{0} is too large or may not be read")]
    Unreadable(String),
    #[error("the file is not UTF-8")]
    NotUtf8(Encoding),
    #[error("the text has {size} bytes")]
    DocumentTooLarge { size: usize },
    #[error("the folder is full")]
    TooManyDocuments,
    #[error("the text would hold {kind}")]
    Secret { kind: &'static str, line: usize },
    #[error("some edits do not fit the text")]
    BadEdits { content: Arc<Content>, passage: Option<Range<usize>>, earlier: Option<u32>, bad: Vec<BadEdit> },

    #[error("the comment is blank")]
    BlankComment,
    #[error("the passage is blank")]
    BlankPassage,
    #[error("the comment has {size} bytes")]
    CommentTooLarge { size: usize },
    #[error("the passage is too long")]
    PassageTooLarge,
    #[error("the quote is not in the text")]
    QuoteNotFound { current: u32 },
    #[error("the document has all the threads it can hold")]
    TooManyThreads,
    #[error("the thread is full")]
    TooManyComments,
    #[error("there is no such thread")]
    ThreadNotFound,
    #[error("the thread is resolved")]
    ThreadResolved,
    #[error("the thread's passage is gone")]
    ThreadOrphaned,
    #[error("the agent started the thread")]
    ThreadNotYours,
    #[error("the agent has commented in the thread")]
    ThreadAnswered,
    #[error("the thread has no open suggestion")]
    NoSuggestion,
    #[error("there is no such comment")]
    CommentNotFound,
    #[error("the comment is someone else's")]
    CommentNotYours,
    #[error("the comment is not the last")]
    CommentNotLast,

    #[error("the chat's folder is closed to the agent")]
    ChatFolderClosed,
    #[error("documents is closed to the agent")]
    FolderClosed,
    #[error("documents is a link or a file")]
    FolderLink,
    #[error("documents is another folder than before")]
    FolderReplaced,
    #[error("documents may not be read")]
    FolderUnreadable,
    #[error("documents may not be written in")]
    FolderUnwritable,
    #[error("the disk is full")]
    DiskFull,
    #[error("the disk is read-only")]
    DiskReadOnly,

    #[error("{} {why}", path.display())]
    StoreNotOurs { path: PathBuf, why: &'static str },
    #[error("the store may not be used")]
    StoreDenied,
    #[error("another process has the store")]
    StoreBusy,
    #[error("the store has schema {0}")]
    StoreNewer(String),
    #[error("the store in the chat's folder was not moved: {0}")]
    StoreInOldPlace(String),
    #[error("the history is damaged: {0}")]
    HistoryDamaged(String),
    #[error("the database is damaged: {0}")]
    DatabaseDamaged(String),
    #[error("the library is closed")]
    Stopping,
    #[error("{0}")]
    Unexpected(String),
}

impl Error {
    /// Whether loading the store anew may mend it.
    pub fn is_damage(&self) -> bool {
        matches!(self, Self::DatabaseDamaged(_) | Self::HistoryDamaged(_) | Self::StoreDenied | Self::Unexpected(_))
    }
}

impl From<CoreError> for Error {
    fn from(error: CoreError) -> Self {
        match error {
            CoreError::Document(error) => error.into(),
            CoreError::Name(error) => error.into(),
            CoreError::Path(_) => Self::InvalidName,
            // No released function reads a Word file.
            CoreError::Word(_) => Self::InvalidName,
            CoreError::Text(error) => error.into(),
            CoreError::Passage(error) => error.into(),
            CoreError::Thread(error) => error.into(),
            CoreError::WorkingCopy(error) => error.into(),
            CoreError::Store(error) => error.into(),
        }
    }
}

impl From<DocumentError> for Error {
    fn from(error: DocumentError) -> Self {
        match error {
            DocumentError::Deleted | DocumentError::NoRun => Self::Deleted,
            DocumentError::FileGone => Self::FileGone,
            DocumentError::NotTheFile(name) => Self::NotTheFile(name),
            DocumentError::Unreadable(name) => Self::Unreadable(name),
            DocumentError::NoRevision(number) => Self::NoRevision(number.0),
            DocumentError::Conflict(Conflict { revision, current, parts }) => {
                Self::Conflict { revision: revision.0, current, parts }
            }
            DocumentError::RevisionMismatch { current } => Self::RevisionMismatch { current: current.0 },
            DocumentError::Overlap | DocumentError::InTheWay(_) => Self::Overlap,
            DocumentError::TooMany => Self::TooManyDocuments,
        }
    }
}

impl From<NameError> for Error {
    fn from(error: NameError) -> Self {
        match error {
            NameError::Invalid => Self::InvalidName,
            NameError::InvalidTitle => Self::InvalidTitle,
            NameError::Taken { name, by } => Self::NameTaken { name, by },
            NameError::Same(name) => Self::SameName(name),
        }
    }
}

impl From<TextError> for Error {
    fn from(error: TextError) -> Self {
        match error {
            TextError::NotUtf8(encoding) => Self::NotUtf8(encoding),
            TextError::TooLarge { size } => Self::DocumentTooLarge { size },
            TextError::Secret { kind, line } => Self::Secret { kind, line },
            TextError::BadEdits { content, passage, earlier, bad } => Self::BadEdits { content, passage, earlier, bad },
        }
    }
}

impl From<PassageError> for Error {
    fn from(error: PassageError) -> Self {
        match error {
            PassageError::Blank => Self::BlankPassage,
            PassageError::TooLarge => Self::PassageTooLarge,
            PassageError::NotFound { current } => Self::QuoteNotFound { current: current.0 },
            PassageError::Orphaned => Self::ThreadOrphaned,
        }
    }
}

impl From<ThreadError> for Error {
    fn from(error: ThreadError) -> Self {
        match error {
            ThreadError::NotFound => Self::ThreadNotFound,
            ThreadError::TooMany => Self::TooManyThreads,
            ThreadError::Full => Self::TooManyComments,
            ThreadError::Resolved => Self::ThreadResolved,
            ThreadError::NotYours => Self::ThreadNotYours,
            ThreadError::Answered => Self::ThreadAnswered,
            ThreadError::NoSuggestion => Self::NoSuggestion,
            ThreadError::BlankComment => Self::BlankComment,
            ThreadError::CommentTooLarge { size } => Self::CommentTooLarge { size },
            ThreadError::CommentNotFound => Self::CommentNotFound,
            ThreadError::CommentNotYours => Self::CommentNotYours,
            ThreadError::CommentNotLast => Self::CommentNotLast,
        }
    }
}

impl From<WorkingCopyError> for Error {
    fn from(error: WorkingCopyError) -> Self {
        match error {
            WorkingCopyError::Raced => Self::Raced,
            WorkingCopyError::ChatFolderClosed => Self::ChatFolderClosed,
            WorkingCopyError::Closed => Self::FolderClosed,
            WorkingCopyError::Link => Self::FolderLink,
            WorkingCopyError::Replaced => Self::FolderReplaced,
            WorkingCopyError::Unreadable => Self::FolderUnreadable,
            WorkingCopyError::Unwritable => Self::FolderUnwritable,
            WorkingCopyError::Disk(error) => error.into(),
        }
    }
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::NotOurs { path, why } => Self::StoreNotOurs { path, why },
            StoreError::Denied => Self::StoreDenied,
            StoreError::Busy => Self::StoreBusy,
            StoreError::Newer(schema) => Self::StoreNewer(schema),
            StoreError::InOldPlace(why) => Self::StoreInOldPlace(why),
            StoreError::HistoryDamaged(why) => Self::HistoryDamaged(why),
            StoreError::DatabaseDamaged(why) => Self::DatabaseDamaged(why),
            StoreError::Stopping => Self::Stopping,
            StoreError::Disk(error) => error.into(),
        }
    }
}

impl From<DiskError> for Error {
    fn from(error: DiskError) -> Self {
        match error {
            DiskError::Full => Self::DiskFull,
            DiskError::ReadOnly => Self::DiskReadOnly,
            DiskError::Other(why) => Self::Unexpected(why),
        }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        StoreError::from(error).into()
    }
}

impl From<HistoryError> for Error {
    fn from(error: HistoryError) -> Self {
        StoreError::from(error).into()
    }
}

impl From<PlaceError> for Error {
    fn from(error: PlaceError) -> Self {
        StoreError::from(error).into()
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        StoreError::from(error).into()
    }
}

impl From<FileError> for Error {
    fn from(error: FileError) -> Self {
        WorkingCopyError::from(error).into()
    }
}

/// Now [`SaveOutcome`].
#[deprecated = "use `SaveOutcome`"]
#[derive(Clone, Debug, Default)]
pub struct Saved {
    /// Whether it made a revision.
    pub changed: bool,
    /// The document's content, where that is the given text put together with later changes.
    pub merged: Option<Arc<Content>>,
    /// Whether the file was gone, and is there again.
    pub recreated: bool,
}

fn saved(outcome: SaveOutcome) -> Result<Saved> {
    let merged = if let SaveOutcome::Merged { content, .. } = &outcome { Some(content.clone()) } else { None };
    Ok(Saved { merged, recreated: matches!(outcome, SaveOutcome::Recreated), changed: outcome.changed()? })
}

/// Now [`documents::EditOutcome`].
#[deprecated = "use `documents::EditOutcome`"]
#[derive(Debug)]
pub struct Edited {
    /// The revision that the document had.
    pub from: u32,
    /// Whether they made a revision.
    pub changed: bool,
    /// The threads that they became, if they were only suggested.
    pub suggested: Option<Vec<ThreadId>>,
    /// Always absent, since the answer is committed with the edits.
    pub unanswered: Option<Error>,
}

/// Now [`LockedStore`].
#[deprecated = "use `LockedStore`, with the functions of `documents`, `comments` and `review`"]
pub struct Visit<'a> {
    /// The folder that is locked.
    pub folder: &'a Arc<Folder>,
    store: LockedStore<'a>,
}

impl Visit<'_> {
    /// Now [`LockedStore::document`].
    pub fn document(&self, id: DocumentId) -> Result<&Document> {
        Ok(self.store.document(id)?)
    }

    /// Now [`LockedStore::documents`].
    pub fn documents(&self) -> impl Iterator<Item = &Document> {
        self.store.documents().filter(|document| document.is_top_level())
    }

    /// Now [`LockedStore::at`].
    pub fn named(&self, name: &str) -> Option<&Document> {
        self.store.at(&DocumentPath::join(DOCUMENTS, name))
    }

    /// Now [`LockedStore::claim`].
    pub fn claim(&mut self, name: &str, chat: &str) {
        self.store.claim(&DocumentPath::join(DOCUMENTS, name), chat);
    }

    /// Now [`LockedStore::unclaim`].
    pub fn unclaim(&mut self, name: &str, chat: &str) {
        self.store.unclaim(&DocumentPath::join(DOCUMENTS, name), chat);
    }

    /// Now [`LockedStore::unlock_and_close`].
    pub async fn leave(self) {
        self.store.unlock_and_close().await;
    }

    /// Now [`LockedStore::content`].
    pub async fn content(&mut self, id: DocumentId) -> Result<Arc<Content>> {
        Ok(self.store.content(id).await?)
    }

    /// Now [`LockedStore::content_at`].
    pub async fn content_at(&mut self, id: DocumentId, number: u32) -> Result<Arc<Content>> {
        Ok(self.store.content_at(id, RevisionNumber(number)).await?)
    }

    /// Now [`LockedStore::content_of`].
    pub async fn content_of(&mut self, revision: &Revision) -> Result<Arc<Content>> {
        Ok(self.store.content_of(revision).await?)
    }

    /// Now [`LockedStore::revision`].
    pub async fn revision(&mut self, id: DocumentId, number: u32) -> Result<Revision> {
        Ok(self.store.revision(id, RevisionNumber(number)).await?)
    }

    /// Now [`LockedStore::revisions`].
    pub async fn revisions(&mut self, id: DocumentId, numbers: &[u32]) -> Result<Vec<Revision>> {
        Ok(self.store.revisions(id, &numbers.iter().copied().map(RevisionNumber).collect::<Vec<_>>()).await?)
    }

    /// Now [`LockedStore::history`].
    pub async fn history(&mut self, id: DocumentId, before: u32, limit: usize) -> Result<Vec<Revision>> {
        Ok(self.store.history(id, RevisionNumber(before), limit).await?)
    }

    /// Now [`LockedStore::changes`].
    pub async fn changes(&mut self, id: DocumentId) -> Result<Vec<Change>> {
        Ok(self.store.changes(id).await?)
    }

    /// Now [`LockedStore::threads`].
    pub async fn threads(&mut self, id: DocumentId) -> Result<&[Thread]> {
        Ok(self.store.threads(id).await?)
    }

    /// Now [`LockedStore::thread`].
    pub async fn thread(&mut self, id: DocumentId, thread: ThreadId) -> Result<&Thread> {
        Ok(self.store.thread(id, thread).await?)
    }

    /// Now [`documents::snapshot`].
    pub async fn look_at(&mut self, id: DocumentId) -> Result<&Document> {
        Ok(documents::snapshot(&mut self.store, id).await?)
    }

    /// Now [`documents::open`].
    pub async fn open(&mut self, id: DocumentId) -> Result<Arc<Content>> {
        Ok(documents::open(&mut self.store, id).await?)
    }

    /// Now [`documents::scan`].
    pub async fn survey(&mut self) -> Result<Vec<Skipped>> {
        Ok(documents::scan(&mut self.store).await?)
    }

    /// Now [`documents::find`].
    pub async fn find(&mut self, name: &str) -> Result<Option<DocumentId>> {
        Ok(documents::find(&mut self.store, &DocumentPath::join(DOCUMENTS, name)).await?)
    }

    /// Now [`documents::create`].
    pub async fn create(&mut self, new: &NewDocument) -> Result<DocumentId> {
        Ok(documents::create(&mut self.store, new).await?)
    }

    /// Now [`documents::make_folder`].
    pub async fn make_folder(&mut self) -> Result<()> {
        Ok(documents::make_folder(&mut self.store).await?)
    }

    /// Now [`documents::save`].
    pub async fn save(&mut self, id: DocumentId, markdown: &str, base: u32) -> Result<Saved> {
        saved(documents::save(&mut self.store, id, markdown, RevisionNumber(base)).await?)
    }

    /// Now [`documents::restore`].
    pub async fn restore(&mut self, id: DocumentId, revision: u32, base: Option<u32>) -> Result<Saved> {
        saved(documents::restore(&mut self.store, id, RevisionNumber(revision), base.map(RevisionNumber)).await?)
    }

    /// Now [`documents::convert`].
    pub async fn convert(&mut self, id: DocumentId) -> Result<Saved> {
        saved(documents::convert(&mut self.store, id).await?)
    }

    /// Now [`documents::edit`].
    pub async fn edit(&mut self, id: DocumentId, edits: &Edits) -> Result<Edited> {
        let documents::EditOutcome { from, changed, suggested, .. } =
            documents::edit(&mut self.store, id, edits).await?;
        Ok(Edited { from: from.0, changed, suggested, unanswered: None })
    }

    /// Now [`documents::rename`].
    pub async fn rename(&mut self, id: DocumentId, name: &str) -> Result<bool> {
        Ok(documents::rename(&mut self.store, id, name).await?)
    }

    /// Now [`documents::delete_for_good`].
    pub async fn delete(&mut self, id: DocumentId) -> Result<()> {
        Ok(documents::delete_for_good(&mut self.store, id).await?)
    }

    /// Now [`documents::size`].
    pub async fn size(&mut self, id: DocumentId, number: u32) -> Result<Size> {
        Ok(documents::size(&mut self.store, id, RevisionNumber(number)).await?)
    }

    /// Now [`documents::set_suggestions_only`].
    pub async fn set_suggestions_only(&mut self, id: DocumentId, on: bool) -> Result<()> {
        Ok(documents::set_suggestions_only(&mut self.store, id, on).await?)
    }

    /// Now [`comments::place_selection`].
    pub async fn place_selection(&mut self, id: DocumentId, selected: &Placement) -> Result<Placement> {
        Ok(comments::place_selection(&mut self.store, id, selected).await?)
    }

    /// Now [`comments::place_range`].
    pub async fn place_range(&mut self, id: DocumentId, at: Range<usize>) -> Result<Placement> {
        Ok(comments::place_range(&mut self.store, id, at).await?)
    }

    /// Now [`comments::start`].
    pub async fn start_thread(&mut self, id: DocumentId, at: Placement, by: Speaker<'_>, body: Body) -> Result<Thread> {
        Ok(comments::start(&mut self.store, id, at, by, body).await?)
    }

    /// Now [`comments::change`].
    pub async fn change_thread(
        &mut self,
        id: DocumentId,
        thread: ThreadId,
        change: impl FnOnce(&mut Thread) -> Result<()>,
    ) -> Result<Thread> {
        let mut changed = self.store.thread(id, thread).await?.clone();
        change(&mut changed)?;
        let replace = |thread: &mut Thread, _| {
            *thread = changed;
            Ok(())
        };
        Ok(comments::change(&mut self.store, id, thread, replace).await?)
    }

    /// Now [`comments::change_all`].
    pub async fn change_threads(&mut self, id: DocumentId, change: impl FnMut(&mut Thread)) -> Result<()> {
        Ok(comments::change_all(&mut self.store, id, change).await?)
    }

    /// Now [`comments::documents_asking`].
    pub async fn documents_asking(&mut self) -> Result<Vec<DocumentId>> {
        Ok(comments::documents_asking(&mut self.store).await?)
    }

    /// Now [`comments::accept`].
    pub async fn accept(&mut self, id: DocumentId, thread: ThreadId) -> Result<Thread> {
        Ok(comments::accept(&mut self.store, id, thread).await?)
    }

    /// Now [`review::keep`].
    pub async fn keep(&mut self, id: DocumentId, which: Which<'_>) -> Result<()> {
        Ok(review::keep(&mut self.store, id, which).await?)
    }

    /// Now [`review::revert`].
    pub async fn revert(&mut self, id: DocumentId, which: Which<'_>) -> Result<Saved> {
        saved(review::revert(&mut self.store, id, which).await?)
    }

    /// Now [`review::undo`].
    pub async fn undo(&mut self, id: DocumentId, first: u32, last: u32) -> Result<Saved> {
        saved(review::undo(&mut self.store, id, RevisionNumber(first), RevisionNumber(last)).await?)
    }

    /// Now [`review::authors()`].
    pub async fn authors(&mut self, id: DocumentId) -> Result<Option<Arc<[Authored]>>> {
        Ok(review::authors(&mut self.store, id).await?)
    }
}

/// Where [`Files::for_background`] is not implemented, the listener has to run [`Folder::let_go`].
pub(crate) fn ask_for_release(store: &LockedStore, id: DocumentId) {
    store.emit(id, Event::Holding);
}

impl Folder {
    /// Now [`Folder::lock`].
    #[deprecated = "use `Folder::lock`"]
    pub async fn enter<'a>(self: &'a Arc<Self>, files: &'a dyn Files) -> Result<Visit<'a>> {
        Ok(Visit { folder: self, store: self.lock(files).await? })
    }

    /// Now [`Files::for_background`].
    #[deprecated = "use `Files::for_background`"]
    pub async fn let_go(self: &Arc<Self>, files: &dyn Files) {
        late_write::release_all(self, files).await;
    }

    /// Has the next lock load the store again.
    #[deprecated = "a store that has failed is loaded again by itself"]
    pub async fn distrust(&self) {
        self.state.lock().await.stamp = None;
    }
}

impl Places {
    /// Now [`Places::lookup`].
    #[deprecated = "use `Places::lookup`"]
    pub fn standing(&self, id: &str, folder: &Identity) -> Result<StoreMatch, PlaceError> {
        self.lookup(id, folder)
    }
}

impl NewDocument {
    /// Now [`NewDocument::from_title`].
    #[deprecated = "use `NewDocument::from_title`"]
    pub fn titled(title: &str, markdown: &str, writer: Writer) -> Result<Self> {
        Ok(Self::from_title(title, markdown, writer)?)
    }

    /// Now [`NewDocument::from_upload`].
    #[deprecated = "use `NewDocument::from_upload`"]
    pub fn uploaded(name: String, markdown: String, encoding: Encoding) -> Result<Self> {
        Ok(Self::from_upload(name, markdown, encoding)?)
    }
}

impl Body {
    /// Now [`Body::parse`].
    #[deprecated = "use `Body::parse`"]
    pub fn new(words: &str) -> Result<Self> {
        Ok(Self::parse(words)?)
    }
}

impl Placement {
    /// Now [`Placement::validate_quote`].
    #[deprecated = "use `Placement::validate_quote`"]
    pub fn check_quote(quote: &str) -> Result<()> {
        Ok(Self::validate_quote(quote)?)
    }
}

impl Thread {
    /// Now [`Thread::add_reply`].
    #[deprecated = "use `Thread::add_reply`"]
    pub fn reply(&mut self, speaker: Speaker, body: Body) -> Result<()> {
        Ok(self.add_reply(speaker, body, Timestamp::now())?)
    }

    /// Now [`Thread::mark_resolved`].
    #[deprecated = "use `Thread::mark_resolved`"]
    pub fn resolve(&mut self, speaker: Speaker, body: Option<Body>) -> Result<()> {
        Ok(self.mark_resolved(speaker, body, Timestamp::now())?)
    }

    /// Now [`Thread::edit_comment`].
    #[deprecated = "use `Thread::edit_comment`"]
    pub fn edit(&mut self, speaker: Speaker, id: CommentId, body: Body, stage: Stage) -> Result<()> {
        Ok(self.edit_comment(speaker, id, body, stage, Timestamp::now())?)
    }

    /// Now [`Thread::delete_comment`].
    #[deprecated = "use `Thread::delete_comment`"]
    pub fn delete(&mut self, speaker: Speaker, id: CommentId, stage: Stage) -> Result<()> {
        Ok(self.delete_comment(speaker, id, stage)?)
    }

    /// Now [`Thread::discard`].
    #[deprecated = "use `Thread::discard`"]
    pub fn withdraw(&mut self) -> Result<()> {
        Ok(self.discard()?)
    }

    /// Now [`Thread::settle_suggestion`].
    #[deprecated = "use `Thread::settle_suggestion`"]
    pub fn decide(&mut self, verdict: Verdict) -> Result<()> {
        Ok(self.settle_suggestion(verdict, Timestamp::now())?)
    }
}

/// Re-exported by `text::title`.
pub(crate) mod title {
    use crate::markdown;
    use std::ops::Range;

    /// Now [`markdown::TITLE_WINDOW`].
    #[deprecated = "use `markdown::TITLE_WINDOW`"]
    pub const TITLE_WINDOW: usize = markdown::TITLE_WINDOW;

    /// Now [`markdown::Heading`].
    #[deprecated = "use `markdown::Heading`"]
    pub type Heading = markdown::Heading;

    /// Now [`markdown::with_heading`].
    #[deprecated = "use `markdown::with_heading`"]
    pub fn with_heading(title: &str, text: &str) -> String {
        markdown::with_heading(title, text)
    }

    /// Now [`markdown::outline`].
    #[deprecated = "use `markdown::outline`"]
    pub fn outline(text: &str) -> Vec<markdown::Heading> {
        markdown::outline(text)
    }

    /// Now [`markdown::paragraph_around`].
    #[deprecated = "use `markdown::paragraph_around`"]
    pub fn paragraph_around(text: &str, range: Range<usize>) -> Range<usize> {
        markdown::paragraph_around(text, range)
    }
}

/// Re-exported by `text::passage`.
pub(crate) mod passage {
    use crate::text::passage::{self, DeletedContext, Passage};

    /// Now [`DeletedContext`].
    #[deprecated = "use `DeletedContext`"]
    pub type Home = DeletedContext;

    /// Now [`passage::map`].
    #[deprecated = "use `passage::map`"]
    pub fn follow(before: &str, after: &str, passages: &mut [Passage]) {
        passage::map(before, after, passages);
    }
}

/// Re-exported by `text::authors`.
pub(crate) mod authors {
    use crate::text::authors::{Authorship, Span};

    /// Turns the spans of `before` into those of `after`, which `revision` wrote.
    #[deprecated = "use `Authorship::advance`, with which words that come back keep their writer"]
    pub fn advance(spans: &mut Vec<Span>, before: &str, after: &str, revision: u32) {
        let mut authorship = Authorship::of(spans);
        authorship.advance(before, after, revision, None);
        *spans = authorship.spans();
    }
}
