//! Edits whose true effect on each passage is known, with wrong placements counted apart from lost ones.

use std::collections::BTreeMap;
use std::ops::Range;

use docs_core::text::passage::{self, Passage};
use fastrand::Rng;

use crate::kit::{self, is_han, line_around, pick};

/// `range` of the old text gives way to `new`.
struct Splice {
    range: Range<usize>,
    new: String,
    /// Where `new` stood in the old text, if it was moved here.
    from: Option<usize>,
}

#[derive(Debug, PartialEq)]
enum Truth {
    /// The rules say that the passage is followed to here.
    Followed(Range<usize>),
    /// The words are here, but the rules allow losing them: short words that moved, or a word with too little around it.
    Allowed(Range<usize>),
    Gone,
}

const KINDS: [&str; 9] =
    ["type", "replace", "paragraph", "delete words", "delete lines", "move", "rewrap", "replace all", "line breaks"];

fn put(range: Range<usize>, new: &str) -> Splice {
    Splice { range, new: new.to_owned(), from: None }
}

/// The line at `at` if it is a row or an item, a heading's section, or else its paragraph and the blank line after.
fn block(text: &str, at: usize) -> Range<usize> {
    let line = line_around(text, at);
    let until =
        |end: &str, keep: usize| text[line.end - 1..].find(end).map_or(text.len(), |found| line.end - 1 + found + keep);
    match text[line.clone()].trim_start().as_bytes() {
        [b'|', ..] | [b'-' | b'*', b' ', ..] => line,
        [b'#', ..] => line.start..until("\n#", 1),
        _ => text[..line.start].rfind("\n\n").map_or(0, |found| found + 2)..until("\n\n", 2),
    }
}

fn splices(rng: &mut Rng, kind: &str, text: &str, words: &[Range<usize>], index: usize) -> Vec<Splice> {
    let word = words[index].clone();
    let han = text[word.clone()].starts_with(is_han);
    let fresh =
        if han { pick(rng, &["鲸", "麒麟", "琥珀"]) } else { pick(rng, &["quince", "zebra crossing", "Oslo"]) };
    let around = block(text, word.start);
    match kind {
        "type" => {
            let typed = if han { fresh.to_string() } else { format!("{fresh} {} ", kit::phrase(rng, 2)) };
            vec![put(word.start..word.start, &typed)]
        }
        "replace" => vec![put(word, fresh)],
        "paragraph" => vec![put(around.start..around.start, &format!("{}\n\n", kit::sentence(rng)))],
        "delete words" => {
            let next = words.get(index + rng.usize(1..4)).filter(|next| next.end < line_around(text, word.start).end);
            next.map(|next| put(word.start..next.start, "")).into_iter().collect()
        }
        "delete lines" => vec![put(around, "")],
        "move" => {
            let to = block(text, pick(rng, words).start).start;
            let arrival = Splice { range: to..to, new: text[around.clone()].to_owned(), from: Some(around.start) };
            vec![arrival, put(around, "")]
        }
        "rewrap" => {
            let (width, mut start) = (rng.usize(30..100), around.start);
            let is_soft = |&at: &usize| {
                text[..at].ends_with(|c: char| !c.is_whitespace()) && text[at + 1..].starts_with(char::is_alphabetic)
            };
            let gaps = text[around.clone()].match_indices([' ', '\n']).map(|(at, _)| around.start + at).filter(is_soft);
            let wrap = |at: usize| {
                let full = at - start > width;
                start = if full { at } else { start };
                put(at..at + 1, if full { "\n" } else { " " })
            };
            if text[around.clone()].starts_with('|') { Vec::new() } else { gaps.map(wrap).collect() }
        }
        "replace all" => words
            .iter()
            .filter(|other| text[(*other).clone()] == text[word.clone()])
            .map(|other| put(other.clone(), fresh))
            .collect(),
        _ => text.match_indices('\n').map(|(at, _)| put(at..at, "\r")).collect(),
    }
}

fn letters(text: &str) -> usize {
    text.chars().filter(|c| c.is_alphanumeric()).count()
}

/// `None` where an edit runs over an end of the passage, which leaves it no one right place.
fn truth(before: &str, after: &str, splices: &[Splice], at: &Range<usize>) -> Option<Truth> {
    let shifted = |offset: usize, passed: &dyn Fn(&Splice) -> bool| {
        let passed = splices.iter().filter(|splice| passed(splice));
        offset.wrapping_add_signed(passed.map(|splice| splice.new.len() as isize - splice.range.len() as isize).sum())
    };
    let quote = &before[at.clone()];
    let touching: Vec<_> =
        splices.iter().filter(|splice| splice.range.start < at.end && at.start < splice.range.end).collect();
    if let Some(removal) = touching
        .iter()
        .find(|splice| splice.new.is_empty() && splice.range.start <= at.start && at.end <= splice.range.end)
    {
        let Some(arrival) = splices.iter().position(|splice| splice.from == Some(removal.range.start)) else {
            return Some(Truth::Gone);
        };
        let landed = shifted(splices[arrival].range.start, &|splice| {
            splices[..arrival].iter().any(|earlier| std::ptr::eq(earlier, splice))
        });
        let now = landed + at.start - removal.range.start..landed + at.end - removal.range.start;
        let is_sentence = letters(quote) >= 30 && after.matches(quote).count() == 1;
        return Some(if is_sentence { Truth::Followed(now) } else { Truth::Allowed(now) });
    }
    let crosses = |splice: &&Splice| splice.range.start < at.start || at.end < splice.range.end;
    let clips =
        |splice: &&Splice| splice.new.is_empty() && (splice.range.start == at.start || splice.range.end == at.end);
    if touching.iter().any(|splice| crosses(splice) || clips(splice) || splice.from.is_some()) {
        return None;
    }
    let now = shifted(at.start, &|splice| splice.range.end <= at.start)..shifted(at.end, &|splice| {
        splice.range.start < at.end
    });
    // Of two blocks that change places, either can be said to have moved.
    let is_passed = splices.iter().any(|splice| {
        splice.from.is_some_and(|from| {
            let passed = (from + splice.new.len()).min(splice.range.start)..from.max(splice.range.start);
            passed.contains(&at.start) && passed.len() < 4 * splice.new.len()
        })
    });
    let line = line_around(before, at.start);
    let within = |splice: &&Splice| splice.range.start < line.end && line.start < splice.range.end;
    let rewritten: usize = splices.iter().filter(within).map(|splice| letters(&before[splice.range.clone()])).sum();
    Some(if is_passed || rewritten * 2 > letters(&before[line]) { Truth::Allowed(now) } else { Truth::Followed(now) })
}

#[derive(Debug, Default)]
struct Count {
    passages: usize,
    to_follow: usize,
    lost: usize,
    wrong: usize,
    /// Placed where another edit, which gives the very same text, would have left it.
    undecidable: usize,
}

/// Whether the text reads the same from the place that was given to the true one, so that nothing tells them apart.
fn is_undecidable(before: &str, after: &str, splices: &[Splice], at: &Range<usize>, given: &Range<usize>) -> bool {
    (0..splices.len()).filter(|&index| splices[index].new.is_empty() != splices[index].range.is_empty()).any(|index| {
        let Splice { range, new, .. } = &splices[index];
        let whole_lines = |start: usize| start == 0 || before[..start].ends_with('\n');
        let starts = (range.start.saturating_sub(400)..range.start + 400).filter(|&start| start != range.start);
        let fitting = starts.filter(|&start| {
            before.get(start..start + range.len()).is_some()
                && (whole_lines(start) || !whole_lines(range.start) || !whole_lines(range.end))
        });
        fitting.into_iter().any(|start| {
            let own = kit::splice(before, range.clone(), new);
            let Some(new) = own.get(start..start + new.len()) else { return false };
            if kit::splice(before, start..start + range.len(), new) != own {
                return false;
            }
            let mut other: Vec<_> = splices
                .iter()
                .map(|splice| Splice { range: splice.range.clone(), new: splice.new.clone(), from: None })
                .collect();
            other[index] = put(start..start + range.len(), new);
            match truth(before, after, &other, at) {
                Some(Truth::Followed(now) | Truth::Allowed(now)) => now == *given,
                Some(Truth::Gone) => false,
                None => before[at.clone()].contains(&after[given.clone()]),
            }
        })
    })
}

#[test]
fn no_passage_lands_on_the_wrong_words_and_few_are_lost() {
    let mut counts = BTreeMap::<&str, Count>::new();
    for seed in kit::seeds(1500) {
        let rng = &mut Rng::with_seed(seed);
        let before = kit::excerpt(rng, 8000);
        let words = kit::words(before);
        let (kind, index) = (KINDS[seed as usize % KINDS.len()], rng.usize(..words.len()));
        let mut all = splices(rng, kind, before, &words, index);
        if rng.bool() {
            let (kind, index) = (*pick(rng, &["type", "replace", "replace all"]), rng.usize(..words.len()));
            let mut more = splices(rng, kind, before, &words, index);
            more.retain(|new| {
                all.iter().all(|old| new.range.end + 2 < old.range.start || old.range.end + 2 < new.range.start)
            });
            all.extend(more);
        }
        all.sort_by_key(|splice| (splice.range.start, splice.range.end));
        if !all.is_sorted_by(|a, b| a.range.end <= b.range.start) {
            continue;
        }
        let after = all
            .iter()
            .rev()
            .fold(before.to_owned(), |text, splice| kit::splice(&text, splice.range.clone(), &splice.new));

        // Most passages are put at the edit, where following them is hard.
        let mut choose = |n: usize| {
            let first = if n < 9 {
                (index + rng.usize(..24)).saturating_sub(12).min(words.len() - 1)
            } else {
                rng.usize(..words.len())
            };
            let limit = block(before, words[first].start).end;
            let length = *pick(rng, &[1, 1, 2, 3, 5, 8, 20]);
            let last =
                words[first..].iter().take(length).take_while(|word| word.end <= limit).last().unwrap_or(&words[first]);
            words[first].start..last.end
        };
        let ranges: Vec<_> = (0..12).map(&mut choose).collect();
        let mut passages: Vec<_> = ranges.iter().map(|range| Passage::at(before, range.clone())).collect();
        passage::map(before, &after, &mut passages);

        let count = counts.entry(kind).or_default();
        for (at, passage) in ranges.iter().zip(passages) {
            let Some(truth) = truth(before, &after, &all, at) else { continue };
            count.passages += 1;
            count.to_follow += usize::from(matches!(truth, Truth::Followed(_)));
            let verdict = match (&truth, &passage.at) {
                (Truth::Followed(now) | Truth::Allowed(now), Some(given)) if now == given => continue,
                (Truth::Allowed(_) | Truth::Gone, None) => continue,
                (Truth::Followed(_), None) => ("lost", &mut count.lost),
                (_, Some(given)) if is_undecidable(before, &after, &all, at, given) => {
                    ("undecidable", &mut count.undecidable)
                }
                _ => ("wrong", &mut count.wrong),
            };
            *verdict.1 += 1;
            let show = |text: &str, range: &Range<usize>| {
                let (start, end) = (
                    text.floor_char_boundary(range.start.saturating_sub(60)),
                    text.floor_char_boundary(range.end + 60),
                );
                kit::mark(&text[start..end], Some(range.start - start..range.end - start))
            };
            let right =
                if let Truth::Followed(now) | Truth::Allowed(now) = &truth { show(&after, now) } else { String::new() };
            println!(
                "{}: seed {seed}, {kind}\n  was   {:?}\n  right {right:?}\n  given {:?}",
                verdict.0,
                show(before, at),
                passage.at.map(|given| show(&after, &given))
            );
        }
    }
    let total = |field: fn(&Count) -> usize| counts.values().map(field).sum::<usize>();
    let (passages, to_follow, lost, wrong) =
        (total(|c| c.passages), total(|c| c.to_follow), total(|c| c.lost), total(|c| c.wrong));
    counts.iter().for_each(|(kind, count)| println!("{kind}: {count:?}"));
    println!(
        "{passages} passages: {wrong} wrong, {} undecidable, {lost} lost of {to_follow} to follow",
        total(|c| c.undecidable)
    );
    assert!(passages as u64 >= kit::seeds(1500).end * 20 / 3);
    assert_eq!(wrong, 0);
    assert!(lost * 100 <= to_follow);
}
