//! The delimiters around words: those that a paragraph has, and new ones in the document's style.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use super::atoms::{Atom, BOLD, CODE, ITALIC, LINK, Look, STRIKE, SUPERSCRIPT};
use super::style::Style;
use super::words::Pair;
use crate::strings;
use crate::text::diff::Hunk;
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
            CODE => {
                let (open, close) = code_delimiters(atom.span.text().unwrap_or_default());
                return Some(Self { open: open.into(), close: close.into(), look: atom.look.without(!flag) });
            }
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

/// Delimiters that no backticks in this code end.
fn code_delimiters(code: &str) -> (String, String) {
    let longest = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let (ticks, space) = ("`".repeat(longest + 1), if longest > 0 { " " } else { "" });
    (format!("{ticks}{space}"), format!("{space}{ticks}"))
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
    /// New delimiters for some of `all`.
    respelled: HashMap<usize, (String, String)>,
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
        Self { text, all, innermost, delimiters, respelled: HashMap::new() }
    }

    /// Gives other delimiters to markup whose own would not hold around its new words: code with backticks, and a link
    /// whose words are its label. The hunks in such markup become one that covers it.
    pub fn respell(&mut self, pair: &Pair, hunks: &mut Vec<Hunk>) {
        for (index, (markup, _)) in self.all.iter().enumerate() {
            let atom_at = |byte: usize| pair.old.partition_point(|atom| atom.source.start < byte);
            let (start, end) = (atom_at(markup.open.end), atom_at(markup.close.start));
            let near =
                hunks.partition_point(|it| it.before.end < start)..hunks.partition_point(|it| it.before.start <= end);
            let Some(touching @ [first, ..]) = hunks.get(near.clone()) else { continue };
            let last = &touching[touching.len() - 1];
            let (lead, trail) = (first.before.start.saturating_sub(start), end.saturating_sub(last.before.end));
            let whole = Hunk {
                before: first.before.start - lead..last.before.end + trail,
                after: first.after.start - lead..last.after.end + trail,
            };
            let look = Look::of(&markup.format);
            let inside = |hunk: &Hunk| {
                let atoms = pair.shown[hunk.after.clone()].iter().map(|at| &pair.new[*at]);
                atoms.filter(move |atom| look.flags != 0 && atom.look.without(!look.flags) == look)
            };
            let is_changed =
                |it: &Hunk| (it.before.start < end && start < it.before.end) || inside(it).next().is_some();
            let spelled = |range: Range<usize>| self.text.get(range).unwrap_or_default();
            let delimiters = match (spelled(markup.open.clone()), spelled(markup.close.clone())) {
                _ if !touching.iter().any(is_changed) => continue,
                ("[", "]" | "][]") => {
                    let lines = spelled(markup.open.end..markup.close.start).split(strings::BREAKS);
                    let lines = lines.map(|line| line.trim_start_matches([' ', '\t', '>'])).filter(|it| !it.is_empty());
                    ("[".into(), format!("][{}]", lines.collect::<Vec<_>>().join(" ")))
                }
                (open, _) if open.starts_with('`') => {
                    let code: String = inside(&whole).filter_map(Atom::char).collect();
                    let ends_early = code.split(|c| c != '`').any(|ticks| ticks == open.trim_end());
                    let runs_on = open.ends_with('`') && code.trim_matches('`') != code;
                    if !ends_early && !runs_on {
                        continue;
                    }
                    code_delimiters(&code)
                }
                _ => continue,
            };
            self.respelled.insert(index, delimiters);
            hunks.splice(near, [whole]);
        }
    }

    /// Whether one of these atoms is in markup that has new delimiters.
    pub fn is_respelled(&self, atoms: Range<usize>) -> bool {
        atoms.flat_map(|atom| self.outwards(atom)).any(|index| self.respelled.contains_key(&index))
    }

    fn outwards(&self, atom: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.innermost[atom], |index| self.all[*index].1)
    }

    /// Those around an atom, outermost first.
    pub fn around(&self, atom: usize) -> Vec<Mark<'a>> {
        let spelled = |range: &Range<usize>| Cow::Borrowed(self.text.get(range.clone()).unwrap_or_default());
        let mark = |index: usize| {
            let markup = self.all[index].0;
            let (open, close) = match self.respelled.get(&index).cloned() {
                Some((open, close)) => (open.into(), close.into()),
                None => (spelled(&markup.open), spelled(&markup.close)),
            };
            Mark { open, close, look: Look::of(&markup.format) }
        };
        let mut marks: Vec<_> = self.outwards(atom).map(mark).collect();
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
