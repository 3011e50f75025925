//! Comparing texts block by block, by their letters alone. Where lines were rewrapped, they tell nothing.

use super::by_line::{SegmentPair, Segments};
use super::sequence::{Block, Budget, Sequences};
use super::{Hunk, by_lines, by_word};
use crate::markdown::blocks;
use crate::markdown::layout::{BlockKind, layout};

/// One text's blocks.
pub struct Blocks<'a> {
    pub segments: Segments<'a>,
    pub kinds: Vec<BlockKind>,
}

impl<'a> Blocks<'a> {
    fn of(text: &'a str) -> Self {
        let blocks = layout(text);
        let starts = std::iter::once(0).chain(blocks.iter().map(|block| block.range.end)).collect();
        Self { segments: Segments { text, starts }, kinds: blocks.iter().map(|block| block.kind).collect() }
    }

    fn keys(&self) -> impl Iterator<Item = Option<u64>> {
        self.segments.iter().zip(&self.kinds).map(|(block, &kind)| (kind != BlockKind::Blank).then(|| key(block)))
    }
}

/// A hash (FNV-1a) of a block's letters and digits, without an item's number. A collision only makes a diff coarser.
pub fn key(block: &str) -> u64 {
    let bytes = blocks::after_item_number(block).unwrap_or(block).bytes();
    let letters = bytes.filter(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii());
    letters.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}

/// The blocks of both texts, and the runs of them whose letters differ.
pub fn align<'a>(before: &'a str, after: &'a str, budget: &mut Budget) -> ([Blocks<'a>; 2], Vec<Block>) {
    let (old, new) = (Blocks::of(before), Blocks::of(after));
    let pair = SegmentPair { before: &old.segments, after: &new.segments };
    let differing = Sequences::new(old.keys(), new.keys()).compare(&pair, budget);
    ([old, new], differing)
}

/// The hunks that turn `before` into `after`.
pub fn compare(before: &str, after: &str) -> Vec<Hunk> {
    let (mut budget, mut hunks) = (Budget::default(), Vec::new());
    let ([old, new], differing) = align(before, after, &mut budget);
    let pair = SegmentPair { before: &old.segments, after: &new.segments };
    let end = Hunk { before: old.kinds.len()..old.kinds.len(), after: new.kinds.len()..new.kinds.len() };
    let (mut old_at, mut new_at) = (0, 0);
    for run in differing.into_iter().map(|block| block.hunk).chain([end]) {
        for (old_at, new_at) in (old_at..run.before.start).zip(new_at..) {
            if old.segments.get(old_at) != new.segments.get(new_at) {
                let block = pair.bytes(&Hunk { before: old_at..old_at + 1, after: new_at..new_at + 1 });
                by_word::compare(before, after, block, &mut budget, &mut hunks);
            }
        }
        (old_at, new_at) = (run.before.end, run.after.end);
        let bytes = pair.bytes(&run);
        if old.kinds[run.before] == [BlockKind::Text] && new.kinds[run.after] == [BlockKind::Text] {
            by_word::compare(before, after, bytes, &mut budget, &mut hunks);
        } else {
            by_lines(
                &Segments::lines(before, bytes.before),
                &Segments::lines(after, bytes.after),
                &mut budget,
                &mut hunks,
            );
        }
    }
    hunks
}
