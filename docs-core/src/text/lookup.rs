//! Finding a quote in a text: exactly, in another spelling, or the words nearest to it.

use std::collections::HashMap;
use std::ops::Range;

use memchr::memmem::Finder;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::layout;

/// The bytes that the matches of one search may add up to. A long quote in repeated text matches at every offset.
const MATCHED_BYTES: usize = 16 << 20;

/// Where `quote` stands, overlapping places included. An empty quote stands nowhere.
pub fn places<'a>(text: &'a str, quote: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
    let finder = Finder::new(quote);
    let mut from = 0;
    let all = std::iter::from_fn(move || {
        let start = from + finder.find(text.as_bytes().get(from..)?)?;
        from = start + 1;
        Some(start..start + quote.len())
    });
    all.take(MATCHED_BYTES.checked_div(quote.len()).map_or(0, |most| most.max(2)))
}

/// The one item of `items`, if there is just one.
pub fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

/// How a character, with the accents on it, is written for comparing.
pub type Spelling = fn(&str, &mut String);

/// Curly quotes, no-break spaces, line breaks and normal forms as their plain twins.
pub fn plain(character: &str, written: &mut String) {
    match character {
        "‘" | "’" | "‚" | "‛" => written.push('\''),
        "“" | "”" | "„" | "‟" => written.push('"'),
        "\u{A0}" | "\u{202F}" | "\u{2007}" => written.push(' '),
        "\r\n" | "\r" => written.push('\n'),
        _ if character.len() == 1 => written.push_str(character),
        _ => written.extend(character.nfd()),
    }
}

/// Letters and digits, and nothing else.
pub fn letters_only(character: &str, written: &mut String) {
    if character.starts_with(char::is_alphanumeric) {
        plain(character, written);
    }
}

/// A text in another spelling, with the way back to its own offsets.
pub struct Respelled {
    text: String,
    spelling: Spelling,
    /// For each character that was written: where it starts here, and where it is in the original.
    origins: Vec<(usize, Range<usize>)>,
}

impl Respelled {
    pub fn new(original: &str, spelling: Spelling) -> Self {
        let (mut text, mut origins) = (String::with_capacity(original.len()), Vec::new());
        let mut chars = original.char_indices().peekable();
        while let Some((start, first)) = chars.next() {
            let belongs = |&(at, c): &(usize, char)| match first {
                '\r' => c == '\n' && at == start + 1,
                _ => !c.is_ascii() && is_combining_mark(c),
            };
            while chars.next_if(belongs).is_some() {}
            let end = chars.peek().map_or(original.len(), |&(at, _)| at);
            let here = text.len();
            spelling(&original[start..end], &mut text);
            if text.len() > here {
                origins.push((here, start..end));
            }
        }
        Self { text, spelling, origins }
    }

    /// Where `quote` stands in the original, if both are spelled this way. No place splits a character.
    pub fn places(&self, quote: &str) -> Vec<Range<usize>> {
        let quote = Self::new(quote, self.spelling).text;
        let index = |at| match at == self.text.len() {
            true => Some(self.origins.len()),
            false => self.origins.binary_search_by_key(&at, |origin| origin.0).ok(),
        };
        let original = |place: Range<usize>| {
            Some(self.origins[index(place.start)?].1.start..self.origins[index(place.end)? - 1].1.end)
        };
        places(&self.text, &quote).filter_map(original).collect()
    }
}

/// A text's words, numbered so that many quotes can be compared with it.
pub struct Wording {
    numbers: HashMap<String, usize>,
    words: Vec<(usize, Range<usize>)>,
}

impl Wording {
    pub fn new(text: &str) -> Self {
        let mut numbers = HashMap::new();
        let numbered = layout::words(text).map(|word| {
            let next = numbers.len();
            (*numbers.entry(text[word.clone()].to_lowercase()).or_insert(next), word)
        });
        Self { words: numbered.collect(), numbers }
    }

    /// The stretch, as many words long as `quote`, that shares the most with it; a third of its letters at least.
    pub fn nearest(&self, quote: &str) -> Option<Range<usize>> {
        let mut wanted = vec![0_isize; self.numbers.len()];
        let (mut width, mut total) = (0, 0);
        for word in layout::words(quote) {
            (width, total) = (width + 1, total + word.len());
            if let Some(&number) = self.numbers.get(&quote[word].to_lowercase()) {
                wanted[number] += 1;
            }
        }
        let (mut shared, mut best, mut best_end) = (0_isize, 0, None);
        for (index, (number, word)) in self.words.iter().enumerate() {
            shared += if wanted[*number] > 0 { word.len() as isize } else { 0 };
            wanted[*number] -= 1;
            if let Some((number, word)) = index.checked_sub(width).map(|left| &self.words[left]) {
                wanted[*number] += 1;
                shared -= if wanted[*number] > 0 { word.len() as isize } else { 0 };
            }
            if shared > best {
                (best, best_end) = (shared, Some(index));
            }
        }
        let last = best_end.filter(|_| best as usize * 3 >= total)?;
        let first = (last + 1).saturating_sub(width);
        // The best window is found at its last shared word; the quote's own last word may be the one that differs.
        let ends_alike = layout::words(quote).last().and_then(|word| self.numbers.get(&quote[word].to_lowercase()));
        let extra = usize::from(ends_alike != Some(&self.words[last].0));
        Some(self.words[first].1.start..self.words[(last + extra).min(self.words.len() - 1)].1.end)
    }
}
