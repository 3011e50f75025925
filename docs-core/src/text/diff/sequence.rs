//! A patience diff of two token sequences, within a budget of work.
//!
//! imara-diff has no deadline, so it is only given ranges whose worst case is affordable. Longer ones are first split
//! at anchors: tokens that are unique on both sides.

use std::hash::Hash;

use imara_diff::{Algorithm, Diff, Interner, Token};

use super::Hunk;

/// The steps that all the comparing for one pair of texts may take: some tenths of a second at worst.
const STEPS: usize = 100_000_000;
/// What one pass of ours over a token costs, in steps of Myers' algorithm.
const PASS: usize = 8;
/// The most tokens that Myers' algorithm is given at once. Its worst case is their square.
const MYERS_TOKENS: usize = 4000;
/// Where no single token is unique, runs of this many tokens serve as anchors.
const RUN: usize = 8;

/// The lowest [`Heuristics::boundary_score`] of the start of a section.
pub const SECTION_SCORE: u8 = 10;
/// The longest common ending of two sections that `split_at_section` looks for, in lines.
const SECTION_TAIL: usize = 64;

pub struct Budget(usize);

impl Default for Budget {
    fn default() -> Self {
        Self(STEPS)
    }
}

impl Budget {
    fn spend(&mut self, steps: usize) -> bool {
        self.0.checked_sub(steps).map(|left| self.0 = left).is_some()
    }

    /// Pays for one pass over `tokens`, if that much is left.
    pub fn spend_pass(&mut self, tokens: usize) -> bool {
        self.spend(tokens.saturating_mul(PASS))
    }
}

#[derive(Clone, Copy)]
pub enum Side {
    Before,
    After,
}

/// What a diff of lines or words knows about its tokens besides equality.
pub trait Heuristics {
    /// Whether this token of `before` has enough content to be an anchor.
    fn can_anchor(&self, _index: usize) -> bool {
        true
    }

    /// Pairs of tokens in `gap` of which one is an edited version of the other, in increasing order.
    fn pair(&self, _gap: &Hunk, _budget: &mut Budget) -> Vec<(usize, usize)> {
        Vec::new()
    }

    /// How good a boundary `index` is for an insertion or deletion. Higher is better.
    fn boundary_score(&self, _side: Side, _index: usize) -> u8 {
        0
    }
}

/// Two sequences of interned tokens.
pub struct Sequences {
    pub before: Vec<Token>,
    pub after: Vec<Token>,
    distinct: usize,
}

/// Tokens that differ, as ranges of indices.
#[derive(Clone)]
pub struct Block {
    pub hunk: Hunk,
    /// Whether it comes from [`Heuristics::pair`]. Only such a block can touch its neighbours.
    pub paired: bool,
}

impl Sequences {
    pub fn new<T: Hash + Eq>(before: impl Iterator<Item = T>, after: impl Iterator<Item = T>) -> Self {
        let mut interner = Interner::new(before.size_hint().0);
        let before = before.map(|token| interner.intern(token)).collect();
        let after = after.map(|token| interner.intern(token)).collect();
        Self { before, after, distinct: interner.num_tokens() as usize }
    }

    /// The blocks that turn `before` into `after`. What the budget does not reach is left as one block.
    pub fn compare(&self, heuristics: &dyn Heuristics, budget: &mut Budget) -> Vec<Block> {
        let mut numbers = vec![None; self.distinct];
        let mut blocks = Vec::new();
        let mut gaps = vec![Hunk { before: 0..self.before.len(), after: 0..self.after.len() }];
        while let Some(gap) = gaps.pop() {
            let gap = self.trim(gap);
            let size = gap.before.len() + gap.after.len();
            if gap.before.is_empty() || gap.after.is_empty() || size == 2 || !budget.spend_pass(size) {
                blocks.extend((size > 0).then_some(Block { hunk: gap, paired: false }));
                continue;
            }
            let renumbered = self.renumbered(&gap, &mut numbers);
            let placed = |pairs: Vec<(usize, usize)>| -> Vec<_> {
                pairs.into_iter().map(|(old, new)| (gap.before.start + old, gap.after.start + new)).collect()
            };
            let mut anchors = placed(renumbered.anchors(|index| heuristics.can_anchor(gap.before.start + index)));
            if anchors.is_empty() {
                anchors = heuristics.pair(&gap, budget);
            }
            if anchors.is_empty() && size > MYERS_TOKENS {
                anchors = placed(renumbered.run_anchors());
            }
            let is_final = anchors.is_empty();
            if is_final {
                anchors = placed(renumbered.matches(budget));
            }
            let (mut old, mut new) = (gap.before.start, gap.after.start);
            for anchor in anchors.into_iter().chain([(gap.before.end, gap.after.end)]) {
                let between = Hunk { before: old..anchor.0, after: new..anchor.1 };
                if (old, new) != anchor {
                    if is_final { blocks.push(Block { hunk: between, paired: false }) } else { gaps.push(between) }
                }
                (old, new) = (anchor.0 + 1, anchor.1 + 1);
                if anchor.0 < gap.before.end && self.before[anchor.0] != self.after[anchor.1] {
                    blocks.push(Block { hunk: Hunk { before: anchor.0..old, after: anchor.1..new }, paired: true });
                }
            }
        }
        blocks.sort_unstable_by_key(|block| (block.hunk.before.start, block.hunk.after.start));
        let ceilings = blocks.iter().skip(1).map(|next| next.hunk.before.start).chain([self.before.len()]);
        let mut split = Vec::with_capacity(blocks.len());
        for (block, ceiling) in blocks.iter().zip(ceilings) {
            match self.split_at_section(&block.hunk, ceiling, heuristics) {
                Some(parts) => split.extend(parts.map(|hunk| Block { hunk, paired: false })),
                None => split.push(block.clone()),
            }
        }
        self.slide(split, heuristics)
    }

    /// If a section is edited and the next is deleted, and both end the same, trimming the common suffix matches the
    /// wrong ending. This splits the hunk into the edit and the deletion.
    fn split_at_section(&self, hunk: &Hunk, ceiling: usize, heuristics: &dyn Heuristics) -> Option<[Hunk; 2]> {
        let Hunk { before, after } = hunk;
        if before.len() < 2 || after.is_empty() {
            return None;
        }
        let starts_section =
            |&at: &usize| at == self.before.len() || heuristics.boundary_score(Side::Before, at) >= SECTION_SCORE;
        let end = (before.end..=ceiling.min(before.end + SECTION_TAIL)).find(starts_section)?;
        let tail = Some(&self.before[before.end..end]).filter(|tail| !tail.is_empty())?;
        let mut starts = (before.start + tail.len()..before.end).filter(starts_section);
        let start = starts.find(|&start| self.before[..start].ends_with(tail))?;
        let removed_at = after.end + tail.len();
        Some([
            Hunk { before: before.start..start - tail.len(), after: after.clone() },
            Hunk { before: start..end, after: removed_at..removed_at },
        ])
    }

    /// How far an insertion or deletion can slide up and down, within `room`, and give the same text.
    pub fn slide_range(&self, hunk: &Hunk, room: (usize, usize)) -> (usize, usize) {
        let (tokens, range) = match (hunk.before.is_empty(), hunk.after.is_empty()) {
            (true, _) => (&self.after, &hunk.after),
            (_, true) => (&self.before, &hunk.before),
            _ => return (0, 0),
        };
        let up = (1..=room.0).take_while(|step| tokens[range.start - step] == tokens[range.end - step]).count();
        (up, (0..room.1).take_while(|step| tokens[range.start + step] == tokens[range.end + step]).count())
    }

    /// Slides each block to its best boundaries, the last of equally good ones.
    fn slide(&self, blocks: Vec<Block>, heuristics: &dyn Heuristics) -> Vec<Block> {
        let mut slid: Vec<Block> = Vec::with_capacity(blocks.len());
        let mut blocks = blocks.into_iter().peekable();
        while let Some(Block { mut hunk, paired }) = blocks.next() {
            let floor = slid.last().map_or(0, |last| last.hunk.before.end);
            let ceiling = blocks.peek().map_or(self.before.len(), |next| next.hunk.before.start);
            let (up, down) = self.slide_range(&hunk, (hunk.before.start - floor, ceiling - hunk.before.end));
            if up + down > 0 {
                let (side, range) =
                    if hunk.before.is_empty() { (Side::After, &hunk.after) } else { (Side::Before, &hunk.before) };
                let score = |step: &usize| {
                    2 * heuristics.boundary_score(side, range.start - up + step)
                        + heuristics.boundary_score(side, range.end - up + step)
                };
                let step = (0..=up + down).max_by_key(score).unwrap_or(up);
                for range in [&mut hunk.before, &mut hunk.after] {
                    *range = range.start - up + step..range.end - up + step;
                }
            }
            match slid.last_mut() {
                Some(last) if !last.paired && !paired && floor == hunk.before.start => last.hunk.extend_to(&hunk),
                _ => slid.push(Block { hunk, paired }),
            }
        }
        slid
    }

    fn trim(&self, Hunk { mut before, mut after }: Hunk) -> Hunk {
        while before.start < before.end
            && after.start < after.end
            && self.before[before.start] == self.after[after.start]
        {
            (before.start, after.start) = (before.start + 1, after.start + 1);
        }
        while before.start < before.end
            && after.start < after.end
            && self.before[before.end - 1] == self.after[after.end - 1]
        {
            (before.end, after.end) = (before.end - 1, after.end - 1);
        }
        Hunk { before, after }
    }

    /// `gap` with its tokens renumbered from zero, so that its tables stay small. `numbers` is scratch space.
    fn renumbered(&self, gap: &Hunk, numbers: &mut [Option<Token>]) -> Self {
        let mut seen = Vec::new();
        let mut renumber = |token: &Token| {
            *numbers[token.0 as usize].get_or_insert_with(|| {
                seen.push(token.0 as usize);
                Token(seen.len() as u32 - 1)
            })
        };
        let before = self.before[gap.before.clone()].iter().map(&mut renumber).collect();
        let after = self.after[gap.after.clone()].iter().map(&mut renumber).collect();
        for &token in &seen {
            numbers[token] = None;
        }
        Self { before, after, distinct: seen.len() }
    }

    /// For each token, its count in `tokens` and its last index.
    fn occurrences(&self, tokens: &[Token]) -> Vec<(usize, usize)> {
        let mut occurrences = vec![(0, 0); self.distinct];
        for (index, token) in tokens.iter().enumerate() {
            let entry = &mut occurrences[token.0 as usize];
            *entry = (entry.0 + 1, index);
        }
        occurrences
    }

    /// The indexes of the tokens that are unique on both sides, in the order of `before`.
    pub fn unique_pairs(&self) -> Vec<(usize, usize)> {
        let (old, new) = (self.occurrences(&self.before), self.occurrences(&self.after));
        let unique = |token: &Token| match (old[token.0 as usize], new[token.0 as usize]) {
            ((1, old), (1, new)) => Some((old, new)),
            _ => None,
        };
        self.before.iter().filter_map(unique).collect()
    }

    fn anchors(&self, can_anchor: impl Fn(usize) -> bool) -> Vec<(usize, usize)> {
        let mut unique_pairs = self.unique_pairs();
        unique_pairs.retain(|unique| can_anchor(unique.0));
        longest_increasing(&unique_pairs)
    }

    fn run_anchors(&self) -> Vec<(usize, usize)> {
        Self::new(self.before.windows(RUN), self.after.windows(RUN)).anchors(|_| true)
    }

    /// Matches equal tokens where no anchor is left: by Myers if affordable, else by cheap approximations.
    fn matches(&self, budget: &mut Budget) -> Vec<(usize, usize)> {
        if let Some(matches) = self.myers(budget) {
            return matches;
        }
        if self.before.len() == self.after.len() {
            return (0..self.before.len()).filter(|&at| self.before[at] == self.after[at]).map(|at| (at, at)).collect();
        }
        // Without the tokens that only one side has, the two often have a long common prefix and suffix.
        let shared = |own: &[Token], other: &[Token]| -> (Vec<usize>, Vec<Token>) {
            let occurrences = self.occurrences(other);
            own.iter().copied().enumerate().filter(|(_, token)| occurrences[token.0 as usize].0 > 0).unzip()
        };
        let ((old, before), (new, after)) = (shared(&self.before, &self.after), shared(&self.after, &self.before));
        let middle =
            Self { before, after, distinct: self.distinct }.trim(Hunk { before: 0..old.len(), after: 0..new.len() });
        let head = old[..middle.before.start].iter().zip(&new);
        head.chain(old[middle.before.end..].iter().zip(&new[middle.after.end..]))
            .map(|(&old, &new)| (old, new))
            .collect()
    }

    fn myers(&self, budget: &mut Budget) -> Option<Vec<(usize, usize)>> {
        let size = self.before.len() + self.after.len();
        if size > MYERS_TOKENS || !budget.spend(size * size / 2) {
            return None;
        }
        let mut diff = Diff::default();
        diff.compute_with(Algorithm::MyersMinimal, &self.before, &self.after, self.distinct as u32);
        let old = (0..self.before.len()).filter(|&index| !diff.is_removed(index as u32));
        Some(old.zip((0..self.after.len()).filter(|&index| !diff.is_added(index as u32))).collect())
    }
}

/// The longest increasing subsequence, by second number, of `pairs`, which are sorted by their first.
pub fn longest_increasing(pairs: &[(usize, usize)]) -> Vec<(usize, usize)> {
    let mut ends: Vec<usize> = Vec::new();
    let mut previous = Vec::with_capacity(pairs.len());
    for (index, pair) in pairs.iter().enumerate() {
        let length = match ends.last() {
            Some(&last) if pairs[last].1 >= pair.1 => ends.partition_point(|&end| pairs[end].1 < pair.1),
            _ => ends.len(),
        };
        previous.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        if length == ends.len() { ends.push(index) } else { ends[length] = index }
    }
    let mut increasing: Vec<_> =
        std::iter::successors(ends.last().copied(), |&index| previous[index]).map(|index| pairs[index]).collect();
    increasing.reverse();
    increasing
}
