//! A revision's bytes together with the text they read as.

use crate::history::{ObjectId, blob_id};
use crate::text::encoding::{self, Encoding};
use crate::{TextError, limits, lock};
use quick_cache::{Weighter, unsync::Cache};
use std::borrow::Cow;
use std::sync::{Arc, Mutex, OnceLock};

/// Room for the texts of a full folder of ordinary documents, and still little for a portal to carry.
const CACHE_BYTES: u64 = 24 * 1024 * 1024;

/// What a file holds. The bytes are the truth, and the text is how they read.
#[derive(Debug)]
pub struct Content {
    text: String,
    encoding: Encoding,
    /// Kept only where they are not the text's own UTF-8.
    foreign_bytes: Option<Vec<u8>>,
    blob: OnceLock<ObjectId>,
}

impl Content {
    pub(crate) fn empty() -> Arc<Self> {
        Self::decode(Vec::new())
    }

    /// A file that is no text.
    pub(crate) fn binary(bytes: Vec<u8>) -> Arc<Self> {
        Arc::new(Self {
            text: String::new(),
            encoding: Encoding::Utf8,
            foreign_bytes: Some(bytes),
            blob: OnceLock::new(),
        })
    }

    /// Refuses a text that is too large for a document in any encoding, before work is spent on it.
    pub fn check_size(text: &str) -> Result<(), TextError> {
        // Two bytes of UTF-16 are at most three of UTF-8.
        if text.len() > limits::DOCUMENT_BYTES / 2 * 3 { Err(TextError::TooLarge { size: text.len() }) } else { Ok(()) }
    }

    pub(crate) fn decode(bytes: Vec<u8>) -> Arc<Self> {
        let (text, encoding) = encoding::decode(&bytes);
        let text = text.into_owned();
        let foreign_bytes = (text.as_bytes() != bytes).then_some(bytes);
        Arc::new(Self { text, encoding, foreign_bytes, blob: OnceLock::new() })
    }

    /// Refuses an encoding that cannot be written back, and a text that is too large in it.
    pub fn encode(text: String, encoding: Encoding) -> Result<Arc<Self>, TextError> {
        let content = match encoding {
            Encoding::Utf8 => Arc::new(Self { text, encoding, foreign_bytes: None, blob: OnceLock::new() }),
            _ => Self::decode(
                encoding::encode(&text, encoding).map(Cow::into_owned).ok_or(TextError::NotUtf8(encoding))?,
            ),
        };
        match content.bytes().len() {
            size if size > limits::DOCUMENT_BYTES => Err(TextError::TooLarge { size }),
            _ => Ok(content),
        }
    }

    /// The Markdown. A byte order mark is its first character.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The file, byte for byte.
    pub fn bytes(&self) -> &[u8] {
        self.foreign_bytes.as_deref().unwrap_or(self.text.as_bytes())
    }

    /// How the bytes were read.
    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    pub(crate) fn blob(&self) -> ObjectId {
        *self.blob.get_or_init(|| blob_id(self.bytes()))
    }
}

#[derive(Clone)]
struct BySize;

impl Weighter<ObjectId, Arc<Content>> for BySize {
    fn weight(&self, _: &ObjectId, content: &Arc<Content>) -> u64 {
        (size_of::<Content>() + content.text.capacity() + content.foreign_bytes.as_ref().map_or(0, Vec::len)) as u64
    }
}

/// The contents used lately, by blob, shared by all folders.
pub(crate) struct ContentCache(Mutex<Cache<ObjectId, Arc<Content>, BySize>>);

impl ContentCache {
    pub fn new() -> Self {
        Self(Mutex::new(Cache::with_weighter(CACHE_BYTES, BySize)))
    }

    pub fn get(&self, blob: ObjectId) -> Option<Arc<Content>> {
        lock(&self.0).get(&blob).cloned()
    }

    pub fn insert(&self, blob: ObjectId, content: &Arc<Content>) {
        content.blob.get_or_init(|| blob);
        lock(&self.0).insert(blob, content.clone());
    }

    pub fn clear(&self) {
        *lock(&self.0) = Cache::with_weighter(CACHE_BYTES, BySize);
    }
}
