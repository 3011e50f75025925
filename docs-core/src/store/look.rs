//! Looking at files, and taking in what was written to them from outside.

use super::Visit;
use super::record::{Draft, Step};
use crate::text::title::title;
use crate::{
    Content, Document, DocumentId, Error, Facts, File, FileError, FileResult, Found, Result, Shape, SkipReason,
    Standing, Stat, Wanted, time,
};
use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::time::Duration;

/// File times move in ticks. Within one, a second write can leave a file's facts as they were.
const TICK_MILLIS: f64 = 25.0;
const COARSE_TICK_MILLIS: f64 = 2000.0;
/// How long a file that looks cut off is given to be filled, and how often it is looked at meanwhile.
const SETTLE_MILLIS: f64 = 400.0;
const SETTLE_STEP: Duration = Duration::from_millis(20);
const SETTLE_LOOKS: usize = 20;

/// A file whose bytes are not its document's current revision, or which is no document yet.
pub(super) struct Sighting {
    pub id: Option<DocumentId>,
    pub name: String,
    pub facts: Facts,
    pub content: Arc<Content>,
    pub looked: i64,
}

pub(super) fn unreadable(error: io::Error) -> Error {
    match error.kind() {
        ErrorKind::PermissionDenied => Error::FolderUnreadable,
        _ => Error::Unexpected(error.to_string()),
    }
}

/// Whether any write after the time `looked` must show in a file's facts.
pub(super) fn is_settled(facts: &Facts, looked: i64) -> bool {
    let tick = if facts.modified % 1000.0 == 0.0 { COARSE_TICK_MILLIS } else { TICK_MILLIS };
    (looked as f64 - facts.modified).abs() > tick
}

pub(super) fn describe(name: &str, content: &Content, facts: Facts, settled: bool) -> File {
    File { facts, title: title(content.text(), name), encoding: content.encoding(), settled }
}

impl Document {
    pub(super) fn wanted(&self) -> Wanted {
        let unless = self.file().filter(|file| file.settled).map(|file| file.facts.change.clone());
        Wanted { name: self.name.clone(), unless }
    }
}

impl Visit<'_> {
    /// Looks at one document's file, and takes in an outside change. The file need not be there.
    pub async fn look_at(&mut self, id: DocumentId) -> Result<&Document> {
        let (mut found, mut looked) = self.read_one(id).await?;
        if !self.is_as_known(id, found.as_ref()) && self.follow_folder().await? {
            (found, looked) = self.read_one(id).await?;
        }
        if let Some(sighting) = self.compare(id, found.unwrap_or(Err(FileError::Missing)), looked).await? {
            self.take_in(vec![sighting]).await?;
        }
        let document = self.document(id)?;
        match document.standing {
            Standing::Closed => Err(Error::Unreadable(document.name.clone())),
            _ => Ok(document),
        }
    }

    /// Looks at a document whose file must be there, and gives its current content.
    pub async fn open(&mut self, id: DocumentId) -> Result<Arc<Content>> {
        let document = self.look_at(id).await?;
        match document.standing {
            Standing::There(_) => self.content(id).await,
            Standing::Skipped(SkipReason::TooLarge | SkipReason::Unreadable) => {
                Err(Error::Unreadable(document.name.clone()))
            }
            _ => Err(Error::FileGone),
        }
    }

    async fn read_one(&mut self, id: DocumentId) -> Result<(Option<FileResult<Found>>, i64)> {
        let looked = time::now_millis();
        let wanted = self.document(id).ok().map(|document| match self.folder.shared.contents.get(document.blob) {
            Some(_) => document.wanted(),
            // The file gives a text that is not in memory sooner than a store that has to be opened.
            None => Wanted { name: document.name.clone(), unless: None },
        });
        // Also for an unknown id: of a closed folder nothing else may be said.
        let found = self.read(wanted.into_iter().collect()).await?;
        self.document(id)?;
        Ok((found.and_then(|mut found| found.pop()), looked))
    }

    /// Reads files, or gives nothing if there is no `documents` folder to read them in.
    pub(super) async fn read(&self, wanted: Vec<Wanted>) -> Result<Option<Vec<FileResult<Found>>>> {
        match self.files.read(wanted).await {
            Ok(found) => Ok(Some(found)),
            Err(FileError::Io(error)) => Err(unreadable(error)),
            Err(FileError::Invalid) => match self.why_refused().await {
                Error::FolderLink => Ok(None),
                closed => Err(closed),
            },
            Err(_) => Ok(None),
        }
    }

    /// A file's bytes, if it can be read.
    pub(super) async fn bytes_of(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let found = self.read(vec![Wanted { name: name.to_owned(), unless: None }]).await?;
        Ok(if let Some(Ok(Found::Read { bytes, .. })) = found.and_then(|mut it| it.pop()) { Some(bytes) } else { None })
    }

    /// Why the host would not go into `documents`.
    pub(super) async fn why_refused(&self) -> Error {
        if let Err(closed) = self.check_chat_folder().await {
            return closed;
        }
        match self.stat(&self.path_of("documents")).await {
            Ok(Some(stat)) if stat.shape != Shape::Folder => Error::FolderLink,
            Ok(_) => Error::FolderClosed,
            Err(error) => error,
        }
    }

    pub(super) async fn stat(&self, path: &str) -> Result<Option<Stat>> {
        self.files.stat(path).await.or_else(|error| match error {
            FileError::Io(error) => Err(unreadable(error)),
            _ => Ok(None),
        })
    }

    pub(super) async fn stat_file(&self, name: &str) -> Result<Option<Stat>> {
        self.stat(&self.path_of(&format!("documents/{name}"))).await
    }

    pub(super) fn is_as_known(&self, id: DocumentId, found: Option<&FileResult<Found>>) -> bool {
        let known = self.document(id).ok().and_then(Document::file);
        match found {
            Some(Ok(Found::Read { facts, .. })) => known.is_some_and(|known| known.facts.change == facts.change),
            other => matches!(other, Some(Ok(Found::Unchanged))),
        }
    }

    /// Notes what stands at a document's name, unless that is a text still to be taken in.
    pub(super) async fn compare(
        &mut self,
        id: DocumentId,
        found: FileResult<Found>,
        looked: i64,
    ) -> Result<Option<Sighting>> {
        let contents = &self.folder.shared.contents;
        let document = self.document(id)?;
        let standing = match found {
            Ok(Found::Unchanged) => return Ok(None),
            Ok(Found::Read { facts, bytes }) => {
                let same = contents.get(document.blob).filter(|current| current.bytes() == bytes);
                let content = same.unwrap_or_else(|| Content::decode(bytes));
                if content.blob() != document.blob {
                    return Ok(Some(Sighting { id: Some(id), name: document.name.clone(), facts, content, looked }));
                }
                contents.keep(document.blob, &content);
                let settled = is_settled(&facts, looked);
                Standing::There(match document.file() {
                    Some(file) => File { settled, facts, ..file.clone() },
                    None => describe(&document.name, &content, facts, settled),
                })
            }
            Err(error) => self.why_unread(&document.name, error).await?,
        };
        self.document_mut(id)?.standing = standing;
        Ok(None)
    }

    pub(super) async fn why_unread(&self, name: &str, error: FileError) -> Result<Standing> {
        let skipped = |reason| Ok(Standing::Skipped(reason));
        match error {
            FileError::TooLarge => skipped(SkipReason::TooLarge),
            FileError::Invalid => match self.stat_file(name).await? {
                None => Ok(Standing::Gone),
                Some(stat) if stat.shape == Shape::Link => skipped(SkipReason::Link),
                Some(stat) if stat.shape != Shape::File => skipped(SkipReason::NotAFile),
                Some(stat) if stat.names > 1 => skipped(SkipReason::SecondName),
                Some(_) => Ok(Standing::Closed),
            },
            FileError::Io(error) if error.kind() != ErrorKind::PermissionDenied => Err(unreadable(error)),
            FileError::Io(_) => self.check_readable().await.and(skipped(SkipReason::Unreadable)),
            _ => self.check_readable().await.and(Ok(Standing::Gone)),
        }
    }

    /// The host calls a folder that the portal may not read missing.
    pub(super) async fn check_readable(&self) -> Result<()> {
        match self.files.check_readable().await {
            Err(FileError::Io(error)) if error.kind() == ErrorKind::PermissionDenied => Err(Error::FolderUnreadable),
            _ => Ok(()),
        }
    }

    /// Makes each sighting a revision, all in one commit.
    pub(super) async fn take_in(&mut self, sightings: Vec<Sighting>) -> Result<()> {
        let mut drafts = Vec::new();
        let mut files = Vec::new();
        for Sighting { id, name, facts, content, looked } in self.settle(sightings).await? {
            let settled = is_settled(&facts, looked);
            let file = Standing::There(describe(&name, &content, facts, settled));
            let writer = self.outside_writer(&name);
            let draft = match id.map(|id| self.document(id)).transpose()? {
                Some(document) if document.blob == content.blob() => {
                    files.push((document.id, file));
                    continue;
                }
                Some(document) => Draft::next(document, content, writer, Step::Save),
                None => self.first_draft(name, content, writer),
            };
            files.push((draft.id, file));
            drafts.push(draft);
        }
        if !drafts.is_empty() {
            self.record(&drafts, async { Ok(()) }).await?;
        }
        for (id, file) in files {
            self.document_mut(id)?.standing = file;
        }
        Ok(())
    }

    /// Reads again what may have been caught in the middle of a write, until it stands still.
    async fn settle(&mut self, mut doubtful: Vec<Sighting>) -> Result<Vec<Sighting>> {
        let mut settled: Vec<_> = doubtful
            .extract_if(.., |it| it.id.is_none() && is_settled(&it.facts, it.looked) && !self.is_cut(it))
            .collect();
        for _ in 0..SETTLE_LOOKS {
            if doubtful.is_empty() {
                break;
            }
            if doubtful.iter().any(|sighting| self.is_cut(sighting)) {
                tokio::time::sleep(SETTLE_STEP).await;
            }
            let looked = time::now_millis();
            let wanted =
                doubtful.iter().map(|it| Wanted { name: it.name.clone(), unless: Some(it.facts.change.clone()) });
            let mut found = self.read(wanted.collect()).await?.unwrap_or_default().into_iter();
            for sighting in std::mem::take(&mut doubtful) {
                match found.next() {
                    Some(Ok(Found::Read { facts, bytes })) => {
                        doubtful.push(Sighting { facts, content: Content::decode(bytes), looked, ..sighting });
                    }
                    Some(Ok(_)) if self.is_cut(&sighting) => doubtful.push(sighting),
                    // It was never filled, and is now gone or too large.
                    unread @ (None | Some(Err(_))) if self.is_cut(&sighting) => {
                        let error = unread.and_then(Result::err).unwrap_or(FileError::Missing);
                        if let Some(id) = sighting.id {
                            self.document_mut(id)?.standing = self.why_unread(&sighting.name, error).await?;
                        }
                    }
                    _ => settled.push(sighting),
                }
            }
        }
        settled.append(&mut doubtful);
        Ok(settled)
    }

    /// Whether a file was written a moment ago, and is empty or may be only the start of what it was.
    fn is_cut(&self, sighting: &Sighting) -> bool {
        let bytes = sighting.content.bytes();
        let is_start_of = |document: &Document| match self.folder.shared.contents.get(document.blob) {
            Some(before) => before.bytes().len() > bytes.len() && before.bytes().starts_with(bytes),
            None => document.file().is_some_and(|before| before.facts.size > bytes.len() as u64),
        };
        (time::now_millis() as f64 - sighting.facts.modified).abs() < SETTLE_MILLIS
            && (bytes.is_empty() || sighting.id.is_some_and(|id| self.document(id).is_ok_and(is_start_of)))
    }
}
