//! Making a document.

use super::look::describe;
use super::record::Draft;
use super::{Visit, retrying};
use crate::index::Reserved;
use crate::markdown::with_heading;
use crate::text::encoding::Encoding;
use crate::text::offsets::utf16_len;
use crate::text::{name, secret};
use crate::{Content, DocumentId, Error, FileError, Result, Standing, Writer, limits};
use std::sync::Arc;

/// What a new document's file is named from.
#[derive(Clone, Debug)]
enum Naming {
    /// A title.
    Title(String),
    /// The name of an uploaded file.
    Upload(String),
}

impl Naming {
    fn name(&self, number: u32) -> Option<String> {
        match self {
            Self::Title(title) => Some(name::file_name(&name::stem_from_title(title), number)),
            Self::Upload(raw) => name::upload_name(raw, number),
        }
    }
}

/// A document to make.
#[derive(Debug)]
pub struct NewDocument {
    naming: Naming,
    content: Arc<Content>,
    writer: Writer,
    own_chat: Option<String>,
}

impl NewDocument {
    /// One named from its title, which is also its heading if the Markdown has none.
    pub fn titled(title: &str, markdown: &str, writer: Writer) -> Result<Self> {
        let title = title.trim();
        if !(1..=limits::TITLE_UNITS).contains(&utf16_len(title)) {
            return Err(Error::InvalidTitle);
        }
        // The title names the file, also where the Markdown has a heading of its own.
        check_secret(title, &writer)?;
        Self::new(Naming::Title(title.to_owned()), with_heading(title, markdown), Encoding::Utf8, writer)
    }

    /// A file of the person's, kept as it is under its own name.
    pub fn uploaded(name: String, markdown: String, encoding: Encoding) -> Result<Self> {
        name::upload_name(&name, 1)
            .filter(|_| utf16_len(&name) <= limits::UPLOAD_NAME_UNITS)
            .ok_or(Error::InvalidName)?;
        Self::new(Naming::Upload(name), markdown, encoding, Writer::User)
    }

    /// Refuses a text that is too large, and a secret of the agent's.
    fn new(naming: Naming, markdown: String, encoding: Encoding, writer: Writer) -> Result<Self> {
        let content = Content::encode(markdown, encoding)?;
        check_secret(content.text(), &writer)?;
        Ok(Self { naming, content, writer, own_chat: None })
    }

    /// Its Markdown.
    pub fn text(&self) -> &str {
        self.content.text()
    }

    /// Makes it one chat's own, not the project's.
    pub fn owned_by(self, own_chat: Option<String>) -> Self {
        Self { own_chat, ..self }
    }
}

fn check_secret(text: &str, writer: &Writer) -> Result<()> {
    match secret::find(text).filter(|_| *writer != Writer::User) {
        Some(found) => Err(Error::of_secret(text, &found)),
        None => Ok(()),
    }
}

impl Visit<'_> {
    /// Makes the file and its revision 1. A taken name gets a number; the agent is told of the other document instead.
    pub async fn create(&mut self, new: &NewDocument) -> Result<DocumentId> {
        self.make_folder().await?;
        self.follow_folder().await?;
        if new.writer == Writer::User {
            self.hold_folder().await?;
        }
        retrying!(self.try_create(new))
    }

    async fn try_create(&mut self, new: &NewDocument) -> Result<DocumentId> {
        let name = self.free_name(new).await?;
        if self.state.catalog.documents.len() >= limits::DOCUMENTS {
            return Err(Error::TooManyDocuments);
        }
        self.drop_reserved(&name).await?;
        let draft = self.first_draft(name.clone(), new.content.clone(), new.writer.clone());
        let id = draft.id;
        if let Some(chat) = &new.own_chat {
            self.disk().await?.index.reserve(id, &name, chat).await?;
            self.state.catalog.reserved.push(Reserved { id, name, chat: Some(chat.clone()), suggestions_only: false });
            self.step("reserved")?;
        }
        self.place(draft).await.map(|()| id)
    }

    async fn free_name(&mut self, new: &NewDocument) -> Result<String> {
        for number in 1.. {
            let name = new.naming.name(number).ok_or(Error::InvalidName)?;
            let has_file = self.stat_file(&name).await?.is_some();
            if has_file
                && let Writer::Agent(chat) = &new.writer
                && let Some(id) = self.find(&name).await?
            {
                return Err(Error::NameTaken { name, by: self.document(id)?.is_open_to(chat).then_some(id) });
            }
            if !has_file && self.named(&name).is_none() {
                return Ok(name);
            }
        }
        Err(Error::TooManyDocuments)
    }

    /// Frees a name that a document without a revision holds.
    pub(super) async fn drop_reserved(&mut self, name: &str) -> Result<()> {
        let reserved = self.state.catalog.reserved.extract_if(.., |reserved| reserved.name == name).next();
        match reserved {
            Some(reserved) => self.disk().await?.index.drop_reserved(reserved.id).await,
            None => Ok(()),
        }
    }

    /// Writes a draft whose file is not there.
    pub(super) async fn place(&mut self, draft: Draft) -> Result<()> {
        let files = self.files;
        let write = async {
            let facts = files.create(&draft.name, draft.content.bytes()).await?;
            Ok(describe(&draft.name, &draft.content, facts, false))
        };
        let file = self.record(std::slice::from_ref(&draft), write).await?;
        self.document_mut(draft.id)?.standing = Standing::There(file);
        Ok(())
    }

    /// Sees to it that `documents` is there, and is a folder that the agent could write in.
    pub async fn make_folder(&mut self) -> Result<()> {
        match self.files.identity().await {
            Ok(_) => Ok(()),
            Err(FileError::Missing) => match self.files.make_folder().await {
                Ok(()) if self.state.catalog.folder.is_some() => self.hold_folder().await,
                Ok(()) | Err(FileError::Exists) => Ok(()),
                Err(error) => Err(error.into()),
            },
            Err(FileError::Invalid) => Err(self.why_refused().await),
            Err(error) => Err(error.into()),
        }
    }
}
