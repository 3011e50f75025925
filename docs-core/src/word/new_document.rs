//! A .docx as a new document: its Markdown, its pictures' files and its threads.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::model::{Content, Document, Kind, Paragraph, Span};
use super::pictures::bitmap_extension;
use super::{returned, shrink, to_markdown};
use crate::limits::DOCUMENT_BYTES;
use crate::text::name::stem_from_title;
use crate::time::Timestamp;
use crate::{CoreResult, TextError, Thread};

/// What a file's name of 255 bytes leaves for the stem, beside the hash and the longest extension.
const STEM_BYTES: usize = 255 - "-0123456789.jpeg".len();

/// What is made of a file.
pub struct Converted {
    /// The text before any tracked change.
    pub markdown: String,
    /// The files that it expects in `images`, each with its name.
    pub pictures: Vec<(String, Arc<[u8]>)>,
    /// Its comments and tracked changes, placed in the first revision.
    pub threads: Vec<Thread>,
    /// What Markdown could not hold, in sentences.
    pub lost: Vec<String>,
}

/// `stem` is the file's name without its extension. Refuses what would pass a limit of the store.
pub fn convert(mut file: Document, stem: &str, now: Timestamp) -> CoreResult<Converted> {
    let mut lost = std::mem::take(&mut file.lost);
    let pictures = name_pictures(&mut file, stem, &mut lost);
    let before = without_changes(&file.paragraphs);
    lost.extend(to_markdown::losses(&before).map(str::to_owned));
    let markdown = to_markdown::write(&before);
    if markdown.len() > DOCUMENT_BYTES {
        return Err(TextError::TooLarge { size: markdown.len() }.into());
    }
    let has_changes = file.paragraphs.iter().any(is_changed);
    let threads =
        if has_changes || !file.comments.is_empty() { returned::news(&markdown, &file, now)? } else { Vec::new() };
    if threads.iter().any(|thread| thread.placement.span.is_none()) {
        lost.push("Some changes or comments have no words to stand on. They are in the list of comments.".into());
    }
    Ok(Converted { markdown, pictures, threads, lost })
}

fn is_changed(paragraph: &Paragraph) -> bool {
    let spans = paragraph.spans.iter().map(|span| &span.tracked);
    let mut tracked = spans.chain([&paragraph.end]).chain(paragraph.cell.as_ref().map(|cell| &cell.tracked));
    tracked.any(|it| *it != Default::default())
        || paragraph.was.is_some()
        || paragraph.spans.iter().any(|it| it.was.is_some())
}

/// The paragraphs as they are when every tracked change is rejected.
fn without_changes(paragraphs: &[Paragraph]) -> Vec<Paragraph> {
    let (mut kept, mut spans, mut notes) = (Vec::new(), Vec::new(), HashSet::new());
    for (index, paragraph) in paragraphs.iter().enumerate() {
        let is_new_row = paragraph.cell.as_ref().is_some_and(|cell| cell.tracked.inserted.is_some());
        if is_new_row || paragraph.note.is_some_and(|note| !notes.contains(&note)) {
            continue;
        }
        for span in paragraph.spans.iter().filter(|span| span.tracked.inserted.is_none()) {
            if let Content::Note(note) = span.content {
                notes.insert(note);
            }
            let format = span.was.as_ref().map_or(&span.format, |was| &was.1);
            spans.push(Span::new(span.content.clone(), format.clone(), 0..0));
        }
        let next =
            paragraphs.get(index + 1).filter(|next| (&next.cell, next.note) == (&paragraph.cell, paragraph.note));
        if paragraph.end.inserted.is_none() || next.is_none() {
            let kind = paragraph.was.as_ref().map_or(&paragraph.kind, |was| &was.1).clone();
            let is_new_rule = kind == Kind::Rule && paragraph.end.inserted.is_some();
            let kind = if is_new_rule { Kind::Text } else { kind };
            kept.push(Paragraph { kind, spans: std::mem::take(&mut spans), ..paragraph.clone() });
        }
    }
    kept
}

/// Gives each picture the address of its file. A name ends in a hash, so one that is taken holds the same picture.
fn name_pictures(file: &mut Document, stem: &str, lost: &mut Vec<String>) -> Vec<(String, Arc<[u8]>)> {
    let (mut files, mut addresses, stem) = (Vec::new(), HashMap::new(), stem_from_title(stem));
    let stem = &stem[..stem.floor_char_boundary(STEM_BYTES)];
    for span in file.paragraphs.iter_mut().flat_map(|paragraph| &mut paragraph.spans) {
        let Content::Picture(picture) = &mut span.content else { continue };
        let address = addresses.entry(picture.address.clone()).or_insert_with(|| {
            let Some(bytes) = &picture.bytes else {
                let is_on_the_web = ["http://", "https://"].iter().any(|it| picture.address.starts_with(it));
                lost.extend((!is_on_the_web).then(|| "Pictures that are not in the file were left out.".to_owned()));
                return is_on_the_web.then(|| picture.address.clone());
            };
            let name = picture.address.rsplit('/').next().unwrap_or_default();
            let (bytes, extension) =
                fitted(bytes).map_err(|why| lost.push(format!("The picture {name} {why}."))).ok()?;
            let hash = crate::hex::of(&Sha256::digest(&bytes)[..5]);
            files.push((format!("{stem}-{hash}.{extension}"), bytes));
            files.last().map(|(name, _)| format!("images/{name}"))
        });
        match address {
            Some(address) => picture.address.clone_from(address),
            None if picture.alt.trim().is_empty() => span.content = Content::Text("[picture]".into()),
            None => span.content = Content::Text(format!("[{}]", picture.alt.trim())),
        }
    }
    let mut named = HashSet::new();
    lost.retain(|sentence| named.insert(sentence.clone()));
    files
}

/// A picture that the page can show and the folder can hold, with its extension. Or else what became of it.
fn fitted(bytes: &Arc<[u8]>) -> Result<(Arc<[u8]>, &'static str), &'static str> {
    let is_svg = || bytes.trim_ascii_start().starts_with(b"<") && memchr::memmem::find(bytes, b"<svg").is_some();
    let extension = bitmap_extension(bytes).or_else(|| is_svg().then_some("svg"));
    let extension = extension.ok_or("was left out: a browser cannot show its format")?;
    if bytes.len() <= DOCUMENT_BYTES {
        return Ok((bytes.clone(), extension));
    }
    fitted(&shrink(bytes, DOCUMENT_BYTES).ok_or("was left out: it is over 1 MB, and could not be made smaller")?.into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::word::from_markdown;

    #[test]
    fn a_long_stem_leaves_room_for_the_rest_of_a_pictures_name() {
        let mut file = from_markdown::read("![Harbour](a.jpeg)");
        file.pictures_mut()
            .for_each(|picture| picture.bytes = Some(b"\xff\xd8\xff\xe0\0\x10JFIF\0\x01\x01"[..].into()));
        let pictures = name_pictures(&mut file, &"港".repeat(80), &mut Vec::new());
        assert!(pictures[0].0.ends_with(".jpeg") && pictures[0].0.len() <= 255, "{}", pictures[0].0);
    }
}
