//! Making a document.

use super::{accept_folder, find, make_folder};
use crate::markdown::with_heading;
use crate::text::encoding::Encoding;
use crate::text::offsets::utf16_len;
use crate::text::{name, secret};
use crate::transaction::{recovery, retrying};
use crate::{
    Content, CoreResult, DocumentError, DocumentId, DocumentPath, LockedStore, NameError, TextError, Transaction,
    Writer, limits,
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
        Ok(Self { naming, content: Content::decode(bytes), writer: Writer::User, own_chat: None })
    }

    /// Refuses a text that is too large, and a secret of the agent's.
    fn new(naming: Naming, markdown: String, encoding: Encoding, writer: Writer) -> CoreResult<Self> {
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

fn check_secret(text: &str, writer: &Writer) -> Result<(), TextError> {
    match secret::find(text).filter(|_| *writer != Writer::User) {
        Some(found) => Err(TextError::of_secret(text, &found)),
        None => Ok(()),
    }
}

/// Makes the file and its revision 1. A taken name gets a number; the agent is told of the other document instead.
pub async fn create(store: &mut LockedStore<'_>, new: &NewDocument) -> CoreResult<DocumentId> {
    make_folder(store).await?;
    // A folder gets its store with its first document.
    recovery::load_if_replaced(store).await?;
    if new.writer == Writer::User {
        accept_folder(store).await?;
    }
    retrying!(async {
        let path = free_path(store, new).await?;
        if store.state.catalog.documents.len() >= limits::DOCUMENTS {
            return Err(DocumentError::TooMany.into());
        }
        let mut transaction = Transaction::default();
        transaction.unreserve(store, &path);
        let id = transaction.create(path, new.content.clone(), new.writer.clone());
        if new.own_chat.is_some() {
            transaction.set_settings(id, new.own_chat.clone(), false);
        }
        transaction.commit(store).await.map(|_| id)
    })
}

async fn free_path(store: &mut LockedStore<'_>, new: &NewDocument) -> CoreResult<DocumentPath> {
    for number in 1.. {
        let name = new.naming.name(number).ok_or(NameError::Invalid)?;
        let has_file = store.working_copy.stat_file(&name).await?.is_some();
        if has_file
            && let Writer::Agent(chat) = &new.writer
            && let Some(id) = find(store, &name).await?
        {
            return Err(NameError::Taken { name, by: store.document(id)?.is_open_to(chat).then_some(id) }.into());
        }
        if !has_file && store.named(&name).is_none() {
            return Ok(DocumentPath(name));
        }
    }
    Err(DocumentError::TooMany.into())
}
