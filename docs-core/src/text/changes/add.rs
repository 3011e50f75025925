//! Adding another writer's edit to the changes that wait.

use std::collections::{HashMap, VecDeque};
use std::ops::Range;

use super::hunks::hunks;
use super::{Change, as_hunks, restored};
use crate::strings;
use crate::text::diff::{self, Hunk};

/// The changes of `after`, which `revision` wrote, from the `old` ones of `before`.
pub(super) fn add(old: Vec<Change>, before: &str, after: &str, revision: u32) -> Vec<Change> {
    let hunks = hunks(before, after);
    let has_lines = |text: &str| text.contains(strings::BREAKS) && strings::has_letters(text);
    let may_move = !old.is_empty()
        && hunks.iter().any(|hunk| has_lines(&before[hunk.before.clone()]) || has_lines(&after[hunk.after.clone()]));
    let changes = with_hunks(old, before, after, &hunks, revision);
    may_move.then(|| realigned(&changes, after, revision)).flatten().unwrap_or(changes)
}

/// Over several revisions a block can end up as words strewn among another's, though it only moved. Then the changes are
/// cut anew from the text that has none of them. Each takes the latest revision of those that it overlaps.
fn realigned(changes: &[Change], after: &str, revision: u32) -> Option<Vec<Change>> {
    let (before, old) = (restored(after, changes), as_hunks(changes));
    let overlapping = |hunk: &Hunk, side: fn(&Hunk) -> &Range<usize>| {
        let first = old.partition_point(|it| side(it).end <= side(hunk).start);
        first..old.partition_point(|it| side(it).start < side(hunk).end).max(first)
    };
    let sides: [fn(&Hunk) -> &Range<usize>; 2] = [|hunk| &hunk.before, |hunk| &hunk.after];
    let is_whole = |moved: &Hunk| {
        sides.into_iter().zip([&*before, after]).all(|(side, text)| {
            let words = strings::trimmed(text, side(moved).clone());
            old[overlapping(moved, side)].iter().any(|it| side(it).start <= words.start && words.end <= side(it).end)
        })
    };
    if diff::moved_blocks(&before, after).iter().all(is_whole) {
        return None;
    }
    let change = |hunk: Hunk| match old.binary_search_by_key(&hunk.ends(), Hunk::ends) {
        Ok(same) if old[same] == hunk => changes[same].clone(),
        _ => {
            let revisions = sides.iter().flat_map(|&side| &changes[overlapping(&hunk, side)]).map(|it| it.revision);
            Change::new(revisions.max().unwrap_or(revision), &before[hunk.before], after, hunk.after)
        }
    };
    Some(hunks(&before, after).into_iter().map(change).collect())
}

/// Adds the hunks to the `old` changes, and combines each with those that it touches.
fn with_hunks(old: Vec<Change>, before: &str, after: &str, hunks: &[Hunk], revision: u32) -> Vec<Change> {
    let mut changes = Vec::new();
    let mut old = old.into_iter().peekable();
    let mut next = 0;
    loop {
        let starts = [old.peek().map(|change| change.at.start), hunks.get(next).map(|hunk| hunk.before.start)];
        let Some(start) = starts.into_iter().flatten().min() else { return changes };
        let (first, mut end, mut touched) = (next, start, Vec::new());
        loop {
            if let Some(hunk) = hunks.get(next).filter(|hunk| hunk.before.start <= end) {
                (end, next) = (end.max(hunk.before.end), next + 1);
            } else if let Some(mut change) = old.next_if(|change| change.at.start <= end) {
                end = end.max(change.at.end);
                change.at = change.at.start - start..change.at.end - start;
                touched.push(change);
            } else {
                break;
            }
        }
        if touched.is_empty() {
            let new = |it: &Hunk| Change::new(revision, &before[it.before.clone()], after, it.after.clone());
            changes.extend(hunks[first..next].iter().map(new));
            continue;
        }
        let now = diff::map_offset(&hunks[..first], start)..diff::map_offset(&hunks[..next], end);
        if first == next {
            let shifted = |it: Change| Change { at: now.start + it.at.start..now.start + it.at.end, ..it };
            changes.extend(touched.into_iter().map(shifted));
        } else {
            changes.extend(combine(&touched, &before[start..end], after, now, revision));
        }
    }
}

/// Combines the `touched` changes, whose offsets are in `was`, with its edit into `after[now]`. One whose words stay
/// keeps its id. One that is only rewrapped keeps its revision, and so its writer.
fn combine(touched: &[Change], was: &str, after: &str, now: Range<usize>, revision: u32) -> Vec<Change> {
    let earlier = restored(was, touched);
    let words = |texts: [&str; 2]| texts.map(|text| text.split_whitespace().collect::<String>());
    let mut known = HashMap::<_, VecDeque<_>>::new();
    for change in touched {
        known.entry(words([&change.before, &was[change.at.clone()]])).or_default().push_back(change);
    }
    let change = |hunk: Hunk| {
        let (replaced, at) = (&earlier[hunk.before], now.start + hunk.after.start..now.start + hunk.after.end);
        match known.get_mut(&words([replaced, &after[at.clone()]])).and_then(VecDeque::pop_front) {
            Some(same) if same.before == replaced && was[same.at.clone()] == after[at.clone()] => {
                Change { at, ..same.clone() }
            }
            Some(same) if !strings::is_blank(&after[at.clone()]) => Change::new(same.revision, replaced, after, at),
            _ => Change::new(revision, replaced, after, at),
        }
    };
    let mut combined: Vec<_> = hunks(&earlier, &after[now.clone()]).into_iter().map(change).collect();
    // Moved text stays moved, however much of it is rewritten later.
    if let ([old], [new]) = (touched, &mut combined[..]) {
        new.source.clone_from(&old.source);
    }
    combined
}
