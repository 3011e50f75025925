//! The record of what a file was exported from. It is in custom properties, which Word and LibreOffice both keep.

use super::from_markdown;
use super::model::{Change, Origin, Span};
use crate::{DocumentId, RevisionNumber, ThreadId};

const PREFIX: &str = "Pithagoras";
/// Word cuts a value at 255 characters, so a list takes as many properties as it needs.
const ENTRIES: usize = 5;
/// Signs that can be text on one side of a trip through Word, and markup on the other.
const MARKUP: &str = "#>-+*_=|`~[]\\.)☐☒\u{ad}";

/// Tells a comment from others by the words and signs that Word shows of it.
pub fn fingerprint(body: &str) -> u32 {
    let document = from_markdown::read(body);
    let words = document.paragraphs.iter().flat_map(|it| &it.spans).filter_map(Span::text);
    let lasts = |c: &char| !c.is_whitespace() && !c.is_control() && !MARKUP.contains(*c);
    crc32fast::hash(words.flat_map(str::chars).filter(lasts).collect::<String>().as_bytes())
}

/// Tells a tracked change from others by its writer and its minute. Word drops the seconds.
pub fn signature(by: &Change) -> u32 {
    let minute = by.date.as_deref().and_then(|date| date.get(.."2026-01-05T10:00".len()));
    crc32fast::hash([&by.author, minute.unwrap_or_default()].concat().as_bytes())
}

/// The properties' names and values.
pub fn properties(origin: &Origin) -> Vec<(String, String)> {
    let mut properties = vec![("Document".to_owned(), origin.document.to_string())];
    properties.push(("Revision".into(), origin.revision.to_string()));
    properties.extend(origin.since.map(|since| ("Since".into(), since.to_string())));
    let suggestions =
        origin.suggestions.iter().map(|(thread, at, by)| format!("{thread}:{}:{}:{by}", at.start, at.end));
    let comments = origin.comments.iter().map(|(thread, words, done)| format!("{thread}:{words}:{}", u8::from(*done)));
    for (name, entries) in [("Suggestions", suggestions.collect::<Vec<_>>()), ("Comments", comments.collect())] {
        properties
            .extend(entries.chunks(ENTRIES).zip(1..).map(|(it, part)| (format!("{name}{part:05}"), it.join(" "))));
    }
    properties.into_iter().map(|(name, value)| (format!("{PREFIX}{name}"), value)).collect()
}

/// Reads it from all of a file's custom properties.
pub fn parse(properties: &[(String, String)]) -> Option<Origin> {
    let mut ours: Vec<_> = properties.iter().filter_map(|(name, it)| Some((name.strip_prefix(PREFIX)?, it))).collect();
    ours.sort();
    let value = |wanted| ours.iter().find(|(name, _)| *name == wanted).map(|(_, value)| value.trim());
    let revision = |name| value(name)?.parse().ok().map(RevisionNumber);
    let entries = |list: &'static str| {
        let values = ours.iter().filter(move |(name, _)| name.starts_with(list));
        values.flat_map(|(_, value)| value.split(' ')).filter_map(|entry| {
            let mut fields = entry.split(':');
            let thread = ThreadId::parse(fields.next()?)?;
            let mut number = || fields.next()?.parse::<u32>().ok();
            Some((thread, number()?, number()?, number()))
        })
    };
    Some(Origin {
        document: DocumentId::parse(value("Document")?)?,
        revision: revision("Revision")?,
        since: revision("Since"),
        suggestions: entries("Suggestions")
            .map(|(thread, start, end, by)| (thread, start as usize..end as usize, by.unwrap_or(0)))
            .collect(),
        comments: entries("Comments").map(|(thread, words, resolved, _)| (thread, words, resolved == 1)).collect(),
    })
}
