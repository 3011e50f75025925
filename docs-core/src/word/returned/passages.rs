//! Fits edits to passages: a suggestion has to be on some words, not on too many, and on none that another is on.

use std::ops::Range;

use crate::strings;
use crate::text::offsets::{cut, cut_end};
use crate::word::compare::{Anchor, Edit, is_one_person, people};

/// Under the limit of a passage, with room for the words that are added here.
const PART_BYTES: usize = 4000;
/// The most that is taken of a word, which in some scripts no space ends.
const WORD_UNITS: usize = 24;

/// The start of the last word before `at`, if there is one after `free`.
pub fn word_before(text: &str, free: usize, at: usize) -> Option<usize> {
    let head = text.get(free..at)?.trim_end_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    let word = cut_end(head, WORD_UNITS).rsplit(char::is_whitespace).next()?;
    (!word.is_empty()).then(|| free + head.len() - word.len())
}

/// The end of the first word after `at`, if there is one before `free`.
pub fn word_after(text: &str, at: usize, free: usize) -> Option<usize> {
    let tail = text.get(at..free)?.trim_start();
    let word = cut(tail, WORD_UNITS).split(char::is_whitespace).next()?;
    (!word.is_empty()).then(|| free - tail.len() + word.len())
}

impl Edit {
    fn widen(&mut self, text: &str, range: Range<usize>) {
        self.text = [&text[range.start..self.range.start], &self.text, &text[self.range.end..range.end]].concat();
        self.range = range;
    }

    fn append(&mut self, text: &str, next: &Edit) {
        self.text.extend([&text[self.range.end..next.range.start], &next.text]);
        self.range.end = next.range.end;
    }
}

/// Sorted edits, each on whole words. One that overlaps the one before cannot be made.
pub fn on_whole_words(text: &str, edits: Vec<Edit>) -> Vec<Edit> {
    let (mut unfit, edits): (Vec<_>, Vec<_>) = edits.into_iter().partition(|edit| edit.anchor == Anchor::Nowhere);
    let (mut done, mut rest) = (Vec::<Edit>::new(), edits.into_iter().peekable());
    while let Some(mut edit) = rest.next() {
        let free =
            done.last().map_or(0, |last| last.range.end)..rest.peek().map_or(text.len(), |next| next.range.start);
        if edit.range.start < free.start {
            unfit.push(Edit { anchor: Anchor::Nowhere, ..edit });
            continue;
        }
        if let Anchor::Words(_) = edit.anchor {
            let is_letter = strings::is_word_char;
            let (old, Range { start, end }) = (&text[edit.range.clone()], edit.range.clone());
            let head = cut_end(&text[free.start..start], WORD_UNITS);
            let tail = cut(&text[end..free.end.max(end)], WORD_UNITS);
            // Of an insertion or a deletion, one side goes straight on with the neighbour.
            let joins_head =
                [old, &edit.text].iter().any(|side| side.chars().chain(tail.chars()).next().is_some_and(is_letter));
            let joins_tail = [old, &edit.text]
                .iter()
                .any(|side| head.chars().chain(side.chars()).next_back().is_some_and(is_letter));
            let head = if joins_head { head.len() - head.trim_end_matches(is_letter).len() } else { 0 };
            let tail = if joins_tail { tail.len() - tail.trim_start_matches(is_letter).len() } else { 0 };
            edit.widen(text, start - head..end + tail);
        }
        let is_part_of = |last: &&mut Edit| {
            last.range.end == edit.range.start
                && last.anchor == edit.anchor
                && matches!(edit.anchor, Anchor::Words(_))
                && is_one_person(&last.by, &edit.by)
        };
        match done.last_mut().filter(is_part_of) {
            Some(last) => last.append(text, &edit),
            None => done.push(edit),
        }
    }
    done.into_iter().flat_map(|edit| in_parts(text, edit)).chain(unfit).collect()
}

/// An edit that takes out more than a passage can hold, as several. The first has the new words.
fn in_parts(text: &str, mut edit: Edit) -> Vec<Edit> {
    let (mut parts, leads_with_space) = (Vec::new(), text[edit.range.clone()].starts_with(char::is_whitespace));
    while text[edit.range.clone()].trim().len() > PART_BYTES {
        let start = strings::trimmed(text, edit.range.clone()).start;
        let head = &text[start..text.floor_char_boundary(start + PART_BYTES)];
        let at = ["\n\n", "\r\n\r\n", "\n", " "].iter().find_map(|space| head.rfind(space)).unwrap_or(head.len());
        let words = start + head[..at].trim_end().len();
        let space = edit.range.end - text[words..edit.range.end].trim_start().len();
        let end = if leads_with_space { words } else { text[..space].trim_end_matches([' ', '\t']).len().max(words) };
        if !strings::ends_line(text, text.len() - text[words..].trim_start_matches([' ', '\t']).len()) {
            edit.anchor = Anchor::Words(edit.range.clone());
        }
        parts.push(Edit { range: edit.range.start..end, text: std::mem::take(&mut edit.text), ..edit.clone() });
        edit.range.start = end;
    }
    parts.push(edit);
    parts
}

/// Gives each of the sorted edits a word to be on. One that finds none free joins its neighbour, or else cannot be made.
pub fn with_words<T>(text: &str, edits: Vec<(Edit, T)>) -> Vec<(Edit, T)> {
    let (mut done, mut unfit, mut rest) = (Vec::<(Edit, T)>::new(), Vec::new(), edits.into_iter().peekable());
    while let Some((mut edit, tag)) = rest.next() {
        let Range { start, end } = edit.range;
        let free =
            done.last().map_or(0, |last| last.0.range.end)..rest.peek().map_or(text.len(), |next| next.0.range.start);
        if start < free.start {
            unfit.push((Edit { anchor: Anchor::Nowhere, ..edit }, tag));
            continue;
        }
        let (old, is_inline) = (&text[start..end], matches!(edit.anchor, Anchor::Words(_)));
        let before = word_before(text, free.start, start).map(|word| word..end);
        let after = word_after(text, end, free.end).map(|word| start..word);
        let mut wider: Vec<_> = before.into_iter().chain(after).collect();
        if edit.anchor == Anchor::Before {
            wider.reverse();
        }
        let is_apart = |range: &Range<usize>| {
            is_inline
                && text[range.start..start].contains(strings::BREAKS) | text[end..range.end].contains(strings::BREAKS)
        };
        wider.sort_by_key(|range| (is_apart(range), !strings::has_letters(&text[range.clone()]) && is_inline));
        match (wider.into_iter().next(), done.last_mut(), rest.peek_mut()) {
            _ if strings::has_letters(old) || (edit.anchor == Anchor::Lines && !strings::is_blank(old)) => {}
            (Some(range), ..) => edit.widen(text, range),
            _ if !strings::is_blank(old) => {}
            (_, Some((last, _)), _) => {
                last.by = people(last.by.iter().chain(&edit.by));
                last.append(text, &edit);
                continue;
            }
            (_, _, Some((next, _))) if next.range.start >= end => {
                edit.append(text, next);
                *next = Edit { by: people(edit.by.iter().chain(&next.by)), ..edit };
                continue;
            }
            _ => edit.anchor = Anchor::Nowhere,
        }
        done.push((edit, tag));
    }
    done.extend(unfit);
    done
}

/// The words in `range`, or else the nearest one, on the same line if there is one.
pub fn nearest_words(text: &str, range: Range<usize>) -> Range<usize> {
    if !strings::is_blank(&text[range.clone()]) {
        return strings::trimmed(text, range);
    }
    let near = strings::widened(text, &range, 200);
    let words = strings::words(&text[near.clone()]).map(|word| near.start + word.start..near.start + word.end);
    let distance = |word: &Range<usize>| {
        let between = text.get(word.end..range.start).or(text.get(range.start..word.start)).unwrap_or_default();
        (between.contains(strings::BREAKS), between.len())
    };
    let far = || {
        let before = word_before(text, 0, range.start).map(|word| word..range.start);
        strings::trimmed(
            text,
            before.or(word_after(text, range.end, text.len()).map(|word| range.end..word)).unwrap_or(0..0),
        )
    };
    words.min_by_key(distance).unwrap_or_else(far)
}
