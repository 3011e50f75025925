//! What an edit can do, and to what.

use std::ops::Range;

use super::Edit;

/// The part of a text that an edit is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// Words that stand once.
    Quote(String),
    /// Every occurrence of some words.
    Every(String),
    /// From words that stand once through the next occurrence of others.
    Stretch {
        /// Its first words.
        quote: String,
        /// Its last words.
        through: String,
    },
    /// A heading with all that is under it.
    Section(String),
    /// The whole text.
    Document,
}

/// A side of a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Its start.
    Before,
    /// Its end.
    After,
}

/// An edit of any kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Operation {
    /// Replaces a target. A section keeps its heading unless the text opens with one.
    Replace {
        /// What is replaced.
        target: Target,
        /// Empty to delete.
        text: String,
    },
    /// Puts text beside a target. Beside a section or the document, it gets the blank lines that it needs.
    Insert {
        /// What stays.
        target: Target,
        /// Where the text goes.
        side: Side,
        /// What is put there.
        text: String,
    },
    /// Moves a section to one side of another.
    Move {
        /// The heading of the one that moves.
        section: String,
        /// Where it goes.
        side: Side,
        /// The heading of the other.
        heading: String,
    },
}

/// Ways to name a target that do not go together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mixed {
    /// A quote and a section.
    TwoTargets,
    /// The end of a stretch without its start.
    ThroughAlone,
    /// Every occurrence of anything but a quote.
    AllWithoutQuote,
}

impl Target {
    /// The target that these name, of which an empty one is not given.
    pub fn of(quote: &str, through: &str, section: &str, all: bool) -> Result<Self, Mixed> {
        Ok(match (quote, through, section) {
            ("", "", "") if !all => Self::Document,
            ("", "", _) if !all => Self::Section(section.into()),
            ("", "", _) => return Err(Mixed::AllWithoutQuote),
            (_, "", "") if all => Self::Every(quote.into()),
            (_, "", "") => Self::Quote(quote.into()),
            ("", _, "") => return Err(Mixed::ThroughAlone),
            (_, _, "") if all => return Err(Mixed::AllWithoutQuote),
            (_, _, "") => Self::Stretch { quote: quote.into(), through: through.into() },
            _ => return Err(Mixed::TwoTargets),
        })
    }
}

impl Side {
    pub(super) fn of(self, range: &Range<usize>) -> usize {
        if self == Self::Before { range.start } else { range.end }
    }
}

impl Operation {
    /// The quote whose every occurrence it is about, if it is about that.
    pub fn every(&self) -> Option<&str> {
        match self {
            Self::Replace { target: Target::Every(quote), .. } | Self::Insert { target: Target::Every(quote), .. } => {
                Some(quote)
            }
            _ => None,
        }
    }

    /// Whether it neither quotes nor takes away any words, so that no change to them can clash with it.
    pub fn is_independent_of_words(&self) -> bool {
        matches!(self, Self::Move { .. } | Self::Insert { target: Target::Section(_) | Target::Document, .. })
    }
}

impl From<&Edit> for Operation {
    fn from(Edit { quote, replacement, all }: &Edit) -> Self {
        let target = if *all { Target::Every(quote.clone()) } else { Target::Quote(quote.clone()) };
        Self::Replace { target, text: replacement.clone() }
    }
}
