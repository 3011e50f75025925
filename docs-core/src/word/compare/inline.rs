//! Writes one changed stretch of a paragraph.
//!
//! It starts with the delimiters that are open at the atom before the stretch, and ends with those open at the atom
//! after it. So each stretch can be accepted without the others, and whatever stayed keeps its spelling.

use std::borrow::Cow;
use std::ops::Range;

use super::atoms::{Atom, CODE, LINK, Value};
use super::marks::{Mark, Marks};
use super::style::{Setting, Style};
use super::words::Pair;
use crate::strings::{self, splits_break};
use crate::text::diff::Hunk;
use crate::text::edit::Replacement;
use crate::word::model::{Content, Formula, Paragraph};

pub struct Writer<'a, 'b> {
    pub style: &'b Style<'a>,
    pub pair: &'b Pair<'a>,
    pub marks: &'b Marks<'a>,
    pub setting: &'b Setting,
    /// The bytes of the exported content.
    pub source: Range<usize>,
    /// What ends one paragraph and starts this one.
    pub paragraph_break: &'b dyn Fn(&Paragraph) -> String,
}

/// An atom that is to be written.
struct Piece<'a, 'b> {
    atom: &'b Atom<'a>,
    /// The exported atom whose spelling it has.
    twin: Option<usize>,
    marks: Vec<Mark<'a>>,
    /// It is beside the stretch, so its marks have to be just these, in this order.
    is_fixed: bool,
}

impl<'a, 'b> Writer<'a, 'b> {
    pub fn write(&self, hunk: &Hunk) -> Replacement {
        let (text, old) = (self.style.text, &self.pair.old);
        let (left, right) = (hunk.before.start.checked_sub(1), Some(hunk.before.end).filter(|at| *at < old.len()));
        let start = left.map_or(self.source.start, |left| old[left].source.start);
        let end = right.map_or(self.source.end, |right| old[right].source.end).max(start);
        let mut pieces = self.pieces(hunk, left, right);
        self.limit_spaces(&mut pieces);

        let mut out = Output { text: String::new(), open: left.map(|it| self.marks.around(it)).unwrap_or_default() };
        let (mut passed, mut line_starts) = (hunk.before.start, Vec::new());
        let other_bytes = |passed: &mut usize, through: usize| {
            let gaps = (*passed..=through).map(|index| {
                let start = index.checked_sub(1).map_or(self.source.start, |last| old[last].source.end);
                self.marks.other_bytes(start..old.get(index).map_or(self.source.end, |it| it.source.start))
            });
            let bytes: String = gaps.collect();
            *passed = (*passed).max(through + 1);
            bytes
        };
        let mut last_twin = left;
        let formula = |atom: &Atom<'a>| if let Content::Formula(it) = &atom.span.content { Some(it) } else { None };
        let gone = hunk.before.clone().filter(|at| formula(&old[*at]).is_some());
        let mut gone = gone.filter(|at| pieces.iter().all(|it| it.twin != Some(*at)));
        for (index, piece) in pieces.iter().enumerate() {
            // New words take the place of the first old one that they replace.
            let replaced = last_twin.map_or(0, |it| it + 1).min(hunk.before.end);
            let replaces = replaced < hunk.before.end && !old[replaced].is_space();
            let place = piece.twin.or(replaces.then_some(replaced));
            let other = place.map(|place| other_bytes(&mut passed, place)).unwrap_or_default();
            last_twin = piece.twin.or(last_twin);
            let neighbour = |piece: Option<&Piece>| piece.and_then(|it| it.atom.char());
            let (before, after) = (neighbour(pieces[..index].last()), neighbour(pieces.get(index + 1)));
            if (index == 0 && left.is_none()) || out.is_at_line_start(&pieces[..index], text, old) {
                line_starts.push(out.text.len());
            }
            let replaces =
                formula(piece.atom).filter(|_| piece.twin.is_none()).and_then(|_| formula(&old[gone.next()?]));
            out.add(&pieces[index..], &other, &self.spell(piece, before, after, replaces));
        }
        out.close(0);
        if right.is_none() {
            out.text += &other_bytes(&mut passed, old.len());
        } else {
            // What is open at the last atom is closed by the source.
            let still_open: usize = pieces.last().iter().flat_map(|it| &it.marks).map(|it| it.close.len()).sum();
            out.text.truncate(out.text.len() - still_open);
        }
        let mut replacement = Replacement { range: start..end, text: out.text };
        if self.setting.has_paragraphs() {
            let is_literal = pieces.iter().any(|piece| piece.marks.iter().any(Mark::is_literal));
            line_starts.iter().rev().for_each(|at| guard_line(text, &mut replacement, *at, is_literal));
        }
        narrowed(text, replacement)
    }

    /// Writes a stretch that has no delimiters in it or at its ends, in the marks of the exported atom `like`.
    pub fn write_plain(&self, hunk: &Hunk, like: usize) -> Replacement {
        let (old, marks) = (&self.pair.old, self.marks.around(like));
        let start = old.get(hunk.before.start).filter(|_| !hunk.before.is_empty() || hunk.before.start == like);
        let start = start.map_or_else(|| old[hunk.before.start - 1].source.end, |first| first.source.start);
        let end = old[hunk.before.clone()].last().map_or(start, |last| last.source.end);
        let piece = |at: &usize| Piece { atom: &self.pair.new[*at], twin: None, marks: marks.clone(), is_fixed: false };
        let text =
            self.pair.shown[hunk.after.clone()].iter().map(|at| self.spell(&piece(at), None, None, None)).collect();
        Replacement { range: start..end, text }
    }

    fn pieces(&self, hunk: &Hunk, left: Option<usize>, right: Option<usize>) -> Vec<Piece<'a, 'b>> {
        let Pair { old, new, shown, twins, hidden } = self.pair;
        let fixed = |at: usize| Piece { atom: &old[at], twin: Some(at), marks: self.marks.around(at), is_fixed: true };
        let (first, last) = (left.map(fixed), right.map(fixed));
        let beside: Vec<_> = first.iter().chain(&last).flat_map(|piece| piece.marks.clone()).collect();
        let replaced = || hunk.before.clone().filter(|at| !old[*at].is_space());
        let mut known = beside.clone();
        for mark in replaced().flat_map(|at| self.marks.around(at)).filter(|mark| !mark.is_bare()) {
            if known.len() < 64 && !known.contains(&mark) {
                known.push(mark);
            }
        }
        // New words are inside whatever was around all that they replace, or around both their neighbours.
        let ends = replaced().next().zip(replaced().next_back()).or(left.zip(right));
        let mut inherited = ends.map(|ends| self.marks.around(ends.0)).unwrap_or_default();
        inherited
            .retain(|mark| known.contains(mark) && ends.is_some_and(|ends| self.marks.around(ends.1).contains(mark)));
        // A format without markup of its own comes from an element around the paragraph.
        let unmarked = replaced().next().or(left).or(right).map_or(0, |at| {
            self.marks.around(at).iter().fold(old[at].look.flags, |flags, mark| flags & !mark.look.flags)
        });

        let atoms = &shown[hunk.after.clone()];
        let letter =
            |at: Option<usize>| at.and_then(|at| new[*shown.get(at)?].char()).is_some_and(char::is_alphanumeric);
        let inside_word = (hunk.after.start..=hunk.after.end)
            .any(|at| letter(at.checked_sub(1)) && letter(Some(at)) && new[shown[at - 1]].look != new[shown[at]].look);
        let mut pieces: Vec<Piece> = first.into_iter().collect();
        for &index in atoms {
            let (atom, twin) = (&new[index], twins[index].filter(|twin| hunk.before.contains(twin)));
            let mut marks = twin.map_or_else(|| inherited.clone(), |twin| self.marks.around(twin));
            let is_before = |it: &&Piece| !it.is_fixed && std::ptr::eq(it.atom.span, atom.span) && it.twin.is_none();
            if let Some(before) = pieces.last().filter(is_before).filter(|_| twin.is_none()) {
                marks.clone_from(&before.marks);
            } else if atom.starts.is_some() {
                marks.clear();
            } else if atom.char().is_some() || twin.is_none() {
                let (has, wanted) = (atom.look, atom.look.flags & !hidden & !unmarked);
                let unseen = self.pair.hidden_in(atom);
                marks.retain(|mark| mark.look.flags & unseen != 0 || has.without(!mark.look.flags) == mark.look);
                let missing = marks.iter().fold(wanted, |flags, mark| flags & !mark.look.flags);
                for flag in (0..7).rev().map(|bit| 1 << bit).filter(|flag| missing & flag != 0) {
                    let used = known.iter().find(|mark| mark.look == has.without(!flag)).cloned();
                    marks.extend(used.or_else(|| Mark::new(flag, atom, self.style, inside_word)));
                }
                marks.retain(|mark| atom.char().is_some() || mark.look.flags != CODE);
            }
            let is_literal = |marks: &[Mark]| marks.iter().any(Mark::is_literal);
            let twin =
                twin.filter(|it| atom.char().is_none() || is_literal(&marks) == is_literal(&self.marks.around(*it)));
            pieces.push(Piece { atom, twin, marks, is_fixed: false });
        }
        pieces.extend(last);
        pieces
    }

    /// Emphasis cannot start or end with a space, so a space keeps only the marks that go on at both its sides.
    fn limit_spaces(&self, pieces: &mut [Piece<'a, 'b>]) {
        for backwards in [false, true] {
            let mut beside = Vec::new();
            for index in 0..pieces.len() {
                let piece = &mut pieces[if backwards { pieces.len() - 1 - index } else { index }];
                if piece.atom.is_blank() && !piece.is_fixed {
                    let had = piece.twin.map(|twin| self.marks.around(twin)).unwrap_or_default();
                    let may_pad = |mark: &Mark| mark.look.flags & !(CODE | LINK) == 0 && had.contains(mark);
                    piece.marks.retain(|mark| beside.contains(mark) || may_pad(mark));
                }
                beside.clone_from(&piece.marks);
            }
        }
    }

    fn spell(
        &self,
        piece: &Piece,
        before: Option<char>,
        after: Option<char>,
        replaces: Option<&Formula>,
    ) -> Cow<'a, str> {
        let (text, atom) = (self.style.text, piece.atom);
        if let Some(twin) = piece.twin {
            return text[self.pair.old[twin].source.clone()].into();
        }
        match (atom.value, &atom.span.content, atom.starts) {
            (Value::Char(c), ..) => self.setting.escape(c, before, after, piece.marks.iter().any(Mark::is_literal)),
            (_, _, Some(next)) if self.setting.has_paragraphs() => (self.paragraph_break)(next),
            (Value::Break, ..) => self.setting.line_break(self.style),
            (Value::Formula(key), Content::Formula(formula), _) => {
                self.style.formula(key, formula, replaces, self.setting)
            }
            (Value::Note(note), ..) => self.style.note_label(note),
            (_, Content::Picture(picture), _) => self.style.picture(picture).unwrap_or_default().to_owned(),
            _ => String::new(),
        }
        .into()
    }
}

struct Output<'a> {
    text: String,
    open: Vec<Mark<'a>>,
}

impl<'a> Output<'a> {
    fn is_at_line_start(&self, written: &[Piece], text: &str, old: &[Atom]) -> bool {
        written.last().is_some_and(|last| {
            let wraps = |twin: usize| text[old[twin].source.clone()].contains(strings::BREAKS);
            last.atom.value == Value::Break || (last.atom.is_space() && last.twin.is_some_and(wraps))
        })
    }

    fn close(&mut self, keep: usize) {
        self.text.extend(self.open.drain(keep..).rev().map(|mark| mark.close));
    }

    /// Writes the first of the `pieces`, after the bytes of `other`.
    fn add(&mut self, pieces: &[Piece<'a, '_>], other: &str, spelling: &str) {
        let piece = &pieces[0];
        let stays = |(depth, mark): &(usize, &Mark)| match piece.is_fixed {
            true => piece.marks.get(*depth) == Some(mark),
            false => piece.marks.contains(mark) && (!mark.is_code() || piece.marks.len() <= depth + 1),
        };
        let (keep, before) = (self.open.iter().enumerate().take_while(stays).count(), self.text.len());
        let last = self.text.chars().next_back();
        self.close(keep);
        let closed = self.text.len();
        self.text.push_str(other);
        let mut opening: Vec<_> = piece.marks.iter().filter(|mark| !self.open.contains(mark)).cloned().collect();
        if piece.is_fixed {
            opening = piece.marks[keep..].to_vec();
        } else {
            let reach = |mark: &Mark| pieces.iter().take_while(|piece| piece.marks.contains(mark)).count();
            // Emphasis that another mark's end has closed opens again at the next word.
            opening.retain(|mark| !piece.atom.is_blank() || mark.look.flags & !(CODE | LINK) == 0);
            opening.sort_by_cached_key(|mark| (mark.is_code(), std::cmp::Reverse(reach(mark))));
        }
        let opened = self.text.len();
        self.text.extend(opening.iter().map(|mark| &*mark.open));
        self.open.extend(opening);

        // Emphasis does not hold between a letter outside and a sign inside, unless the letter is an entity.
        let first = spelling.chars().next();
        let is_letter = |c: Option<char>| c.is_some_and(strings::is_word_char);
        let fails = |mut run: &mut dyn Iterator<Item = char>, inside: Option<char>| {
            let Some(mark @ ('*' | '_' | '~' | '=')) = run.next() else { return false };
            mark == '_' || !(&mut run).find(|c| *c != mark).or(inside).is_some_and(char::is_alphanumeric)
        };
        let entity = |c: Option<char>| format!("&#{};", c.map_or(0, u32::from));
        if closed == self.text.len() && is_letter(first) && fails(&mut self.text[before..].chars().rev(), last) {
            self.text.push_str(&entity(first));
            return self.text.push_str(&spelling[first.map_or(0, char::len_utf8)..]);
        }
        if opened == before && is_letter(last) && fails(&mut self.text[opened..].chars(), first) {
            self.text.replace_range(before - last.map_or(0, char::len_utf8)..before, &entity(last));
        }
        self.text.push_str(spelling);
    }
}

/// Keeps the line that starts `at` in the new text from becoming a heading, an item or the like.
fn guard_line(text: &str, replacement: &mut Replacement, at: usize, is_literal: bool) {
    let Some(written) = replacement.text.get(at..) else { return };
    let rest = &text[replacement.range.end..];
    let line: String =
        written.chars().chain(rest.chars()).take_while(|c| !strings::BREAKS.contains(c)).take(16).collect();
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    let ends = |rest: &str| rest.is_empty() || rest.starts_with([' ', '\t']);
    let starts_block = match line.as_bytes()[digits..] {
        [b'.' | b')', ..] if digits > 0 => ends(&line[digits + 1..]),
        _ if digits > 0 => false,
        [b'>', ..] => true,
        [b'#', ..] => ends(line.trim_start_matches('#')),
        [b'-' | b'+' | b'*', b' ' | b'\t', ..] | [b'+' | b'*'] => true,
        [mark @ (b'-' | b'='), ..] => line.trim_start_matches(char::from(mark)).trim().is_empty(),
        _ => false,
    };
    if starts_block && !(is_literal && at > 0) {
        let missing = (digits + 1).saturating_sub(written.len());
        replacement.text.push_str(&rest[..missing]);
        replacement.range.end += missing;
        replacement.text.insert(at + digits, '\\');
    }
}

/// Without what it leaves as it is at its ends.
pub fn narrowed(text: &str, Replacement { range, text: new }: Replacement) -> Replacement {
    let old = &text[range.clone()];
    let head = strings::common_prefix(old, &new);
    let head = head - usize::from(splits_break(old, head) || splits_break(&new, head));
    let tail = strings::common_suffix(&old[head..], &new[head..]);
    let tail = tail - usize::from(tail > 0 && splits_break(old, old.len() - tail));
    Replacement { range: range.start + head..range.end - tail, text: new[head..new.len() - tail].to_owned() }
}
