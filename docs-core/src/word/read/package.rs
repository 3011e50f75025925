//! The zip around a .docx, and the relationships between its parts.

use std::collections::HashMap;
use std::io::{Cursor, Read};
use std::sync::Arc;

use memchr::memmem;
use zip::ZipArchive;

use super::Result;
use super::xml::Xml;
use crate::WordError;
use crate::limits::{WORD_BYTES, WORD_UNPACKED_BYTES};

/// How a .doc starts, and an encrypted .docx too.
const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";
/// The zip's directory is read into memory whole, at several times its size.
const ENTRIES: usize = 20_000;
/// Styles, numbering, relationships and properties, which are kept whole.
const SETTINGS_BYTES: u64 = 16 * 1024 * 1024;

const DAMAGED: WordError = WordError::Broken("it is cut off or damaged");

pub struct Package<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    /// By name in lower case.
    entries: HashMap<String, usize>,
    pictures: HashMap<usize, Arc<[u8]>>,
}

pub struct Relationship {
    /// The last segment of its type, which Strict and Transitional share.
    kind: String,
    /// A part's name, or an address.
    pub target: Arc<str>,
    pub is_external: bool,
}

/// A part's relationships, by id.
#[derive(Default)]
pub struct Relationships(pub HashMap<String, Relationship>);

impl Relationships {
    pub fn parts<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a str> {
        self.0.values().filter(move |it| it.kind == kind && !it.is_external).map(|it| &*it.target)
    }
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        if bytes.len() > WORD_BYTES {
            return Err(WordError::TooLarge { size: bytes.len() });
        }
        if bytes.starts_with(COMPOUND_FILE) {
            let stream: Vec<u8> = "EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes).collect();
            return Err(memmem::find(bytes, &stream).map_or(WordError::OldFormat, |_| WordError::Encrypted));
        }
        if !bytes.starts_with(b"PK") {
            return Err(WordError::NotWord);
        }
        if memmem::find_iter(bytes, b"PK\x01\x02").nth(ENTRIES).is_some() {
            return Err(WordError::Broken("it has too many parts"));
        }
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|_| DAMAGED)?;
        let (mut entries, mut unpacked) = (HashMap::new(), 0u64);
        for index in 0..zip.len() {
            let name = zip.name_for_index(index).and_then(|name| name.ok()).unwrap_or_default();
            entries.insert(name.replace('\\', "/").to_lowercase(), index);
            let entry = zip.by_index_raw(index).map_err(|_| DAMAGED)?;
            unpacked = unpacked.saturating_add(entry.size());
            if entry.encrypted() {
                return Err(WordError::Encrypted);
            }
        }
        if unpacked > WORD_UNPACKED_BYTES as u64 {
            return Err(WordError::TooLargeUnpacked);
        }
        Ok(Self { zip, entries, pictures: HashMap::new() })
    }

    fn unpack(&mut self, index: usize, limit: u64) -> Result<Vec<u8>> {
        let entry = self.zip.by_index(index).map_err(|_| DAMAGED)?;
        let size = Some(entry.size()).filter(|size| *size <= limit).ok_or(WordError::TooLong)?;
        let mut bytes = Vec::with_capacity(size as usize + 1);
        // The sizes were added up as declared, so an entry may not hold more than it declares.
        entry.take(size + 1).read_to_end(&mut bytes).map_err(|_| DAMAGED)?;
        if bytes.len() as u64 > size { Err(DAMAGED) } else { Ok(bytes) }
    }

    fn xml(&mut self, name: &str, limit: u64) -> Result<Option<String>> {
        let Some(&index) = self.entries.get(&name.to_lowercase()) else { return Ok(None) };
        let bytes = self.unpack(index, limit)?;
        Ok(Some(match encoding_rs::Encoding::for_bom(&bytes) {
            Some((encoding, _)) => encoding.decode_with_bom_removal(&bytes).0.into_owned(),
            None => String::from_utf8(bytes).map_err(|_| WordError::Broken("its XML is not UTF-8"))?,
        }))
    }

    /// A part that holds paragraphs.
    pub fn story(&mut self, name: &str) -> Result<Option<String>> {
        self.xml(name, u64::MAX)
    }

    /// The part of this kind that holds no paragraphs.
    pub fn settings(&mut self, of: &Relationships, kind: &str) -> Result<Option<String>> {
        of.parts(kind).min().map_or(Ok(None), |name| self.xml(name, SETTINGS_BYTES))
    }

    pub fn picture(&mut self, name: &str) -> Result<Option<Arc<[u8]>>> {
        let Some(&index) = self.entries.get(&name.to_lowercase()) else { return Ok(None) };
        if !self.pictures.contains_key(&index) {
            let bytes = self.unpack(index, u64::MAX)?;
            self.pictures.insert(index, bytes.into());
        }
        Ok(self.pictures.get(&index).cloned())
    }

    /// Those of a part. The package's own are those of `""`.
    pub fn relationships(&mut self, part: &str) -> Result<Relationships> {
        let (folder, name) = part.split_at(part.rfind('/').map_or(0, |at| at + 1));
        let mut found = Relationships::default();
        let Some(source) = self.xml(&format!("{folder}_rels/{name}.rels"), SETTINGS_BYTES)? else { return Ok(found) };
        let (mut xml, root) = Xml::open(&source)?;
        while let Some(tag) = xml.child(&root)? {
            let (Some(id), Some(kind), Some(target)) = (tag.get("Id"), tag.get("Type"), tag.get("Target")) else {
                continue;
            };
            let kind = kind.rsplit('/').next().unwrap_or_default().to_owned();
            let is_external = kind == "hyperlink" || tag.get("TargetMode").as_deref() == Some("External");
            let target = if is_external { target } else { resolve(folder, &target) };
            found.0.insert(id, Relationship { kind, target: target.into(), is_external });
        }
        Ok(found)
    }
}

fn resolve(folder: &str, target: &str) -> String {
    let mut segments = Vec::new();
    for segment in if target.starts_with('/') { "" } else { folder }.split('/').chain(target.split('/')) {
        match segment {
            "" | "." => {}
            ".." => drop(segments.pop()),
            _ => segments.push(segment),
        }
    }
    segments.join("/")
}
