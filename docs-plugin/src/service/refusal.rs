//! The one place where a failure becomes a status, a code, the person's sentence and the agent's more guarded one.

use super::{misses, wording};
use crate::host::ChatFiles;
use crate::wire::{self, Reason as R};
use docs_core::limits::{
    ALL_DOCUMENTS, COMMENT_BYTES, COMMENTS, DEPTH, DOCUMENTS, PASSAGE_UNITS, THREADS, TITLE_UNITS,
};
use docs_core::{
    Conflict, CoreError, DiskError, DocumentError, NameError, PassageError, PathError, SkipReason, StoreError,
    TextError, ThreadError, Undelivered, WordError, WorkingCopyError,
};
use std::path::Path;

/// Why a route or a tool does not go on.
#[derive(Debug)]
pub enum Failure {
    Core(CoreError),
    /// Already in words.
    Refused(Refusal),
}

/// A failure in words.
#[derive(Clone, Debug)]
pub struct Refusal {
    pub status: u16,
    pub body: Box<wire::Refusal>,
    /// What a tool's error starts with.
    agent_code: String,
}

impl<E: Into<CoreError>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Core(error.into())
    }
}

impl Failure {
    pub fn new(status: u16, reason: R, sentence: impl Into<String>) -> Self {
        Self::Refused(say(status, reason, sentence))
    }

    /// A field that is missing or wrong.
    pub fn invalid(sentence: impl Into<String>) -> Self {
        Self::Refused(coded(400, R::Invalid, sentence))
    }

    /// JSON of the wrong shape. serde's error repeats the value, which can be megabytes long.
    pub fn malformed(what: &str, error: impl ToString) -> Self {
        Self::invalid(format!("{what}: {}", wording::shortened(&error.to_string(), 200)))
    }

    pub fn no_folder() -> Self {
        Self::new(404, R::NoFolder, "No chat works in such a folder.")
    }

    /// Something that only a tool refuses, with what the next try needs.
    pub fn for_agent(code: &'static str, sentence: impl Into<String>) -> Self {
        Self::Refused(say(400, R::Invalid, sentence).agent(code))
    }

    pub(super) fn cause(&self) -> String {
        if let Self::Core(error) = self { error.to_string() } else { String::new() }
    }

    /// `store` is named to the person where they have to do something in it.
    pub(super) fn into_refusal(self, store: Option<&Path>) -> Refusal {
        match self {
            Self::Refused(refusal) => refusal,
            Self::Core(CoreError::Document(error)) => of_document(error),
            Self::Core(CoreError::Name(error)) => of_name(error),
            Self::Core(CoreError::Path(error)) => of_path(error),
            Self::Core(CoreError::Text(error)) => of_text(error),
            Self::Core(CoreError::Passage(error)) => of_passage(error),
            Self::Core(CoreError::Thread(error)) => of_thread(error),
            Self::Core(CoreError::Word(error)) => of_word(error),
            Self::Core(CoreError::WorkingCopy(error)) => of_working_copy(error),
            Self::Core(CoreError::Store(error)) => {
                of_store(error, &store.map_or("the data folder".into(), Path::to_string_lossy))
            }
        }
    }
}

fn say(status: u16, reason: R, sentence: impl Into<String>) -> Refusal {
    let agent_code = match status {
        400 => "invalid",
        404 => "not_found",
        413 => "too_large",
        _ => "refused",
    };
    let body = wire::Refusal { error: sentence.into(), reason, ..Default::default() };
    Refusal { status, body: Box::new(body), agent_code: agent_code.into() }
}

/// With the `code` that goes with the reason, which the agent gets too.
fn coded(status: u16, reason: R, sentence: impl Into<String>) -> Refusal {
    let code = match reason {
        R::InvalidName => "invalid".into(),
        R::CommentTooLarge | R::PassageTooLarge => "too_large".into(),
        R::TooManyThreads | R::TooManyComments => "too_many".into(),
        _ => serde_json::json!(reason).as_str().unwrap_or_default().to_owned(),
    };
    say(status, reason, sentence).agent(&code).with(|body| body.code = Some(code))
}

impl Refusal {
    /// For a list that may lack files. No reason fits better, and the page shows this one's sentence as it is.
    pub fn truncated() -> Self {
        let sentence = format!("documents {}. Move other files out of it.", ChatFiles::TRUNCATED);
        say(500, R::Internal, sentence)
    }

    pub fn with_status(self, status: u16) -> Self {
        Self { status, ..self }
    }

    fn agent(self, code: &str) -> Self {
        Self { agent_code: code.into(), ..self }
    }

    fn detail(self, detail: impl ToString) -> Self {
        self.with(|body| body.detail = Some(detail.to_string()))
    }

    fn with(mut self, change: impl FnOnce(&mut wire::Refusal)) -> Self {
        change(&mut self.body);
        self
    }

    pub(super) fn is_damage(&self) -> bool {
        matches!(self.body.reason, R::HistoryDamaged | R::DatabaseDamaged | R::StoreDenied | R::Internal)
    }

    /// The message of a tool's error. The agent can run commands, so it is not told where the store is or what to do.
    pub fn for_agent(&self) -> String {
        if self.is_damage() || matches!(self.body.reason, R::StoreNotOurs | R::StoreNewer | R::StoreOldPlace) {
            return "refused: The documents store cannot be used just now. Ask the person to look at the Documents page."
                .into();
        }
        format!("{}: {}", self.agent_code, self.body.error)
    }
}

fn of_document(error: DocumentError) -> Refusal {
    use DocumentError as E;
    match error {
        E::Deleted => coded(404, R::Deleted, "There is no such document.").agent("not_found"),
        E::FileGone => say(404, R::FileGone, "The document's file has been deleted or renamed."),
        E::NotTheFile(name) => {
            let sentence = format!("{name} is a link, a folder or a file with a second name now, and is left alone.");
            say(409, R::NotTheFile, sentence).detail(name)
        }
        E::Unreadable(name) => {
            say(409, R::Unreadable, format!("{name} has grown past 1 MB, or may not be read.")).detail(name)
        }
        E::NoRevision(number) => say(404, R::NoRevision, format!("There is no revision {number}.")).detail(number),
        E::Conflict(Conflict { revision, current, parts }) => {
            let sentence = format!("The document is at revision {revision} now, and that clashes with this change.");
            say(409, R::Conflict, sentence).agent("revision_mismatch").detail(revision).with(|body| {
                (body.revision, body.markdown) = (Some(revision.0), Some(current.text().to_owned()));
                body.parts = Some(parts.into_iter().map(Into::into).collect());
            })
        }
        E::RevisionMismatch { current } => {
            let refusal = coded(409, R::RevisionMismatch, format!("The document is at revision {current}."));
            refusal.detail(current).with(|body| body.revision = Some(current.0))
        }
        E::Overlap => coded(409, R::Overlap, "Those words have been changed since. Nothing was done."),
        E::InTheWay(files) => {
            let named: Vec<_> = files.iter().take(5).map(|(_, path)| &**path).collect();
            let named = named.join(", ") + if named.len() < files.len() { ", …" } else { "" };
            let refusal = coded(409, R::Overlap, format!("Later work is in the way in {named}. Nothing was undone."));
            let documents = files.into_iter().map(|(id, path)| wire::InTheWay { id, path: path.to_string() });
            refusal.detail(named).with(|body| body.documents = Some(documents.collect()))
        }
        E::NoRun => coded(404, R::NoRun, "There is no such run."),
        E::TooMany => say(
            409,
            R::TooManyDocuments,
            format!(
                "A folder holds at most {DOCUMENTS} documents at the top of `documents`, and {ALL_DOCUMENTS} in all."
            ),
        ),
    }
}

fn of_path(error: PathError) -> Refusal {
    let bad = |sentence: &str| coded(400, R::BadPath, sentence).agent("invalid").detail(sentence);
    match error {
        PathError::Outside => {
            bad("The path leaves the folder. Give it from the chat's folder, without .. or a first slash.")
        }
        PathError::Git => bad("The path enters .git, which is git's own."),
        PathError::TooDeep => bad(&format!("A document can be at most {DEPTH} directories down.")),
        PathError::BadName => bad(
            "A name in the path has a backslash, a control character or white space at an end, or is over 255 bytes long.",
        ),
        PathError::NotMarkdown => bad(
            "A document's name ends in .md and does not start with a dot. Outside the top of documents, .markdown will do.",
        ),
        PathError::Link(path) => {
            coded(409, R::PathLink, format!("{path} is a link or a file, not a directory. No link is followed."))
                .detail(path)
        }
        PathError::Closed(path) => {
            coded(409, R::PathClosed, format!("The sandbox closes {path} to the agent, or lets it only read."))
                .detail(path)
        }
        PathError::Excluded(path) => {
            let sentence =
                format!("{path} is ignored or not included. The person can include it on the Documents page.");
            say(404, R::NotIncluded, sentence).detail(path)
        }
        PathError::NoFile(path) => say(404, R::NoFile, format!("There is no file {path}.")).detail(path),
        PathError::Skipped(path, SkipReason::TooLarge | SkipReason::Unreadable) => {
            of_document(DocumentError::Unreadable(path))
        }
        PathError::Skipped(path, _) => of_document(DocumentError::NotTheFile(path)),
    }
}

fn of_name(error: NameError) -> Refusal {
    match error {
        NameError::Invalid => {
            let sentence = "A document's name ends in .md, does not start with a dot, has no slash, backslash or control \
                character, and is at most 255 bytes long.";
            coded(400, R::InvalidName, sentence)
        }
        NameError::InvalidTitle => coded(400, R::Invalid, format!("A title has 1 to {TITLE_UNITS} characters.")),
        NameError::Taken { name, by } => {
            let holder = by.map_or(String::new(), |id| format!(" by document {id}"));
            let refusal = say(409, R::NameTaken, format!("The name {name} is taken{holder}.")).agent("exists");
            refusal.detail(name).with(|body| body.exists = Some(by))
        }
        NameError::Same(name) => {
            let sentence = format!("To this file system, {name} is the name the file has. Go by way of another name.");
            coded(409, R::SameName, sentence).detail(name)
        }
    }
}

fn of_text(error: TextError) -> Refusal {
    match error {
        TextError::NotUtf8(encoding) => {
            let sentence = format!(
                "The file is not UTF-8 (it reads as {}), so it is read-only until it is converted on the Documents page.",
                encoding.name()
            );
            coded(409, R::NotUtf8, sentence).agent("refused").detail(encoding.name())
        }
        TextError::TooLarge { size } => {
            let sentence = format!("A document can be at most 1 MB, and this one would have {size} bytes.");
            say(413, R::DocumentTooLarge, sentence).detail(size)
        }
        TextError::Secret { kind, line } => {
            let sentence =
                format!("Line {line} would hold what looks like {kind}. The history keeps everything: leave it out.");
            say(400, R::Invalid, sentence).agent("secret")
        }
        TextError::BadEdits { content, passage, earlier, bad } => {
            let (code, sentence) = misses::of_edits(content.text(), passage, earlier, &bad);
            say(422, R::QuoteNotFound, sentence).agent(code)
        }
    }
}

fn of_passage(error: PassageError) -> Refusal {
    use PassageError as E;
    match error {
        E::Blank => coded(400, R::Invalid, "The quote has no words in it."),
        E::TooLarge => coded(413, R::PassageTooLarge, format!("A passage can be at most {PASSAGE_UNITS} characters.")),
        E::NotFound { current } => coded(422, R::QuoteNotFound, "Those words are not in the document.")
            .with(|body| body.revision = Some(current.0)),
        E::Orphaned => coded(409, R::ThreadOrphaned, "The thread's passage is no longer in the document."),
    }
}

fn of_thread(error: ThreadError) -> Refusal {
    use ThreadError as E;
    match error {
        E::NotFound => coded(404, R::ThreadNotFound, "There is no such thread on this document."),
        E::TooMany => coded(409, R::TooManyThreads, format!("A document holds at most {THREADS} threads.")),
        E::Full => coded(409, R::TooManyComments, format!("A thread holds at most {COMMENTS} comments.")),
        E::Resolved => coded(409, R::ThreadResolved, "The thread is resolved."),
        E::NotYours => coded(409, R::ThreadNotYours, "The agent started this thread. Resolve it instead."),
        E::Answered => coded(409, R::ThreadAnswered, "The agent has written in this thread. Resolve it instead."),
        E::NoSuggestion => coded(409, R::NoSuggestion, "The thread has no open suggestion."),
        E::BlankComment => coded(400, R::Invalid, "The comment is empty."),
        E::CommentTooLarge { size } => {
            let sentence = format!("A comment can be at most {COMMENT_BYTES} bytes, and this one has {size}.");
            coded(413, R::CommentTooLarge, sentence).detail(size)
        }
        E::CommentNotFound => coded(404, R::CommentNotFound, "There is no such comment in this thread."),
        E::CommentNotYours => coded(409, R::CommentNotYours, "Only its writer can change or delete a comment."),
        E::CommentNotLast => coded(409, R::CommentNotLast, "The thread has gone on since that comment."),
    }
}

fn of_word(error: WordError) -> Refusal {
    use WordError as E;
    let (status, reason, sentence) = match error {
        E::TooLarge { size } => {
            (413, R::WordTooLarge, format!("A Word file can be at most 50 MB, and this one has {size} bytes."))
        }
        E::TooLargeUnpacked => (413, R::WordTooLarge, "This Word file unpacks to more than 200 MB.".into()),
        E::TooLong => (413, R::DocumentTooLarge, "A document can be at most 1 MB, and this file holds more.".into()),
        E::OldFormat => (400, R::WordOldFormat, "This is an old .doc file. Save it as .docx in Word first.".into()),
        E::Encrypted => {
            (400, R::WordEncrypted, "This Word file is encrypted. Save it without its password first.".into())
        }
        E::NotWord => (400, R::WordBroken, "This file is broken, or is not a Word document (.docx).".into()),
        E::Broken(why) => (400, R::WordBroken, format!("This Word file is broken: {why}.")),
        E::OtherDocument => {
            let sentence = "This Word file is of another document. Import it there, or as a new document.";
            (409, R::WordOtherDocument, sentence.into())
        }
    };
    say(status, reason, sentence)
}

fn of_working_copy(error: WorkingCopyError) -> Refusal {
    use WorkingCopyError as E;
    match error {
        E::Raced => say(503, R::StoreBusy, "Something keeps writing to the file. Nothing was saved; try again."),
        E::ChatFolderClosed => {
            coded(409, R::FolderClosed, "The sandbox closes this folder to the agent.").agent("closed")
        }
        E::Closed => coded(
            409,
            R::FolderClosed,
            "The sandbox closes documents in this folder to the agent, or lets it only read.",
        ),
        E::Link => say(409, R::FolderLink, "documents in this folder is a link or a file. It has to be a real folder."),
        E::Replaced => {
            let sentence = "documents here is another folder than the one these documents were kept in. If it is the right \
                one, accept it on the Documents page; renaming and deleting work again after that.";
            coded(409, R::FolderReplaced, sentence)
        }
        E::Unreadable => {
            say(403, R::FolderUnreadable, "The portal's user has no permission to read documents in this folder.")
        }
        E::Unwritable => {
            let sentence = "The portal's user has no permission to change files in this documents folder.";
            say(403, R::FolderUnwritable, sentence)
        }
        E::Disk(error) => of_disk(error),
    }
}

fn of_store(error: StoreError, store: &str) -> Refusal {
    match error {
        StoreError::NotOurs { path, why } => {
            let sentence = format!(
                "The documents store is not the portal's own: {} {why}. If you trust it, give all of {store} to the \
                 portal's user (chown -R) and remove links and pipes from it. If not, move it away, and a new history starts.",
                path.display()
            );
            say(409, R::StoreNotOurs, sentence).detail(path.display())
        }
        StoreError::Denied => {
            let sentence = format!(
                "The portal cannot write in the documents store {store}. Make it writable for the portal's user \
                 (chmod -R u+rwX), and check that its disk is not read-only. Nothing is lost."
            );
            say(403, R::StoreDenied, sentence).detail(store)
        }
        StoreError::Busy => {
            say(503, R::StoreBusy, "Another process is using the documents store. Try again in a moment.")
        }
        StoreError::Newer(schema) => {
            let sentence =
                format!("A newer Documents wrote the store {store} (schema {schema}). Update the extension.");
            say(409, R::StoreNewer, sentence).detail(store)
        }
        StoreError::InOldPlace(why) => {
            let sentence = format!(
                ".pithagoras-docs in this folder could not be moved into the portal's data folder: {why}. If you trust \
                 it, copy it to {store} and then delete it. Deleting it without a copy starts a new history."
            );
            say(409, R::StoreOldPlace, sentence).detail(store)
        }
        StoreError::HistoryDamaged(why) => {
            let sentence = format!(
                "The history in {store} is damaged ({why}). Put its git folder back from a backup, or move that folder \
                 away to start a new history. The documents and their comments stay."
            );
            say(500, R::HistoryDamaged, sentence).detail(store)
        }
        StoreError::DatabaseDamaged(why) => {
            let sentence =
                format!("The database in {store} is damaged ({why}). Try again: it is mended at its next use.");
            say(500, R::DatabaseDamaged, sentence).detail(store)
        }
        StoreError::Stopping => say(503, R::Stopping, "Documents is being switched off."),
        StoreError::Disk(error) => of_disk(error),
    }
}

fn of_disk(error: DiskError) -> Refusal {
    use DiskError as E;
    match error {
        E::Full => say(507, R::DiskFull, "The disk of the documents, or of the portal's data, is full."),
        E::ReadOnly => say(403, R::DiskReadOnly, "The disk of the documents, or of the portal's data, is read-only."),
        E::Other(why) => say(500, R::Internal, format!("The documents store could not do that: {why}")).detail(why),
    }
}

/// Why an ask did not reach the agent.
pub fn undelivered(why: Undelivered) -> &'static str {
    match why {
        Undelivered::NoChat => "No chat that works in this folder was there to ask.",
        Undelivered::NoAgent => "The agent does not run in the portal's own process.",
        Undelivered::NotStarted => "The chat could not be started.",
        Undelivered::TooSlow => "The chat took too long to start.",
        Undelivered::NotTaken => "The chat did not take the message.",
        Undelivered::NotListening => "The agent is not listening. It gets the comment when it next does.",
        Undelivered::FileGone => "The agent cannot read the document's file.",
    }
}
