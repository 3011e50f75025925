//! Comparing changed lines word by word. White space and the marks of quotes take no part in the matching, so that
//! rewrapped text still matches; where they differ, they are a hunk of their own.

use std::ops::Range;

use super::Hunk;
use super::sequence::{Budget, Heuristics, Sequences, Side};
use crate::strings::{self, splits_break};

/// Equal bytes kept on either side of the difference, so that a hunk can slide to the start of its sentence.
const MARGIN: usize = 256;

struct Tokens<'a> {
    text: &'a str,
    within: Range<usize>,
    ranges: Vec<Range<usize>>,
}

impl<'a> Tokens<'a> {
    fn new(text: &'a str, within: Range<usize>) -> Self {
        let ranges =
            strings::tokens(&text[within.clone()]).map(|token| within.start + token.start..within.start + token.end);
        let (mut last_end, mut in_margin) = (within.start, strings::starts_line(text, within.start));
        let is_word = |token: &Range<usize>| {
            let space = &text[std::mem::replace(&mut last_end, token.end)..token.start];
            let is_mark = &text[token.clone()] == ">" && !text[token.end..].starts_with(">>");
            in_margin = is_mark && (in_margin || space.contains(strings::BREAKS));
            !in_margin
        };
        Self { text, ranges: ranges.filter(is_word).collect(), within }
    }

    fn iter(&self) -> impl Iterator<Item = &'a str> {
        self.ranges.iter().map(|token| &self.text[token.clone()])
    }

    /// These tokens with the white space on both sides of them.
    fn spaced(&self, tokens: Range<usize>) -> Range<usize> {
        let start = tokens.start.checked_sub(1).map_or(self.within.start, |previous| self.ranges[previous].end);
        start..self.ranges.get(tokens.end).map_or(self.within.end, |next| next.start)
    }
}

impl Heuristics for [Tokens<'_>; 2] {
    fn boundary_score(&self, side: Side, index: usize) -> u8 {
        let tokens = &self[side as usize];
        let gap = tokens.spaced(index..index);
        let space = &tokens.text[gap.clone()];
        let at_line = index == 0 || index == tokens.ranges.len() || space.contains(strings::BREAKS);
        let head = &tokens.text[..gap.start];
        let at_stop = head.ends_with(['。', '！', '？']) || (head.ends_with(['.', '!', '?']) && !space.is_empty());
        u8::from(!space.is_empty() || at_line) + 2 * u8::from(at_line) + 3 * u8::from(index == 0 || at_stop)
    }
}

/// Adds the hunks that turn `before[region.before]` into `after[region.after]`.
pub fn compare(before: &str, after: &str, region: Hunk, budget: &mut Budget, hunks: &mut Vec<Hunk>) {
    if region.before.is_empty() || region.after.is_empty() {
        return hunks.push(region);
    }
    let (head, tail) = super::common_ends(&before[region.before.clone()], &after[region.after.clone()]);
    let start = before.floor_char_boundary(region.before.start + head.saturating_sub(MARGIN));
    let end = before.ceil_char_boundary(region.before.end - tail.saturating_sub(MARGIN));
    let middle = region.narrowed(start - region.before.start, region.before.end - end);
    let sides = [Tokens::new(before, middle.before), Tokens::new(after, middle.after)];
    let [old, new] = &sides;
    let mut push = |tokens: Hunk| {
        let hunk = Hunk { before: old.spaced(tokens.before), after: new.spaced(tokens.after) };
        hunks.extend(without_common_space(before, after, hunk));
    };
    let blocks = Sequences::new(old.iter(), new.iter()).compare(&sides, budget);
    let (mut old_at, mut new_at) = (0, 0);
    let mut blocks = blocks.into_iter().map(|block| block.hunk).peekable();
    while old_at <= old.ranges.len() {
        let tokens = blocks
            .next_if(|block| block.before.start == old_at)
            .unwrap_or(Hunk { before: old_at..old_at, after: new_at..new_at });
        (old_at, new_at) = (tokens.before.end + 1, tokens.after.end + 1);
        push(tokens);
    }
}

/// `None` if the two sides are the same. A CRLF is not split.
fn without_common_space(before: &str, after: &str, hunk: Hunk) -> Option<Hunk> {
    let (old, new) = (&before[hunk.before.clone()], &after[hunk.after.clone()]);
    if old == new {
        return None;
    }
    // Only at a line break can a `>` be the mark of a quote.
    let is_quoted = old.contains(strings::BREAKS) && new.contains(strings::BREAKS);
    let is_space = |c: char| c.is_whitespace() || (is_quoted && c == '>');
    let mut head = strings::common_prefix(&old[..old.len() - old.trim_start_matches(is_space).len()], new);
    head -= usize::from(splits_break(old, head) || splits_break(new, head));
    let (old, new) = (&old[head..], &new[head..]);
    let mut tail = strings::common_suffix(&old[old.trim_end_matches(is_space).len()..], new);
    tail -= usize::from(splits_break(old, old.len() - tail) || splits_break(new, new.len() - tail));
    Some(hunk.narrowed(head, tail))
}
