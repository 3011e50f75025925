//! An inverted index: every word, with the numbers of the texts that have it.

use std::collections::HashMap;
use std::hash::BuildHasher;

/// How a text has a word. More is better.
pub type Weight = u8;
pub const IN_TEXT: Weight = 0;
pub const OFTEN_IN_TEXT: Weight = 1;
pub const IN_HEADING: Weight = 2;
const WEIGHTS: usize = 4;
/// From so many times on a word counts as [`OFTEN_IN_TEXT`].
const OFTEN: usize = 3;

#[derive(Default)]
pub struct Words {
    /// Every word between spaces, so that one pass finds those that hold some letters.
    spelled: String,
    /// In the order of `spelled`.
    postings: Vec<Postings>,
    /// A word's place in `postings`, by its hash.
    places: HashMap<u64, u32>,
}

struct Postings {
    /// Where the word starts in `spelled`.
    start: u32,
    last_text: u32,
    /// For each text, its distance from the one before and its weight as one LEB128 number: mostly a byte or two.
    encoded: Vec<u8>,
}

impl Words {
    /// Adds a folded text with its folded headings. Its number has to be higher than any before.
    pub fn add(&mut self, number: u32, text: &str, headings: &str) {
        let mut words: Vec<_> = text.split_ascii_whitespace().map(|word| (self.place(word), IN_TEXT)).collect();
        words.extend(headings.split_ascii_whitespace().map(|word| (self.place(word), IN_HEADING)));
        words.sort_unstable();
        for same in words.chunk_by(|a, b| a.0 == b.0) {
            let (place, weight) = same[same.len() - 1];
            let weight = if same.len() >= OFTEN { weight.max(OFTEN_IN_TEXT) } else { weight };
            let postings = &mut self.postings[place as usize];
            let distance = number - std::mem::replace(&mut postings.last_text, number);
            let mut value = distance as usize * WEIGHTS + usize::from(weight);
            while value >= 0x80 {
                postings.encoded.push(value as u8 | 0x80);
                value >>= 7;
            }
            postings.encoded.push(value as u8);
        }
    }

    fn place(&mut self, word: &str) -> u32 {
        *self.places.entry(self.places.hasher().hash_one(word)).or_insert_with(|| {
            self.postings.push(Postings { start: self.spelled.len() as u32, last_text: 0, encoded: Vec::new() });
            self.spelled.extend([" ", word, " "]);
            self.postings.len() as u32 - 1
        })
    }

    /// Calls `found` for each word that holds `letters`, between its spaces, and each text that has that word.
    pub fn search(&self, letters: &str, mut found: impl FnMut(&str, usize, Weight)) {
        let mut last = usize::MAX;
        for at in memchr::memmem::find_iter(self.spelled.as_bytes(), letters) {
            let place = self.postings.partition_point(|postings| postings.start as usize <= at) - 1;
            if std::mem::replace(&mut last, place) == place {
                continue;
            }
            let end = self.postings.get(place + 1).map_or(self.spelled.len(), |next| next.start as usize);
            let (postings, mut number) = (&self.postings[place], 0);
            let word = &self.spelled[postings.start as usize..end];
            for bytes in postings.encoded.split_inclusive(|byte| *byte < 0x80) {
                let value = bytes.iter().rev().fold(0, |value, byte| value << 7 | usize::from(byte & 0x7F));
                number += value / WEIGHTS;
                found(word, number, (value % WEIGHTS) as Weight);
            }
        }
    }
}
