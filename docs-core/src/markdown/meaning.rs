//! What a text says once it is parsed, apart from how its Markdown is spelled.

use std::collections::HashSet;
use std::fmt::Write;
use std::sync::Arc;

use comrak::arena_tree::NodeEdge;
use comrak::nodes::NodeValue;
use comrak::options::BrokenLinkReference;
use comrak::{Arena, Options, ResolvedReference};

use super::front_matter::body_start;
use super::layout::{label_name, labels};
use crate::strings;

/// In a [`Meaning`]: the start and the end of a node, and a line break that counts.
const START: char = '\u{1}';
const END: char = '\u{2}';
const BREAK: &str = "\u{3}";
const SOFT_BREAK: char = '\n';

/// Parses parts of one document, whose link definitions it knows.
pub struct Reader(Options<'static>);

/// The parsed tree, written out so that it can be compared.
pub struct Meaning(String);

impl Reader {
    pub fn new(document: &str) -> Self {
        let defined: HashSet<_> =
            labels(document).filter(|it| it.is_definition).map(|it| label_name(&document[it.range])).collect();
        let resolve = move |link: BrokenLinkReference| {
            defined.get(&label_name(link.original)).map(|name| ResolvedReference::new(name, ""))
        };
        let mut options = Options::default();
        let extension = &mut options.extension;
        (extension.table, extension.tasklist, extension.autolink, extension.footnotes) = (true, true, true, true);
        (extension.strikethrough, extension.highlight, extension.cjk_friendly_emphasis) = (true, true, true);
        (extension.math_dollars, extension.math_latex, extension.alerts) = (true, true, true);
        extension.wikilinks_title_after_pipe = true;
        (options.parse.leave_footnote_definitions, options.parse.leave_link_reference_definitions) = (true, true);
        options.parse.broken_link_callback = Some(Arc::new(resolve));
        Self(options)
    }

    /// `None` for a table so ragged that filling up its rows would take quadratic time.
    pub fn read(&self, part: &str) -> Option<Meaning> {
        let (mut width, mut cells) = (0, 0);
        for line in strings::lines(part).map(|line| &part[line]) {
            width = if strings::is_blank(line) { 0 } else { width.max(line.matches('|').count()) };
            cells += width;
        }
        if cells > 2 * part.len() {
            return None;
        }
        let (front_matter, body) = part.split_at(body_start(part));
        let mut meaning = Meaning(strings::with_breaks(front_matter.trim_start_matches('\u{FEFF}').trim_end(), BREAK));
        let arena = Arena::new();
        for edge in comrak::parse_document(&arena, body, &self.0).traverse() {
            match edge {
                NodeEdge::Start(node) => meaning.start(&node.data().value),
                NodeEdge::End(node) if node.data().value.block() || node.first_child().is_some() => meaning.0.push(END),
                NodeEdge::End(_) => {}
            }
        }
        Some(meaning)
    }
}

impl Meaning {
    fn start(&mut self, node: &NodeValue) {
        let exactly = |literal| strings::with_breaks(literal, BREAK);
        let keeps_space = |html: &str| ["<pre", "<script", "<style", "<textarea"].iter().any(|tag| html.contains(tag));
        let (details, words): (String, &str) = match node {
            NodeValue::Text(text) => return self.words(text),
            NodeValue::SoftBreak => return self.0.push(SOFT_BREAK),
            // `\[1\]` is a pair of escaped brackets.
            NodeValue::Math(it) if it.display_math && !it.literal.contains(['\\', '=', '^', '_']) => {
                return self.words(&format!("[{}]", it.literal));
            }
            NodeValue::List(it) => (format!("{:?} {} {}", it.list_type, it.start, it.tight), ""),
            NodeValue::Heading(it) => (it.level.to_string(), ""),
            NodeValue::Table(it) => (format!("{:?}", it.alignments), ""),
            NodeValue::TaskItem(it) => (it.symbol.is_some().to_string(), ""),
            NodeValue::Alert(it) => (format!("{:?} {:?}", it.alert_type, it.title), ""),
            NodeValue::Code(it) => (exactly(&it.literal), ""),
            NodeValue::CodeBlock(it) => (format!("{} {}", it.fenced && !it.closed, exactly(&it.literal)), &it.info),
            NodeValue::HtmlBlock(it) if keeps_space(&it.literal) => (exactly(&it.literal), ""),
            NodeValue::HtmlBlock(it) => (String::new(), &it.literal),
            NodeValue::HtmlInline(html) => (String::new(), html),
            NodeValue::Math(it) => (it.display_math.to_string(), &it.literal),
            NodeValue::Link(it) | NodeValue::Image(it) => (it.url.clone(), &it.title),
            NodeValue::WikiLink(it) => (it.embed.to_string(), &it.url),
            NodeValue::LinkReferenceDefinition(it) => (format!("{} {}", it.normalized_label, it.url), &it.title),
            NodeValue::FootnoteDefinition(it) => (it.name.clone(), ""),
            NodeValue::FootnoteReference(it) => (it.name.clone(), ""),
            _ => (String::new(), ""),
        };
        let _ = write!(self.0, "{START}{} {details}{START}", node.xml_node_name());
        self.words(words.trim());
        self.0.push(START);
    }

    /// A run of white space is one space.
    fn words(&mut self, text: &str) {
        for c in text.chars() {
            if !c.is_ascii_whitespace() {
                self.0.push(c);
            } else if !self.0.ends_with([' ', SOFT_BREAK]) {
                self.0.push(' ');
            }
        }
    }

    /// A soft break is a space. In a script without spaces it may also be nothing.
    pub fn is_same(&self, other: &Self) -> bool {
        let (mut one, mut other) = (&*self.0, &*other.0);
        let is_unspaced = strings::is_unspaced_or_full_width;
        loop {
            let same = strings::common_prefix(one, other);
            let follows_unspaced = one[..same].ends_with(is_unspaced);
            (one, other) = (&one[same..], &other[same..]);
            if other.starts_with(SOFT_BREAK) {
                (one, other) = (other, one);
            }
            let Some(rest) = one.strip_prefix(SOFT_BREAK) else { return one.is_empty() && other.is_empty() };
            (one, other) = match other.strip_prefix(' ') {
                Some(spaced) => (rest, spaced),
                None if follows_unspaced || rest.starts_with(is_unspaced) => (rest, other),
                None => return false,
            };
        }
    }
}
