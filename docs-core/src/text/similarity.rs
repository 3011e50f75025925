//! How alike two whole texts are.

use std::collections::HashSet;
use unicode_segmentation::UnicodeSegmentation;

/// Fewer pairs than this say too little to call two texts the same.
const LEAST_PAIRS: usize = 4;

/// The pairs of neighbouring words in a text. Wrapping and markup do not change them.
pub(crate) struct Fingerprint(HashSet<u64>);

impl Fingerprint {
    pub fn of(text: &str) -> Self {
        let words: Vec<_> = text.unicode_words().collect();
        Self(words.windows(2).map(crate::hash).collect())
    }

    /// The Dice coefficient: from 0 for nothing in common to 1.
    pub fn similarity(&self, other: &Self) -> f32 {
        let common = self.0.intersection(&other.0).count();
        if common < LEAST_PAIRS { 0.0 } else { 2.0 * common as f32 / (self.0.len() + other.0.len()) as f32 }
    }
}
