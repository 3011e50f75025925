//! Where a link leads in Word.

use std::collections::HashSet;
use std::sync::Arc;

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use crate::markdown::Anchors;
use crate::word::model::{Kind, Paragraph};

/// Word calls a file corrupt if an address is no valid URI.
const NOT_IN_URI: &AsciiSet =
    &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'\\').add(b'^').add(b'`').add(b'{').add(b'|').add(b'}');
/// Any other scheme could start a program on the colleague's computer.
const SCHEMES: [&str; 6] = ["http", "https", "mailto", "ftp", "tel", "doi"];

/// The address as Word gets it. A `#fragment` stays until [`resolve`] knows the headings.
pub fn target(address: &str) -> Option<Arc<str>> {
    let address = address.trim();
    let scheme = address.split_once(':').map(|it| it.0).filter(|it| !it.contains(['/', '#', '?']));
    let is_safe = scheme.is_none_or(|scheme| SCHEMES.iter().any(|it| it.eq_ignore_ascii_case(scheme)));
    let lacks_host = address.split_once("://").is_some_and(|(_, rest)| scheme.is_some() && rest.is_empty());
    let prefix = if address.starts_with("//") { "https:" } else { "" };
    (is_safe && !lacks_host && !address.is_empty())
        .then(|| format!("{prefix}{}", utf8_percent_encode(address, NOT_IN_URI)).into())
}

/// The bookmark for a heading's slug or an anchor: hidden, and within Word's 40 letters, digits and underscores.
pub fn bookmark(anchor: &str) -> String {
    let letters: String = anchor.chars().take(28).map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
    format!("_{letters}_{:08x}", crc32fast::hash(anchor.as_bytes()))
}

/// Gives each heading its bookmark, and each link to a `#fragment` the bookmark that it names, or none.
pub fn resolve(text: &str, paragraphs: &mut [Paragraph]) {
    let is_inner = |link: &Option<Arc<str>>| link.as_ref().is_some_and(|it| it.starts_with('#'));
    let mut names = HashSet::new();
    for paragraph in paragraphs.iter_mut() {
        paragraph.bookmarks.retain(|name| names.insert(name.clone()));
    }
    let anchors = Anchors::of_outline(crate::markdown::outline(text));
    for paragraph in paragraphs.iter_mut().filter(|it| matches!(it.kind, Kind::Heading(_))) {
        let before = anchors.headings.partition_point(|(heading, _)| heading.section.start <= paragraph.block.start);
        let own = anchors.headings[..before]
            .last()
            .filter(|(heading, _)| !text[heading.section.start..paragraph.block.start].contains(['\n', '\r']));
        paragraph.bookmarks.extend(own.map(|(_, slug)| bookmark(slug)).filter(|name| names.insert(name.clone())));
    }
    for paragraph in paragraphs {
        let formats = paragraph.spans.iter_mut().map(|it| &mut it.format);
        let formats = formats.chain(paragraph.markup.iter_mut().map(|it| &mut it.format));
        for link in formats.map(|format| &mut format.link).filter(|link| is_inner(link)) {
            let fragment = percent_decode_str(link.as_deref().map_or("", |it| &it[1..])).decode_utf8_lossy();
            let heading = anchors.heading(&fragment).map(|index| bookmark(&anchors.headings[index].1));
            let name = [Some(bookmark(&fragment)), heading].into_iter().flatten().find(|name| names.contains(name));
            *link = name.map(|name| format!("#{name}").into());
        }
    }
}
