//! Making a document.

use super::include::{By, check_allowed};
use super::{accept_folder, find, make_folder};
use crate::markdown::with_heading;
use crate::text::encoding::Encoding;
use crate::text::offsets::utf16_len;
use crate::text::{name, secret};
use crate::transaction::{load, retrying};
use crate::{
    Content, CoreResult, DOCUMENTS, DocumentError, DocumentId, DocumentPath, LockedStore, NameError, TextError, Thread,
    Transaction, Writer, limits,
};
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
    fn upload(raw: String) -> Result<Self, NameError> {
        let is_valid = utf16_len(&raw) <= limits::UPLOAD_NAME_UNITS && name::upload_name(&raw, 1).is_some();
        if is_valid { Ok(Self::Upload(raw)) } else { Err(NameError::Invalid) }
    }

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
    path: Option<DocumentPath>,
    threads: Vec<Thread>,
}

impl NewDocument {
    /// One named from its title, which is also its heading if the Markdown has none.
    pub fn from_title(title: &str, markdown: &str, writer: Writer) -> CoreResult<Self> {
        let title = title.trim();
        if !(1..=limits::TITLE_UNITS).contains(&utf16_len(title)) {
            return Err(NameError::InvalidTitle.into());
        }
        // The title names the file, also where the Markdown has a heading of its own.
        check_secret(title, &writer)?;
        Self::new(Naming::Title(title.to_owned()), with_heading(title, markdown), Encoding::Utf8, writer)
    }

    /// A file of the person's, kept as it is under its own name.
    pub fn from_upload(name: String, markdown: String, encoding: Encoding) -> CoreResult<Self> {
        Self::new(Naming::upload(name)?, markdown, encoding, Writer::User)
    }

    /// The same from its bytes, which are read like those of a file that is found in the folder.
    pub fn from_bytes(name: String, bytes: Vec<u8>) -> CoreResult<Self> {
        let naming = Naming::upload(name)?;
        if bytes.len() > limits::DOCUMENT_BYTES {
            return Err(TextError::TooLarge { size: bytes.len() }.into());
        }
        Ok(Self {
            naming,
            content: Content::decode(bytes),
            writer: Writer::User,
            own_chat: None,
            path: None,
            threads: Vec::new(),
        })
    }

    /// Refuses a text that is too large, and a secret of the agent's.
    fn new(naming: Naming, markdown: String, encoding: Encoding, writer: Writer) -> CoreResult<Self> {
        let content = Content::encode(markdown, encoding)?;
        check_secret(content.text(), &writer)?;
        Ok(Self { naming, content, writer, own_chat: None, path: None, threads: Vec::new() })
    }

    /// Its Markdown.
    pub fn text(&self) -> &str {
        self.content.text()
    }

    /// Gives its file exactly this path, which gets included. Directories are made as needed.
    pub fn at(self, path: Option<DocumentPath>) -> Self {
        Self { path, ..self }
    }

    /// Stores these threads with it, which are placed in its first revision.
    pub fn with_threads(self, threads: Vec<Thread>) -> Self {
        Self { threads, ..self }
    }

    /// Makes it one chat's own, not the project's.
    pub fn owned_by(self, own_chat: Option<String>) -> Self {
        Self { own_chat, ..self }
    }
}

fn check_secret(text: &str, writer: &Writer) -> Result<(), TextError> {
    match secret::find(text).filter(|_| *writer != Writer::User) {
        Some(found) => Err(TextError::of_secret(text, &found)),
        None => Ok(()),
    }
}

/// Makes the file and its revision 1. A taken name gets a number; the agent is told of the other document instead.
pub async fn create(store: &mut LockedStore<'_>, new: &NewDocument) -> CoreResult<DocumentId> {
    if let Some(path) = &new.path {
        check_allowed(store, path, if new.writer == Writer::User { By::Person } else { By::Agent }).await?;
    }
    let is_in_documents = new.path.as_ref().is_none_or(|path| path.is_within(DOCUMENTS));
    if is_in_documents {
        make_folder(store).await?;
    }
    load::make_store(store).await?;
    if is_in_documents && new.writer == Writer::User {
        accept_folder(store).await?;
    }
    retrying!(async {
        let path = free_path(store, new).await?;
        check_room(store, &path)?;
        let mut transaction = Transaction::default();
        transaction.unreserve(store, &path);
        transaction.include(store, &path, false).await?;
        let id = transaction.create(path, new.content.clone(), new.writer.clone());
        new.threads.iter().for_each(|thread| transaction.put_thread(id, thread.clone()));
        if new.own_chat.is_some() {
            transaction.set_settings(id, new.own_chat.clone(), false);
        }
        transaction.commit(store).await.map(|_| id)
    })
}

/// Refuses one more document at this path.
pub(super) fn check_room(store: &LockedStore, path: &DocumentPath) -> Result<(), DocumentError> {
    let is_top_full =
        path.is_top_level() && store.documents().filter(|it| it.is_top_level()).count() >= limits::DOCUMENTS;
    if is_top_full || store.documents().count() >= limits::ALL_DOCUMENTS { Err(DocumentError::TooMany) } else { Ok(()) }
}

async fn free_path(store: &mut LockedStore<'_>, new: &NewDocument) -> CoreResult<DocumentPath> {
    for number in 1.. {
        let path = match &new.path {
            Some(path) => path.clone(),
            None => DocumentPath::join(DOCUMENTS, &new.naming.name(number).ok_or(NameError::Invalid)?),
        };
        let has_file = store.working_copy.stat_file(&path).await?.is_some();
        if !has_file && store.at(&path).is_none() {
            return Ok(path);
        }
        let chat = new.writer.chat();
        if new.path.is_some() || (has_file && chat.is_some()) {
            let by = find(store, &path).await?;
            if new.path.is_some() || by.is_some() {
                let is_seen = |id: &DocumentId| {
                    store.document(*id).is_ok_and(|it| chat.as_ref().is_none_or(|chat| it.is_open_to(chat)))
                };
                return Err(NameError::Taken { name: path.shown().into(), by: by.filter(is_seen) }.into());
            }
        }
    }
    Err(DocumentError::TooMany.into())
}
