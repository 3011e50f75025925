//! Substitutions that keep a passage's identity: a corrected typo, and a replace-all.

use std::collections::HashMap;
use std::ops::Range;

use crate::strings::{self, common_prefix, common_suffix};
use crate::text::diff::Hunk;

/// In a shorter word, changing one letter usually makes a different word.
const MIN_LETTERS: usize = 5;

/// The edits that are not such substitutions.
pub fn without(edits: &[Hunk], before: &str, after: &str) -> Vec<Hunk> {
    let edits: Vec<_> = edits.iter().flat_map(|hunk| line_by_line(hunk, before, after)).collect();
    let sides = |hunk: &Hunk| (&before[hunk.before.clone()], &after[hunk.after.clone()]);
    let is_phrase = |words: &str| words.contains(char::is_alphabetic) && !words.contains(strings::BREAKS);
    let mut times = HashMap::<_, usize>::new();
    for pair in edits.iter().map(sides).filter(|(old, new)| is_phrase(old) && is_phrase(new)) {
        *times.entry(pair).or_default() += 1;
    }
    let is_substitution = |pair| times.get(&pair).is_some_and(|&times| times > 1 || is_typo(pair));
    edits.iter().filter(|hunk| !is_substitution(sides(hunk))).cloned().collect()
}

/// Words replaced at the end of one line and the start of the next are one hunk, and two replacements.
fn line_by_line(hunk: &Hunk, before: &str, after: &str) -> Vec<Hunk> {
    let lines = |text: &str, at: &Range<usize>| -> Vec<_> {
        let lines = strings::lines(&text[at.clone()]).map(|line| at.start + line.start..at.start + line.end);
        lines.map(|line| strings::trimmed(text, line)).collect()
    };
    let (old, new) = (lines(before, &hunk.before), lines(after, &hunk.after));
    if old.len() != new.len() {
        return vec![hunk.clone()];
    }
    old.into_iter().zip(new).map(|(before, after)| Hunk { before, after }).collect()
}

/// One word with a letter put in, left out or changed, with two swapped, or in another case.
fn is_typo((old, new): (&str, &str)) -> bool {
    let is_word = |word: &str| word.chars().all(char::is_alphabetic) && word.chars().nth(MIN_LETTERS - 1).is_some();
    if !is_word(old) || !is_word(new) {
        return false;
    }
    let (old, new) = (old.to_lowercase(), new.to_lowercase());
    let head = common_prefix(&old, &new);
    let tail = common_suffix(&old[head..], &new[head..]);
    let [old, new] = [&old, &new].map(|word| word[head..word.len() - tail].chars().take(3).collect::<Vec<_>>());
    matches!((&old[..], &new[..]), ([] | [_], [] | [_])) || (old.len() == 2 && old.iter().eq(new.iter().rev()))
}
