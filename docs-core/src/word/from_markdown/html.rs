//! Raw HTML, as far as Word can show it. A tag that HTML does not have is text, as in `Vec<String>`.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::builder::{Builder, entity};
use super::links;
use crate::word::model::{Cell, Content, Format, Kind, Picture};

static TAG: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r#"(?s)<!--.*?(?:-->|$)|<[!?][^<>]*>|<(/?)([A-Za-z][A-Za-z0-9]*)((?:[\s/](?:[^<>"']|"[^"<]*"|'[^'<]*')*)?)>"#,
    )
    .expect("it is constant")
});
static ATTRIBUTE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))"#).expect("it is constant"));

const BLOCKS: [&str; 17] = [
    "p",
    "div",
    "center",
    "details",
    "section",
    "article",
    "aside",
    "header",
    "footer",
    "nav",
    "main",
    "figure",
    "figcaption",
    "caption",
    "dl",
    "dt",
    "dd",
];
const WITHOUT_EFFECT: [&str; 23] = [
    "span", "font", "small", "big", "abbr", "q", "picture", "source", "video", "audio", "iframe", "thead", "tbody",
    "tfoot", "col", "colgroup", "wbr", "html", "head", "body", "meta", "input", "ruby",
];

/// What is open. A tag may be closed many Markdown blocks later.
#[derive(Default)]
pub struct Html {
    /// For each block tag, whether the text outside it is centred.
    blocks: Vec<bool>,
    lists: usize,
    quotes: u8,
    /// Word gets the outermost table only.
    tables: usize,
    /// The next cell.
    cell: Cell,
    hidden: bool,
    /// The tags are inside a Markdown paragraph, which they cannot end.
    inline: bool,
}

impl Html {
    /// Reads a block of HTML, or one tag of a paragraph.
    pub fn read(&mut self, out: &mut Builder, range: Range<usize>, inline: bool) {
        let (source, mut at) = (&out.text[range.clone()], range.start);
        self.inline = inline;
        for found in TAG.captures_iter(source) {
            let whole = range.start + found.get_match().start()..range.start + found.get_match().end();
            self.words(out, at..whole.start);
            let part = |index| found.get(index).map_or("", |it| it.as_str());
            let name = part(2).to_ascii_lowercase();
            if !name.is_empty() && !self.tag(out, &name, part(1).is_empty().then(|| part(3)), whole.clone()) {
                self.words(out, whole.clone());
            }
            at = whole.end;
        }
        self.words(out, at..range.end);
        self.hidden = false;
    }

    fn words(&self, out: &mut Builder, mut range: Range<usize>) {
        while !range.is_empty() && !self.hidden {
            let rest = &out.text[range.clone()];
            let is_code = out.open().is_some_and(|open| matches!(open.kind, Kind::Code(_)));
            let mut space = rest.len() - rest.trim_ascii_start().len();
            if out.place.quotes > self.quotes && rest[..space].contains(['\r', '\n']) {
                space = rest.len() - rest.trim_start_matches(['\r', '\n', ' ', '\t', '>']).len();
            }
            let length = if is_code && rest.starts_with(['\r', '\n']) {
                let length = 1 + usize::from(rest.starts_with("\r\n"));
                if out.open().is_some_and(|open| !open.spans.is_empty()) {
                    out.push(Content::Break, range.start..range.start + length);
                }
                length
            } else if space > 0 && !is_code {
                let last = out.open().and_then(|open| open.spans.last());
                if last.is_some_and(|it| it.content != Content::Break && it.text().is_none_or(|it| !it.ends_with(' ')))
                {
                    match &rest[..space] {
                        " " => out.push_source(range.start..range.start + 1),
                        _ => out.push_words(" ", range.start..range.start + space),
                    }
                }
                space
            } else if let Some((length, words)) = entity(rest) {
                out.push_words(&words, range.start..range.start + length);
                length
            } else {
                let ends = |(at, c): &(usize, char)| *at > 0 && (*c == '&' || c.is_ascii_whitespace());
                let length = rest.char_indices().find(ends).map_or(rest.len(), |(at, _)| at);
                out.push_source(range.start..range.start + length);
                length
            };
            range.start += length;
        }
    }

    /// A closing tag has no `attributes`. False if it is not HTML.
    fn tag(&mut self, out: &mut Builder, name: &str, attributes: Option<&str>, range: Range<usize>) -> bool {
        let attribute = |wanted: &str| attribute(attributes?, wanted);
        if let Some(anchor) = attribute("id").or_else(|| attribute("name").filter(|_| name == "a")) {
            out.bookmarks.push(links::bookmark(&anchor));
        }
        if let Some((mark, mut format)) = mark(name) {
            format.link = attribute("href").filter(|_| name == "a").and_then(|address| links::target(&address));
            format.code &= !out.open().is_some_and(|open| matches!(open.kind, Kind::Code(_)));
            match attributes {
                Some(_) => out.open_mark(mark, format, range),
                None => out.close_mark(mark, range),
            }
            return true;
        }
        match name {
            "br" => out.push(Content::Break, range),
            "img" => {
                let (address, alt) = (attribute("src").unwrap_or_default(), attribute("alt").unwrap_or_default());
                let width = attribute("width").and_then(|it| it.trim_end_matches("px").parse().ok());
                out.push(Content::Picture(Box::new(Picture { address, alt, bytes: None, width })), range);
            }
            "script" | "style" if !self.inline => self.hidden = attributes.is_some(),
            _ if WITHOUT_EFFECT.contains(&name) => {}
            _ if self.inline => {
                let is_block = BLOCKS.contains(&name) || ["ul", "ol", "li", "summary"].contains(&name);
                if is_block && name != "ul" && name != "ol" && attributes.is_some() {
                    out.push(Content::Break, range);
                }
                return is_block;
            }
            _ => {
                let centred = name == "center" || attribute("align").is_some_and(|it| it == "center");
                return self.block(out, name, attributes.is_some(), centred, range);
            }
        }
        true
    }

    fn block(&mut self, out: &mut Builder, name: &str, opens: bool, centred: bool, tag: Range<usize>) -> bool {
        let after = tag.end..tag.end;
        let level = name.strip_prefix('h').and_then(|it| it.parse().ok()).filter(|level| (1..=6).contains(level));
        match (name, opens) {
            ("hr", _) => out.start(Kind::Rule, after, tag),
            ("pre", true) => out.start(Kind::Code(String::new()), after.clone(), after),
            ("summary", true) => {
                out.finish();
                out.open_mark("summary", Format { bold: true, ..Format::default() }, tag);
            }
            ("pre" | "summary", false) => {
                out.close_mark(name, tag);
                out.finish();
            }
            ("blockquote", _) => {
                out.finish();
                let outside = out.place.quotes.saturating_sub(self.quotes);
                self.quotes = if opens { self.quotes.saturating_add(1) } else { self.quotes.saturating_sub(1) };
                out.place.quotes = outside.saturating_add(self.quotes);
            }
            ("ul" | "ol", true) => {
                self.lists += 1;
                out.start_list((name == "ol").then_some(1), true, tag.start);
            }
            ("ul" | "ol" | "li", _) => {
                out.finish();
                if opens {
                    out.start_item();
                } else if name != "li" && self.lists > 0 {
                    self.lists -= 1;
                    out.lists.pop();
                }
            }
            ("table" | "tr" | "td" | "th", _) => self.table(out, name, opens, tag),
            _ if level.is_some() || BLOCKS.contains(&name) => {
                out.finish();
                if opens {
                    self.blocks.push(out.place.centred);
                }
                out.place.centred = if opens { out.place.centred || centred } else { self.blocks.pop() == Some(true) };
                if let Some(level) = level.filter(|_| opens) {
                    out.start(Kind::Heading(level), after.clone(), after);
                }
            }
            _ => return false,
        }
        if name == "hr" {
            out.finish();
        }
        true
    }

    fn table(&mut self, out: &mut Builder, name: &str, opens: bool, tag: Range<usize>) {
        out.finish();
        match (name, opens) {
            ("table", true) if self.tables == 0 => {
                (self.tables, self.cell) = (1, Cell { table: out.next_id(), ..Cell::default() });
                return out.show_bullet(tag.start);
            }
            ("table", true) => return self.tables += 1,
            ("table", false) if self.tables > 1 => return self.tables -= 1,
            _ if self.tables != 1 => return,
            _ => {}
        }
        // An empty cell gets its paragraph here.
        if out.place.cell.is_some() {
            out.start(Kind::Text, tag.start..tag.start, tag.start..tag.start);
            out.finish();
        }
        out.place.cell = None;
        match (name, opens) {
            ("table", _) => self.tables = 0,
            ("tr", _) if self.cell.column > 0 => (self.cell.row, self.cell.column) = (self.cell.row + 1, 0),
            ("td" | "th", true) => {
                out.place.cell = Some(self.cell.clone());
                self.cell.column += 1;
            }
            _ => {}
        }
    }
}

fn mark(name: &str) -> Option<(&'static str, Format)> {
    let plain = Format::default();
    Some(match name {
        "a" => ("a", plain),
        "b" | "strong" => ("b", Format { bold: true, ..plain }),
        "i" | "em" | "cite" => ("i", Format { italic: true, ..plain }),
        "s" | "del" | "strike" => ("s", Format { strike: true, ..plain }),
        "code" | "kbd" | "tt" | "samp" => ("code", Format { code: true, ..plain }),
        "mark" => ("mark", Format { highlight: true, ..plain }),
        "u" | "ins" => ("u", Format { underline: true, ..plain }),
        "sup" => ("sup", Format { superscript: true, ..plain }),
        "sub" => ("sub", Format { subscript: true, ..plain }),
        _ => return None,
    })
}

fn attribute(attributes: &str, wanted: &str) -> Option<String> {
    let mut all = ATTRIBUTE.captures_iter(attributes).map(|found| found.extract().1);
    let [_, value] = all.find(|[name, _]| name.eq_ignore_ascii_case(wanted))?;
    Some(quick_xml::escape::unescape(value).map_or_else(|_| value.to_owned(), Into::into))
}
