//! The links of a text, each with the exact bytes of its address.
//!
//! comrak finds the blocks. It keeps no place for an address or a definition, so the lines between are scanned here.

mod html;
mod inline;

use super::front_matter::body_start;
use crate::strings::{self, is_blank};
use comrak::nodes::NodeValue;
use comrak::{Arena, Options};
use inline::Scanner;
use std::borrow::Cow;
use std::ops::Range;

/// How an address is written, which decides what has to be escaped in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkForm {
    /// `[words](address)`, a picture or a definition.
    Bare,
    /// The same with `<address>`.
    Angled,
    /// An `href`, `src` or `srcset`.
    Html,
    /// `[[address|words]]`, or an embed.
    Wiki,
}

/// A link, a picture or a link definition. A reference to a definition has no address, and is none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// All of it.
    pub range: Range<usize>,
    /// Its address as it is written, with any `#fragment`.
    pub address: Range<usize>,
    /// How the address is written.
    pub form: LinkForm,
}

#[derive(Clone, Copy, PartialEq)]
enum Line {
    Opens,
    Continues,
    Html,
    /// Code, math or a blank line.
    Skipped,
}

/// What one pass over a text finds.
#[derive(Default)]
pub(super) struct Scanned {
    pub links: Vec<Link>,
    /// Code, math, HTML tags and link definitions, in no order.
    pub verbatim: Vec<Range<usize>>,
}

/// Every link outside code and math, in the order of the addresses.
pub fn links(text: &str) -> Vec<Link> {
    let has = |mark: &&str| memchr::memmem::find(text.as_bytes(), mark.as_bytes()).is_some();
    if ["](", "[[", "]:", "<"].iter().any(has) { scan(text).links } else { Vec::new() }
}

pub(super) fn scan(text: &str) -> Scanned {
    let mut found = Scanned::default();
    let start = body_start(text);
    // Obsidian takes a quoted wiki link in the front matter for a link.
    let quoted = text[..start].match_indices("[[").filter(|(at, _)| text[..*at].ends_with(['"', '\'']));
    found.links.extend(quoted.filter_map(|(at, _)| inline::wiki_link(&text[..start], at)));

    let lines: Vec<_> = strings::lines(&text[start..]).map(|line| start + line.start..start + line.end).collect();
    let kinds = classify(&text[start..], &lines.iter().map(|line| &text[line.clone()]).collect::<Vec<_>>());
    let mut row = 0;
    while let Some(&kind) = kinds.get(row) {
        let next = if kind == Line::Html { Line::Html } else { Line::Continues };
        let last = row + kinds[row + 1..].iter().take_while(|it| **it == next && kind != Line::Skipped).count();
        let scanner = Scanner::new(&text[..lines[last].end], lines[row].start, &mut found);
        match kind {
            Line::Skipped => found.verbatim.push(lines[row].clone()),
            Line::Html => scanner.html_block(),
            _ => scanner.paragraph(),
        }
        row = last + 1;
    }
    found
}

/// `body` with the same lines, in which comrak finds no markup where the dialect has none: blocks of code and math are
/// emptied, and the signs in `\(…\)`, `\[…\]` and other programs' tags are escaped.
pub(super) fn without_verbatim(body: &str) -> Cow<'_, str> {
    let has = |mark: &&str| memchr::memmem::find(body.as_bytes(), mark.as_bytes()).is_some();
    if !["$$", "\\(", "\\[", "{{", "{%", "%%"].iter().any(has) {
        return body.into();
    }
    let lines: Vec<_> = strings::lines(body).map(|line| &body[line]).collect();
    let mut plain = String::with_capacity(body.len());
    for (line, kind) in lines.iter().zip(classify(body, &lines)) {
        match kind {
            Line::Skipped => plain.push_str("\r\n"),
            Line::Html => plain.push_str(line),
            _ => push_escaped(line, &mut plain),
        }
    }
    plain.into()
}

fn push_escaped(line: &str, plain: &mut String) {
    let mut at = 0;
    while let Some(start) = line[at..].find(['\\', '{', '%', '`', '$']).map(|ahead| at + ahead) {
        let (verbatim, passed) = match line.as_bytes()[start..] {
            [b'\\', b'(' | b'[', ..] => (inline::bracketed_formula_end(line, start), 2),
            [b'\\', next, ..] if next.is_ascii_punctuation() => (None, 2),
            // comrak takes code and dollars as they are.
            [mark @ (b'`' | b'$'), ..] => (None, line[start + 1..].find(char::from(mark)).map_or(1, |it| it + 2)),
            _ => (inline::template_end(line, start), 1),
        };
        let end = verbatim.unwrap_or(start + passed);
        plain.push_str(&line[at..start]);
        for c in line[start..end].chars() {
            plain.extend((verbatim.is_some() && c.is_ascii_punctuation()).then_some('\\'));
            plain.push(c);
        }
        at = end;
    }
    plain.push_str(&line[at..]);
}

fn classify(body: &str, lines: &[&str]) -> Vec<Line> {
    let mut kinds = vec![Line::Continues; lines.len()];
    let mut mark =
        |rows: Range<usize>, kind| kinds.iter_mut().take(rows.end).skip(rows.start).for_each(|it| *it = kind);
    // Tables stay off, as for the outline: comrak fills short rows up, which is quadratic.
    let mut options = Options::default();
    options.extension.footnotes = true;
    options.parse.leave_footnote_definitions = true;
    let arena = Arena::new();
    for node in comrak::parse_document(&arena, body, &options).descendants() {
        let data = node.data();
        let (first, end) = (data.sourcepos.start.line.saturating_sub(1), data.sourcepos.end.line);
        match &data.value {
            NodeValue::CodeBlock(code) => {
                let fences = usize::from(code.fenced) + usize::from(code.fenced && code.closed);
                mark(first..first + strings::lines(&code.literal).count() + fences, Line::Skipped);
            }
            NodeValue::HtmlBlock(html) => mark(first..first + strings::lines(&html.literal).count(), Line::Html),
            NodeValue::Heading(_) | NodeValue::ThematicBreak(_) => {
                mark(first..first + 1, Line::Opens);
                mark(end..end + 1, Line::Opens);
            }
            value if value.block() => mark(first..first + 1, Line::Opens),
            _ => {}
        }
    }
    let mut in_table = false;
    for (row, line) in lines.iter().enumerate() {
        if kinds[row] != Line::Html && is_blank(line.trim_start_matches([' ', '\t', '>'])) {
            kinds[row] = Line::Skipped;
        }
        in_table = kinds[row] == Line::Continues && (in_table || super::blocks::is_delimiter_row(line));
        if kinds[row] == Line::Continues && (in_table || row == 0 || kinds[row - 1] == Line::Skipped) {
            kinds[row] = Line::Opens;
        }
    }
    skip_math(lines, &mut kinds, "$$", "$$");
    skip_math(lines, &mut kinds, "\\[", "\\]");
    kinds
}

/// A formula that opens on a line of its own may hold blank lines, and lines that look like list items.
fn skip_math(lines: &[&str], kinds: &mut [Line], opening: &str, closing: &str) {
    let bare = |row: usize| lines[row].trim_start_matches([' ', '\t', '>']).trim_end();
    // Whether the paragraph so far has opened a formula, which the next dollars close.
    let mut in_formula = false;
    for row in 0..lines.len() {
        in_formula &= kinds[row] == Line::Continues;
        let closes = in_formula;
        let outside_code = lines[row].split('`').step_by(2);
        in_formula ^= opening == closing
            && kinds[row] != Line::Skipped
            && outside_code.flat_map(|part| part.matches(opening)).count() % 2 == 1;
        let is_alone = bare(row) == opening;
        // Dollars that close a formula must not be taken to open the next.
        let opens =
            is_alone || (opening == closing && bare(row).strip_prefix(opening).is_some_and(|it| !it.contains(closing)));
        if opens && !closes && matches!(kinds[row], Line::Opens | Line::Continues) {
            let ends = |line: &str| line.contains(closing) || line == opening || (line.is_empty() && !is_alone);
            let last = (row + 1..lines.len()).find(|last| ends(bare(*last)));
            if let Some(last) = last.filter(|last| bare(*last).ends_with(closing)) {
                kinds[row..=last].fill(Line::Skipped);
            }
        }
    }
}
