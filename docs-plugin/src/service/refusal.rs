//! The one place where a failure becomes a status, a code, the person's sentence and the agent's more guarded one.

use super::{misses, wording};
use crate::host::ChatFiles;
use crate::wire::{self, Reason};
use docs_core::{Error, FileError, Undelivered, limits};
use std::path::Path;

/// Why a route or a tool does not go on.
#[derive(Debug)]
pub enum Failure {
    Core(Error),
    /// Already in words.
    Refused(Refusal),
}

/// A failure in words.
#[derive(Clone, Debug)]
pub struct Refusal {
    pub status: u16,
    pub body: Box<wire::Refusal>,
    /// What a tool's error starts with.
    agent_code: &'static str,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Core(error)
    }
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        Self::Core(error.into())
    }
}

impl Failure {
    pub fn new(status: u16, reason: Reason, sentence: impl Into<String>) -> Self {
        Self::Refused(Refusal::new(status, reason, sentence))
    }

    /// A field that is missing or wrong.
    pub fn invalid(sentence: impl Into<String>) -> Self {
        Self::Refused(Refusal::new(400, Reason::Invalid, sentence).code("invalid"))
    }

    /// JSON of the wrong shape. serde's error repeats the value, which can be megabytes long.
    pub fn malformed(what: &str, error: impl ToString) -> Self {
        Self::invalid(format!("{what}: {}", wording::shortened(&error.to_string(), 200)))
    }

    pub fn no_folder() -> Self {
        Self::new(404, Reason::NoFolder, "No chat works in such a folder.")
    }

    /// Something that only a tool refuses, with what the next try needs.
    pub fn for_agent(code: &'static str, sentence: impl Into<String>) -> Self {
        Self::Refused(Refusal::new(400, Reason::Invalid, sentence).agent(code))
    }

    /// `store` is named to the person where they have to do something in it.
    pub fn into_refusal(self, store: Option<&Path>) -> Refusal {
        match self {
            Self::Refused(refusal) => refusal,
            Self::Core(error) => refuse(error, &store.map_or("the data folder".into(), Path::to_string_lossy)),
        }
    }
}

impl Refusal {
    pub fn new(status: u16, reason: Reason, sentence: impl Into<String>) -> Self {
        let body = wire::Refusal {
            error: sentence.into(),
            reason,
            code: None,
            detail: None,
            revision: None,
            markdown: None,
            parts: None,
            exists: None,
        };
        let agent_code = match status {
            400 => "invalid",
            404 => "not_found",
            413 => "too_large",
            _ => "refused",
        };
        Self { status, body: Box::new(body), agent_code }
    }

    /// For a list that may lack files. No reason fits better, and the page shows this one's sentence as it is.
    pub fn truncated() -> Self {
        let sentence = format!("documents {}. Move other files out of it.", ChatFiles::TRUNCATED);
        Self::new(500, Reason::Internal, sentence)
    }

    pub fn with_status(self, status: u16) -> Self {
        Self { status, ..self }
    }

    /// A code for the page and the agent alike.
    fn code(self, code: &'static str) -> Self {
        self.with(|body| body.code = Some(code.into())).agent(code)
    }

    fn agent(self, agent_code: &'static str) -> Self {
        Self { agent_code, ..self }
    }

    fn detail(self, detail: impl ToString) -> Self {
        self.with(|body| body.detail = Some(detail.to_string()))
    }

    fn with(mut self, change: impl FnOnce(&mut wire::Refusal)) -> Self {
        change(&mut self.body);
        self
    }

    /// Whether the fault is in the store. The agent can run commands, so it is not told where that is or what to do.
    fn is_about_store(&self) -> bool {
        use Reason::{DatabaseDamaged, HistoryDamaged, Internal, StoreDenied, StoreNewer, StoreNotOurs, StoreOldPlace};
        let reasons = [StoreNotOurs, StoreDenied, StoreNewer, StoreOldPlace, HistoryDamaged, DatabaseDamaged, Internal];
        reasons.contains(&self.body.reason)
    }

    /// The message of a tool's error.
    pub fn for_agent(&self) -> String {
        if self.is_about_store() {
            return "refused: The documents store cannot be used just now. Ask the person to look at the Documents page."
                .into();
        }
        format!("{}: {}", self.agent_code, self.body.error)
    }
}

fn refuse(error: Error, store: &str) -> Refusal {
    use {Error as E, Reason as R};
    let say = |status, reason, sentence: &str| Refusal::new(status, reason, sentence);
    match error {
        E::Deleted => say(404, R::Deleted, "There is no such document.").code("deleted").agent("not_found"),
        E::FileGone => say(404, R::FileGone, "The document's file has been deleted or renamed."),
        E::NoRevision(number) => say(404, R::NoRevision, &format!("There is no revision {number}.")).detail(number),
        E::Conflict { revision, current, parts } => {
            let sentence = format!("The document is at revision {revision} now, and that clashes with this change.");
            say(409, R::Conflict, &sentence).agent("revision_mismatch").detail(revision).with(|body| {
                (body.revision, body.markdown) = (Some(revision), Some(current.text().to_owned()));
                body.parts = Some(parts.into_iter().map(Into::into).collect());
            })
        }
        E::RevisionMismatch { current } => {
            say(409, R::RevisionMismatch, &format!("The document is at revision {current}."))
                .code("revision_mismatch")
                .detail(current)
                .with(|body| body.revision = Some(current))
        }
        E::Overlap => say(409, R::Overlap, "Those words have been changed since. Nothing was done.").code("overlap"),
        E::Raced => say(503, R::StoreBusy, "Something keeps writing to the file. Nothing was saved; try again."),
        E::InvalidName => say(
            400,
            R::InvalidName,
            "A document's name ends in .md, does not start with a dot, has no slash, backslash or control character, \
             and is at most 255 bytes long.",
        )
        .code("invalid"),
        E::InvalidTitle => {
            say(400, R::Invalid, &format!("A title has 1 to {} characters.", limits::TITLE_UNITS)).code("invalid")
        }
        E::NameTaken { name, by } => {
            let holder = by.map_or(String::new(), |id| format!(" by document {id}"));
            let refusal = say(409, R::NameTaken, &format!("The name {name} is taken{holder}.")).agent("exists");
            refusal.detail(name).with(|body| body.exists = Some(by))
        }
        E::SameName(name) => {
            let sentence = format!("To this file system, {name} is the name the file has. Go by way of another name.");
            say(409, R::SameName, &sentence).code("same_name").detail(name)
        }
        E::NotTheFile(name) => {
            let sentence = format!("{name} is a link, a folder or a file with a second name now, and is left alone.");
            say(409, R::NotTheFile, &sentence).detail(name)
        }
        E::Unreadable(name) => {
            say(409, R::Unreadable, &format!("{name} has grown past 1 MB, or may not be read.")).detail(name)
        }
        E::NotUtf8(encoding) => {
            let sentence = format!(
                "The file is not UTF-8 (it reads as {}), so it is read-only until it is converted on the Documents page.",
                encoding.name()
            );
            say(409, R::NotUtf8, &sentence).code("not_utf8").agent("refused").detail(encoding.name())
        }
        E::DocumentTooLarge { size } => {
            let sentence = format!("A document can be at most 1 MB, and this one would have {size} bytes.");
            say(413, R::DocumentTooLarge, &sentence).detail(size)
        }
        E::TooManyDocuments => {
            say(409, R::TooManyDocuments, &format!("A folder holds at most {} documents.", limits::DOCUMENTS))
        }
        E::Secret { kind, line } => {
            let sentence =
                format!("Line {line} would hold what looks like {kind}. The history keeps everything: leave it out.");
            say(400, R::Invalid, &sentence).agent("secret")
        }
        E::BadEdits { content, passage, earlier, bad } => {
            let (code, sentence) = misses::of_edits(content.text(), passage, earlier, &bad);
            say(422, R::QuoteNotFound, &sentence).agent(code)
        }

        E::BlankComment => say(400, R::Invalid, "The comment is empty.").code("invalid"),
        E::BlankPassage => say(400, R::Invalid, "The quote has no words in it.").code("invalid"),
        E::CommentTooLarge { size } => {
            let sentence =
                format!("A comment can be at most {} bytes, and this one has {size}.", limits::COMMENT_BYTES);
            say(413, R::CommentTooLarge, &sentence).code("too_large").detail(size)
        }
        E::PassageTooLarge => {
            let sentence = format!("A passage can be at most {} characters.", limits::PASSAGE_UNITS);
            say(413, R::PassageTooLarge, &sentence).code("too_large")
        }
        E::QuoteNotFound { current } => say(422, R::QuoteNotFound, "Those words are not in the document.")
            .code("quote_not_found")
            .with(|body| body.revision = Some(current)),
        E::TooManyThreads => {
            say(409, R::TooManyThreads, &format!("A document holds at most {} threads.", limits::THREADS))
                .code("too_many")
        }
        E::TooManyComments => {
            say(409, R::TooManyComments, &format!("A thread holds at most {} comments.", limits::COMMENTS))
                .code("too_many")
        }
        E::ThreadNotFound => {
            say(404, R::ThreadNotFound, "There is no such thread on this document.").code("thread_not_found")
        }
        E::ThreadResolved => say(409, R::ThreadResolved, "The thread is resolved.").code("thread_resolved"),
        E::ThreadOrphaned => {
            say(409, R::ThreadOrphaned, "The thread's passage is no longer in the document.").code("thread_orphaned")
        }
        E::ThreadNotYours => {
            say(409, R::ThreadNotYours, "The agent started this thread. Resolve it instead.").code("thread_not_yours")
        }
        E::ThreadAnswered => say(409, R::ThreadAnswered, "The agent has written in this thread. Resolve it instead.")
            .code("thread_answered"),
        E::NoSuggestion => say(409, R::NoSuggestion, "The thread has no open suggestion.").code("no_suggestion"),
        E::CommentNotFound => {
            say(404, R::CommentNotFound, "There is no such comment in this thread.").code("comment_not_found")
        }
        E::CommentNotYours => {
            say(409, R::CommentNotYours, "Only its writer can change or delete a comment.").code("comment_not_yours")
        }
        E::CommentNotLast => {
            say(409, R::CommentNotLast, "The thread has gone on since that comment.").code("comment_not_last")
        }

        E::ChatFolderClosed => say(409, R::FolderClosed, "The sandbox closes this folder to the agent.")
            .code("folder_closed")
            .agent("closed"),
        E::FolderClosed => {
            say(409, R::FolderClosed, "The sandbox closes documents in this folder to the agent, or lets it only read.")
                .code("folder_closed")
        }
        E::FolderLink => {
            say(409, R::FolderLink, "documents in this folder is a link or a file. It has to be a real folder.")
        }
        E::FolderReplaced => say(
            409,
            R::FolderReplaced,
            "documents here is another folder than the one these documents were kept in. If it is the right one, make \
             a new document in it on the page; renaming and deleting work again after that.",
        )
        .code("folder_replaced"),
        E::FolderUnreadable => {
            say(403, R::FolderUnreadable, "The portal's user has no permission to read documents in this folder.")
        }
        E::FolderUnwritable => say(
            403,
            R::FolderUnwritable,
            "The portal's user has no permission to change files in this documents folder.",
        ),
        E::DiskFull => say(507, R::DiskFull, "The disk of the documents, or of the portal's data, is full."),
        E::DiskReadOnly => {
            say(403, R::DiskReadOnly, "The disk of the documents, or of the portal's data, is read-only.")
        }

        E::StoreNotOurs { path, why } => {
            let sentence = format!(
                "The documents store is not the portal's own: {} {why}. If you trust it, give all of {store} to the \
                 portal's user (chown -R) and remove links and pipes from it. If not, move it away, and a new history starts.",
                path.display()
            );
            say(409, R::StoreNotOurs, &sentence).detail(path.display())
        }
        E::StoreDenied => {
            let sentence = format!(
                "The portal cannot write in the documents store {store}. Make it writable for the portal's user \
                 (chmod -R u+rwX), and check that its disk is not read-only. Nothing is lost."
            );
            say(403, R::StoreDenied, &sentence).detail(store)
        }
        E::StoreBusy => say(503, R::StoreBusy, "Another process is using the documents store. Try again in a moment."),
        E::StoreNewer(schema) => {
            let sentence =
                format!("A newer Documents wrote the store {store} (schema {schema}). Update the extension.");
            say(409, R::StoreNewer, &sentence).detail(store)
        }
        E::StoreInOldPlace(why) => {
            let sentence = format!(
                ".pithagoras-docs in this folder could not be moved into the portal's data folder: {why}. If you trust \
                 it, copy it to {store} and then delete it. Deleting it without a copy starts a new history."
            );
            say(409, R::StoreOldPlace, &sentence).detail(store)
        }
        E::HistoryDamaged(why) => {
            let sentence = format!(
                "The history in {store} is damaged ({why}). Put its git folder back from a backup, or move that folder \
                 away to start a new history. The documents and their comments stay."
            );
            say(500, R::HistoryDamaged, &sentence).detail(store)
        }
        E::DatabaseDamaged(why) => {
            let sentence =
                format!("The database in {store} is damaged ({why}). Try again: it is mended at its next use.");
            say(500, R::DatabaseDamaged, &sentence).detail(store)
        }
        E::Stopping => say(503, R::Stopping, "Documents is being switched off."),
        E::Unexpected(why) => {
            say(500, R::Internal, &format!("The documents store could not do that: {why}")).detail(why)
        }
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
        Undelivered::FileGone => "The agent cannot read the document's file.",
    }
}
