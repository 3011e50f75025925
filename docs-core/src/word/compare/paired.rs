//! The edits that turn an exported block into its returned version.

use std::ops::Range;

use super::atoms::{Value, atoms};
use super::block::Block;
use super::inline::Writer;
use super::layout::{Lead, Neighbours, task};
use super::marks::Marks;
use super::style::{Setting, Syntax};
use super::words::Pair;
use super::{Anchor, Comparison, Edit, lines, people};
use crate::strings;
use crate::text::diff::Hunk;
use crate::text::edit::{self, Replacement};
use crate::word::model::{Change, Content, Kind, Paragraph, Picture, Span};

impl<'a> Comparison<'a, '_> {
    /// `old` and `new` are all blocks of the body or the note, which `pair` points into.
    pub(super) fn paired(
        &mut self,
        (old, was): (&[Block<'a>], &'a [Paragraph]),
        (new, is): (&[Block<'a>], &'a [Paragraph]),
        pair: &Hunk,
    ) {
        let (before, after) = (&old[pair.before.start], &new[pair.after.start]);
        let is_same = pair.before.len() == pair.after.len() && before.formatted_key == after.formatted_key;
        let has_comments = is.iter().flat_map(|it| &it.spans).any(|it| it.is_comment_mark());
        let neighbours =
            |style| Neighbours::new(style, &old[..pair.before.start], &old[pair.before.end..], was[0].note.is_some());
        let first = self.edits.len();
        if super::align::is_drawn(before, after) {
            return self.place_comments(is, was[0].source.clone());
        } else if before.row().is_some() && (!is_same || has_comments) {
            let mut cells = after.cells();
            before.cells().zip(cells.by_ref()).for_each(|(was, is)| self.words(was, is, after.is_deleted, None));
            cells.for_each(|cell| self.unwritable(cell, was[0].block.clone()));
        } else if !is_same || has_comments {
            let mut around = None;
            if is.len() > 1 {
                let mut found = neighbours(self.layout.style);
                found.above.push(Lead::of(self.layout.style.text, &was[0]));
                around = Some(found);
            }
            self.words(was, is, after.is_deleted, around.as_ref());
        }
        self.report_descriptions(was, is);
        let (head, text) = (after.head(), self.layout.style.text);
        let is_prose = |it: &Paragraph| matches!(it.kind, Kind::Text | Kind::Heading(_)) && it.cell.is_none();
        if after.is_deleted || !is_prose(&was[0]) || !is_prose(head) || was[0].source.start < self.layout.style.body {
            return;
        }
        let by = people(head.was.iter().map(|was| &was.0));
        if (marker(&was[0]), &was[0].kind) == (marker(head), &head.kind) && is_quoted(&was[0]) == is_quoted(head) {
            self.task(&was[0], head);
        } else if !lines::is_alone(text, &was[0]) {
            // Only a heading's level is worth the person's time.
            if was[0].kind != head.kind {
                self.unwritable(is, was[0].source.clone());
            }
        } else if let (Kind::Heading(_), Kind::Heading(level), true, true) =
            (&was[0].kind, &head.kind, marker(&was[0]) == marker(head), text[was[0].block.start..].starts_with('#'))
        {
            let start = was[0].block.start;
            let range = start..start + text[start..].bytes().take_while(|byte| *byte == b'#').count();
            self.edits.push(Edit {
                range,
                text: "#".repeat((*level).into()),
                by,
                anchor: Anchor::Words(was[0].block.clone()),
            });
        } else {
            self.reshape(was, head, &neighbours(self.layout.style), first, by);
        }
    }

    /// Compares the words of one paragraph or cell. Of one that is deleted, only the comments count.
    fn words(&mut self, was: &'a [Paragraph], is: &'a [Paragraph], is_deleted: bool, around: Option<&Neighbours>) {
        let (layout, style) = (self.layout, self.layout.style);
        let pair =
            Pair::new(&was[0], atoms(was, style.text, &[]), atoms(is, "", layout.notes), style.text, &mut self.budget);
        let source = was[0].source.start..was[was.len() - 1].source.end.max(was[0].source.start);
        self.place_comments(is, source.clone());
        for (end, at) in pair.comment_ends() {
            match end {
                Value::CommentStart(comment) => self.comments[comment].0 = Some(at),
                Value::CommentEnd(comment) => self.comments[comment].1 = Some(at),
                _ => {}
            }
        }
        let mut hunks = if is_deleted { Vec::new() } else { pair.hunks() };
        if hunks.is_empty() || self.is_full() {
            return;
        }
        let (setting, mut marks) = (Setting::of_exported(&was[0], style), Marks::new(style.text, was, &pair.old));
        marks.respell(&pair, &mut hunks);
        let paragraph_break = |next: &Paragraph| {
            let Some(around) = around else { return " ".to_owned() };
            let lead = around.lead(next, style);
            let opening = if style.has_setext { String::new() } else { layout.decorated(next, "", &lead) };
            around.above.last().map(|upper| lead.separator(upper, style.newline)).unwrap_or_default()
                + &lead.prefix
                + &opening
        };
        let writer = Writer {
            style,
            pair: &pair,
            marks: &marks,
            setting: &setting,
            source: source.clone(),
            paragraph_break: &paragraph_break,
        };
        let anchor = Anchor::Words(if was[0].cell.is_some() { was[0].block.clone() } else { source.clone() });
        // The export made up these words, or the row is too short to have this cell.
        let is_missing = source.is_empty()
            && (!pair.old.is_empty()
                || (was[0].cell.is_some()
                    && !style.text[source.end..].trim_start_matches(' ').starts_with(['|', '<'])));
        if is_missing {
            return self.unwritable(is, was[0].block.clone());
        }
        for hunk in &hunks {
            let parts = match pair.by_person(hunk).filter(|_| !marks.is_respelled(hunk.before.clone())) {
                Some(parts) => parts
                    .into_iter()
                    .map(|(part, by)| (writer.write_plain(&part, hunk.before.start), Some(by.clone())))
                    .collect(),
                None => vec![(writer.write(hunk), people(pair.changes(hunk)))],
            };
            for (Replacement { range, text }, by) in parts {
                let anchor = if breaks_syntax(setting.syntax, style.text, &range, &text) {
                    Anchor::Nowhere
                } else {
                    anchor.clone()
                };
                self.edits.push(Edit { range, text, by, anchor });
            }
            let added = pair.shown[hunk.after.clone()].iter().filter(|index| pair.twins[**index].is_none());
            added.for_each(|index| self.report_picture(pair.new[*index].span, source.clone()));
        }
    }

    /// Word tracks no change of a picture's description. It may also be another picture, so the person is told of it.
    fn report_descriptions(&mut self, was: &[Paragraph], is: &[Paragraph]) {
        let (old, new) = (pictures(was), pictures(is));
        for ((span, before), (now, after)) in old.iter().zip(&new).filter(|_| old.len() == new.len()) {
            let is_same = strings::letters(&before.alt).eq(strings::letters(&after.alt));
            if !is_same && now.tracked.inserted.is_none() && after.bytes.is_some() && strings::has_letters(&after.alt) {
                let text = format!("A picture with this description, which may be another picture: {}", after.alt);
                self.edits.push(Edit { range: span.source.clone(), text, by: None, anchor: Anchor::Nowhere });
            }
        }
    }

    fn task(&mut self, was: &Paragraph, is: &Paragraph) {
        let own =
            was.spans.iter().find(|span| matches!(span.content, Content::Task(_))).map(|span| span.source.clone());
        let (range, text) = match (own, task(is)) {
            (_, now) if now == task(was) => return,
            (Some(own), Some(done)) => (own, if done { "[x]" } else { "[ ]" }),
            (Some(own), None) => (own.start..was.source.start.max(own.end), ""),
            (None, done) => (was.source.start..was.source.start, if done == Some(true) { "[x] " } else { "[ ] " }),
        };
        let boxes = is.spans.iter().filter(|span| matches!(span.content, Content::Task(_)));
        let by = people(boxes.filter_map(|span| span.tracked.inserted.as_ref().or(span.tracked.deleted.as_ref())));
        self.edits.push(Edit { anchor: Anchor::Words(range.start..was.source.end), range, text: text.into(), by });
    }

    /// Writes a block again as another kind. That one edit includes those of its words, which start at `first`.
    fn reshape(&mut self, was: &[Paragraph], head: &Paragraph, around: &Neighbours, first: usize, by: Option<Change>) {
        let (layout, text, newline) = (self.layout, self.layout.style.text, self.layout.style.newline);
        let source = was[0].source.start..was[was.len() - 1].source.end;
        let is_inside = |it: &mut Edit| {
            it.anchor != Anchor::Nowhere && source.start <= it.range.start && it.range.end <= source.end
        };
        let inner: Vec<_> = self.edits.extract_if(first.., is_inside).collect();
        let by = people(by.iter().chain(inner.iter().filter_map(|edit| edit.by.as_ref())));
        let mut end = 0;
        let shifted = inner
            .into_iter()
            .map(|it| Replacement { range: it.range.start - source.start..it.range.end - source.start, text: it.text });
        let shifted: Vec<_> =
            shifted.filter(|it| std::mem::replace(&mut end, it.range.end) <= it.range.start).collect();
        let (lead, mut words) = (around.lead(head, layout.style), edit::apply(&text[source], &shifted));
        words = match head.kind {
            Kind::Heading(_) => words
                .lines()
                .map(|line| line.trim_start_matches([' ', '\t', '>']).trim_end())
                .collect::<Vec<_>>()
                .join(" "),
            _ => layout.indented(&words, &was[0], &lead),
        };
        let range = lines::extent(text, was);
        let is_close = |space: Range<usize>| lines::count_breaks(&text[space]) < 2;
        let upper = around.above.last().filter(|_| is_close(lines::space_above(text, range.start)));
        let lower = around.below.first().filter(|_| is_close(lines::space_below(text, range.end)));
        let above = upper.map(|upper| lead.separator(upper, newline)[newline.len()..].to_owned());
        let below = lower.map(|lower| strings::without_break(&lower.separator(&lead, newline)).to_owned());
        let text = [
            above.unwrap_or_default(),
            lead.prefix.clone(),
            layout.decorated(head, &words, &lead),
            below.unwrap_or_default(),
        ]
        .concat();
        self.edits.push(Edit { range, text, by, anchor: Anchor::Lines });
    }
}

/// The level of its bullet or number, and whether it is a number.
fn marker(paragraph: &Paragraph) -> Option<(u8, bool)> {
    paragraph.item.filter(|item| item.first).map(|item| (item.level, item.start.is_some()))
}

/// In Word, only plain paragraphs show that they are in a quote.
fn is_quoted(paragraph: &Paragraph) -> bool {
    paragraph.quotes > 0 && paragraph.kind == Kind::Text && paragraph.item.is_none() && paragraph.note.is_none()
}

/// Whether words would end the code or the value that they are put into, where nothing can be escaped.
fn breaks_syntax(syntax: Syntax, text: &str, range: &Range<usize>, words: &str) -> bool {
    match syntax {
        Syntax::Code => words.contains("```") || words.contains("~~~"),
        Syntax::FrontMatter => {
            match text[lines::start(text, range.start)..range.start].chars().find(|c| "\"'".contains(*c)) {
                Some(quote) => words.contains([quote, '\\']),
                None => words.contains([':', '#', '[', ']']),
            }
        }
        _ => false,
    }
}

/// The pictures that are not deleted.
fn pictures(paragraphs: &[Paragraph]) -> Vec<(&Span, &Picture)> {
    let spans = paragraphs.iter().flat_map(|it| &it.spans).filter(|span| span.tracked.deleted.is_none());
    spans.filter_map(|span| if let Content::Picture(it) = &span.content { Some((span, &**it)) } else { None }).collect()
}
