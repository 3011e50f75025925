//! Comparing two sequences of tokens within a budget of work.
//!
//! imara-diff has no deadline, so it is only given stretches whose worst case is affordable. Longer ones are first
//! cut at tokens that stand once on each side.

use std::hash::Hash;

use imara_diff::{Algorithm, Diff, Interner, Token};

use super::Hunk;

/// The steps that all the comparing for one pair of texts may take: some tenths of a second at worst.
const STEPS: usize = 100_000_000;
/// What one pass of ours over a token costs, in steps of Myers' algorithm.
const PASS: usize = 8;
/// The most tokens that Myers' algorithm is given at once. Its worst case is their square.
const MYERS_TOKENS: usize = 4000;
/// Where no token is unique, runs of this many often are.
const RUN: usize = 8;

/// The [`Guide::edge`] from which an edge is the start of a section.
pub const SECTION_EDGE: u8 = 10;
/// The most lines at the end of a section that are given back to it by `split_at_section`.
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
    pub fn pass(&mut self, tokens: usize) -> bool {
        self.spend(tokens.saturating_mul(PASS))
    }
}

#[derive(Clone, Copy)]
pub enum Side {
    Before,
    After,
}

/// What the kind of token knows beyond which tokens are equal.
pub trait Guide {
    /// Whether this token of `before` says enough to be matched just for being unique.
    fn is_telling(&self, _index: usize) -> bool {
        true
    }

    /// Tokens in `gap` that differ but are versions of each other, in rising order.
    fn pair(&self, _gap: &Hunk, _budget: &mut Budget) -> Vec<(usize, usize)> {
        Vec::new()
    }

    /// How natural it is for inserted or removed tokens to begin at `index`, or to end before it.
    fn edge(&self, _side: Side, _index: usize) -> u8 {
        0
    }
}

/// Two sequences, with equal tokens given equal numbers.
pub struct Sequences {
    pub before: Vec<Token>,
    pub after: Vec<Token>,
    distinct: usize,
}

/// Tokens that differ, as ranges of indices.
#[derive(Clone)]
pub struct Block {
    pub hunk: Hunk,
    /// One token on each side, which the guide paired. Only such a block touches its neighbours.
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
    pub fn compare(&self, guide: &dyn Guide, budget: &mut Budget) -> Vec<Block> {
        let mut numbers = vec![None; self.distinct];
        let mut blocks = Vec::new();
        let mut gaps = vec![Hunk { before: 0..self.before.len(), after: 0..self.after.len() }];
        while let Some(gap) = gaps.pop() {
            let gap = self.trim(gap);
            let size = gap.before.len() + gap.after.len();
            if gap.before.is_empty() || gap.after.is_empty() || size == 2 || !budget.pass(size) {
                blocks.extend((size > 0).then_some(Block { hunk: gap, paired: false }));
                continue;
            }
            let part = self.part(&gap, &mut numbers);
            let placed = |pairs: Vec<(usize, usize)>| -> Vec<_> {
                pairs.into_iter().map(|(old, new)| (gap.before.start + old, gap.after.start + new)).collect()
            };
            let mut cuts = placed(part.unique(|index| guide.is_telling(gap.before.start + index)));
            if cuts.is_empty() {
                cuts = guide.pair(&gap, budget);
            }
            if cuts.is_empty() && size > MYERS_TOKENS {
                cuts = placed(part.unique_runs());
            }
            let settled = cuts.is_empty();
            if settled {
                cuts = placed(part.matches(budget));
            }
            let (mut old, mut new) = (gap.before.start, gap.after.start);
            for cut in cuts.into_iter().chain([(gap.before.end, gap.after.end)]) {
                let between = Hunk { before: old..cut.0, after: new..cut.1 };
                if (old, new) != cut {
                    if settled { blocks.push(Block { hunk: between, paired: false }) } else { gaps.push(between) }
                }
                (old, new) = (cut.0 + 1, cut.1 + 1);
                if cut.0 < gap.before.end && self.before[cut.0] != self.after[cut.1] {
                    blocks.push(Block { hunk: Hunk { before: cut.0..old, after: cut.1..new }, paired: true });
                }
            }
        }
        blocks.sort_unstable_by_key(|block| (block.hunk.before.start, block.hunk.after.start));
        let ceilings = blocks.iter().skip(1).map(|next| next.hunk.before.start).chain([self.before.len()]);
        let mut split = Vec::with_capacity(blocks.len());
        for (block, ceiling) in blocks.iter().zip(ceilings) {
            match self.split_at_section(&block.hunk, ceiling, guide) {
                Some(parts) => split.extend(parts.map(|hunk| Block { hunk, paired: false })),
                None => split.push(block.clone()),
            }
        }
        self.settle(split, guide)
    }

    /// When a section is edited and the next one is removed, and both end alike, the ending that stayed is the first
    /// one's. Cutting off equal ends took it for the second's.
    fn split_at_section(&self, hunk: &Hunk, ceiling: usize, guide: &dyn Guide) -> Option<[Hunk; 2]> {
        let Hunk { before, after } = hunk;
        if before.len() < 2 || after.is_empty() {
            return None;
        }
        let starts_section = |&at: &usize| at == self.before.len() || guide.edge(Side::Before, at) >= SECTION_EDGE;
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

    /// How far a block that only inserts or only removes could as well stand earlier, and later, within `room`.
    pub fn slack(&self, hunk: &Hunk, room: (usize, usize)) -> (usize, usize) {
        let (tokens, range) = match (hunk.before.is_empty(), hunk.after.is_empty()) {
            (true, _) => (&self.after, &hunk.after),
            (_, true) => (&self.before, &hunk.before),
            _ => return (0, 0),
        };
        let up = (1..=room.0).take_while(|step| tokens[range.start - step] == tokens[range.end - step]).count();
        (up, (0..room.1).take_while(|step| tokens[range.start + step] == tokens[range.end + step]).count())
    }

    /// Moves each block that has slack to its most natural place, the last of equally good ones.
    fn settle(&self, blocks: Vec<Block>, guide: &dyn Guide) -> Vec<Block> {
        let mut settled: Vec<Block> = Vec::with_capacity(blocks.len());
        let mut blocks = blocks.into_iter().peekable();
        while let Some(Block { mut hunk, paired }) = blocks.next() {
            let floor = settled.last().map_or(0, |last| last.hunk.before.end);
            let ceiling = blocks.peek().map_or(self.before.len(), |next| next.hunk.before.start);
            let (up, down) = self.slack(&hunk, (hunk.before.start - floor, ceiling - hunk.before.end));
            if up + down > 0 {
                let (side, range) =
                    if hunk.before.is_empty() { (Side::After, &hunk.after) } else { (Side::Before, &hunk.before) };
                let score = |step: &usize| {
                    2 * guide.edge(side, range.start - up + step) + guide.edge(side, range.end - up + step)
                };
                let step = (0..=up + down).max_by_key(score).unwrap_or(up);
                for range in [&mut hunk.before, &mut hunk.after] {
                    *range = range.start - up + step..range.end - up + step;
                }
            }
            match settled.last_mut() {
                Some(last) if !last.paired && !paired && floor == hunk.before.start => last.hunk.reach(&hunk),
                _ => settled.push(Block { hunk, paired }),
            }
        }
        settled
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

    /// `gap` with its tokens numbered afresh, so that tables for it are no larger than it. Leaves `numbers` empty.
    fn part(&self, gap: &Hunk, numbers: &mut [Option<Token>]) -> Self {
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

    /// For each token, how often it stands in `tokens`, and where last.
    fn tally(&self, tokens: &[Token]) -> Vec<(usize, usize)> {
        let mut tally = vec![(0, 0); self.distinct];
        for (index, token) in tokens.iter().enumerate() {
            let entry = &mut tally[token.0 as usize];
            *entry = (entry.0 + 1, index);
        }
        tally
    }

    /// The places of the tokens that stand once on each side, in the order of `before`.
    pub fn singles(&self) -> Vec<(usize, usize)> {
        let (old, new) = (self.tally(&self.before), self.tally(&self.after));
        let single = |token: &Token| match (old[token.0 as usize], new[token.0 as usize]) {
            ((1, old), (1, new)) => Some((old, new)),
            _ => None,
        };
        self.before.iter().filter_map(single).collect()
    }

    fn unique(&self, is_telling: impl Fn(usize) -> bool) -> Vec<(usize, usize)> {
        let mut singles = self.singles();
        singles.retain(|single| is_telling(single.0));
        longest_rising(&singles)
    }

    fn unique_runs(&self) -> Vec<(usize, usize)> {
        Self::new(self.before.windows(RUN), self.after.windows(RUN)).unique(|_| true)
    }

    /// Equal tokens in rising order, where nothing unique is left to cut at.
    fn matches(&self, budget: &mut Budget) -> Vec<(usize, usize)> {
        if let Some(matches) = self.myers(budget) {
            return matches;
        }
        if self.before.len() == self.after.len() {
            return (0..self.before.len()).filter(|&at| self.before[at] == self.after[at]).map(|at| (at, at)).collect();
        }
        // Without the tokens that only one side has, the two often start and end alike.
        let shared = |own: &[Token], other: &[Token]| -> (Vec<usize>, Vec<Token>) {
            let tally = self.tally(other);
            own.iter().copied().enumerate().filter(|(_, token)| tally[token.0 as usize].0 > 0).unzip()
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

/// The longest selection of `pairs`, which rise in their first number, that rises in the second too.
pub fn longest_rising(pairs: &[(usize, usize)]) -> Vec<(usize, usize)> {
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
    let mut rising: Vec<_> =
        std::iter::successors(ends.last().copied(), |&index| previous[index]).map(|index| pairs[index]).collect();
    rising.reverse();
    rising
}
