//! Formulas, wiki links and other programs' tags, by the editor's rules, which are not comrak's.
//!
//! They are found first and then masked with as many harmless bytes, so that comrak reads nothing inside them.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use comrak::Node;
use comrak::nodes::NodeValue;
use regex::Regex;

use super::Lines;
use crate::strings;

/// The editor draws no longer formula. It also bounds the search for a closing mark.
const FORMULA_BYTES: usize = 10_000;
const TAG_BYTES: usize = 2000;

/// What tells TeX from the words between two escaped brackets, as in `\[1\]`.
static TEX: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)\\[a-z]|[=^]| \+ |(?-u:\b)[a-z]_|(?:^|[^\\])\{").expect("it is constant"));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// With delimiters of so many bytes.
    Formula {
        display: bool,
        delimiter: usize,
    },
    Wiki,
    /// `{{ … }}`, `{% … %}` or `%% … %%`, on one line.
    Tag,
}

/// Whether the text can hold any.
pub fn are_possible(text: &str) -> bool {
    ["$", "\\(", "\\[", "[[", "{{", "{%", "%%"].iter().any(|mark| text.contains(mark))
}

/// All of them in order. `root` is the text as comrak reads it without them.
pub fn find(text: &str, root: Node<'_>, lines: &Lines) -> Vec<(Range<usize>, Notation)> {
    let (mut leaves, mut opaque, mut links) = (Vec::new(), Vec::new(), Vec::new());
    for node in root.descendants() {
        let range = lines.range(node);
        match &node.data().value {
            NodeValue::Paragraph | NodeValue::Heading(_) | NodeValue::TableCell | NodeValue::CalloutTitle => {
                leaves.push(range);
            }
            NodeValue::Code(_) | NodeValue::HtmlInline(_) => opaque.push(range),
            NodeValue::Link(_) | NodeValue::Image(_) => {
                let words = node.last_child().filter(|_| text[range.clone()].starts_with(['[', '!']));
                opaque.push(words.map_or(range.start, |last| lines.range(last).end)..range.end);
                links.push(range);
            }
            _ => {}
        }
    }
    opaque.sort_by_key(|range| range.start);
    let within = |ranges: &[Range<usize>], at: usize| {
        ranges[..ranges.partition_point(|it| it.start <= at)].last().filter(|it| at < it.end).map(|it| it.end)
    };

    let (mut found, mut at) = (Vec::new(), 0);
    let mut scanner = Scanner { text, searched: HashMap::new() };
    for leaf in leaves {
        at = at.max(leaf.start);
        while let Some(next) = text.get(at..leaf.end).and_then(|rest| rest.find(['$', '\\', '[', '!', '{', '%'])) {
            at += next;
            if let Some(end) = within(&opaque, at) {
                at = end;
                continue;
            }
            let here = scanner.block_formula(at).or_else(|| scanner.inline(at, leaf.end));
            match here.filter(|(_, notation)| *notation != Notation::Wiki || within(&links, at).is_none()) {
                Some((end, notation)) => {
                    found.push((at..end, notation));
                    at = end;
                }
                None => {
                    let is_pair = matches!(text.as_bytes()[at..], [b'\\', ..] | [b'$', b'$', ..]);
                    at = text.ceil_char_boundary(at + 1 + usize::from(is_pair));
                }
            }
        }
    }
    found
}

/// The text with each of them masked. A mask has punctuation at its ends, as they have, and no line breaks.
pub fn masked(text: &str, found: &[(Range<usize>, Notation)]) -> String {
    let mut masked = String::with_capacity(text.len());
    for (range, _) in found {
        masked.push_str(&text[masked.len()..range.start]);
        masked.extend(["$", &"x".repeat(range.len() - 2), "$"]);
    }
    masked + &text[found.last().map_or(0, |(range, _)| range.end)..]
}

struct Scanner<'a> {
    text: &'a str,
    /// How far each closing mark was searched for, so that many openings without one cost no more than one.
    searched: HashMap<&'static str, usize>,
}

impl Scanner<'_> {
    /// One that opens a line and closes one may hold lines that look like items, and empty ones if it opens alone.
    fn block_formula(&self, at: usize) -> Option<(usize, Notation)> {
        let rest = &self.text[at..self.text.floor_char_boundary(at + FORMULA_BYTES)];
        let closing = [("$$", "$$"), ("\\[", "\\]")].into_iter().find(|(opening, _)| rest.starts_with(opening))?.1;
        if !strings::starts_line(self.text, self.text[..at].trim_end_matches([' ', '\t', '>']).len()) {
            return None;
        }
        let rest = &rest[2..];
        let mut is_alone = false;
        for (row, line) in strings::lines(rest).enumerate() {
            let bare = rest[line.clone()].trim_start_matches([' ', '\t', '>']).trim_end();
            is_alone |= row == 0 && bare.is_empty();
            if let Some(found) = rest[line.clone()].find(closing).map(|it| line.start + it) {
                let latex = &rest[..found];
                let is_formula = is_alone || (!latex.trim().is_empty() && (closing == "$$" || TEX.is_match(latex)));
                let notation = Notation::Formula { display: true, delimiter: 2 };
                return (is_formula && rest[found + 2..line.end].trim().is_empty())
                    .then_some((at + found + 4, notation));
            }
            if row > 0 && (bare.starts_with("\\[") || bare.starts_with("```") || (bare.is_empty() && !is_alone)) {
                return None;
            }
        }
        None
    }

    fn inline(&mut self, at: usize, limit: usize) -> Option<(usize, Notation)> {
        let text = self.text;
        let formula = |display, delimiter| Notation::Formula { display, delimiter };
        let (opening, closing, notation) = match text.as_bytes()[at..limit] {
            [b'$', b'$', ..] => (2, "$$", formula(true, 2)),
            [b'$', ..] => (1, "$", formula(false, 1)),
            [b'\\', b'(', ..] => (2, "\\)", formula(false, 2)),
            [b'\\', b'[', ..] => (2, "\\]", formula(true, 2)),
            [b'[', b'[', ..] => (2, "]]", Notation::Wiki),
            [b'!', b'[', b'[', ..] => (3, "]]", Notation::Wiki),
            [b'{', b'{', ..] => (2, "}}", Notation::Tag),
            [b'{', b'%', ..] => (2, "%}", Notation::Tag),
            [b'%', b'%', ..] => (2, "%%", Notation::Tag),
            _ => return None,
        };
        let end = self.closing(at + opening, limit, closing, notation)?;
        let inner = &text[at + opening..end];
        let is_one = match closing {
            // Pandoc's rules, by which "$5 and $10" is no formula.
            "$" => {
                inner.trim() == inner
                    && !inner.contains('`')
                    && !text[end + 1..].starts_with(|c: char| c.is_ascii_digit())
            }
            "$$" => !inner.trim_start().starts_with('$'),
            "\\)" => !inner.contains("\\("),
            "\\]" => !inner.contains("\\[") && TEX.is_match(inner),
            "]]" => !inner.contains(['[', ']', '`', '\n', '\r']) && !inner.trim_start().starts_with('|'),
            _ => !inner.contains(['`', '\n', '\r']),
        };
        (is_one && !inner.trim().is_empty()).then_some((end + closing.len(), notation))
    }

    fn closing(&mut self, from: usize, limit: usize, mark: &'static str, notation: Notation) -> Option<usize> {
        let is_formula = matches!(notation, Notation::Formula { .. });
        let limit = limit.min(from + if is_formula { FORMULA_BYTES } else { TAG_BYTES });
        let (bytes, searched) = (&self.text.as_bytes()[..limit], self.searched.entry(mark).or_default());
        let mut at = from.max(*searched);
        while at < limit {
            if bytes[at..].starts_with(mark.as_bytes()) {
                *searched = at;
                return Some(at);
            }
            at += 1 + usize::from(is_formula && bytes[at] == b'\\');
        }
        *searched = limit.saturating_sub(1);
        None
    }
}
