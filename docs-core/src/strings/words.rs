//! Graphemes, words and sentences.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

/// The sentence rules look ahead over a run of spaces or closing marks once per character, which is quadratic. Text
/// with a longer run than this counts as one sentence.
const MAX_RUN_BYTES: usize = 200;

/// The letters and digits of `text`.
pub fn letters(text: &str) -> impl DoubleEndedIterator<Item = char> {
    text.chars().filter(|c| c.is_alphanumeric())
}

pub fn has_letters(text: &str) -> bool {
    letters(text).next().is_some()
}

/// Scripts that put no spaces between words: Thai, Lao, Tibetan, Myanmar, Khmer, kana and Han.
pub fn is_unspaced(c: char) -> bool {
    matches!(c as u32, 0x0E00..=0x109F | 0x1780..=0x17FF | 0x2E80..=0x9FFF | 0xF900..=0xFAFF | 0xFF66..=0xFF9F | 0x20000..=0x3FFFF)
}

/// Those scripts with their full-width punctuation. A line break between two such characters is no space.
pub fn is_unspaced_or_full_width(c: char) -> bool {
    is_unspaced(c) || ('\u{FF00}'..='\u{FF65}').contains(&c)
}

/// A letter or digit of a script that puts spaces between words.
pub fn is_word_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || (!c.is_ascii() && !is_unspaced(c) && c.is_alphanumeric())
}

/// Whether `at` is between two letters of one word.
pub fn splits_word(text: &str, at: usize) -> bool {
    text[..at].ends_with(is_word_char) && text[at..].starts_with(is_word_char)
}

/// The first grapheme of `text`. Two ASCII characters skip the segmenter, which is several times slower.
pub fn first_grapheme(text: &str) -> &str {
    match text.as_bytes() {
        [..0x80, ..0x80, ..] if !text.starts_with('\r') => &text[..1],
        _ => text.graphemes(true).next().unwrap_or(text),
    }
}

/// The tokens of a word diff: words, and single graphemes of punctuation and of scripts without spaces.
pub fn tokens(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = Some(rest.trim_start()).filter(|rest| !rest.is_empty())?;
        let (start, is_word) = (text.len() - rest.len(), rest.starts_with(is_word_char));
        loop {
            let ascii = rest.bytes().take_while(u8::is_ascii_alphanumeric).count();
            rest = &rest[ascii.saturating_sub(1)..];
            rest = &rest[first_grapheme(rest).len()..];
            if !(is_word && rest.starts_with(is_word_char)) {
                return Some(start..text.len() - rest.len());
            }
        }
    })
}

/// The tokens that are not punctuation.
pub fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    tokens(text).filter(|token| text[token.clone()].starts_with(char::is_alphanumeric))
}

/// The Unicode sentences of `text`, each with the space after it. A line break ends one.
pub fn sentences(text: &str) -> Vec<Range<usize>> {
    if text.split(char::is_alphabetic).any(|run| run.len() > MAX_RUN_BYTES && run.contains('.')) {
        return std::iter::once(0..text.len()).collect();
    }
    text.split_sentence_bound_indices().map(|(at, sentence)| at..at + sentence.len()).collect()
}
