//! The edits for whole blocks that were deleted or inserted between two that stayed.

use std::ops::Range;

use super::block::Block;
use super::layout::Neighbours;
use super::{Anchor, Comparison, Edit, lines, people};
use crate::word::model::Change;

/// What happened between two blocks that stayed.
pub struct Gap<'a, 'b> {
    pub above: &'b [Block<'a>],
    pub below: &'b [Block<'a>],
    pub deleted: Vec<(&'b Block<'a>, Option<&'a Change>)>,
    pub inserted: Vec<&'b Block<'a>>,
    /// Of the note that it is in.
    pub label: Option<&'b str>,
}

impl<'a> Comparison<'a, '_> {
    pub(super) fn gap(&mut self, gap: &Gap<'a, '_>) {
        let (style, text) = (self.layout.style, self.layout.style.text);
        let upper = gap.above.last().filter(|block| block.head().source.start >= style.body);
        let mut around = Neighbours::new(style, gap.above, gap.below, gap.label.is_some());
        let outer = around.above.len();
        let mut written = Vec::new();
        for block in &gap.inserted {
            let lead = around.lead(block.head(), style);
            written.push(self.layout.block(block, &lead, upper.filter(|it| it.row().is_some())));
            around.above.push(lead);
        }
        let (before, leads) = (around.above[..outer].last(), &around.above[outer..]);
        let after = around.below.first();
        let joins_upper = before.zip(leads.first()).is_some_and(|(before, first)| first.touches(before));
        let joins_lower = after.zip(leads.last()).is_some_and(|(after, last)| after.touches(last));
        let lower = gap.below.first().filter(|_| upper.is_none() || (joins_lower && !joins_upper));
        let takes_upper_space = (!gap.inserted.is_empty()).then_some(lower.is_none());
        let deleted = self.delete(gap, takes_upper_space);
        let Some((first, last)) = leads.first().zip(leads.last()) else { return };

        let end = text.trim_end().len();
        let (at, anchor) = match (lower, upper) {
            (Some(lower), _) => (lines::extent(text, lower.paragraphs).start, Anchor::Before),
            (None, Some(upper)) => (lines::extent(text, upper.paragraphs).end, Anchor::After),
            (None, None) => (deleted.clone().map_or(end, |deleted| deleted.start), Anchor::After),
        };
        let in_html = |block: &Block| block.row().is_some() && lines::is_html(text, block.head());
        let starts_note = gap.label.is_some() && upper.is_none();
        let is_lost = (at < style.body && anchor == Anchor::Before)
            || (joins_upper && upper.is_some_and(in_html))
            || (starts_note && lower.is_some());
        let is_close = |space: Range<usize>| lines::count_breaks(&text[space]) < 2;
        let mut parts: Vec<Edit> = Vec::new();
        for (index, (block, words)) in gap.inserted.iter().zip(written).enumerate() {
            let lead = &leads[index];
            let prefix =
                gap.label.filter(|_| starts_note && index == 0).map_or(lead.prefix.clone(), |it| format!("{it}: "));
            let words = match (&anchor, leads[..index].last().or(before)) {
                (Anchor::Before, _) => {
                    prefix + &words + &leads.get(index + 1).or(after).unwrap_or(lead).separator(lead, style.newline)
                }
                (_, Some(above)) => lead.separator(above, style.newline) + &prefix + &words,
                (_, None) => style.newline.repeat(if at == 0 { 0 } else { 2 }) + &prefix + &words,
            };
            let by = people(block.change());
            match parts.last_mut().filter(|part| is_one_person(&part.by, &by)) {
                Some(part) => part.text += &words,
                None => parts.push(Edit {
                    range: at..at,
                    text: words,
                    by,
                    anchor: if is_lost { Anchor::Nowhere } else { anchor.clone() },
                }),
            }
        }
        // The old neighbours may have had no empty line between them.
        let last_part = parts.len() - 1;
        let replaced = deleted.filter(|deleted| deleted.start == at || deleted.end == at).unwrap_or(at..at);
        match (&anchor, before, after) {
            (Anchor::After, _, Some(after)) if is_close(lines::space_below(text, replaced.end)) => {
                parts[last_part].text += crate::strings::without_break(&after.separator(last, style.newline));
            }
            (Anchor::Before, Some(before), _) if is_close(lines::space_above(text, replaced.start)) => {
                parts[0].text.insert_str(0, &first.separator(before, style.newline)[style.newline.len()..]);
            }
            _ => {}
        }
        // One person's new blocks in the place of old ones are one replacement.
        let is_replaced =
            |it: &&mut Edit| it.range == replaced && it.anchor == Anchor::Lines && is_one_person(&it.by, &parts[0].by);
        match self.edits.last_mut().filter(is_replaced).filter(|_| parts.len() == 1 && !is_lost) {
            Some(deletion) => deletion.text = parts.remove(0).text,
            None => self.edits.append(&mut parts),
        }
        for span in gap.inserted.iter().flat_map(|block| block.paragraphs).flat_map(|it| &it.spans) {
            self.report_picture(span, lines::start(text, at)..lines::end(text, at));
        }
    }

    /// Takes out each block's lines with the space on one side of them. Gives the bytes from the first to the last.
    fn delete(&mut self, gap: &Gap<'a, '_>, takes_upper_space: Option<bool>) -> Option<Range<usize>> {
        let (text, first) = (self.layout.style.text, self.edits.len());
        let mut whole = Vec::new();
        for (block, by) in &gap.deleted {
            let head = block.head();
            // The label of a note that goes on stays where it is.
            let has_label = gap.label.is_some()
                && gap.above.is_empty()
                && !gap.below.is_empty()
                && lines::prefix(text, head).contains("]:");
            if lines::is_alone(text, head) && !has_label {
                whole.push((lines::extent(text, block.paragraphs), people(*by)));
                continue;
            }
            for paragraph in block.paragraphs.iter().filter(|it| !it.source.is_empty()) {
                let range = paragraph.source.clone();
                self.edits.push(Edit {
                    anchor: Anchor::Words(range.clone()),
                    range,
                    text: String::new(),
                    by: people(*by),
                });
            }
        }
        for run in whole.chunk_by(|upper, lower| lines::space_below(text, upper.0.end).end == lower.0.start) {
            let (above, below) =
                (lines::space_above(text, run[0].0.start), lines::space_below(text, run[run.len() - 1].0.end));
            let weight =
                |space: &Range<usize>| (!text[space.clone()].contains('>'), lines::count_breaks(&text[space.clone()]));
            let is_first = above.start <= self.layout.style.body;
            let upper =
                takes_upper_space.unwrap_or(!is_first && (below.end == text.len() || weight(&above) < weight(&below)));
            for part in run.chunk_by(|a, b| is_one_person(&a.1, &b.1)) {
                let (start, end) = (part[0].0.start, part[part.len() - 1].0.end);
                let range = if upper {
                    lines::space_above(text, start).start..end
                } else {
                    start..lines::space_below(text, end).end
                };
                self.edits.push(Edit { range, text: String::new(), by: part[0].1.clone(), anchor: Anchor::Lines });
            }
        }
        let ranges = || self.edits[first..].iter().filter(|it| it.anchor == Anchor::Lines).map(|it| &it.range);
        Some(ranges().next()?.start..ranges().next_back()?.end)
    }
}

pub fn is_one_person(a: &Option<Change>, b: &Option<Change>) -> bool {
    a.as_ref().map(|it| &it.author) == b.as_ref().map(|it| &it.author)
}
