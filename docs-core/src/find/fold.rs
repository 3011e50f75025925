//! A text as it is searched: its words in lower case, without accents and markup, each between single spaces.
//!
//! In scripts without spaces every character is a word, so any run of them is found as a phrase.

use crate::strings::{self, is_blank};
use std::ops::Range;
use unicode_normalization::char::{decompose_compatible, is_combining_mark};

/// Tags that are markup even without attributes. Others may be words, as in `Vec<String>`.
const TAGS: &str = "a b br code del details div em i ins kbd li mark p s small span strong sub summary sup td th tr u";
/// An address, a tag or an entity that is longer is taken for text, which keeps the time linear.
const MARKUP_BYTES: usize = 512;

pub struct Folded {
    pub text: String,
    /// For each byte, where its character starts in the source. Kept only if asked for.
    sources: Option<Vec<usize>>,
}

pub fn fold(source: &str) -> String {
    Folded::new(source, None).text
}

impl Folded {
    pub fn with_sources(source: &str) -> Self {
        Self::new(source, Some(Vec::with_capacity(source.len())))
    }

    fn new(source: &str, sources: Option<Vec<usize>>) -> Self {
        let mut folded = Self { text: String::with_capacity(source.len() + 2), sources };
        folded.push(' ', 0);
        for line in strings::lines(source) {
            // No phrase goes on into the next paragraph.
            if is_blank(&source[line.clone()]) {
                folded.push('\n', line.start);
            }
            let mut at = line.start;
            while let Some(c) = source[at..line.end].chars().next() {
                at += if c.is_ascii_alphanumeric() {
                    folded.push(c.to_ascii_lowercase(), at);
                    1
                } else {
                    folded.add(c, &source[at..line.end], at)
                };
            }
            folded.end_word(line.end);
        }
        folded
    }

    /// The bytes of the source that a range of words came from.
    pub fn source_range(&self, source: &str, range: Range<usize>) -> Range<usize> {
        let sources = self.sources.as_deref().expect("only a text that was folded with its sources is asked");
        let last = sources[range.end - 1];
        let next = source[last..].char_indices().skip(1).find(|(_, c)| !is_combining_mark(*c));
        sources[range.start]..next.map_or(source.len(), |(ahead, _)| last + ahead)
    }

    /// Takes the character or the markup that `rest` starts with, and gives its length.
    fn add(&mut self, c: char, rest: &str, at: usize) -> usize {
        let through = |end| memchr::memchr(end, &rest.as_bytes()[..rest.len().min(MARKUP_BYTES)]).map(|it| it + 1);
        match rest.as_bytes() {
            [b']', b'(', ..] => return through(b')').unwrap_or(1),
            // These can stand inside a word.
            [b'*' | b'`' | b'[' | b']' | b'\\', ..] => return 1,
            [b'~', b'~', ..] | [b'=', b'=', ..] => return 2,
            [b'<', ..] if let Some(end) = through(b'>').filter(|end| is_tag(&rest[1..end - 1])) => {
                if !["b", "em", "i", "mark", "strong", "sub", "sup", "u"]
                    .contains(&rest[1..end - 1].trim_start_matches('/'))
                {
                    self.end_word(at);
                }
                return end;
            }
            [b'&', ..] if let Some(end) = through(b';').filter(|end| is_entity(&rest[1..end - 1])) => {
                self.end_word(at);
                return end;
            }
            _ if c.is_ascii() => self.end_word(at),
            _ => decompose_compatible(c, |part| part.to_lowercase().for_each(|part| self.add_letter(part, at))),
        }
        c.len_utf8()
    }

    fn add_letter(&mut self, c: char, at: usize) {
        let plain = match c {
            'ß' => "ss",
            'æ' => "ae",
            'œ' => "oe",
            'ø' => "o",
            'ł' => "l",
            'đ' => "d",
            'ı' => "i",
            'ς' => "σ",
            _ if is_ignored(c) => "",
            _ if stands_alone(c) => {
                self.end_word(at);
                self.push(c, at);
                return self.end_word(at);
            }
            _ if c.is_alphanumeric() || is_combining_mark(c) => return self.push(c, at),
            _ => return self.end_word(at),
        };
        plain.chars().for_each(|c| self.push(c, at));
    }

    fn end_word(&mut self, at: usize) {
        if !self.text.ends_with(' ') {
            self.push(' ', at);
        }
    }

    fn push(&mut self, c: char, at: usize) {
        self.text.push(c);
        if let Some(sources) = &mut self.sources {
            sources.resize(self.text.len(), at);
        }
    }
}

fn is_tag(inside: &str) -> bool {
    let name = inside.trim_matches(['/', ' ']);
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && !inside.starts_with(' ')
        && (inside.starts_with('/')
            || inside.contains("=\"")
            || TAGS.split(' ').any(|tag| tag.eq_ignore_ascii_case(name)))
}

fn is_entity(name: &str) -> bool {
    (2..=8).contains(&name.len()) && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'#')
}

/// Accents, the vowel marks of Hebrew and Arabic, and characters that are not seen.
fn is_ignored(c: char) -> bool {
    matches!(c, '\u{AD}' | '\u{300}'..='\u{36F}' | '\u{640}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FE00}'..='\u{FE0F}')
        || (matches!(c, '\u{590}'..='\u{6FF}') && is_combining_mark(c))
}

/// Thai, Lao, Myanmar, Khmer, kana, Han, and pictographs.
fn stands_alone(c: char) -> bool {
    matches!(c, '\u{E00}'..='\u{EFF}' | '\u{1000}'..='\u{109F}' | '\u{1780}'..='\u{17FF}' | '\u{2600}'..='\u{27BF}')
        || matches!(c, '\u{3005}'..='\u{3007}' | '\u{3040}'..='\u{30FA}' | '\u{30FC}'..='\u{9FFF}' | '\u{1F300}'..='\u{3FFFF}')
}
