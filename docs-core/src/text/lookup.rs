//! Finding a quote in a text: exactly, after normalising both, or approximately.

use std::collections::HashMap;
use std::ops::Range;

use memchr::memmem::Finder;
use unicode_normalization::UnicodeNormalization;

use crate::markdown::blocks::starts_block;
use crate::strings::{self, BREAKS};

/// Caps the total length of the matches of one search: in repetitive text a long quote matches at every offset.
const MAX_MATCHED_BYTES: usize = 16 << 20;
/// Enough of a line to tell whether it starts a block.
const MARKER_BYTES: usize = 16;

/// The occurrences of `quote`, overlapping ones included. An empty quote has none.
pub fn places<'a>(text: &'a str, quote: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
    let finder = Finder::new(quote);
    let mut from = 0;
    let all = std::iter::from_fn(move || {
        let start = from + finder.find(text.as_bytes().get(from..)?)?;
        from = start + 1;
        Some(start..start + quote.len())
    });
    all.take(MAX_MATCHED_BYTES.checked_div(quote.len()).map_or(0, |most| most.max(2)))
}

/// The one item of `items`, if there is just one.
pub fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

/// Appends the normal form of one grapheme.
pub type Normalizer = fn(&str, &mut String);

/// Folds curly quotes, no-break spaces and line breaks to ASCII, and the rest to NFD.
pub fn fold(grapheme: &str, out: &mut String) {
    match grapheme {
        "‘" | "’" | "‚" | "‛" => out.push('\''),
        "“" | "”" | "„" | "‟" => out.push('"'),
        "\u{A0}" | "\u{202F}" | "\u{2007}" => out.push(' '),
        "\r\n" | "\r" => out.push('\n'),
        _ if grapheme.len() == 1 => out.push_str(grapheme),
        _ => out.extend(grapheme.nfd()),
    }
}

/// Keeps only letters and digits.
pub fn letters_only(grapheme: &str, out: &mut String) {
    if grapheme.starts_with(char::is_alphanumeric) {
        fold(grapheme, out);
    }
}

/// A normalised text, with a map back to the offsets of the original.
pub struct Normalized {
    text: String,
    normalizer: Normalizer,
    /// Whether it was made by [`Self::unwrapped`].
    is_unwrapped: bool,
    /// For each grapheme that was kept: its start in `text`, and its range in the original.
    origins: Vec<(usize, Range<usize>)>,
}

impl Normalized {
    pub fn new(original: &str, normalizer: Normalizer) -> Self {
        Self::of(original, normalizer, false)
    }

    /// [Folded](fold), and the same however its lines are wrapped.
    pub fn unwrapped(original: &str) -> Self {
        Self::of(original, fold, true)
    }

    fn of(original: &str, normalizer: Normalizer, is_unwrapped: bool) -> Self {
        let (mut text, mut origins) = (String::with_capacity(original.len()), Vec::new());
        let mut end = 0;
        while end < original.len() {
            let (start, here) = (end, text.len());
            if is_unwrapped && original[start..].starts_with([' ', '\t', '\r', '\n']) {
                end = unwrap_space(original, start, &mut text);
            } else {
                end += strings::first_grapheme(&original[start..]).len();
                normalizer(&original[start..end], &mut text);
            }
            if text.len() > here {
                origins.push((here, start..end));
            }
        }
        Self { text, normalizer, is_unwrapped, origins }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Where the longest beginning of `quote` that the text has ends, in the original and in the quote. If that is
    /// under `least` bytes, which any text may have by chance, the quote is compared from `otherwise` on.
    pub fn first_difference(&self, quote: &str, least: usize, otherwise: Option<usize>) -> Option<(usize, usize)> {
        let quote = Self::of(quote, self.normalizer, self.is_unwrapped);
        let place = |end: usize| memchr::memmem::find(self.text.as_bytes(), &quote.text.as_bytes()[..end]);
        let found = quote.origins.partition_point(|origin| place(origin.0).is_some());
        let start = match quote.origins.get(found.checked_sub(1)?)?.0 {
            length if length >= least => place(length)?,
            _ => otherwise.and_then(|at| self.origins.iter().find(|origin| origin.1.start >= at))?.0,
        };
        let length = strings::common_prefix(&self.text[start..], &quote.text);
        Some((self.origin(start + length)?, quote.origin(length)?))
    }

    /// Where the grapheme that holds byte `at` of the normalised text starts in the original.
    fn origin(&self, at: usize) -> Option<usize> {
        let (_, range) = self.origins[..self.origins.partition_point(|origin| origin.0 <= at)].last()?;
        Some(if at == self.text.len() { range.end } else { range.start })
    }

    /// The occurrences of the normalised `quote`, as ranges of the original. None splits a grapheme.
    pub fn places(&self, quote: &str) -> Vec<Range<usize>> {
        let quote = Self::of(quote, self.normalizer, self.is_unwrapped).text;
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

/// Appends what the white space at `start` stands for, and gives its end. The `>` that goes on with a quotation counts
/// as white space. Between two characters of a script without spaces, a line break stands for nothing.
fn unwrap_space(text: &str, start: usize, out: &mut String) -> usize {
    let mut rest = text[start..].trim_start_matches([' ', '\t']);
    if rest.starts_with(BREAKS) {
        rest = rest.trim_start_matches([' ', '\t', '\r', '\n', '>']);
    }
    let end = text.len() - rest.len();
    let is_wide = strings::is_unspaced_or_full_width;
    let space = &text[start..end];
    out.push_str(match strings::lines(space).filter(|line| space[line.clone()].ends_with(BREAKS)).count() {
        0 => " ",
        1 if starts_block(&rest[..rest.floor_char_boundary(MARKER_BYTES)]) => "\n",
        1 if text[..start].ends_with(is_wide) && rest.starts_with(is_wide) => "",
        1 => " ",
        _ => "\n\n",
    });
    end
}

/// A text's words, interned so that many quotes can be compared with it.
pub struct WordIndex {
    numbers: HashMap<String, usize>,
    words: Vec<(usize, Range<usize>)>,
}

impl WordIndex {
    pub fn new(text: &str) -> Self {
        let mut numbers = HashMap::new();
        let numbered = strings::words(text).map(|word| {
            let next = numbers.len();
            (*numbers.entry(text[word.clone()].to_lowercase()).or_insert(next), word)
        });
        Self { words: numbered.collect(), numbers }
    }

    /// The window of as many words as `quote` that shares the most letters with it, if that is a third or more.
    pub fn nearest(&self, quote: &str) -> Option<Range<usize>> {
        let mut wanted = vec![0_isize; self.numbers.len()];
        let (mut width, mut total) = (0, 0);
        for word in strings::words(quote) {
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
        // The best window ends at its last shared word, so take one more if the quote's last word differs.
        let last_word = strings::words(quote).last().and_then(|word| self.numbers.get(&quote[word].to_lowercase()));
        let extra = usize::from(last_word != Some(&self.words[last].0));
        Some(self.words[first].1.start..self.words[(last + extra).min(self.words.len() - 1)].1.end)
    }
}
