//! Merging with a side that reformatted the text: its words are merged first, and its formatting is then done again.

use crate::text::diff::{self, Hunk};
use crate::text::edit::{self, Replacement};
use crate::text::format;

/// `merge` puts together our and their text. `None` if neither side reformatted, or if their words clash too.
pub fn merge(base: &str, sides: [&str; 2], merge: impl Fn([&str; 2]) -> Option<String>) -> Option<String> {
    let hunks = sides.map(|side| format::separate(base, side, &diff::exact(base, side)));
    // One side's spelling has to give way. The other's is merged like its words: it may be a space that was just typed.
    let counts = hunks.each_ref().map(|hunks| hunks.iter().filter(|it| it.1).count());
    let side = Some(usize::from(counts[1] >= counts[0])).filter(|&side| counts[side] > 0)?;
    let replacement =
        |hunk: &Hunk| Replacement { range: hunk.before.clone(), text: sides[side][hunk.after.clone()].to_owned() };
    let [words, formats] = [false, true].map(|is_format| -> Vec<_> {
        hunks[side].iter().filter(|it| it.1 == is_format).map(|it| replacement(&it.0)).collect()
    });
    let (unformatted, mut texts) = (edit::apply(base, &words), sides);
    texts[side] = &unformatted;
    let merged = merge(texts)?;
    Some(reformat(&merged, mapped(formats, &diff::exact(base, &merged))))
}

/// The replacements that no hunk overlaps, at their places after the hunks.
fn mapped(mut replacements: Vec<Replacement>, hunks: &[Hunk]) -> Vec<Replacement> {
    replacements.retain_mut(|Replacement { range, .. }| {
        let passed = hunks.partition_point(|hunk| hunk.before.end <= range.start);
        let is_free = hunks.get(passed).is_none_or(|next| next.before.start >= range.end);
        let start = diff::map_offset(&hunks[..passed], range.start);
        *range = start..start + range.len();
        is_free
    });
    replacements
}

/// `text` with those of the replacements that are still only formatting. A new item may have made other bullets split a
/// list, or a new word may start a line with a dash.
fn reformat(text: &str, replacements: Vec<Replacement>) -> String {
    let hunks: Vec<_> =
        diff::from_replacements(replacements.iter().map(|it| (it.range.clone(), it.text.len()))).collect();
    let formats = format::classify(text, &edit::apply(text, &replacements), &hunks);
    edit::apply(text, &replacements.into_iter().zip(formats).filter(|it| it.1).map(|it| it.0).collect::<Vec<_>>())
}
