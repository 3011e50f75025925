//! A document's first heading and its outline.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::ops::Range;

use comrak::arena_tree::NodeEdge;
use comrak::nodes::NodeValue;
use comrak::{Arena, Node, Options};

use super::blocks;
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
    /// From the heading's line up to the next heading of the same or a higher level.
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
    let heading = format!("{head}{missing_break}# {}{line_break}", collapsed(title));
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
    for (level, words, parsed_line) in headings(body, usize::MAX) {
        let Some(&at) = line_starts.get(parsed_line.saturating_sub(1)).filter(|&&at| at >= counted) else { continue };
        line += offsets::line_of(&text[counted..], at - counted) - 1;
        counted = at;
        while let Some(ended) = open.pop_if(|index| outline[*index].level >= level) {
            outline[ended].section.end = at;
        }
        open.push(outline.len());
        outline.push(Heading { level, text: words, line, section: at..text.len() });
    }
    outline
}

/// The first heading within [`TITLE_WINDOW`], as plain text.
pub fn first_heading(text: &str) -> Option<String> {
    let window = text.get(body_start(text)..text.floor_char_boundary(TITLE_WINDOW))?;
    let first = |markdown| headings(markdown, 1).pop().map(|found| found.1);
    // Text below the first `#` line can change a heading only by defining a link, so it is usually not parsed.
    let marked = strings::lines(window).find_map(|line| Some((blocks::heading_level(&window[line.clone()])?, line)));
    let early = marked.filter(|(_, line)| !window[line.clone()].contains('[')).and_then(|(level, line)| {
        let (above, words) = (&window[..line.start], &window[line.start + level..line.end]);
        if is_blank(above) && !words.contains(['*', '_', '`', '<', '&', '\\', '~', '#']) {
            return Some(shortened(words)).filter(|words| !words.is_empty());
        }
        first(&window[..line.end]).filter(|words| !words.contains('['))
    });
    early.or_else(|| first(window))
}

/// The level, words and line of the first `limit` headings that have words.
fn headings(markdown: &str, limit: usize) -> Vec<(u8, String, usize)> {
    // Tables stay off: comrak fills every short row up with cells, which is quadratic in a wide table.
    let mut options = Options::default();
    options.extension.strikethrough = true;
    // Only `~~` strikes through in the editor. This makes comrak tell single tildes apart.
    options.extension.subscript = true;
    options.extension.footnotes = true;
    let arena = Arena::new();
    let root = comrak::parse_document(&arena, markdown, &options);
    let lines = LazyCell::new(|| strings::lines(markdown).map(|line| &markdown[line]).collect::<Vec<_>>());
    let found = root.descendants().filter_map(|node| {
        let data = node.data();
        let NodeValue::Heading(heading) = &data.value else { return None };
        let (first, last) = (data.sourcepos.start.line, data.sourcepos.end.line);
        // Dashes under a table are a thematic break, not its underline.
        let is_table = heading.setext && lines.get(first..last)?.iter().any(|line| blocks::is_delimiter_row(line));
        Some((heading.level, plain_text(node), first)).filter(|found| !is_table && !found.1.is_empty())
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

fn collapsed(words: &str) -> String {
    words
        .split(|c: char| c.is_whitespace() || c.is_control())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

fn shortened(words: &str) -> String {
    offsets::cut(&collapsed(words), TITLE_UNITS).trim_end().to_owned()
}

/// Where the Markdown starts: after a byte order mark and front matter.
fn body_start(text: &str) -> usize {
    let body = text.strip_prefix('\u{FEFF}').unwrap_or(text);
    let mark = text.len() - body.len();
    let mut lines = strings::lines(body).map(|line| (line.end, body[line].trim_end()));
    if !matches!(lines.next(), Some((_, "---"))) {
        return mark;
    }
    // Without a YAML key, the two lines of dashes are a thematic break and a setext underline.
    let mut has_key = false;
    for (end, line) in lines {
        if line == "---" || line == "..." {
            return if has_key { mark + end } else { mark };
        }
        has_key |= line.split_once(':').is_some_and(|(key, value)| {
            key.starts_with(|c: char| c.is_alphanumeric() || "_\"'".contains(c))
                && (value.is_empty() || value.starts_with([' ', '\t']) || !key.contains(' '))
        });
    }
    mark
}
