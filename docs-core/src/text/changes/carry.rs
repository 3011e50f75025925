//! Taking changes through replacements that decide nothing, such as the repair of a link.

use super::Change;
use crate::text::diff::{self, Hunk};
use crate::text::edit::Replacement;

/// Turns the changes of `text` into those that it has after the sorted `replacements`. A change grows to hold all of a
/// replacement that reaches into it, and changes that share one become one.
pub fn carry(changes: &mut Vec<Change>, text: &str, replacements: &[Replacement]) {
    super::drop_invalid(changes, text);
    let hunks: Vec<_> =
        diff::from_replacements(replacements.iter().map(|it| (it.range.clone(), it.text.len()))).collect();
    let passed = |at: usize| hunks.partition_point(|hunk| hunk.before.end <= at);
    let around = |at: usize| hunks.get(passed(at)).map(|Hunk { before, .. }| before).filter(|it| it.start < at);
    for mut change in std::mem::take(changes) {
        let at = change.at.clone();
        let start = around(at.start).map_or(at.start, |it| it.start);
        let end = around(at.end).map_or(at.end, |it| it.end);
        change.before.push_str(&text[at.end..end]);
        match changes.last_mut().filter(|last| last.at.end > start) {
            Some(last) => {
                last.before.truncate(last.before.len() - (last.at.end - at.start));
                last.before.push_str(&change.before);
                last.at.end = end;
            }
            None => {
                change.before.insert_str(0, &text[start..at.start]);
                changes.push(Change { at: start..end, ..change });
            }
        }
    }
    let map = |at: usize| diff::map_offset(&hunks[..passed(at)], at);
    changes.iter_mut().for_each(|change| change.at = map(change.at.start)..map(change.at.end));
}

#[cfg(test)]
mod tests {
    use super::super::restored;
    use super::*;
    use crate::text::edit::apply;

    #[test]
    fn changes_in_and_beside_a_replacement_still_give_the_earlier_words() {
        let text = "see [it](new/two.md) and [that](far.md) now";
        let at = |words: &str| text.find(words).map(|start| start..start + words.len()).unwrap();
        let changes = [("see", "cf."), ("new", "old"), ("two", "one"), ("and [that](far.md)", ""), ("now", "then")];
        let mut changes = changes.map(|(words, before)| Change::new(2, before, text, at(words))).to_vec();
        let replacements = [("new/two.md", "2.md"), ("far.md", "../away/far.md")]
            .map(|(words, new)| Replacement { range: at(words), text: new.into() });
        carry(&mut changes, text, &replacements);
        let after = apply(text, &replacements);
        let written: Vec<_> = changes.iter().map(|change| &after[change.at.clone()]).collect();
        assert_eq!(written, ["see", "2.md", "and [that](../away/far.md)", "now"]);
        assert_eq!(restored(&after, &changes), "cf. [it](old/one.md)  then");
    }
}
