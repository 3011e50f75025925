//! Renaming and deleting. Each is written down first, so that one cut off in the middle can be finished.

use super::Visit;
use super::record::{Draft, Step};
use crate::index::{FileIdentity, Pending};
use crate::place::Identity;
use crate::text::name::rename_target;
use crate::{Author, DocumentId, Error, FileError, FileResult, Names, Result, SkipReason, Standing, Writer};

impl Visit<'_> {
    /// Gives a document's file another name, as a revision. Says whether the name was another.
    pub async fn rename(&mut self, id: DocumentId, name: &str) -> Result<bool> {
        let to = rename_target(name).ok_or(Error::InvalidName)?;
        if let Err(error) = self.open(id).await {
            let is_link = matches!(error, Error::FileGone) && matches!(self.why_refused().await, Error::FolderLink);
            return Err(if is_link { Error::FolderLink } else { error });
        }
        let from = self.document(id)?.name.clone();
        if from == to {
            return Ok(false);
        }
        let folder = self.held_folder().await?.ok_or(Error::FileGone)?;
        let file = self.stat_file(&from).await?.ok_or(Error::FileGone)?;
        match self.stat_file(&to).await? {
            Some(there) if there.identity == file.identity && there.names == 1 => return Err(Error::SameName(to)),
            None if self.named(&to).is_none() => {}
            _ => return Err(Error::NameTaken { by: self.find(&to).await?, name: to }),
        }
        let (author, file) = (Author::User, Some(FileIdentity::of(&file)));
        self.decide(&Pending::Rename {
            id,
            from: from.clone(),
            to: to.clone(),
            author,
            folder: Some(folder.clone()),
            file,
        })
        .await?;
        if let Some(error) = self.refusal(self.files.rename(&from, &to, &folder).await, &from).await? {
            return Err(match self.give_up(error, from).await? {
                Error::Raced => Error::NameTaken { name: to, by: None },
                other => other,
            });
        }
        self.step("renamed")?;
        self.record_rename(id, to).await?;
        self.look_at(id).await?;
        Ok(true)
    }

    /// Deletes a document with its file and its comments. One whose file is gone is forgotten.
    pub async fn delete(&mut self, id: DocumentId) -> Result<()> {
        let document = self.look_at(id).await?;
        let name = document.name.clone();
        if let Standing::Skipped(SkipReason::Link | SkipReason::NotAFile | SkipReason::SecondName) = document.standing {
            return Err(Error::NotTheFile(name));
        }
        if let Some(folder) = self.held_folder().await?
            && let Some(file) = self.stat_file(&name).await?
        {
            let pending = |done| {
                let (folder, file) = (Some(folder.clone()), Some(FileIdentity::of(&file)));
                Pending::Delete { id, name: name.clone(), author: Author::User, folder, file, done }
            };
            self.decide(&pending(false)).await?;
            match self.refusal(self.files.remove(&name, Names::One, &folder).await, &name).await? {
                None | Some(FileError::Missing) => self.step("removed")?,
                Some(error) => return Err(self.give_up(error, name).await?),
            }
            self.decide(&pending(true)).await?;
        }
        self.record_delete(id).await
    }

    /// Finishes a rename or a delete from wherever the disk is, or drops it if that is not the disk it was meant for.
    pub(super) async fn finish_pending(&mut self) -> Result<()> {
        let Some(pending) = self.disk().await?.index.pending().await? else { return Ok(()) };
        let here = match self.files.identity().await {
            Ok(here) => Some(here),
            Err(FileError::Io(error)) => return Err(super::look::unreadable(error)),
            Err(_) => None,
        };
        match pending {
            Pending::Rename { id, from, to, folder, file, .. } => {
                let undecided = self.document(id).is_ok_and(|it| it.name == from) && self.named(&to).is_none();
                let renamed = match here.filter(|here| Some(here) == folder.as_ref()) {
                    _ if !undecided => false,
                    Some(folder) => self.finish_renaming(&from, &to, &folder, file.as_ref()).await?,
                    None => self.holds_current_bytes(id, &to).await?,
                };
                if renamed {
                    return self.record_rename(id, to).await;
                }
            }
            Pending::Delete { id, name, folder, file, done, .. } if self.document(id).is_ok() && folder == here => {
                if let (false, Some(folder), Some(file)) = (done, folder, file)
                    && self.stat_file(&name).await?.is_some_and(|there| file.is(&there))
                {
                    // Words written since the decision were not meant by it.
                    if !self.holds_current_bytes(id, &name).await?
                        || self.refusal(self.files.remove(&name, Names::One, &folder).await, &name).await?.is_some()
                    {
                        return self.disk().await?.index.clear_pending().await;
                    }
                }
                return self.record_delete(id).await;
            }
            Pending::Delete { .. } => {}
        }
        self.disk().await?.index.clear_pending().await
    }

    /// Whether the file now has the new name and no other.
    async fn finish_renaming(
        &self,
        from: &str,
        to: &str,
        folder: &Identity,
        file: Option<&FileIdentity>,
    ) -> Result<bool> {
        let is_the_file = |stat| file.is_some_and(|file| file.is(stat));
        Ok(match (&self.stat_file(from).await?, &self.stat_file(to).await?) {
            (Some(old), Some(new)) if is_the_file(old) && is_the_file(new) => {
                old.names == 2 && self.refusal(self.files.remove(from, Names::Any, folder).await, from).await?.is_none()
            }
            (Some(_), Some(new)) => is_the_file(new),
            (Some(old), None) => {
                is_the_file(old) && self.refusal(self.files.rename(from, to, folder).await, from).await?.is_none()
            }
            (None, new) => new.is_some(),
        })
    }

    async fn holds_current_bytes(&mut self, id: DocumentId, name: &str) -> Result<bool> {
        let bytes = self.bytes_of(name).await?;
        Ok(bytes.as_deref() == Some(self.content(id).await?.bytes()))
    }

    /// `documents`, if it is there. Refuses another folder than the one these documents were kept in.
    async fn held_folder(&mut self) -> Result<Option<Identity>> {
        match self.files.identity().await {
            Ok(here) if self.state.catalog.held.as_ref().is_none_or(|held| *held == here) => Ok(Some(here)),
            Ok(_) => Err(Error::FolderReplaced),
            Err(FileError::Missing) => Ok(None),
            Err(FileError::Invalid) => Err(self.why_refused().await),
            Err(error) => Err(error.into()),
        }
    }

    async fn decide(&mut self, pending: &Pending) -> Result<()> {
        self.distrust();
        self.disk().await?.index.set_pending(pending).await?;
        self.step("decided")
    }

    /// Why the host did nothing to the file, if so. A disk that failed halfway through is an error instead: the
    /// decision then stays written down, and the next visit finishes it.
    async fn refusal(&self, outcome: FileResult<()>, name: &str) -> Result<Option<FileError>> {
        match outcome {
            Err(error @ FileError::Io(_)) if self.stat_file(name).await?.is_none_or(|file| file.names > 1) => {
                Err(error.into())
            }
            outcome => Ok(outcome.err()),
        }
    }

    /// Takes back a decision that the host refused to carry out, and says why it did.
    async fn give_up(&mut self, error: FileError, name: String) -> Result<Error> {
        self.disk().await?.index.clear_pending().await?;
        self.trust();
        Ok(match error {
            FileError::Missing => Error::FileGone,
            FileError::Conflict | FileError::Invalid => Error::NotTheFile(name),
            other => other.into(),
        })
    }

    async fn record_rename(&mut self, id: DocumentId, to: String) -> Result<()> {
        self.drop_reserved(&to).await?;
        let (content, document) = (self.content(id).await?, self.document(id)?);
        let draft = Draft::next(document, content, Writer::User, Step::Rename { from: document.name.clone() });
        self.record(&[Draft { name: to, ..draft }], async { Ok(()) }).await
    }

    async fn record_delete(&mut self, id: DocumentId) -> Result<()> {
        let content = self.content(id).await?;
        self.record(&[Draft::next(self.document(id)?, content, Writer::User, Step::Delete)], async { Ok(()) }).await
    }
}
