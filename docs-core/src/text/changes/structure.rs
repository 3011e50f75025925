//! The hunks that only work together: deciding them apart would break a table, leave a fence or an element open, or
//! part a footnote from its definition.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use crate::markdown::blocks::after_item_number;
use crate::markdown::layout::{self, Block, BlockKind, label_name, labels, layout};
use crate::strings::{self, BREAKS, is_blank};
use crate::text::diff::Hunk;
use crate::text::format::converts_breaks;

/// How far from an edit the marks of its line are looked at.
const NEAR_BYTES: usize = 200;

/// Sets of indexes of `hunks`, which may overlap. `formats` tells the hunks that are only formatting.
pub(super) fn dependent(before: &str, after: &str, hunks: &[Hunk], formats: &[bool]) -> Vec<Vec<usize>> {
    if hunks.len() < 2 || hunks.iter().all(|hunk| is_prose(before, &hunk.before) && is_prose(after, &hunk.after)) {
        return Vec::new();
    }
    let edit = |(index, hunk): (usize, &Hunk)| Edit::new(index, [before, after], hunk, formats[index]);
    let edits: Vec<_> = hunks.iter().enumerate().filter(|it| !converts_breaks(before, after, it.1)).map(edit).collect();
    let sides = [(0, before), (1, after)].map(|(side, text)| Side { side, text, blocks: layout(text), edits: &edits });
    let delimiting: HashSet<_> = sides.iter().flat_map(Side::delimiting).collect();
    let mut sets = references(&sides);
    sets.extend(sides[1].of_numbers());
    sets.extend(left_open(&sides, &delimiting));
    for side in &sides {
        sets.extend(side.fences().map(|fence| side.of_fence(&fence, &delimiting)));
        sets.extend(side.of_tables());
        sets.extend(side.of_elements());
    }
    sets.retain(|set| set.len() > 1);
    sets
}

/// Whether the range is in one line, with no mark of structure near it. Such edits need no look at the whole text.
fn is_prose(text: &str, range: &Range<usize>) -> bool {
    let line = &text[strings::lines_within(text, range, NEAR_BYTES)];
    !line.contains(['\r', '\n', '|', '[', '`', '~', '$', '<', '>']) && !line.contains("---")
}

/// A hunk, with its range and text before and after.
struct Edit<'a> {
    index: usize,
    ranges: [Range<usize>; 2],
    texts: [&'a str; 2],
    is_format: bool,
    /// It adds or removes whole lines, and so leaves the lines that it touches alone.
    is_lines: bool,
    /// It changes the number of cells or lines.
    reshapes: bool,
    /// It changes only the indent and the markers at the start of a line.
    is_margin: bool,
    /// It holds the marks of a fence, or those of a formula or a comment.
    has_fence: bool,
    has_delimiter: bool,
}

impl<'a> Edit<'a> {
    fn new(index: usize, whole: [&'a str; 2], hunk: &Hunk, is_format: bool) -> Self {
        let ranges = [hunk.before.clone(), hunk.after.clone()];
        let at_every_end = |test: fn(&str, usize) -> bool| {
            whole.iter().zip(&ranges).all(|(text, range)| test(text, range.start) && test(text, range.end))
        };
        let is_lines = at_every_end(strings::starts_line) || at_every_end(strings::ends_line);
        let texts = [0, 1].map(|side| &whole[side][ranges[side].clone()]);
        let shape = |text: &str| {
            (
                text.matches('|').count(),
                strings::lines(text).count() + usize::from(text.is_empty() || text.ends_with(BREAKS)),
            )
        };
        // Without outer pipes, a row loses a cell with its first or last words.
        let empties_edge = !is_lines
            && is_blank(texts[0]) != is_blank(texts[1])
            && whole
                .iter()
                .zip(&ranges)
                .all(|(text, range)| strings::starts_line(text, range.start) || strings::ends_line(text, range.end));
        Self {
            index,
            ranges,
            texts,
            is_format,
            is_lines,
            reshapes: empties_edge || shape(texts[0]) != shape(texts[1]),
            is_margin: texts.iter().all(|text| is_blank(layout::content(text)) && !text.contains(BREAKS)),
            has_fence: texts.iter().any(|text| text.contains("```") || text.contains("~~~")),
            has_delimiter: texts.iter().any(|text| text.contains(['$', '<', '>'])),
        }
    }
}

/// The text before or after.
struct Side<'a> {
    side: usize,
    text: &'a str,
    blocks: Vec<Block>,
    edits: &'a [Edit<'a>],
}

impl<'a> Side<'a> {
    /// The edits that overlap this range or touch it.
    fn touching(&self, range: &Range<usize>) -> &'a [Edit<'a>] {
        let rest = &self.edits[self.edits.partition_point(|edit| edit.ranges[self.side].end < range.start)..];
        &rest[..rest.partition_point(|edit| edit.ranges[self.side].start <= range.end)]
    }

    fn overlaps(&self, edit: &Edit, range: &Range<usize>) -> bool {
        edit.ranges[self.side].start < range.end && range.start < edit.ranges[self.side].end
    }

    /// The edits that change these lines.
    fn within(&self, lines: &Range<usize>) -> impl Iterator<Item = &'a Edit<'a>> {
        let lines = lines.start..lines.start + strings::without_break(&self.text[lines.clone()]).len();
        self.touching(&lines).iter().filter(move |edit| !edit.is_lines || self.overlaps(edit, &lines))
    }

    fn first_and_last_line(&self, block: &Range<usize>) -> [Range<usize>; 2] {
        let end = block.start + strings::without_break(&self.text[block.clone()]).len();
        [block.start, end].map(|at| strings::lines_around(self.text, at..at))
    }

    /// Whether a fence is open at the first line that starts after the edit.
    fn is_fenced_below(&self, edit: &Edit) -> bool {
        let end = edit.ranges[self.side].end;
        let Some(block) = self.blocks.get(self.blocks.partition_point(|block| block.range.end <= end)) else {
            return false;
        };
        let rest = &self.text[end..block.range.end];
        block.kind == BlockKind::Fenced
            && block.range.start < end
            && (strings::starts_line(self.text, end) || strings::without_break(rest).contains(BREAKS))
    }

    fn fences(&self) -> impl Iterator<Item = Range<usize>> {
        let fences = self.blocks.iter().filter(|block| block.kind == BlockKind::Fenced);
        fences.map(|block| block.range.clone()).filter(|fence| !self.touching(fence).is_empty())
    }

    /// The edits that change a line which opens or closes a fence, or write what looks like one inside it.
    fn delimiting(&self) -> impl Iterator<Item = usize> {
        self.fences().flat_map(|fence| {
            let mut edits: Vec<_> = self.within(&fence).filter(|edit| edit.has_fence).collect();
            // The first and last line of a formula or a comment also hold its words.
            let is_code = layout::content(&self.text[fence.clone()]).starts_with(['`', '~', '-']);
            for line in self.first_and_last_line(&fence) {
                edits.extend(self.within(&line).filter(|edit| is_code || edit.has_delimiter || edit.reshapes));
            }
            edits.into_iter().map(|edit| edit.index)
        })
    }

    /// A fence that goes into or out of a quote or an item needs all its lines to follow.
    fn of_fence(&self, fence: &Range<usize>, delimiting: &HashSet<usize>) -> Vec<usize> {
        let is_delimiting = |edit: &Edit| delimiting.contains(&edit.index);
        let is_nested = layout::content(&self.text[fence.clone()]).len() < fence.len();
        let is_whole =
            is_nested && self.within(fence).any(|edit| edit.is_margin) && self.within(fence).any(is_delimiting);
        self.within(fence).filter(|edit| is_whole || is_delimiting(edit)).map(|edit| edit.index).collect()
    }

    fn of_tables(&self) -> impl Iterator<Item = Vec<usize>> {
        let tables = self.blocks.chunk_by(|_, next| next.kind == BlockKind::TableRow);
        tables.filter(|blocks| blocks[0].kind == BlockKind::TableHead).flat_map(|blocks| {
            let (head, table) = (&blocks[0].range, blocks[0].range.start..blocks[blocks.len() - 1].range.end);
            let dashes: HashSet<_> = self.within(&self.first_and_last_line(head)[1]).map(|edit| edit.index).collect();
            let is_reshaped = self.within(head).any(|edit| !edit.is_format && edit.reshapes);
            let titles = |side: usize| -> HashSet<_> {
                self.within(head)
                    .filter(|edit| edit.texts[side].len() <= head.len())
                    .flat_map(|edit| edit.texts[side].split('|'))
                    .map(str::trim)
                    .filter(|it| strings::has_letters(it))
                    .collect()
            };
            let is_reordered = !titles(0).is_disjoint(&titles(1));
            let belongs = |edit: &&Edit| match is_reshaped {
                true => edit.reshapes || edit.is_format || dashes.contains(&edit.index),
                false => edit.reshapes && !edit.is_lines && !edit.is_format,
            };
            let cells =
                self.within(&table).filter(|edit| is_reordered || belongs(edit)).map(|edit| edit.index).collect();
            [cells, dashes.into_iter().collect()]
        })
    }

    /// An item that is added or removed, and the new numbers of those below it.
    fn of_numbers(&self) -> Vec<Vec<usize>> {
        let is_item = |line: &str| after_item_number(line).is_some();
        let (mut sets, mut reached) = (Vec::<Vec<_>>::new(), None);
        for edit in self.edits {
            let Range { start, end } = edit.ranges[self.side];
            let is_number = edit.texts.iter().all(|text| text.parse::<u32>().is_ok()) && is_item(&self.text[start..]);
            if edit.texts.iter().any(|text| is_item(text) && text.contains(BREAKS)) {
                sets.push(vec![edit.index]);
                reached = Some(end);
            } else if is_number && let Some(from) = reached {
                let mut between = self.text[from..start].lines().skip(1);
                let is_same_list = between.all(|line| is_blank(line) || line.starts_with([' ', '\t']) || is_item(line));
                sets.last_mut().filter(|_| is_same_list).into_iter().for_each(|set| set.push(edit.index));
                reached = is_same_list.then_some(end);
            }
        }
        sets
    }

    /// The edits that write the two tags of an HTML element.
    fn of_elements(&self) -> Vec<Vec<usize>> {
        let (mut open, mut sets) = (HashMap::<_, Vec<_>>::new(), Vec::new());
        for edit in self.edits {
            for tag in edit.texts[self.side].split('<').skip(1) {
                let name =
                    tag.trim_start_matches('/').split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or(tag);
                if !tag.starts_with('/') {
                    open.entry(name).or_default().push(edit.index);
                } else if let Some(opener) = open.get_mut(name).and_then(Vec::pop).filter(|&it| it != edit.index) {
                    sets.push(vec![opener, edit.index]);
                }
            }
        }
        sets
    }
}

/// The diff can take a line that closes a fence for one that opened another. Then an edit leaves the text below it in a
/// fence on one side only, and depends on the next one that opens or closes any.
fn left_open(sides: &[Side; 2], delimiting: &HashSet<usize>) -> Vec<Vec<usize>> {
    let edits: Vec<_> = sides[0].edits.iter().filter(|edit| delimiting.contains(&edit.index)).collect();
    let is_open = |pair: &&[&Edit]| sides[0].is_fenced_below(pair[0]) != sides[1].is_fenced_below(pair[0]);
    edits.windows(2).filter(is_open).map(|pair| vec![pair[0].index, pair[1].index]).collect()
}

/// For each footnote or link whose definition is added or removed, the edits that write its label.
fn references(sides: &[Side; 2]) -> Vec<Vec<usize>> {
    let mut by_name = HashMap::<_, (bool, Vec<_>)>::new();
    for side in sides {
        for label in labels(side.text) {
            let writes = |edit: &&Edit| !edit.is_format && side.overlaps(edit, &label.range);
            for edit in side.touching(&label.range).iter().filter(writes) {
                let (has_definition, edits) = by_name.entry(label_name(&side.text[label.range.clone()])).or_default();
                *has_definition |= label.is_definition;
                edits.push(edit.index);
            }
        }
    }
    by_name.into_values().filter(|it| it.0).map(|it| it.1).collect()
}
