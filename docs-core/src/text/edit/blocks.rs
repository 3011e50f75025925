//! Edits of whole blocks, which have to be set off from their neighbours by blank lines.

use std::ops::Range;

use super::{Replacement, Side};
use crate::markdown::blocks::{after_item_number, heading_level, is_delimiter_row, is_row, marker_len};
use crate::markdown::{body_start, outline, paragraph_around};
use crate::strings::{self, BREAKS, is_blank};

/// A text whose sections are edited.
pub struct Blocks<'a> {
    text: &'a str,
    /// Its line break, unless that is a line feed.
    cr_break: Option<&'static str>,
}

impl<'a> Blocks<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, cr_break: strings::majority_cr_break(text) }
    }

    /// `new` with the text's line breaks.
    pub fn converted(&self, new: &str) -> String {
        self.cr_break.map_or_else(|| new.to_owned(), |line_break| strings::with_breaks(new, line_break))
    }

    /// Replaces what is under a section's heading, and the heading too if `new` opens with one. The subheading that the
    /// section goes on with is none: it shows that only what is under the heading was written again.
    pub fn replaced(&self, section: Range<usize>, new: &str) -> Replacement {
        let (text, new) = (self.text, &new[filled(new, 0..new.len())]);
        let (heading_end, end) = (self.heading_end(section.clone()), filled(text, section.clone()).end);
        let body = filled(text, heading_end..section.end);
        let opening = opening_heading(new);
        let (start, lead) = if opening.is_some() && opening != opening_heading(&text[body.clone()]) {
            (section.start, String::new())
        } else if new.is_empty() {
            return Replacement { range: heading_end..end, text: String::new() };
        } else if body.is_empty() {
            (heading_end, self.breaks(2))
        } else {
            (body.start, String::new())
        };
        let trail = self.missing_break(&text[end..section.end], new, section.end);
        Replacement { range: start..end, text: format!("{lead}{new}{trail}") }
    }

    /// Puts `new` beside a section or the whole text. Front matter stays first.
    pub fn inserted(&self, target: Range<usize>, side: Side, new: &str) -> Replacement {
        let (text, new) = (self.text, &new[filled(new, 0..new.len())]);
        let body = filled(text, target.start.max(body_start(text))..target.end);
        let at = if side == Side::Before && !body.is_empty() { body.start } else { self.end_above(target.end) };
        let (above, below) = (self.end_above(at), filled(text, at..text.len()));
        let is_first = above <= self.mark_len();
        let wanted_above = if continues(&text[..above], new) { 1 } else { 2 };
        let lead = if is_first { 0 } else { wanted_above - count_breaks(&text[above..at]).min(wanted_above) };
        let trail = match below.is_empty() {
            true => usize::from(is_first && at == text.len()),
            false => 2 - count_breaks(&text[at..below.start]).min(2),
        };
        Replacement { range: at..at, text: format!("{}{new}{}", self.breaks(lead), self.breaks(trail)) }
    }

    /// The removal and the insertion that move a section to `to`, with the gap below it. None if it is there already.
    pub fn moved(&self, section: Range<usize>, to: usize) -> Option<[Replacement; 2]> {
        let text = self.text;
        if to == section.start || to == section.end {
            return None;
        }
        let (end, above) = (filled(text, section.clone()).end, self.end_above(section.start));
        let (words, gap_above) = (&text[section.start..end], &text[above..section.start]);
        // The last section takes the gap above it along instead, and the text keeps its own ending.
        let (gap, removal) = match section.end == text.len() {
            true => (gap_above, Replacement { range: section.start..end, text: String::new() }),
            false => {
                let left = if above > self.mark_len() {
                    self.missing_break(gap_above, &text[..above], section.end)
                } else {
                    ""
                };
                (&text[end..section.end], Replacement { range: section.clone(), text: left.to_owned() })
            }
        };
        let last = self.end_above(to);
        let insertion = match to == text.len() {
            true => {
                let missing = self.missing_break(gap, &text[..last], section.start);
                Replacement { range: last..last, text: format!("{missing}{gap}{words}") }
            }
            false => {
                let is_first = last <= self.mark_len();
                let lead =
                    if is_first { "" } else { self.missing_break(&text[last..to], &text[..last], section.start) };
                Replacement { range: to..to, text: format!("{lead}{words}{gap}{}", self.missing_break(gap, words, to)) }
            }
        };
        Some([removal, insertion])
    }

    /// Takes away the gap that is left at the end of the text when its last sections have moved up.
    pub fn mend_end(&self, sorted: &mut [Replacement]) {
        let end = self.end_above(self.text.len());
        let mut next = sorted.partition_point(|it| it.range.start < end);
        let mut reached = end;
        while let Some(last) = sorted[..next].last_mut().filter(|it| it.range.end == reached) {
            if !is_blank(&last.text) {
                if reached < end {
                    last.text.truncate(filled(&last.text, 0..last.text.len()).end);
                }
                return;
            }
            last.text.clear();
            (reached, next) = (last.range.start, next - 1);
        }
        if reached < end {
            let floor = sorted[..next].last().map_or(0, |above| above.range.end);
            sorted[next].range.start = self.end_above(reached).max(floor);
        }
    }

    /// The end of the heading's last line, without its break.
    fn heading_end(&self, section: Range<usize>) -> usize {
        let part = &self.text[section.clone()];
        let ends = |(row, line): &(usize, Range<usize>)| {
            let marks = part[line.clone()].trim_start_matches([' ', '\t', '>']).trim_end();
            if *row == 0 {
                is_marked_heading(part)
            } else {
                marks.chars().all(|c| c == '=') || marks.chars().all(|c| c == '-')
            }
        };
        let last =
            strings::lines(part).enumerate().find(ends).map(|(_, line)| line).or_else(|| strings::lines(part).next());
        section.start + strings::without_break(&part[..last.map_or(0, |line| line.end)]).len()
    }

    /// The break that `gap` lacks to part `above` from the heading at `below`. An underlined heading needs a blank line
    /// before it, and so does anything after HTML.
    fn missing_break(&self, gap: &str, above: &str, below: usize) -> &'static str {
        let needs_blank_line = !is_marked_heading(&self.text[below..]) || above.ends_with('>');
        if below < self.text.len() && count_breaks(gap) < 2 && needs_blank_line {
            self.cr_break.unwrap_or("\n")
        } else {
            ""
        }
    }

    /// The end of the last line above `at` that is not blank.
    fn end_above(&self, at: usize) -> usize {
        filled(self.text, self.mark_len().min(at)..at).end
    }

    fn mark_len(&self) -> usize {
        self.text.len() - self.text.strip_prefix('\u{FEFF}').unwrap_or(self.text).len()
    }

    fn breaks(&self, count: usize) -> String {
        self.cr_break.unwrap_or("\n").repeat(count)
    }
}

/// `range` without the blank lines at its ends and its last break. Empty, at its start, if it is all blank.
fn filled(text: &str, range: Range<usize>) -> Range<usize> {
    let words = strings::trimmed(text, range.clone());
    if words.is_empty() {
        return range.start..range.start;
    }
    let lines = strings::lines_around(text, words);
    lines.start.max(range.start)..lines.end.min(range.end)
}

/// The level and the words of the heading that `text` opens with.
fn opening_heading(text: &str) -> Option<(u8, String)> {
    outline(text).into_iter().next().filter(|it| it.section.start == 0).map(|it| (it.level, it.text))
}

fn count_breaks(gap: &str) -> usize {
    strings::lines(gap).filter(|line| gap[line.clone()].ends_with(BREAKS)).count()
}

/// Whether `text` opens with a `#` heading, which may stand in a quotation or a list.
fn is_marked_heading(text: &str) -> bool {
    let line = &text[strings::lines_around(text, 0..0)];
    line[..marker_len(line)].find('#').is_some_and(|at| heading_level(&line[at..]).is_some())
}

/// Whether `new` adds rows to the table, or items to the tight list, that `above` ends with.
fn continues(above: &str, new: &str) -> bool {
    let above = above.trim_start_matches('\u{FEFF}');
    let last = paragraph_around(above, above.len()..above.len());
    if is_row(&above[last.clone()]) {
        return is_row(new) && !strings::lines(new).nth(1).is_some_and(|line| is_delimiter_row(&new[line]));
    }
    let marker = |line: &str| match line.trim_start().as_bytes() {
        [bullet @ (b'-' | b'*' | b'+'), b' ' | b'\t', ..] => Some(*bullet),
        _ => after_item_number(line).map(|_| b'1'),
    };
    let end = filled(above, 0..last.start).end;
    let earlier = &above[paragraph_around(above, end..end)];
    let is_loose = end > 0 && count_breaks(&above[end..last.start]) > 1 && marker(earlier).is_some();
    marker(new).is_some() && marker(new) == marker(&above[last]) && !is_loose
}
