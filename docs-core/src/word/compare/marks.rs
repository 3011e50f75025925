//! The delimiters around words: those that a paragraph has, and new ones in the document's style.

use std::borrow::Cow;
use std::ops::Range;

use super::atoms::{Atom, BOLD, CODE, ITALIC, LINK, Look, STRIKE, SUPERSCRIPT};
use super::style::Style;
use crate::word::model::{Markup, Paragraph};

/// Markup that is nested deeper than this is kept as it is.
const DEPTH: usize = 16;

#[derive(Clone, Debug)]
pub struct Mark<'a> {
    pub open: Cow<'a, str>,
    pub close: Cow<'a, str>,
    /// Empty if Word does not show it, or it is not compared.
    pub look: Look,
}

impl PartialEq for Mark<'_> {
    fn eq(&self, other: &Self) -> bool {
        (&self.open, &self.close) == (&other.open, &other.close)
    }
}

impl<'a> Mark<'a> {
    /// The mark for one flag of an atom. There is none for a link to a place that Markdown cannot name.
    pub fn new(flag: u8, atom: &Atom, style: &Style<'a>, inside_word: bool) -> Option<Self> {
        let (open, close): (&str, Cow<str>) = match flag {
            BOLD if inside_word => ("**", "**".into()),
            BOLD => (style.bold, style.bold.into()),
            ITALIC if inside_word => ("*", "*".into()),
            ITALIC => (style.italic, style.italic.into()),
            STRIKE => ("~~", "~~".into()),
            CODE if atom.span.text().is_some_and(|text| text.contains('`')) => ("`` ", " ``".into()),
            CODE => ("`", "`".into()),
            SUPERSCRIPT => ("<sup>", "</sup>".into()),
            LINK => match atom.span.format.link.as_deref()? {
                address if atom.span.text().map(str::trim) == Some(address) && address.starts_with("http") => {
                    ("<", ">".into())
                }
                address => ("[", format!("]({})", style.destination(address)?).into()),
            },
            _ => ("<sub>", "</sub>".into()),
        };
        Some(Self { open: open.into(), close, look: atom.look.without(!flag) })
    }

    pub fn is_code(&self) -> bool {
        self.open.starts_with('`')
    }

    /// Whether it is an address that stands for itself.
    pub fn is_bare(&self) -> bool {
        matches!(&*self.open, "" | "<")
    }

    /// Whether a backslash in it is no escape.
    pub fn is_literal(&self) -> bool {
        self.is_code() || self.is_bare() || self.close == "]]"
    }
}

/// The markup of some exported paragraphs.
pub struct Marks<'a> {
    text: &'a str,
    /// Each with the one around it.
    all: Vec<(&'a Markup, Option<usize>)>,
    /// For each atom, the innermost.
    innermost: Vec<Option<usize>>,
    /// Sorted.
    delimiters: Vec<Range<usize>>,
}

impl<'a> Marks<'a> {
    pub fn new(text: &'a str, paragraphs: &'a [Paragraph], atoms: &[Atom]) -> Self {
        let own =
            |paragraph: &'a Paragraph| paragraph.markup.iter().filter(|it| it.open.start >= paragraph.source.start);
        let mut waiting = paragraphs.iter().flat_map(own).peekable();
        let (mut all, mut open, mut innermost) = (Vec::<(&Markup, _)>::new(), Vec::<usize>::new(), Vec::new());
        for atom in atoms {
            while let Some(markup) = waiting.next_if(|it| it.open.end <= atom.source.start) {
                while open.pop_if(|last| all[*last].0.close.start <= markup.open.start).is_some() {}
                if open.len() < DEPTH {
                    all.push((markup, open.last().copied()));
                    open.push(all.len() - 1);
                }
            }
            let has_ended =
                |close: usize| close < atom.source.end || close <= atom.source.start && !atom.source.is_empty();
            while open.pop_if(|last| has_ended(all[*last].0.close.start)).is_some() {}
            innermost.push(open.last().copied());
        }
        // Markup around nothing that shows is not written again, so it counts as other bytes do.
        let mut is_used = vec![false; all.len()];
        for first in &innermost {
            std::iter::successors(*first, |index| all[*index].1).for_each(|index| is_used[index] = true);
        }
        let used = all.iter().zip(is_used).filter(|(_, is_used)| *is_used);
        let mut delimiters: Vec<_> = used.flat_map(|((it, _), _)| [it.open.clone(), it.close.clone()]).collect();
        delimiters.sort_by_key(|range| (range.start, range.end));
        Self { text, all, innermost, delimiters }
    }

    /// Those around an atom, outermost first.
    pub fn around(&self, atom: usize) -> Vec<Mark<'a>> {
        let markups = std::iter::successors(self.innermost[atom], |index| self.all[*index].1).map(|it| self.all[it].0);
        let spelled = |range: &Range<usize>| Cow::Borrowed(self.text.get(range.clone()).unwrap_or_default());
        let mark =
            |it: &Markup| Mark { open: spelled(&it.open), close: spelled(&it.close), look: Look::of(&it.format) };
        let mut marks: Vec<_> = markups.map(mark).collect();
        marks.reverse();
        marks
    }

    /// What stands in `gap` besides delimiters: tags and comments that Word did not show.
    pub fn other_bytes(&self, gap: Range<usize>) -> String {
        let (mut other, mut at) = (String::new(), gap.start);
        let from = self.delimiters.partition_point(|it| it.start < gap.start);
        for delimiter in self.delimiters[from..].iter().take_while(|it| it.start < gap.end) {
            other.push_str(self.text.get(at..delimiter.start).unwrap_or_default());
            at = at.max(delimiter.end);
        }
        other + self.text.get(at..gap.end).unwrap_or_default()
    }
}
