//! Writes new paragraphs, items and rows like the ones around them.

use std::collections::HashMap;

use super::atoms::atoms;
use super::block::Block;
use super::inline::Writer;
use super::lines;
use super::marks::Marks;
use super::style::{Setting, Style};
use super::words::Pair;
use crate::strings;
use crate::text::diff::sequence::Budget;
use crate::word::model::{Align, Content, Item, Kind, Paragraph};

/// How many blocks are searched for an item or a row to take after.
const REACH: usize = 100;

/// How a block starts, exported or new.
#[derive(Clone)]
pub struct Lead {
    pub prefix: String,
    pub continuation: String,
    pub item: Option<Item>,
    is_quoted: bool,
    pub is_row: bool,
    /// It follows an item or a row without an empty line.
    pub is_tight: bool,
}

impl Lead {
    pub fn of(text: &str, paragraph: &Paragraph) -> Self {
        let is_tight_item = paragraph.item.is_some_and(|item| item.first && item.tight);
        Self {
            prefix: lines::prefix(text, paragraph).to_owned(),
            continuation: lines::continuation_of(text, paragraph),
            item: paragraph.item,
            is_quoted: paragraph.quotes > 0,
            is_row: paragraph.cell.is_some(),
            is_tight: paragraph.cell.as_ref().map_or(is_tight_item, |cell| cell.row > 0),
        }
    }

    /// Whether no empty line goes between it and the block above.
    pub fn touches(&self, upper: &Lead) -> bool {
        self.is_tight && if self.is_row { upper.is_row } else { upper.item.is_some() }
    }

    /// What goes between the block above and its prefix.
    pub fn separator(&self, upper: &Lead, newline: &str) -> String {
        let shared = &self.continuation[..strings::common_prefix(&self.continuation, &upper.continuation)];
        if self.touches(upper) { newline.to_owned() } else { [newline, shared.trim_end(), newline].concat() }
    }
}

/// What is around the place of new blocks.
pub struct Neighbours {
    /// Nearest last. New blocks are added as they are written.
    pub above: Vec<Lead>,
    /// Nearest first.
    pub below: Vec<Lead>,
    /// What every line here starts with.
    indent: &'static str,
}

impl Neighbours {
    pub fn new(style: &Style, above: &[Block], below: &[Block], in_note: bool) -> Self {
        let leads = |blocks: &mut dyn Iterator<Item = &Block>| {
            let mut is_over = false;
            let heads = blocks.map(Block::head).filter(|head| head.source.start >= style.body).take(REACH);
            let heads = heads.take_while(|head| !std::mem::replace(&mut is_over, head.item.is_none()));
            heads.map(|head| Lead::of(style.text, head)).collect::<Vec<_>>()
        };
        let (mut above, below) = (leads(&mut above.iter().rev()), leads(&mut below.iter()));
        above.reverse();
        Self { above, below, indent: if in_note { lines::NOTE_INDENT } else { "" } }
    }

    /// How a returned paragraph has to start here.
    pub fn lead(&self, paragraph: &Paragraph, style: &Style) -> Lead {
        let upper = self.above.last();
        let mut lead = Lead {
            prefix: self.indent.to_owned(),
            continuation: String::new(),
            item: paragraph.item,
            is_quoted: paragraph.quotes > 0,
            is_row: paragraph.cell.is_some(),
            is_tight: false,
        };
        let is_between = |has: fn(&Lead) -> bool| upper.is_some_and(has) && self.below.first().is_some_and(has);
        let in_list = self.above.iter().rev().take(REACH).map_while(|it| Some((it, it.item?)));
        if let Some(upper) = upper.filter(|it| it.is_row && paragraph.cell.as_ref().is_some_and(|cell| cell.row > 0)) {
            return Lead { prefix: upper.continuation.clone(), is_tight: true, ..upper.clone() };
        } else if let Some(item) = paragraph.item.filter(|item| item.first) {
            let is_sibling =
                |other: Item| other.first && other.level == item.level && other.start.is_some() == item.start.is_some();
            let in_parent = |(_, other): &(&Lead, Item)| other.level >= item.level;
            let mut earlier = in_list.clone().take_while(in_parent).filter(|it| is_sibling(it.1)).map(|it| it.0);
            let later = self.below.iter().map_while(|it| Some((it, it.item?))).take_while(in_parent);
            let mut later = later.filter(|it| is_sibling(it.1)).map(|it| it.0);
            match (earlier.next(), later.next()) {
                (Some(last), next) => {
                    lead = Lead { prefix: next_marker(last, earlier.next().or(next)), ..last.clone() }
                }
                (None, Some(next)) => lead = next.clone(),
                (None, None) => {
                    let parent = in_list.clone().find(|it| it.1.level < item.level);
                    let indent = parent.map_or(self.quote(lead.is_quoted), |it| it.0.continuation.clone());
                    let marker = item.start.map_or(style.bullet.to_string(), |start| format!("{start}."));
                    (lead.prefix, lead.is_tight) = (format!("{indent}{marker} "), parent.is_some_and(|it| it.1.tight));
                    lead.item = Some(Item { tight: true, ..item });
                }
            }
            lead.is_tight |= lead.item.is_some_and(|it| it.tight) && in_list.clone().any(|it| is_sibling(it.1));
        } else if let Some((outer, _)) =
            paragraph.item.and_then(|item| in_list.clone().find(|it| it.1.level <= item.level))
        {
            lead.prefix.clone_from(&outer.continuation);
        } else {
            lead.is_quoted |= paragraph.kind != Kind::Text && is_between(|it| it.is_quoted);
            (lead.prefix, lead.item) = (self.quote(lead.is_quoted), None);
        }
        Lead { continuation: lines::continuation(&lead.prefix), ..lead }
    }

    fn quote(&self, is_quoted: bool) -> String {
        let quoted = self.above.last().into_iter().chain(self.below.first()).find(|it| it.is_quoted);
        match quoted.and_then(|it| it.continuation.rsplit_once('>')) {
            _ if !is_quoted => self.indent.to_owned(),
            Some((outer, _)) => format!("{outer}> "),
            None => format!("{}> ", self.indent),
        }
    }
}

/// The prefix of the item after `last`. A list whose items all have one number goes on that way.
fn next_marker(last: &Lead, other: Option<&Lead>) -> String {
    let marker = last.prefix.trim_end();
    let (head, _) = marker.split_at(marker.rfind([' ', '\t', '>']).map_or(0, |at| at + 1));
    let own = &last.prefix[head.len()..];
    let (digits, rest) = own.split_at(own.bytes().take_while(u8::is_ascii_digit).count());
    let step = u64::from(other.is_none_or(|other| other.prefix != last.prefix));
    let number = digits.parse::<u64>().map(|number| number.saturating_add(step).to_string()).unwrap_or_default();
    [&lines::continuation(head), &number, rest].map(String::from).concat()
}

/// Writes returned blocks as Markdown.
pub struct Layout<'a, 'b> {
    pub style: &'b Style<'a>,
    /// The exported paragraphs and cells by their words and formats. One that was moved keeps its source.
    pub sources: HashMap<u64, &'a Paragraph>,
    pub notes: &'b [usize],
}

impl<'a> Layout<'a, '_> {
    /// A block without its prefix. `model` is the exported row to take after.
    pub fn block(&self, block: &Block<'a>, lead: &Lead, model: Option<&Block>) -> String {
        let (head, style) = (block.head(), self.style);
        let line = |words: &str| [style.newline, &lead.continuation, words].concat();
        if lead.is_row {
            return self.row(block, lead, model);
        }
        let moved =
            self.sources.get(&block.formatted_key).filter(|it| matches!(it.kind, Kind::Code(_)) == block.is_code());
        if let Some(code) = moved.filter(|it| block.is_code() && style.text[it.block.start..].starts_with(['`', '~'])) {
            return self.indented(&style.text[code.block.clone()], code, lead);
        }
        let words = match moved.filter(|it| it.kind == head.kind && !block.is_code()) {
            Some(source) => self.indented(&style.text[source.source.clone()], source, lead),
            None => self.words(block.paragraphs, &Setting::of_new(head, lead.continuation.clone())),
        };
        match head.kind {
            Kind::Rule => style.rule.to_owned(),
            Kind::Code(_) => {
                let fence = crate::word::to_markdown::fence(&words, 3);
                format!("{fence}{}{}", line(&words), line(&fence))
            }
            _ => self.decorated(head, &words, lead),
        }
    }

    /// Words with what makes them a heading or a task.
    pub fn decorated(&self, head: &Paragraph, words: &str, lead: &Lead) -> String {
        match head.kind {
            Kind::Heading(level @ ..=2) if self.style.has_setext => {
                let underline = if level == 1 { "=" } else { "-" }.repeat(words.chars().count().max(3));
                [words, self.style.newline, &lead.continuation, &underline].concat()
            }
            Kind::Heading(level) => format!("{} {words}", "#".repeat(level.into())),
            Kind::Title => format!("# {words}"),
            _ => match task(head) {
                Some(done) => format!("[{}] {words}", if done { 'x' } else { ' ' }),
                None => words.to_owned(),
            },
        }
    }

    /// Lines of the exported paragraph `from`, with their new prefix.
    pub fn indented(&self, source: &str, from: &Paragraph, lead: &Lead) -> String {
        let old = lines::continuation_of(self.style.text, from);
        let line = |line: std::ops::Range<usize>| match (line.start, &source[line]) {
            (0, line) => line.to_owned(),
            (_, line) => [&lead.continuation, &line[strings::common_prefix(&old, line)..]].concat(),
        };
        strings::lines(source).map(line).collect()
    }

    fn row(&self, row: &Block<'a>, lead: &Lead, model: Option<&Block>) -> String {
        let model = model.filter(|_| lead.is_tight);
        let written = model.map_or("| |", |it| self.style.text[it.head().block.clone()].trim());
        let pad = if written.contains("| ") { " " } else { "" };
        let joined = |cells: Vec<String>| {
            let edge = if written.starts_with('|') || cells[0].is_empty() || cells.len() == 1 { "|" } else { "" };
            format!("{edge}{pad}{}{pad}{edge}", cells.join(&format!("{pad}|{pad}"))).trim().to_owned()
        };
        let cell = |cell: &'a [Paragraph]| self.words(cell, &Setting::of_new(&cell[0], String::new()));
        let line = match self.sources.get(&row.formatted_key).filter(|_| lead.is_tight) {
            Some(moved) => self.style.text[moved.block.clone()].to_owned(),
            None => joined(row.cells().map(cell).collect()),
        };
        let dashes = |cell: &[Paragraph]| match cell[0].cell.as_ref().map(|it| it.align) {
            Some(Align::Center) => ":-:".to_owned(),
            Some(Align::Right) => "--:".to_owned(),
            _ => "---".to_owned(),
        };
        match lead.is_tight {
            true => line,
            false => {
                [&line, self.style.newline, &lead.continuation, &joined(row.cells().map(dashes).collect())].concat()
            }
        }
    }

    fn words(&self, paragraphs: &'a [Paragraph], setting: &Setting) -> String {
        let (style, new) = (self.style, atoms(paragraphs, "", self.notes));
        let pair = Pair::new(&paragraphs[0], Vec::new(), new, style.text, &mut Budget::default());
        let (marks, source) = (Marks::new(style.text, &[], &[]), style.text.len()..style.text.len());
        let writer = Writer { style, pair: &pair, marks: &marks, setting, source, paragraph_break: &|_| " ".into() };
        pair.hunks().iter().map(|hunk| writer.write(hunk).text).collect()
    }
}

/// Whether its box is ticked, if it has one once all changes are accepted.
pub fn task(paragraph: &Paragraph) -> Option<bool> {
    paragraph.spans.iter().filter(|span| span.tracked.deleted.is_none()).find_map(|span| match span.content {
        Content::Task(done) => Some(done),
        _ => None,
    })
}
