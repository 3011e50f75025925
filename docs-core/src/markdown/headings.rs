//! A document's first heading, its label and its outline.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::ops::Range;

use comrak::arena_tree::NodeEdge;
use comrak::nodes::NodeValue;
use comrak::{Arena, Node, Options};

use super::blocks;
use super::front_matter::{self, body_start};
use crate::strings::{self, is_blank, offsets};

/// The bytes at the start of a file in which its title is looked for.
pub const TITLE_WINDOW: usize = 4096;
const TITLE_UNITS: usize = 256;

/// An entry of an outline.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heading {
    /// From 1 to 6.
    pub level: u8,
    /// Plain text, without formatting.
    pub text: String,
    /// Counted from 1.
    pub line: usize,
    /// From the heading's line up to the next heading of the same or a higher level. One in a quote or a list ends with
    /// that, and ends no section outside it.
    pub section: Range<usize>,
}

/// `markdown`, with `title` as its heading unless it has one.
pub fn with_heading(title: &str, markdown: &str) -> String {
    if first_heading(markdown).is_some() {
        return markdown.to_owned();
    }
    let line_break = if markdown.contains("\r\n") { "\r\n" } else { "\n" };
    let (head, body) = markdown.split_at(body_start(markdown));
    let missing_break = if head.ends_with(['-', '.', ' ', '\t']) { line_break } else { "" };
    let heading = format!("{head}{missing_break}# {}{line_break}", strings::one_line(title));
    match strings::lines(body).find(|line| !is_blank(&body[line.clone()])) {
        Some(first) => format!("{heading}{line_break}{}", &body[first.start..]),
        None => heading,
    }
}

/// Every heading that has words, in order.
pub fn outline(text: &str) -> Vec<Heading> {
    let start = body_start(text);
    let body = &text[start..];
    let line_starts: Vec<usize> = strings::lines(body).map(|line| start + line.start).collect();
    let mut outline: Vec<Heading> = Vec::new();
    let mut open: Vec<usize> = Vec::new();
    let (mut line, mut counted) = (1, 0);
    let start_of = |row: usize| line_starts.get(row).copied().unwrap_or(text.len());
    let is_filled = |row: &usize| !is_blank(&text[start_of(*row)..start_of(row + 1)]);
    let filled = LazyCell::new(|| (0..line_starts.len()).filter(is_filled).collect::<Vec<_>>());
    let next_filled = |row| filled.get(filled.partition_point(|it| *it < row)).map_or(text.len(), |it| start_of(*it));
    for (level, words, parsed_line, container) in headings(body, usize::MAX) {
        let Some(&at) = line_starts.get(parsed_line.saturating_sub(1)).filter(|&&at| at >= counted) else { continue };
        line += offsets::line_of(&text[counted..], at - counted) - 1;
        counted = at;
        let within = container.map_or(0..text.len(), |rows| start_of(rows.start)..next_filled(rows.end));
        open.retain(|index| outline[*index].section.end > at);
        let ends = |it: &Heading| it.level >= level && it.section.start >= within.start;
        while let Some(ended) = open.pop_if(|index| ends(&outline[*index])) {
            outline[ended].section.end = at;
        }
        open.push(outline.len());
        outline.push(Heading { level, text: words, line, section: at..within.end.max(at) });
    }
    outline
}

/// The first heading within [`TITLE_WINDOW`], as plain text.
pub fn first_heading(text: &str) -> Option<String> {
    let window = text.get(body_start(text)..text.floor_char_boundary(TITLE_WINDOW))?;
    let first = |markdown| headings(markdown, 1).pop().map(|found| found.1);
    // Text below the first `#` line can change a heading only by defining a link, so it is usually not parsed.
    let marked = strings::lines(window).find(|line| blocks::heading_level(&window[line.clone()]).is_some());
    let early = marked.filter(|line| !window[line.clone()].contains('[')).and_then(|line| {
        let plain = plain_heading(&window[line.clone()]).filter(|_| is_blank(&window[..line.start]));
        plain.or_else(|| first(&window[..line.end]).filter(|words| !words.contains('[')))
    });
    let is_underlined = |line: Range<usize>| ['-', '='].iter().any(|mark| is_underline(&window[line.clone()], *mark));
    let may_have_one = || window.contains('#') || strings::lines(window).any(is_underlined);
    early.or_else(|| may_have_one().then(|| first(window))?)
}

/// The front matter's `title`, else a heading that opens the text, else its first level-1 heading, else the file's stem.
pub fn label(text: &str, file_name: &str) -> String {
    own_label(text).unwrap_or_else(|| file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem).to_owned())
}

fn own_label(text: &str) -> Option<String> {
    let start = body_start(text);
    if let Some(title) = front_matter::title(&text[..start]).map(|it| shortened(&it)).filter(|it| !it.is_empty()) {
        return Some(title);
    }
    let window = &text[start..text.floor_char_boundary(start + TITLE_WINDOW)];
    let lines = || strings::lines(window).map(|line| &window[line]);
    let (row, opening) = lines().enumerate().find(|(_, line)| !is_blank(line))?;
    if let Some(words) = plain_heading(opening) {
        return Some(words);
    }
    // Most texts are settled without parsing them.
    let mut first_block = lines().skip(row).take_while(|line| !is_blank(line));
    let may_open = opening.contains('#') || first_block.any(|line| is_underline(line, '-'));
    let is_level_one = |line: &str| blocks::heading_level(line.trim_start()) == Some(1) || is_underline(line, '=');
    if !may_open && !lines().any(is_level_one) {
        return None;
    }
    headings(window, usize::MAX).into_iter().find(|(level, _, line, _)| *level == 1 || *line == row + 1).map(|it| it.1)
}

/// The words of a `#` heading that has some, and no markup.
fn plain_heading(line: &str) -> Option<String> {
    let words = &line[blocks::heading_level(line)?..];
    let is_plain = !words.contains(['*', '_', '`', '<', '&', '\\', '~', '=', '#', '[', '\0']);
    is_plain.then(|| shortened(words)).filter(|words| !words.is_empty())
}

fn is_underline(line: &str, mark: char) -> bool {
    let line = line.trim_start_matches([' ', '\t', '>']);
    line.starts_with(mark) && is_blank(line.trim_start_matches(mark))
}

/// The level, words and line of the first `limit` headings that have words, and the rows of the block that holds each.
fn headings(markdown: &str, limit: usize) -> Vec<(u8, String, usize, Option<Range<usize>>)> {
    let markdown = &*super::links::without_verbatim(markdown);
    // Tables stay off: comrak fills every short row up with cells, which is quadratic in a wide table.
    let mut options = Options::default();
    options.extension.strikethrough = true;
    // Only `~~` strikes through in the editor. This makes comrak tell single tildes apart.
    options.extension.subscript = true;
    options.extension.footnotes = true;
    options.extension.math_dollars = true;
    options.extension.highlight = true;
    options.extension.cjk_friendly_emphasis = true;
    let arena = Arena::new();
    let root = comrak::parse_document(&arena, markdown, &options);
    let lines = LazyCell::new(|| strings::lines(markdown).map(|line| &markdown[line]).collect::<Vec<_>>());
    let found = root.descendants().filter_map(|node| {
        let data = node.data();
        let NodeValue::Heading(heading) = &data.value else { return None };
        let (first, last) = (data.sourcepos.start.line, data.sourcepos.end.line);
        // Dashes under a table are a thematic break, not its underline.
        let is_table = heading.setext && lines.get(first..last)?.iter().any(|line| blocks::is_delimiter_row(line));
        let container = node.parent().filter(|it| it.parent().is_some()).map(|it| it.data().sourcepos);
        let container = container.map(|it| it.start.line.saturating_sub(1)..it.end.line.max(last));
        Some((heading.level, plain_text(node), first, container)).filter(|found| !is_table && !found.1.is_empty())
    });
    found.take(limit).collect()
}

fn plain_text(heading: Node<'_>) -> String {
    let closing_tag = |node: Node<'_>| match &node.data().value {
        NodeValue::HtmlInline(tag) => Some(tag.strip_prefix("</")?.to_lowercase()),
        _ => None,
    };
    let closed: HashSet<_> = heading.descendants().filter_map(closing_tag).collect();
    let mut words = String::new();
    for edge in heading.traverse() {
        let (NodeEdge::Start(node) | NodeEdge::End(node)) = edge;
        match &node.data().value {
            NodeValue::Subscript => words.push('~'),
            _ if matches!(edge, NodeEdge::End(_)) => {}
            NodeValue::Text(text) => push_without_footnote_marks(text, &mut words),
            NodeValue::Code(code) => words.push_str(&code.literal),
            NodeValue::Math(math) => {
                let dollars = if math.display_math { "$$" } else { "$" };
                words.extend([dollars, &math.literal, dollars]);
            }
            NodeValue::SoftBreak | NodeValue::LineBreak => words.push(' '),
            NodeValue::HtmlInline(tag) => words.push_str(tag_as_text(tag, &closed)),
            _ => {}
        }
    }
    shortened(&words)
}

/// HTML is left out, but a bare tag that is never `closed` is part of the words, as in `Vec<String>`.
fn tag_as_text<'a>(tag: &'a str, closed: &HashSet<String>) -> &'a str {
    let rest = tag[1..].to_lowercase();
    match rest.trim_end_matches(['>', '/', ' ']) {
        "br" => " ",
        "sup" => "^",
        _ if closed.contains(&rest) || rest.contains(['/', '=', '!']) => "",
        _ => tag,
    }
}

/// comrak leaves `[^1]` as text if its footnote is missing or lies past the window.
fn push_without_footnote_marks(text: &str, words: &mut String) {
    let mut parts = text.split("[^");
    words.extend(parts.next());
    for part in parts {
        match part.split_once(']').filter(|(label, _)| !label.is_empty() && !label.contains(char::is_whitespace)) {
            Some((_, rest)) => words.push_str(rest),
            None => words.extend(["[^", part]),
        }
    }
}

fn shortened(words: &str) -> String {
    offsets::cut(&strings::one_line(words), TITLE_UNITS).trim_end().to_owned()
}
