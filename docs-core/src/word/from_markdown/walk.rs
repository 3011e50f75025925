//! Walks comrak's tree, without recursion.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use comrak::Node;
use comrak::arena_tree::NodeEdge;
use comrak::nodes::{ListType, NodeCodeBlock, NodeValue, TableAlignment};

use super::builder::Builder;
use super::html::Html;
use super::notations::Notation;
use super::{Lines, links};
use crate::strings;
use crate::word::model::{Align, Cell, Content, Format, Formula, Kind, Paragraph, Picture};

const PICTURES: [&str; 7] = [".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg"];

/// The body's paragraphs, then those of the notes.
pub fn paragraphs(
    out: Builder,
    root: Node<'_>,
    lines: &Lines,
    notations: &[(Range<usize>, Notation)],
) -> Vec<Paragraph> {
    // Word has no note without a reference in the body. Such a definition stays where it is, as text.
    let (mut definitions, mut referenced, mut depth) = (HashMap::new(), HashSet::new(), 0);
    for edge in root.traverse() {
        let (NodeEdge::Start(node) | NodeEdge::End(node)) = edge;
        match (&node.data().value, edge) {
            (NodeValue::FootnoteDefinition(_) | NodeValue::Image(_), NodeEdge::End(_)) => depth -= 1,
            (NodeValue::Image(_), _) => depth += 1,
            (NodeValue::FootnoteDefinition(note), _) => {
                definitions.entry(note.name.to_lowercase()).or_insert(node);
                depth += 1;
            }
            (NodeValue::FootnoteReference(note), _) if depth == 0 => drop(referenced.insert(note.name.to_lowercase())),
            _ => {}
        }
    }
    definitions.retain(|name, _| referenced.contains(name));

    let (html, numbers, notes, outside, aligns, label) = Default::default();
    let mut walk = Walk { out, lines, notations, html, definitions, numbers, notes, outside, aligns, label };
    walk.children(root);
    for (number, note) in std::mem::take(&mut walk.notes).into_iter().enumerate() {
        (walk.html, walk.out.lists) = Default::default();
        walk.out.place = Paragraph { note: Some(number), ..Paragraph::default() };
        walk.children(note);
    }
    walk.out.paragraphs
}

struct Walk<'a, 'n> {
    out: Builder<'a>,
    lines: &'a Lines<'a>,
    notations: &'a [(Range<usize>, Notation)],
    html: Html,
    definitions: HashMap<String, Node<'n>>,
    numbers: HashMap<String, usize>,
    notes: Vec<Node<'n>>,
    /// For each quote, the callout and the cell outside it. A table adds an entry too.
    outside: Vec<(Option<Arc<str>>, Option<Cell>)>,
    aligns: Vec<TableAlignment>,
    /// What goes before the next paragraph's words: a task's box, or the label of a note without a reference.
    label: Option<(Content, Range<usize>)>,
}

impl<'n> Walk<'_, 'n> {
    fn children(&mut self, root: Node<'n>) {
        let mut skipped: Option<Node<'n>> = None;
        for edge in root.traverse() {
            match (edge, skipped) {
                (NodeEdge::End(node), Some(outer)) if node.same_node(outer) => skipped = None,
                (_, Some(_)) => {}
                (NodeEdge::Start(node) | NodeEdge::End(node), _) if node.same_node(root) => {}
                (NodeEdge::Start(node), _) => {
                    let goes_in = if node.data().value.block() { self.start_block(node) } else { self.inline(node) };
                    skipped = (!goes_in).then_some(node);
                }
                (NodeEdge::End(node), _) => self.end(node),
            }
        }
        self.out.finish();
    }

    /// From its first child to its last.
    fn content(&self, node: Node<'_>) -> Option<Range<usize>> {
        let start = self.lines.range(node.first_child()?).start;
        Some(start..self.lines.range(node.last_child()?).end.max(start))
    }

    fn start_paragraph(&mut self, kind: Kind, node: Node<'_>, block: Range<usize>) {
        let own = self.lines.range(node);
        let empty = self.out.text.floor_char_boundary(own.start + own.len().min(1));
        self.out.start(kind, self.content(node).unwrap_or(empty..empty), block);
        if let Some((content, source)) = self.label.take() {
            self.out.push(content, source);
        }
    }

    /// False if its children are not to be read.
    fn start_block(&mut self, node: Node<'n>) -> bool {
        let range = self.lines.range(node);
        let out = &mut self.out;
        match &node.data().value {
            NodeValue::Paragraph => {
                let is_title = node.parent().is_some_and(|it| it.data().value == NodeValue::CalloutTitle);
                self.start_paragraph(if is_title { Kind::CalloutTitle } else { Kind::Text }, node, range);
            }
            NodeValue::Heading(heading) => self.start_paragraph(Kind::Heading(heading.level), node, range),

            NodeValue::ThematicBreak(_) => {
                out.start(Kind::Rule, range.end..range.end, range);
                out.finish();
            }
            NodeValue::CodeBlock(code) => self.code_block(code, node),
            NodeValue::HtmlBlock(html) => {
                let last = node.data().sourcepos.start.line + strings::lines(&html.literal).count().max(1) - 1;
                self.html.read(out, range.start..self.lines.line(last).end.max(range.start), false);
            }
            value @ (NodeValue::BlockQuote | NodeValue::Callout(_)) => {
                out.finish();
                out.place.quotes = out.place.quotes.saturating_add(1);
                self.outside.push((out.place.callout.take(), None));
                if let NodeValue::Callout(callout) = value {
                    let kind = callout.callout_type.to_lowercase();
                    let title = node.first_child().filter(|it| it.data().value == NodeValue::CalloutTitle);
                    out.place.callout = Some(kind.as_str().into());
                    if title.is_none_or(|title| title.first_child().is_none()) {
                        let (end, (first, rest)) = (
                            self.lines.line(node.data().sourcepos.start.line).end,
                            kind.split_at(kind.ceil_char_boundary(1)),
                        );
                        out.start(Kind::CalloutTitle, end..end, range.start..end);
                        out.push_words(&(first.to_uppercase() + rest), end..end);
                        out.finish();
                    }
                }
            }
            NodeValue::List(list) => {
                out.start_list((list.list_type == ListType::Ordered).then_some(list.start), list.tight, range.start);
            }
            NodeValue::Item(_) => out.start_item(),
            NodeValue::TaskItem(task) => {
                out.start_item();
                let symbol = self.lines.between(task.symbol_sourcepos);
                let end = out.text.ceil_char_boundary(symbol.end + 1);
                let source = out.text.floor_char_boundary(symbol.start.saturating_sub(1))..end;
                self.label = Some((Content::Task(task.symbol.is_some()), source));
            }
            NodeValue::Table(table) => {
                out.show_bullet(range.start);
                let cell = Cell { table: out.next_id(), ..Cell::default() };
                self.outside.push((None, out.place.cell.replace(cell)));
                self.aligns.clone_from(&table.alignments);
            }
            NodeValue::TableCell => {
                if let Some(cell) = &mut out.place.cell {
                    cell.align = match self.aligns.get(cell.column) {
                        Some(TableAlignment::Left) => Align::Left,
                        Some(TableAlignment::Center) => Align::Center,
                        Some(TableAlignment::Right) => Align::Right,
                        _ => Align::None,
                    };
                }
                self.start_paragraph(Kind::Text, node, node.parent().map_or(range, |row| self.lines.range(row)));
            }
            NodeValue::FootnoteDefinition(note) => {
                if self.definitions.get(&note.name.to_lowercase()).is_some_and(|it| it.same_node(node)) {
                    return false;
                }
                self.label = Some((Content::Text(format!("[{}] ", note.name)), range.start..range.start));
            }
            _ => {}
        }
        true
    }

    fn end(&mut self, node: Node<'_>) {
        let range = self.lines.range(node);
        let closing = |length: usize| range.end.saturating_sub(length)..range.end;
        let content = self.content(node);
        let out = &mut self.out;
        match &node.data().value {
            NodeValue::Emph(_) => out.close_mark("*", closing(1)),
            NodeValue::Strong(_) | NodeValue::Strikethrough(_) | NodeValue::Highlight => {
                out.close_mark("**", closing(2));
            }
            NodeValue::Subscript => out.push_words("~", closing(1)),
            NodeValue::Link(_) => out.close_mark("[", content.map_or(range.end, |it| it.end.min(range.end))..range.end),
            value if value.block() => {
                out.finish();
                out.close_marks();
                match (value, &mut out.place.cell) {
                    (NodeValue::TableCell, Some(cell)) => cell.column += 1,
                    (NodeValue::TableRow(_), Some(cell)) => (cell.row, cell.column) = (cell.row + 1, 0),
                    (NodeValue::Table(_), cell) => *cell = self.outside.pop().and_then(|outside| outside.1),
                    (NodeValue::BlockQuote | NodeValue::Callout(_), _) => {
                        out.place.quotes = out.place.quotes.saturating_sub(1);
                        out.place.callout = self.outside.pop().and_then(|outside| outside.0);
                    }
                    (NodeValue::Item(_) | NodeValue::TaskItem(_) | NodeValue::FootnoteDefinition(_), _) => {
                        if let Some((content, source)) = self.label.take() {
                            out.push(content, source);
                        }
                        out.show_bullet(range.end);
                    }
                    (NodeValue::List(_), _) => drop(out.lists.pop()),
                    _ => {}
                }
            }
            _ => {}
        }
    }

    fn code_block(&mut self, code: &NodeCodeBlock, node: Node<'_>) {
        let (out, range) = (&mut self.out, self.lines.range(node));
        let first = node.data().sourcepos.start.line + usize::from(code.fenced);
        // A line of the code is the end of a line of the source, but for a tab that the indent took a part of.
        let lines = strings::lines(&code.literal).enumerate().map(|(row, line)| {
            let (words, source) = (strings::without_break(&code.literal[line]), self.lines.line(first + row));
            let same = strings::common_suffix(words, &out.text[source.clone()]);
            (&words[..words.len() - same], source.end - same..source.end)
        });
        let lines: Vec<_> = lines.collect();
        let (Some((_, start)), Some((_, end))) = (lines.first(), lines.last()) else { return };
        let block = range.start..if code.fenced { range.end.max(end.end) } else { end.end };
        let language = code.info.split_whitespace().next().unwrap_or_default();
        if language == "math" {
            out.start(Kind::Text, block.clone(), block.clone());
            out.push(Content::Formula(Formula { latex: code.literal.trim().to_owned(), display: true }), block);
            return;
        }
        out.start(Kind::Code(language.to_owned()), start.start..end.end, block);
        let mut before = None;
        for (indent, source) in lines {
            if let Some(end) = before.replace(source.end) {
                out.push(Content::Break, end..source.start);
            }
            out.push_words(indent, source.start..source.start);
            out.push_source(source);
        }
    }

    /// False if its children are not to be read.
    fn inline(&mut self, node: Node<'n>) -> bool {
        let (range, content, plain) = (self.lines.range(node), self.content(node), Format::default());
        let opening = |length: usize| range.start..range.start + length;
        let out = &mut self.out;
        match &node.data().value {
            NodeValue::Text(words) => self.words(words, range),
            value @ (NodeValue::SoftBreak | NodeValue::LineBreak) => {
                let start = node.previous_sibling().map_or(range.start, |it| self.lines.range(it).end);
                let start = start.max(out.open().and_then(|open| open.spans.last()).map_or(0, |it| it.source.end));
                let end = node.next_sibling().map_or(range.end, |it| self.lines.range(it).start).max(start);
                let line = node.data().sourcepos.start.line;
                let keeps_break = [line, line + 1].iter().any(|it| is_own_line(&out.text[self.lines.line(*it)]));
                let last = out.open().and_then(|open| open.spans.last());
                match value {
                    NodeValue::LineBreak => out.push(Content::Break, start..end),
                    _ if last.is_some_and(|it| it.content == Content::Break) => {}
                    _ if keeps_break => out.push(Content::Break, start..end),
                    _ => out.push_words(" ", start..end),
                }
            }
            NodeValue::Code(code) => {
                let ticks = code.num_backticks.min(range.len() / 2);
                let mut inner =
                    out.text.floor_char_boundary(range.start + ticks)..out.text.ceil_char_boundary(range.end - ticks);
                let spaces = |words: &str| words.len() - words.trim_start_matches([' ', '\r', '\n']).len();
                let written = &out.text[inner.clone()];
                if spaces(written) > spaces(&code.literal) && written.len() > 2 && written.ends_with([' ', '\n']) {
                    let [lead, trail] = [written.starts_with("\r\n"), written.ends_with("\r\n")].map(usize::from);
                    inner = inner.start + 1 + lead..(inner.end - 1 - trail).max(inner.start + 1 + lead);
                }
                out.open_mark("`", Format { code: true, ..plain }, range.start..inner.start);
                out.push_read(&code.literal, inner.clone());
                out.close_mark("`", inner.end..range.end);
            }
            NodeValue::Escaped => {
                let escaped = node.first_child().and_then(|it| it.data().value.text().map(str::to_owned));
                out.push_words(&escaped.unwrap_or_default(), range);
                return false;
            }
            NodeValue::HtmlInline(_) => self.html.read(out, range, true),
            NodeValue::Emph(_) => out.open_mark("*", Format { italic: true, ..plain }, opening(1)),
            NodeValue::Strong(_) => out.open_mark("**", Format { bold: true, ..plain }, opening(2)),
            NodeValue::Strikethrough(_) => out.open_mark("**", Format { strike: true, ..plain }, opening(2)),
            NodeValue::Highlight => out.open_mark("**", Format { highlight: true, ..plain }, opening(2)),
            NodeValue::Subscript => out.push_words("~", opening(1)),
            NodeValue::EscapedTag(mark) => out.push_words(mark, opening(mark.len())),
            NodeValue::Link(link) => {
                let open = range.start..content.map_or(range.start, |it| it.start.max(range.start));
                out.open_mark("[", Format { link: links::target(&link.url), ..plain }, open);
            }
            NodeValue::Image(link) => {
                let alt = node.descendants().filter_map(|inner| match &inner.data().value {
                    NodeValue::Text(_) if !self.within(self.lines.range(inner)).is_empty() => {
                        Some(self.out.text[self.lines.range(inner)].to_owned())
                    }
                    NodeValue::Text(words) => Some(words.to_string()),
                    NodeValue::Code(code) => Some(code.literal.clone()),
                    NodeValue::SoftBreak | NodeValue::LineBreak => Some(" ".to_owned()),
                    _ => None,
                });
                let (alt, width) = with_width(&alt.collect::<String>());
                let picture = Picture { address: link.url.clone(), alt, bytes: None, width };
                self.out.push(Content::Picture(Box::new(picture)), range);
                return false;
            }
            NodeValue::FootnoteReference(note) => self.reference(&note.name, range),
            _ => {}
        }
        true
    }

    fn reference(&mut self, label: &str, source: Range<usize>) {
        let name = label.to_lowercase();
        let known = self.numbers.get(&name).map(|number| (number + 1).to_string());
        match self.definitions.get(&name).filter(|_| known.is_none() && self.out.place.note.is_none()) {
            Some(definition) => {
                self.out.push(Content::Note(self.notes.len()), source);
                self.numbers.insert(name, self.notes.len());
                self.notes.push(definition);
            }
            None => {
                self.out.push_words(&known.unwrap_or_else(|| format!("[{label}]")), source);
                if let Some(span) = self.out.open().and_then(|open| open.spans.last_mut()) {
                    span.format.superscript = true;
                }
            }
        }
    }

    fn within(&self, range: Range<usize>) -> &[(Range<usize>, Notation)] {
        let after = &self.notations[self.notations.partition_point(|(it, _)| it.start < range.start)..];
        &after[..after.partition_point(|(it, _)| it.end <= range.end)]
    }

    /// Text, with the masks in it.
    fn words(&mut self, mut literal: &str, mut range: Range<usize>) {
        let masked = self.lines.text;
        for (found, notation) in self.within(range.clone()).to_vec() {
            let Some((before, after)) = literal.split_once(&masked[found.clone()]) else { break };
            self.out.push_read(before, range.start..found.start);
            (literal, range.start) = (after, found.end);
            match notation {
                Notation::Formula { display, delimiter } => self.formula(found, display, delimiter),
                Notation::Wiki => self.wiki_link(found),
                Notation::Tag => self.out.push_source(found),
            }
        }
        self.out.push_read(literal, range);
    }

    fn formula(&mut self, source: Range<usize>, display: bool, delimiter: usize) {
        let out = &mut self.out;
        let written = &out.text[source.start + delimiter..source.end - delimiter];
        let prefix: &[char] = if out.place.quotes > 0 { &[' ', '\t', '>'] } else { &[' ', '\t'] };
        let lines = strings::lines(written).map(|line| match line.start {
            0 => written[line].trim_end(),
            _ => written[line].trim_start_matches(prefix).trim_end(),
        });
        let mut latex = lines.collect::<Vec<_>>().join("\n").trim().to_owned();
        if out.place.cell.is_some() {
            latex = latex.replace("\\|", "|");
        }
        // In Word, a displayed formula is a paragraph.
        let display = display && out.open().is_some_and(|open| open.kind == Kind::Text && open.cell.is_none());
        if display {
            out.split(source.start, source.start);
        }
        out.push(Content::Formula(Formula { latex, display }), source.clone());
        if display {
            let rest = out.text[source.end..].trim_start_matches([' ', '\t', '\r', '\n', '>']);
            out.split(source.end, out.text.len() - rest.len());
        }
    }

    fn wiki_link(&mut self, source: Range<usize>) {
        let out = &mut self.out;
        let embeds = out.text[source.clone()].starts_with('!');
        let inner = source.start + 2 + usize::from(embeds)..source.end - 2;
        let written = &out.text[inner.clone()];
        let (address, words) = written.split_once('|').unwrap_or((written, ""));
        let address = address.trim_end_matches('\\').trim();
        if embeds && PICTURES.iter().any(|ending| address.to_lowercase().ends_with(ending)) {
            let (alt, width) = with_width(&format!("|{words}"));
            let (address, alt) = (format!("[[{address}]]"), alt.trim_start_matches('|').to_owned());
            return out.push(Content::Picture(Box::new(Picture { address, alt, bytes: None, width })), source);
        }
        let is_inner = written.starts_with('#');
        let shown = match words.trim() {
            "" => inner.start + usize::from(is_inner)..inner.start + written.find('|').unwrap_or(written.len()),
            _ => inner.end - words.len()..inner.end,
        };
        let link = links::target(address).filter(|_| is_inner);
        out.open_mark("[[", Format { link, ..Format::default() }, source.start..shown.start);
        out.push_source(shown.clone());
        out.close_mark("[[", shown.end..source.end);
    }
}

/// Whether the line is another program's syntax, which does not run into its neighbours.
fn is_own_line(line: &str) -> bool {
    let line = line.trim_start_matches([' ', '\t', '>']).trim_end();
    line.starts_with(":::")
        || [("{{", "}}"), ("{%", "%}"), ("%%", "%%")].iter().any(|it| line.starts_with(it.0) && line.ends_with(it.1))
}

/// A description without the `|300` or `|300x200` that gives the picture's size.
fn with_width(alt: &str) -> (String, Option<u32>) {
    let sized = alt.rsplit_once('|').and_then(|(alt, size)| Some((alt, size.split('x').next()?.parse().ok()?)));
    sized.map_or((alt.to_owned(), None), |(alt, width)| (alt.to_owned(), Some(width)))
}
