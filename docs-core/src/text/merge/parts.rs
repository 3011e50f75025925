//! Collecting the result of a merge, and making its clashes as small as they can be.

use std::collections::HashSet;

use super::{Merge, Part};
use crate::markdown::blocks;
use crate::strings::{BREAKS, has_letters};
use crate::text::diff::by_line::Segments;
use crate::text::diff::sequence::{Sequences, longest_increasing};

#[derive(Default)]
pub struct Parts(Vec<Part>);

impl Parts {
    pub fn settle(&mut self, text: &str) {
        match self.0.last_mut() {
            Some(Part::Settled(settled)) => settled.push_str(text),
            _ if text.is_empty() => {}
            _ => self.0.push(Part::Settled(text.to_owned())),
        }
    }

    pub fn has_clash(&self) -> bool {
        self.0.iter().any(|part| matches!(part, Part::Clash { .. }))
    }

    /// Takes the base, ours and theirs.
    pub fn clash(&mut self, texts: [&str; 3]) {
        let [base, ours, theirs] = texts.map(str::to_owned);
        self.0.push(Part::Clash { base, ours, theirs });
    }

    /// A clash of sentences. The marker of their item, heading or quote is settled, so that taking both has it once.
    pub fn clash_in_line(&mut self, texts: [&str; 3], split: impl Fn(&str) -> Segments) {
        let marker = texts.map(|text| &text[..blocks::marker_len(text)]);
        let shared = if marker[0] == marker[1] && marker[1] == marker[2] { marker[0] } else { "" };
        self.settle(shared);
        self.clash_around_common(texts.map(|text| &text[shared.len()..]), split);
    }

    /// A clash, split around the segments that both sides added, so that taking both sides doubles none.
    pub fn clash_around_common(&mut self, [mut base, ours, theirs]: [&str; 3], split: impl Fn(&str) -> Segments) {
        let old: HashSet<_> = split(base).iter().collect();
        let (ours, theirs) = (split(ours), split(theirs));
        let mut common = Sequences::new(ours.iter(), theirs.iter()).unique_pairs();
        common.retain(|&(index, _)| has_letters(ours.get(index)) && !old.contains(ours.get(index)));
        let (mut our_at, mut their_at) = (0, 0);
        for (our_end, their_end) in longest_increasing(&common).into_iter().chain([(ours.count(), theirs.count())]) {
            if our_end < our_at || their_end < their_at {
                continue;
            }
            match (ours.slice(&(our_at..our_end)), theirs.slice(&(their_at..their_end))) {
                (ours, theirs) if ours == theirs => self.settle(ours),
                (ours, theirs) => self.clash([std::mem::take(&mut base), ours, theirs]),
            }
            let most = (ours.count() - our_end).min(theirs.count() - their_end);
            let length = (0..most).take_while(|step| ours.get(our_end + step) == theirs.get(their_end + step)).count();
            (our_at, their_at) = (our_end + length, their_end + length);
            self.settle(ours.slice(&(our_end..our_at)));
        }
    }

    /// Call before adding `lines`: one side may have taken the break off the last line while the other added lines.
    pub fn end_line(&mut self, lines: &str) {
        let texts = self.0.last_mut().filter(|_| !lines.is_empty()).map(Part::texts_mut).unwrap_or_default();
        for text in texts.into_iter().filter(|text| !text.is_empty() && !text.ends_with(BREAKS)) {
            let last_break = memchr::memrchr(b'\n', text.as_bytes());
            let crlf = last_break.map_or(lines.contains("\r\n"), |at| text[..at].ends_with('\r'));
            text.push_str(if crlf { "\r\n" } else { "\n" });
        }
    }

    /// The result, with `start` put before whichever text it begins with.
    pub fn finish(mut self, start: &str) -> Merge {
        if self.0.is_empty() {
            return Merge::Clean(start.to_owned());
        }
        self.0[0].texts_mut().into_iter().for_each(|text| text.insert_str(0, start));
        match &mut self.0[..] {
            [Part::Settled(text)] => Merge::Clean(std::mem::take(text)),
            _ => Merge::Conflict(self.0),
        }
    }
}

impl Part {
    fn texts_mut(&mut self) -> Vec<&mut String> {
        match self {
            Self::Settled(text) => vec![text],
            Self::Clash { base, ours, theirs } => vec![base, ours, theirs],
        }
    }
}
