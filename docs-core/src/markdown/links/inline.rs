//! The links of one block. No search that has failed is made again, which keeps the time linear.

use super::{Link, LinkForm, Scanned, html};
use crate::strings;
use regex::Regex;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

/// How deep parentheses may nest in an address, as in other readers.
const NESTING: usize = 32;
/// The longest tag of a template, as in the editor.
const TEMPLATE_LENGTH: usize = 1000;

pub struct Scanner<'a> {
    /// The document up to the block's end.
    text: &'a str,
    at: usize,
    found: &'a mut Scanned,
    /// Closing marks that the rest of the block does not have.
    missing: Vec<&'static str>,
    /// Where the last run of backticks of each length starts.
    last_backticks: Option<HashMap<usize, usize>>,
    /// How far something that turned out to be no tag was read.
    no_tag_until: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, at: usize, found: &'a mut Scanned) -> Self {
        Self { text, at, found, missing: Vec::new(), last_backticks: None, no_tag_until: 0 }
    }

    pub fn html_block(mut self) {
        while let Some(ahead) = self.text[self.at..].find('<') {
            let start = self.at + ahead;
            self.at = self.html(start).unwrap_or(start + 1);
            self.at = self.code_element_end(start..self.at).unwrap_or(self.at);
            self.found.verbatim.push(start..self.at);
        }
    }

    /// The end of the element that this tag opens, if what it holds is code.
    fn code_element_end(&mut self, tag: Range<usize>) -> Option<usize> {
        let name = self.text[tag.start + 1..tag.end].split([' ', '>']).next()?;
        let closing =
            ["</pre>", "</code>", "</script>", "</style>"].into_iter().find(|it| &it[2..it.len() - 1] == name)?;
        self.after(tag.end, closing)
    }

    pub fn paragraph(mut self) {
        while let Some(definition) = self.definition() {
            self.at = definition.range.end;
            self.found.verbatim.push(definition.range.start..definition.address.end);
            self.found.links.push(definition);
        }
        let (text, block_start) = (self.text, self.at);
        let mut brackets = Vec::new();
        // A link holds no link, so one that ends rules out the brackets before it.
        let mut last_link = 0;
        while let Some(ahead) = text.as_bytes()[self.at..].iter().position(|byte| b"\\`$<[]{%".contains(byte)) {
            let at = self.at + ahead;
            let end = match text.as_bytes()[at..] {
                [b'\\', b'(' | b'[', ..] => bracketed_formula_end(text, at).or(Some(at + 2)),
                [b'\\', next, ..] if next.is_ascii_punctuation() => Some(at + 2),
                [b'`', ..] => Some(self.code(at)),
                [b'$', b'$', ..] => self.after(at + 2, "$$").or(Some(at + 2)),
                [b'$', ..] => formula_end(text, at),
                [b'{' | b'%', ..] => template_end(text, at),
                [b'<', ..] => self.html(at),
                [b'[', ..] => wiki_link(text, at).map(|link| self.push(link)).or_else(|| {
                    brackets.push(at - usize::from(at > block_start && is_picture(text, at)));
                    None
                }),
                [b']', ..] => brackets.pop().and_then(|start| {
                    let is_link = text.as_bytes()[start] == b'[';
                    let link = inline_link(text, start, at).filter(|_| !is_link || start >= last_link)?;
                    last_link = if is_link { at } else { last_link };
                    Some(self.push(link))
                }),
                _ => None,
            };
            self.at = end.unwrap_or(at + 1);
            // A mark that opened nothing, or an escape, is at most two bytes long.
            let is_known = self.found.verbatim.last().is_some_and(|last| at < last.end);
            if self.at > at + 2 && !is_known && !text[at..].starts_with(['[', ']']) {
                let element = text[at..].starts_with('<').then(|| self.code_element_end(at..self.at)).flatten();
                self.found.verbatim.push(at..element.unwrap_or(self.at));
            }
        }
    }

    fn push(&mut self, link: Link) -> usize {
        let end = link.range.end;
        self.found.links.push(link);
        end
    }

    /// The end of the next `mark`.
    fn after(&mut self, from: usize, mark: &'static str) -> Option<usize> {
        if self.missing.contains(&mark) {
            return None;
        }
        let end = self.text[from..].find(mark).map(|ahead| from + ahead + mark.len());
        self.missing.extend(end.is_none().then_some(mark));
        end
    }

    /// The end of the code span that opens at `start`, or else of the backticks.
    fn code(&mut self, start: usize) -> usize {
        let text = self.text;
        let mut runs = backticks(text, start);
        let opening = runs.next().unwrap_or(start..start + 1);
        let last = self
            .last_backticks
            .get_or_insert_with(|| backticks(text, start).map(|run| (run.len(), run.start)).collect());
        let is_closed = last.get(&opening.len()).is_some_and(|last| *last > start);
        is_closed.then(|| runs.find(|run| run.len() == opening.len())).flatten().unwrap_or(opening).end
    }

    /// The end of the comment, autolink or tag at `start`.
    fn html(&mut self, start: usize) -> Option<usize> {
        let rest = &self.text[start + 1..];
        if rest.starts_with("!--") {
            return self.after(start + 2, "-->");
        }
        let word = &rest[..rest.find(['<', '>', ' ', '\n', '\r']).unwrap_or(rest.len())];
        if word.contains("://") && rest[word.len()..].starts_with('>') {
            return Some(start + word.len() + 2);
        }
        let end = if start < self.no_tag_until { rest.find('<').map(|ahead| start + 1 + ahead) } else { None };
        match html::opening_tag(&self.text[..end.unwrap_or(self.text.len())], start) {
            Ok((end, addresses)) => {
                let link = |address| Link { range: start..end, address, form: LinkForm::Html };
                self.found.links.extend(addresses.into_iter().map(link));
                Some(end)
            }
            Err(reached) => {
                self.no_tag_until = self.no_tag_until.max(reached);
                None
            }
        }
    }

    /// `[label]: address "title"`, after the markers of quotes and lists.
    fn definition(&self) -> Option<Link> {
        let text = self.text;
        let is_marker = |c: char| c.is_ascii_whitespace() || c.is_ascii_digit() || ">-*+.)".contains(c);
        let start = text.len() - text[self.at..].trim_start_matches(is_marker).len();
        let label = text[start..].strip_prefix('[').filter(|label| !label.starts_with(['^', ']']))?;
        let label_end = unescaped(text, text.len() - label.len(), b"[]")?;
        text[label_end..].strip_prefix("]:")?;
        let (address, form, end) = destination(text, after_space(text, label_end + 2))?;
        let ends_line =
            |end: &usize| strings::ends_line(text, text.len() - text[*end..].trim_start_matches([' ', '\t']).len());
        let end = title_end(text, end).filter(ends_line).or(Some(end).filter(ends_line))?;
        (!address.is_empty() || form == LinkForm::Angled).then_some(Link { range: start..end, address, form })
    }
}

/// `[[address|words]]` at `start`. `[[1]](address)` is an ordinary link.
pub fn wiki_link(text: &str, start: usize) -> Option<Link> {
    let rest = text[start..].strip_prefix("[[")?;
    let (inside, rest) = rest.split_at(rest.find(['[', ']', '`', '\n', '\r'])?);
    rest.strip_prefix("]]").filter(|rest| !rest.starts_with('('))?;
    // In a table the bar is escaped.
    let length = inside.split_once('|').map_or(inside, |(address, _)| address.trim_end_matches('\\')).len();
    let address = strings::trimmed(text, start + 2..start + 2 + length);
    let range = start - usize::from(is_picture(text, start))..start + inside.len() + 4;
    (!address.is_empty()).then_some(Link { range, address, form: LinkForm::Wiki })
}

fn is_picture(text: &str, bracket: usize) -> bool {
    text[..bracket].ends_with('!') && !text[..bracket].ends_with("\\!")
}

/// The link that opens at `start`, if an address in parentheses follows the closing bracket.
fn inline_link(text: &str, start: usize, bracket: usize) -> Option<Link> {
    text[bracket..].strip_prefix("](")?;
    let (address, form, end) = destination(text, after_space(text, bracket + 2))?;
    let end = after_space(text, title_end(text, end).unwrap_or(end));
    text[end..].starts_with(')').then_some(Link { range: start..end + 1, address, form })
}

/// The address at `start`, and where it ends with its angle brackets.
fn destination(text: &str, start: usize) -> Option<(Range<usize>, LinkForm, usize)> {
    if text[start..].starts_with('<') {
        let end = unescaped(text, start + 1, b"<>\n\r").filter(|end| text[*end..].starts_with('>'))?;
        return Some((start + 1..end, LinkForm::Angled, end + 1));
    }
    let (mut end, mut depth) = (start, 0);
    loop {
        end = unescaped(text, end, b"() \t\n\r").unwrap_or(text.len());
        match text.as_bytes().get(end) {
            Some(b'(') if depth < NESTING => depth += 1,
            Some(b')') if depth > 0 => depth -= 1,
            Some(b'(') => return None,
            _ => return (depth == 0).then_some((start..end, LinkForm::Bare, end)),
        }
        end += 1;
    }
}

/// The end of the title that follows an address.
fn title_end(text: &str, address_end: usize) -> Option<usize> {
    let start = Some(after_space(text, address_end)).filter(|start| *start > address_end)?;
    let marks: &[u8] = match text.as_bytes().get(start)? {
        b'"' => b"\"",
        b'\'' => b"'",
        b'(' => b"()",
        _ => return None,
    };
    unescaped(text, start + 1, marks).filter(|end| text.as_bytes()[*end] != b'(').map(|end| end + 1)
}

/// Skips spaces and one line break, with the markers of a quote after it.
fn after_space(text: &str, from: usize) -> usize {
    let rest = text[from..].trim_start_matches([' ', '\t']);
    let next_line = rest.strip_prefix("\r\n").or_else(|| rest.strip_prefix(strings::BREAKS));
    text.len() - next_line.map_or(rest, |line| line.trim_start_matches([' ', '\t', '>'])).len()
}

/// The next of `marks` that no backslash escapes.
fn unescaped(text: &str, mut at: usize, marks: &[u8]) -> Option<usize> {
    loop {
        match &text.as_bytes()[at..] {
            [] => return None,
            [b'\\', next, ..] if next.is_ascii_punctuation() => at += 2,
            [byte, ..] if marks.contains(byte) => return Some(at),
            _ => at += 1,
        }
    }
}

/// Pandoc's rule: no space inside either dollar, and no digit after the second.
fn formula_end(text: &str, start: usize) -> Option<usize> {
    let end = unescaped(text, start + 1, b"$`").filter(|end| text[*end..].starts_with('$'))?;
    let formula = &text[start + 1..end];
    (formula.trim().len() == formula.len() && !text[end + 1..].starts_with(|c: char| c.is_ascii_digit()))
        .then_some(end + 1)
}

/// `\(…\)`, or `\[…\]` around something that looks like TeX: `\[1\]` is a pair of escaped brackets.
pub fn bracketed_formula_end(text: &str, start: usize) -> Option<usize> {
    static TEX: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?i-u)\\[a-z]|[=^]| \+ |\b[a-z]_|(?:^|(?u:[^\\]))\{").expect("it is constant"));
    let (opening, rest) = text[start..].split_at(2);
    let closing = if opening == "\\(" { "\\)" } else { "\\]" };
    let mut escapes = rest.match_indices('\\').map(|(at, _)| at);
    let end = escapes.find(|at| rest[*at..].starts_with(opening) || rest[*at..].starts_with(closing))?;
    (rest[end..].starts_with(closing) && (opening == "\\(" || TEX.is_match(&rest[..end]))).then_some(start + end + 4)
}

/// Another program's `{{…}}`, `{%…%}` or `%%…%%`.
pub fn template_end(text: &str, start: usize) -> Option<usize> {
    let opening = text.as_bytes().get(start..start + 2)?;
    let closing = match opening {
        b"{{" => b"}}",
        b"{%" => b"%}",
        b"%%" => b"%%",
        _ => return None,
    };
    let mut pairs = text.as_bytes()[start + 2..].windows(2).take(TEMPLATE_LENGTH).enumerate();
    let (length, last) = pairs.find(|(_, pair)| *pair == closing || *pair == opening || pair[0] == b'`')?;
    (last == closing).then_some(start + length + 4)
}

fn backticks(text: &str, mut at: usize) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let start = at + text[at..].find('`')?;
        at = text.len() - text[start..].trim_start_matches('`').len();
        Some(start..at)
    })
}
