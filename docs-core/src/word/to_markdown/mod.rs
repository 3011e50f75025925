//! Writes the model as the Markdown that one would write by hand.

mod inline;
mod table;

use std::collections::{HashMap, HashSet};

pub(super) use self::inline::fence;
pub use self::inline::inline;
use super::model::{Content, Item, Kind, Paragraph, Span};
use crate::markdown::{Anchors, Heading};

/// The Markdown of paragraphs, whatever their tracked changes.
pub fn write(paragraphs: &[Paragraph]) -> String {
    let paragraphs = with_slugs(paragraphs);
    let mut text = String::new();
    for part in paragraphs.chunk_by(|a, b| a.note == b.note) {
        let written = blocks(part);
        match part[0].note {
            None => text.push_str(&written),
            Some(number) => {
                let lines = written
                    .trim_end()
                    .lines()
                    .map(|line| if line.is_empty() { "".into() } else { format!("    {line}") });
                let gap = if text.is_empty() { "" } else { "\n" };
                put!(text, "{gap}[^{}]: {}\n", number + 1, lines.collect::<Vec<String>>().join("\n").trim_start());
            }
        }
    }
    text
}

/// What [`write()`] cannot keep of these paragraphs, in sentences.
pub fn losses(paragraphs: &[Paragraph]) -> impl Iterator<Item = &'static str> {
    let is_heading = |it: &&Paragraph| heading_level(it).is_some();
    let of_headings: HashSet<_> =
        paragraphs.iter().filter(is_heading).flat_map(|it| &it.bookmarks).map(String::as_str).collect();
    let mut links =
        paragraphs.iter().flat_map(|it| &it.spans).filter_map(|it| it.format.link.as_deref()?.strip_prefix('#'));
    let losses = [
        (
            paragraphs.iter().filter(is_heading).any(|it| it.item.is_some()),
            "The automatic numbers of headings were left out.",
        ),
        (
            paragraphs
                .iter()
                .any(|it| it.cell.is_some() && (it.item.is_some_and(|item| item.first) || it.kind != Kind::Text)),
            "Lists and headings in a table became lines of their cells.",
        ),
        (links.any(|name| !of_headings.contains(name)), "Links to places that are not headings became plain words."),
    ];
    losses.into_iter().filter(|it| it.0).map(|it| it.1)
}

/// Makes a link to a heading's bookmark a link to its slug. A link to any other bookmark is left as its words.
fn with_slugs(paragraphs: &[Paragraph]) -> Vec<Paragraph> {
    let headings: Vec<_> = paragraphs.iter().filter(|it| heading_level(it).is_some() && !is_blank(&it.spans)).collect();
    let outline = headings.iter().map(|heading| {
        let text = heading.spans.iter().filter_map(Span::text).collect::<String>();
        Heading { level: 1, text: text.split_whitespace().collect::<Vec<_>>().join(" "), line: 0, section: 0..0 }
    });
    let anchors = Anchors::of_outline(outline.collect());
    let named = headings.iter().zip(&anchors.headings);
    let slugs: HashMap<_, _> =
        named.flat_map(|(it, (_, slug))| it.bookmarks.iter().map(move |name| (&**name, slug))).collect();
    let mut paragraphs = paragraphs.to_vec();
    for link in paragraphs.iter_mut().flat_map(|it| &mut it.spans).map(|span| &mut span.format.link) {
        if let Some(name) = link.as_deref().and_then(|it| it.strip_prefix('#')) {
            *link = slugs.get(name).map(|slug| format!("#{slug}").into());
        }
    }
    paragraphs
}

fn heading_level(paragraph: &Paragraph) -> Option<u8> {
    match paragraph.kind {
        Kind::Heading(level) if paragraph.cell.is_none() => Some(level),
        Kind::Title if paragraph.cell.is_none() => Some(1),
        _ => None,
    }
}

fn is_empty(span: &Span) -> bool {
    matches!(span.content, Content::Break | Content::CommentStart(_) | Content::CommentEnd(_))
        || span.text().is_some_and(|words| words.chars().all(|c| c.is_whitespace() || c == '\u{200B}'))
}

fn is_blank(spans: &[Span]) -> bool {
    spans.iter().all(is_empty)
}

/// Without the breaks and spaces at their ends.
fn trimmed(spans: &[Span]) -> &[Span] {
    let spans = &spans[spans.iter().take_while(|it| is_empty(it)).count()..];
    &spans[..spans.len() - spans.iter().rev().take_while(|it| is_empty(it)).count()]
}

fn one_line(spans: &[Span]) -> String {
    inline::with_breaks(trimmed(spans), "<br>").trim().to_owned()
}

fn blocks(paragraphs: &[Paragraph]) -> String {
    let is_code = |it: &Paragraph| matches!(it.kind, Kind::Code(_)) && it.cell.is_none();
    let belong_together = |a: &Paragraph, b: &Paragraph| match (&a.cell, &b.cell) {
        (Some(a), Some(b)) => a.table == b.table,
        _ => is_code(a) && is_code(b) && a.quotes == b.quotes && b.item.is_none_or(|item| !item.first),
    };
    let (mut text, mut lists) = (String::new(), Lists::default());
    let mut last: Option<&Paragraph> = None;
    for group in paragraphs.chunk_by(belong_together) {
        let (first, block) = (&group[0], block(group));
        if block.is_empty() {
            continue;
        }
        let item = first.item.filter(|_| heading_level(first).is_none() && first.cell.is_none());
        let quotes = if first.cell.is_some() { 0 } else { usize::from(first.quotes).min(8) };
        if last.is_some_and(|it| it.quotes != first.quotes) {
            lists.open.clear();
        }
        let (marker, indent, follows_closely) = lists.place(item);
        if let Some(last) = last {
            let goes_on = first.kind != Kind::CalloutTitle && last.callout == first.callout && last.cell.is_none();
            let shared = if goes_on { quotes.min(last.quotes.into()) } else { 0 };
            if !(follows_closely || (goes_on && last.kind == Kind::CalloutTitle)) {
                put!(text, "{}\n", "> ".repeat(shared).trim_end());
            }
        }
        for (row, line) in block.split('\n').enumerate() {
            let prefix = "> ".repeat(quotes) + if row == 0 { &marker } else { &indent };
            put!(text, "{}{line}\n", if line.is_empty() { prefix.trim_end() } else { &prefix });
        }
        last = Some(first);
    }
    text
}

/// One leaf block, without prefixes or a last line break.
fn block(group: &[Paragraph]) -> String {
    let (first, spans) = (&group[0], trimmed(&group[0].spans));
    match (&first.kind, spans) {
        _ if first.cell.is_some() => table::write(group),
        (Kind::Code(language), _) if !group.iter().all(|it| is_blank(&it.spans)) => {
            let mut code = String::new();
            for paragraph in group {
                for span in &paragraph.spans {
                    match &span.content {
                        Content::Text(words) => code.push_str(words),
                        Content::Break => code.push('\n'),
                        _ => code.push_str(&inline(std::slice::from_ref(span))),
                    }
                }
                code.push('\n');
            }
            let fence = fence(&code, 3);
            format!("{fence}{language}\n{}\n{fence}", code.trim_matches('\n'))
        }
        (Kind::Rule, []) => "---".to_owned(),
        (_, []) => String::new(),
        (Kind::Heading(_) | Kind::Title, _) => {
            let words = one_line(spans);
            let words = words.strip_suffix(" #").map_or(words.clone(), |it| format!("{it} \\#"));
            format!("{} {words}", "#".repeat(heading_level(first).unwrap_or(1).into()))
        }
        (Kind::CalloutTitle, _) if first.quotes > 0 => match one_line(spans) {
            title if ["Note", "Tip", "Important", "Warning", "Caution"].contains(&title.as_str()) => {
                format!("[!{}]", title.to_uppercase())
            }
            title => format!("[!{}] {title}", first.callout.as_deref().unwrap_or("note").to_uppercase()),
        },
        (_, [Span { content: Content::Formula(formula), .. }]) if formula.display => {
            format!("$$\n{}\n$$", formula.latex.trim())
        }
        _ => inline(spans).trim().split('\n').map(inline::at_line_start).collect::<Vec<_>>().join("\n"),
    }
}

#[derive(Default)]
struct Lists {
    /// The items around the last block, each with the width of its marker.
    open: Vec<(Item, usize)>,
    /// For each list, the next number of each level.
    numbers: HashMap<usize, Vec<Option<usize>>>,
    /// The last block was the first of an item.
    after_item: bool,
    /// Numbers end in `)`, which tells a list from the one right before it.
    alternate: bool,
}

impl Lists {
    /// The prefixes of a block's first line and of its others, and whether it needs no empty line before it.
    fn place(&mut self, item: Option<Item>) -> (String, String, bool) {
        let after_item = std::mem::replace(&mut self.after_item, item.is_some_and(|item| item.first));
        self.open.retain(|(open, _)| item.is_some_and(|item| open.level <= item.level));
        let indent = |open: &[(Item, usize)]| " ".repeat(open.iter().map(|it| it.1).sum());
        let Some(item) = item.filter(|item| item.first) else { return (indent(&self.open), indent(&self.open), false) };

        let sibling = self.open.pop_if(|(open, _)| open.level == item.level).map(|it| it.0);
        let numbers = self.numbers.entry(item.list).or_default();
        numbers.resize(usize::from(item.level) + 1, None);
        let number = item.start.map(|start| numbers[usize::from(item.level)].unwrap_or(start).min(999_999_999));
        numbers[usize::from(item.level)] = number.map(|number| number + 1);
        let restarts = sibling.is_some_and(|it| it.start.is_some() && it.list != item.list) && number == item.start;
        if self.open.is_empty() {
            self.alternate = sibling.is_some() && self.alternate != restarts;
        }
        let ending = if self.alternate && self.open.is_empty() { ')' } else { '.' };
        let marker = number.map_or("- ".to_owned(), |number| format!("{number}{ending} "));
        let follows_closely = match sibling {
            Some(sibling) => sibling.start.is_some() == item.start.is_some() && !restarts,
            None => !self.open.is_empty() && number.is_none_or(|number| number == 1),
        };
        let outside = indent(&self.open);
        self.open.push((item, marker.len()));
        (outside + &marker, indent(&self.open), follows_closely && after_item)
    }
}
