//! Merging by words, for undoing a revision whose sentences were edited since.

use crate::strings::{BREAKS, is_blank};
use crate::text::diff::{self, Hunk};
use crate::text::edit::{self, Replacement};

/// `None` if the two sides changed the same words, or inserted at the same place.
pub fn merge(base: &str, ours: &str, theirs: &str) -> Option<String> {
    let replacements = |text: &str, hunks: Vec<Hunk>| -> Vec<_> {
        hunks.into_iter().map(|hunk| Replacement { range: hunk.before, text: text[hunk.after].to_owned() }).collect()
    };
    // Their rewritten phrase is one hunk, so that none of our words ends up inside it.
    let mut all = replacements(ours, diff::exact(base, ours));
    all.extend(replacements(theirs, diff::phrases(base, theirs)));
    all.sort_by_key(|it| (it.range.start, it.range.end));
    let respaces = |it: &Replacement| is_blank(&it.text) && is_blank(&base[it.range.clone()]);
    // Words inserted at the edge of a deleted sentence or line would land in another one.
    let is_stranded = |words: &Replacement, deletion: &Replacement| {
        let deleted = base[deletion.range.clone()].trim_end_matches(' ');
        let is_whole = deleted.contains(BREAKS) || deleted.ends_with(['.', '!', '?', '。']);
        words.range.is_empty() && deletion.text.is_empty() && is_whole
    };
    let mut merged: Vec<Replacement> = Vec::new();
    for next in all {
        let Some(last) = merged.last_mut().filter(|last| last.range.end >= next.range.start) else {
            merged.push(next);
            continue;
        };
        let shared = &base[next.range.start..last.range.end.min(next.range.end)];
        if *last == next || (respaces(&next) && !shared.is_empty() && next.range.end <= last.range.end) {
            continue;
        } else if respaces(last) && !shared.is_empty() && last.range.start == next.range.start {
            *last = next;
        } else if !shared.is_empty() && is_blank(shared) && last.text.is_empty() && next.text.is_empty() {
            // Two neighbours were deleted, each with the space between them. The space before them goes too.
            last.range =
                base[..last.range.start].strip_suffix(shared).map_or(last.range.start, str::len)..next.range.end;
        } else if last.range.end > next.range.start
            || last.range == next.range
            || is_stranded(last, &next)
            || is_stranded(&next, last)
        {
            return None;
        } else {
            merged.push(next);
        }
    }
    Some(edit::apply(base, &merged))
}
