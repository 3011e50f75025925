//! Which heading became which.

use std::collections::{HashMap, VecDeque};
use std::ops::Range;

use super::{Replacement, Resolved};
use crate::markdown::{Anchors, Heading, paragraph_around};
use crate::strings;

/// The headings of a text before and after edits that gave some of them another slug, or took them out.
pub struct Renames {
    /// As they were.
    pub before: Anchors,
    /// As they are.
    pub after: Anchors,
    /// For each heading before, its index afterwards, unless it is gone.
    pub successors: Vec<Option<usize>>,
}

impl Renames {
    /// `None` if every link to a heading still leads where it did.
    pub fn of(before: &str, resolved: &Resolved, after: &str) -> Option<Self> {
        let replacements = &resolved.replacements;
        let (start, end) = (replacements.first()?.range.start, replacements.last()?.range.end);
        if !may_have_heading(before, start..end) && !may_have_heading(after, start..after.len() - (before.len() - end))
        {
            return None;
        }
        let (before, after) = (Anchors::of(before), Anchors::of(after));
        let successors = pair(&before, resolved, &after);
        let keeps_slug =
            |(old, new): (&(Heading, String), &Option<usize>)| new.is_some_and(|new| after.headings[new].1 == old.1);
        (!before.headings.iter().zip(&successors).all(keeps_slug)).then_some(Self { before, after, successors })
    }

    /// The headings that have other words now, each with those.
    pub fn reworded(&self) -> impl Iterator<Item = (&str, &str)> {
        let pairs = self.before.headings.iter().zip(&self.successors);
        let pairs = pairs.filter_map(|(old, new)| Some((&*old.0.text, &*self.after.headings[(*new)?].0.text)));
        pairs.filter(|(old, new)| old != new)
    }
}

/// Most edits are settled by this, without parsing the text.
fn may_have_heading(text: &str, range: Range<usize>) -> bool {
    let near = &text[paragraph_around(text, range)];
    let is_underline = |line: Range<usize>| {
        let marks = near[line].trim_start_matches([' ', '\t', '>']).trim_end();
        !marks.is_empty() && marks.chars().all(|c| c == '=' || c == '-')
    };
    near.contains('#') || strings::lines(near).any(is_underline)
}

/// A heading's successor is the one that starts where its own start went. Of one that was replaced, it is the next
/// with the same words, or else its counterpart among those that the same replacement wrote.
fn pair(before: &Anchors, resolved: &Resolved, after: &Anchors) -> Vec<Option<usize>> {
    let first_from = |anchors: &Anchors, at: usize| anchors.headings.partition_point(|it| it.0.section.start < at);
    let (mut successors, mut is_taken) = (vec![None; before.headings.len()], vec![false; after.headings.len()]);
    let starts = before.headings.iter().map(|(heading, _)| heading.section.start..heading.section.start + 1);
    for (successor, at) in successors.iter_mut().zip(resolved.shifted(starts)) {
        *successor = at.and_then(|at| after.headings.binary_search_by_key(&at.start, |it| it.0.section.start).ok());
        successor.iter().for_each(|new| is_taken[*new] = true);
    }

    let mut by_words: HashMap<&str, VecDeque<usize>> = HashMap::new();
    for (new, (heading, _)) in after.headings.iter().enumerate().filter(|(new, _)| !is_taken[*new]) {
        by_words.entry(&heading.text).or_default().push_back(new);
    }
    for (successor, (heading, _)) in successors.iter_mut().zip(&before.headings).filter(|it| it.0.is_none()) {
        *successor = by_words.get_mut(&*heading.text).and_then(VecDeque::pop_front);
        successor.iter().for_each(|new| is_taken[*new] = true);
    }

    for (Replacement { range, text }, start) in resolved.replacements.iter().zip(resolved.new_starts()) {
        let old = first_from(before, range.start)..first_from(before, range.end);
        let new = first_from(after, start)..first_from(after, start + text.len());
        let both_open =
            [successors.get(old.start).is_some_and(Option::is_none), is_taken.get(new.start) == Some(&false)];
        let old: Vec<_> = old.filter(|old| successors[*old].is_none()).collect();
        let new: Vec<_> = new.filter(|new| !is_taken[*new]).collect();
        let sure = if old.len() == new.len() { old.len() } else { usize::from(both_open == [true; 2]) };
        old.into_iter().zip(new).take(sure).for_each(|(old, new)| successors[old] = Some(new));
    }
    successors
}
