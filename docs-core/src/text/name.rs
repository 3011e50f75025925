//! The names of documents' files.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::strings::offsets::cut;

const NAME_BYTES: usize = 255;
/// The longest stem made from a title, in UTF-16 units.
const STEM_UNITS: usize = 80;
const EXTENSION: &str = ".md";
const UNNAMED: &str = "document";

/// Whether a file of this name in `documents` is a document.
pub fn is_document_name(name: &str) -> bool {
    is_markdown(name) && name.len() <= NAME_BYTES && !name.contains(|c: char| c == '/' || c == '\\' || c.is_control())
}

/// Whether a file of this name is meant as a document: it ends in `.md` and is not hidden.
fn is_markdown(name: &str) -> bool {
    !name.starts_with('.') && without(name, EXTENSION).is_some()
}

/// The name without its `.md`.
pub fn stem(name: &str) -> &str {
    without(name, EXTENSION).unwrap_or(name)
}

fn without<'a>(name: &'a str, extension: &str) -> Option<&'a str> {
    let (stem, end) = name.split_at_checked(name.len().checked_sub(extension.len())?)?;
    end.eq_ignore_ascii_case(extension).then_some(stem)
}

/// The title's letters and digits in lower case and NFC, with a dash for each run of anything else.
pub fn stem_from_title(title: &str) -> String {
    let mut stem = String::new();
    for c in title.nfkd().flat_map(char::to_lowercase) {
        if is_combining_mark(c) {
            // In other scripts a mark is part of the letter: й is not и, and が is not か.
            let selects_form = matches!(c, '\u{FE00}'..='\u{FE0F}');
            if !selects_form && stem.ends_with(|base| base != '-' && !is_latin(base)) {
                stem.push(c);
            }
        } else if c.is_alphanumeric() {
            stem.push(c);
        } else if !stem.is_empty() && !stem.ends_with('-') {
            stem.push('-');
        }
    }
    let stem: String = stem.nfc().collect();
    let stem = fitted(cut(&stem, STEM_UNITS), EXTENSION).trim_end_matches('-');
    if stem.is_empty() { UNNAMED } else { stem }.to_owned()
}

fn is_latin(c: char) -> bool {
    matches!(c, '\0'..='\u{2AF}' | '\u{1E00}'..='\u{1EFF}')
}

/// The `n`th name to try for a title's stem: `plan.md`, `plan-2.md`, and so on.
pub fn file_name(stem: &str, n: u32) -> String {
    let number = number(n);
    let end = format!("{number}{EXTENSION}");
    format!("{}{end}", fitted(cut(stem, STEM_UNITS - number.len()), &end).trim_end_matches('-'))
}

/// The `n`th name to try for an uploaded file; `None` if `raw` is not the name of a Markdown file.
pub fn upload_name(raw: &str, n: u32) -> Option<String> {
    let last = raw.rsplit(['/', '\\']).next()?.trim_end();
    let name: String = last.nfc().map(|c| if c.is_control() { '-' } else { c }).collect();
    let (stem, extension) = match without(&name, EXTENSION) {
        Some(stem) => (stem, &name[stem.len()..]),
        None => (without(&name, ".markdown")?, EXTENSION),
    };
    let stem = stem.trim_start_matches(|c: char| c == '.' || c.is_whitespace());
    let end = format!("{}{extension}", number(n));
    Some(format!("{}{end}", if stem.is_empty() { UNNAMED } else { fitted(stem, &end) }))
}

/// The name that a rename to `raw` gives; `None` if that is no document's name.
pub fn rename_target(raw: &str) -> Option<String> {
    // The portal trims a byte order mark as it does white space.
    Some(raw.trim_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}').nfc().collect::<String>())
        .filter(|name| is_document_name(name))
}

/// Whether two names look the same. A Mac writes an accent as a character of its own.
pub fn looks_same(one: &str, other: &str) -> bool {
    one.nfc().eq(other.nfc())
}

fn number(n: u32) -> String {
    if n > 1 { format!("-{n}") } else { String::new() }
}

/// As much of `stem` as leaves room for `end` in a file's name.
fn fitted<'a>(stem: &'a str, end: &str) -> &'a str {
    &stem[..stem.floor_char_boundary(NAME_BYTES - end.len())]
}
