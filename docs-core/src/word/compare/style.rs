//! How the document spells things, so that new words look like their neighbours.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::lines;
use crate::hash;
use crate::markdown::{body_start, slug};
use crate::strings;
use crate::word::math;
use crate::word::model::{Content, Document, Format, Formula, Kind, Paragraph, Picture, Span};

pub struct Style<'a> {
    pub text: &'a str,
    /// Where the front matter ends.
    pub body: usize,
    pub newline: &'static str,
    pub bold: &'a str,
    pub italic: &'a str,
    pub bullet: char,
    pub rule: &'a str,
    pub has_setext: bool,
    /// Each note's label, such as `[^1]`. Those of new notes come last.
    pub labels: Vec<String>,
    hard_break: &'a str,
    exported: &'a Document,
    returned: &'a Document,
    formulas: OnceCell<HashMap<(u64, bool), &'a str>>,
    pictures: OnceCell<HashMap<&'a str, Option<&'a str>>>,
    headings: OnceCell<HashMap<&'a str, &'a Paragraph>>,
}

impl<'a> Style<'a> {
    pub fn of(text: &'a str, exported: &'a Document, returned: &'a Document) -> Self {
        let paragraphs = || exported.paragraphs.iter();
        let prefers_underscores = |has: fn(&Format) -> bool| {
            let marks = paragraphs().flat_map(|it| &it.markup).filter(|markup| has(&markup.format));
            marks.map(|markup| if text[markup.open.start..].starts_with('_') { 1 } else { -1 }).sum::<isize>() > 0
        };
        let bulleted = paragraphs().find(|it| it.item.is_some_and(|item| item.first && item.start.is_none()));
        let bullet = bulleted.and_then(|it| lines::prefix(text, it).chars().rfind(|c| "-*+".contains(*c)));
        let rule = paragraphs().find(|it| it.kind == Kind::Rule).map(|rule| text[rule.block.clone()].trim());
        let mut running = paragraphs().filter(|it| it.kind == Kind::Text).flat_map(|it| &it.spans);
        let spaced =
            running.find(|it| it.content == Content::Break).is_some_and(|it| text[it.source.start..].starts_with(' '));
        let heading = paragraphs().find(|it| it.kind == Kind::Heading(2));
        let labels = spans(exported).filter(|span| matches!(span.content, Content::Note(_)));
        Self {
            text,
            body: body_start(text),
            newline: strings::majority_cr_break(text).unwrap_or("\n"),
            bold: if prefers_underscores(|it| it.bold) { "__" } else { "**" },
            italic: if prefers_underscores(|it| it.italic) { "_" } else { "*" },
            bullet: bullet.unwrap_or('-'),
            rule: rule.filter(|rule| rule.starts_with(['-', '*', '_'])).unwrap_or("---"),
            has_setext: heading.is_some_and(|it| text[it.block.clone()].contains(strings::BREAKS)),
            labels: labels.map(|span| text[span.source.clone()].to_owned()).collect(),
            hard_break: if spaced { "  " } else { "\\" },
            exported,
            returned,
            formulas: OnceCell::new(),
            pictures: OnceCell::new(),
            headings: OnceCell::new(),
        }
    }

    /// What goes between a link's parentheses. Of the places in the document, Markdown can name only headings.
    pub fn destination(&self, address: &str) -> Option<String> {
        let Some(bookmark) = address.strip_prefix('#') else {
            let escaped = [(" ", "%20"), ("(", "%28"), (")", "%29"), ("<", "%3C"), ("|", "%7C"), ("\\", "%5C")];
            let address = address.replace(char::is_control, "");
            return Some(escaped.iter().fold(address, |address, (sign, code)| address.replace(sign, code)));
        };
        let headings = self.headings.get_or_init(|| {
            let headings = self.returned.paragraphs.iter().filter(|it| matches!(it.kind, Kind::Heading(_)));
            headings.flat_map(|it| it.bookmarks.iter().map(move |name| (name.as_str(), it))).collect()
        });
        let kept = headings.get(bookmark)?.spans.iter().filter(|span| span.tracked.deleted.is_none());
        Some(format!("#{}", slug(kept.filter_map(Span::text).collect::<String>().trim())))
    }

    /// A formula that was only moved or copied keeps its source. One that was changed keeps the numbering of the
    /// one that it `replaces`.
    pub fn formula(&self, key: u64, formula: &Formula, replaces: Option<&Formula>, setting: &Setting) -> String {
        let known = self.formulas.get_or_init(|| {
            let formulas = spans(self.exported).filter_map(|span| match &span.content {
                Content::Formula(it) => {
                    Some(((hash(math::key(&it.latex)), it.display), &self.text[span.source.clone()]))
                }
                _ => None,
            });
            formulas.collect()
        });
        let dollars = if formula.display { "$$" } else { "$" };
        let written = match known.get(&(key, formula.display)) {
            Some(source) if setting.continuation.is_empty() && setting.has_paragraphs() => return (*source).to_owned(),
            Some(source) if !source.contains(strings::BREAKS) => (*source).to_owned(),
            _ => {
                let latex = math::with_numbering(formula.latex.trim(), replaces.map_or("", |it| &it.latex));
                format!("{dollars}{}{dollars}", latex.replace(strings::BREAKS, " "))
            }
        };
        if setting.syntax == Syntax::Cell { written.replace("\\|", "|").replace('|', "\\|") } else { written }
    }

    /// The source of a picture that was moved or copied, if its description tells which one it is.
    pub fn picture(&self, picture: &Picture) -> Option<&'a str> {
        let known = self.pictures.get_or_init(|| {
            let mut known = HashMap::new();
            for span in spans(self.exported) {
                if let Content::Picture(it) = &span.content {
                    let source = Some(&self.text[span.source.clone()]);
                    known
                        .entry(it.alt.as_str())
                        .and_modify(|other| *other = source.filter(|_| *other == source))
                        .or_insert(source);
                }
            }
            known
        });
        *known.get(picture.alt.as_str()).filter(|_| !picture.alt.is_empty())?
    }

    pub fn note_label(&self, note: usize) -> String {
        self.labels.get(note).cloned().unwrap_or_default()
    }
}

fn spans(document: &Document) -> impl Iterator<Item = &Span> {
    document.paragraphs.iter().flat_map(|paragraph| &paragraph.spans)
}

/// Which rules hold for the words of a paragraph.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Paragraph,
    Heading,
    Cell,
    Code,
    Html,
    FrontMatter,
}

/// Where words are written.
pub struct Setting {
    pub syntax: Syntax,
    /// What each further line starts with.
    pub continuation: String,
}

impl Setting {
    pub fn of_new(paragraph: &Paragraph, continuation: String) -> Self {
        let syntax = match paragraph.kind {
            _ if paragraph.cell.is_some() => Syntax::Cell,
            Kind::Code(_) => Syntax::Code,
            Kind::Text | Kind::Subtitle => Syntax::Paragraph,
            _ => Syntax::Heading,
        };
        Self { syntax, continuation }
    }

    pub fn of_exported(paragraph: &Paragraph, style: &Style) -> Self {
        let (syntax, continuation) = match paragraph {
            _ if paragraph.source.start < style.body => (Syntax::FrontMatter, String::new()),
            _ if lines::is_html(style.text, paragraph) => (Syntax::Html, String::new()),
            _ => return Self::of_new(paragraph, lines::continuation_of(style.text, paragraph)),
        };
        Self { syntax, continuation }
    }

    pub fn has_paragraphs(&self) -> bool {
        self.syntax == Syntax::Paragraph
    }

    pub fn line_break(&self, style: &Style) -> String {
        match self.syntax {
            Syntax::Paragraph => [style.hard_break, style.newline, &self.continuation].concat(),
            Syntax::Code => [style.newline, &self.continuation].concat(),
            Syntax::FrontMatter => " ".into(),
            _ => "<br>".into(),
        }
    }

    /// A character that is to mean itself, between these two. Next to an unknown one it is escaped to be safe.
    pub fn escape(&self, c: char, before: Option<char>, after: Option<char>, is_literal: bool) -> String {
        let beside = |test: fn(char) -> bool| before.is_some_and(test) && after.is_some_and(test);
        let is_markup = match (self.syntax, c) {
            (Syntax::Html, '<') => return "&lt;".into(),
            (Syntax::Html, '&') => return "&amp;".into(),
            (Syntax::Html | Syntax::Code | Syntax::FrontMatter, _) => false,
            (Syntax::Cell, '|') => true,
            _ if is_literal => false,
            (_, '`' | '[' | ']') => true,
            (_, '\\') => !after.is_some_and(char::is_alphanumeric),
            (_, '*') => !beside(char::is_whitespace),
            (_, '_') => !beside(char::is_alphanumeric) && !beside(char::is_whitespace),
            (_, '<') => !after.is_some_and(|it| it.is_whitespace() || it.is_ascii_digit()),
            (_, '&') => !after.is_some_and(char::is_whitespace) && !before.is_some_and(char::is_uppercase),
            (_, '$') => !after.is_some_and(|it| it.is_ascii_digit()) && !beside(char::is_whitespace),
            (_, '~' | '=') => before == Some(c) || after == Some(c),
            (Syntax::Heading, '#') => after.is_none(),
            _ => false,
        };
        if is_markup { format!("\\{c}") } else { c.into() }
    }
}
