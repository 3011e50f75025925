//! Maps edits from the exported text to today's, as the passages of threads are mapped.

use std::ops::Range;

use memchr::memmem;

use super::passages::{word_after, word_before};
use crate::markdown::blocks::starts_block;
use crate::strings;
use crate::text::offsets::{cut, cut_end};
use crate::text::passage::{self, Passage};
use crate::text::suggested;
use crate::word::compare::{Anchor, Edit, below, is_empty_line, line_end, line_start, space_above, space_below};

/// How much of a neighbouring block is followed.
const BLOCK_UNITS: usize = 300;
/// How much text on either side shows that an edit has been made already.
const CONTEXT_UNITS: usize = 16;

pub enum Mapped {
    At(Edit),
    /// Today's text has it already.
    Made,
    /// Its words have changed since.
    Clash,
}

pub fn map(before: &str, after: &str, edits: &[Edit]) -> Vec<Mapped> {
    let probes: Vec<_> = edits.iter().map(|edit| probes(before, edit)).collect();
    let mut passages: Vec<_> = probes.iter().flatten().flatten().map(|at| Passage::at(before, at.clone())).collect();
    let were: Vec<_> = passages.iter().map(|passage| passage.at.clone()).collect();
    if before != after {
        passage::map(before, after, &mut passages);
    }
    let mut moves = were.into_iter().zip(passages).map(|(was, passage)| was.zip(passage.at));
    let texts = Texts { before, after };
    let mapped = edits.iter().zip(probes).map(|(edit, probes)| {
        let moves = probes.map(|probe| probe.and_then(|_| moves.next().flatten()));
        match edit.anchor {
            Anchor::Nowhere => Mapped::Clash,
            _ if before == after => Mapped::At(edit.clone()),
            _ if texts.has_already(edit) => Mapped::Made,
            Anchor::After | Anchor::Before => texts.between_blocks(edit, moves).map_or(Mapped::Clash, Mapped::At),
            _ => moves.into_iter().flatten().find_map(|it| texts.on_words(edit, it)).map_or(Mapped::Clash, Mapped::At),
        }
    });
    mapped.collect()
}

/// The words to follow for an edit: its own, or those above it and those below.
fn probes(text: &str, edit: &Edit) -> [Option<Range<usize>>; 2] {
    let Range { start, end } = edit.range;
    match &edit.anchor {
        Anchor::Nowhere => [None, None],
        Anchor::Words(within) if !strings::has_letters(&text[start..end]) => {
            let before = word_before(text, within.start.min(start), start).map(|word| word..end);
            let after = word_after(text, end, within.end.max(end)).map(|word| start..word);
            // In an empty cell or a paragraph without words, there is only the line.
            let line =
                (before.is_none() && after.is_none()).then(|| strings::lines_within(text, &edit.range, BLOCK_UNITS));
            [before.or(line), after]
        }
        Anchor::Words(_) | Anchor::Lines => [Some(start..end), None],
        Anchor::After | Anchor::Before => {
            let upper = if edit.anchor == Anchor::After { start } else { space_above(text, start).start };
            let lower = if edit.anchor == Anchor::After { space_below(text, start).end } else { start };
            let (above, below) = (&text[line_start(text, upper)..upper], &text[lower..line_end(text, lower)]);
            [Some(upper - cut_end(above, BLOCK_UNITS).len()..upper), Some(lower..lower + cut(below, BLOCK_UNITS).len())]
        }
    }
}

/// Where a probe was, and where it is.
type Move = (Range<usize>, Range<usize>);

struct Texts<'a> {
    before: &'a str,
    after: &'a str,
}

impl Texts<'_> {
    fn has_already(&self, Edit { range, text, .. }: &Edit) -> bool {
        let (head, tail) =
            (cut_end(&self.before[..range.start], CONTEXT_UNITS), cut(&self.before[range.end..], CONTEXT_UNITS));
        let count = |text: &str, words: &str| memmem::find_iter(text.as_bytes(), &[head, words, tail].concat()).count();
        let old = &self.before[range.clone()];
        count(self.after, text) > count(self.before, text) && count(self.after, old) < count(self.before, old)
    }

    fn on_words(&self, edit: &Edit, (was, now): Move) -> Option<Edit> {
        let (Self { before, after }, old) = (self, &self.before[edit.range.clone()]);
        let start = (edit.range.start + now.start).checked_sub(was.start);
        let same = start.map(|start| start..start + old.len()).filter(|range| after.get(range.clone()) == Some(old));
        let (range, text) = match same.filter(|_| before[was.clone()] == after[now.clone()]) {
            Some(range) => (range, edit.text.clone()),
            // Its words may have been wrapped anew, or the space around them have changed.
            None if was == strings::trimmed(before, edit.range.clone())
                && old.split_whitespace().eq(after[now.clone()].split_whitespace()) =>
            {
                let made = match edit.anchor == Anchor::Lines && edit.text.is_empty() {
                    true => suggested::removal(after, now.clone(), old),
                    false => suggested::replacement(after, now.clone(), old, &edit.text),
                };
                (made.range, made.text)
            }
            None => return None,
        };
        let fills_lines = || {
            is_empty_line(&after[line_start(after, now.start)..now.start])
                && strings::is_blank(&after[now.end..line_end(after, now.end)])
        };
        (edit.anchor != Anchor::Lines || fills_lines()).then(|| Edit { range, text, ..edit.clone() })
    }

    fn between_blocks(&self, edit: &Edit, [upper, lower]: [Option<Move>; 2]) -> Option<Edit> {
        let Self { before, after } = *self;
        // The block above may have got more lines.
        let upper = upper.map(|(was, now)| {
            let next = |text: &str, end: usize| {
                below(text, end)
                    .filter(|line| !is_empty_line(&text[line.clone()]) && !starts_block(&text[line.clone()]))
            };
            let has_ended = next(before, line_end(before, was.end)).is_none();
            let ends = std::iter::successors(Some(line_end(after, now.end)), |end| {
                next(after, *end).filter(|_| has_ended).map(|line| line.end)
            });
            ends.last().unwrap_or(now.end)
        });
        // And the one below may have got more before its first.
        let lower = lower.map(|(was, now)| {
            let is_first = |text: &str, start: usize| {
                let space = space_above(text, start);
                space.start == 0
                    || text[space].matches('\n').count() != 1
                    || starts_block(&text[start..line_end(text, start)])
            };
            let was_first = is_first(before, line_start(before, was.start));
            let earlier = |start: &usize| {
                (was_first && !is_first(after, *start)).then(|| line_start(after, space_above(after, *start).start))
            };
            std::iter::successors(Some(line_start(after, now.start)), earlier).last().unwrap_or(now.start)
        });
        let at = match edit.anchor {
            Anchor::After => upper.or(lower.map(|start| space_above(after, start).start).filter(|at| *at > 0)),
            _ => lower.or(upper.map(|end| space_below(after, end).end).filter(|at| *at < after.len())),
        }?;
        Some(Edit { range: at..at, ..edit.clone() })
    }
}
