//! Short texts of awkward pieces: nothing panics, and the laws hold.

use docs_core::markdown;
use docs_core::text::authors::Authorship;
use docs_core::text::changes::{self, Writer};
use docs_core::text::edit::{self, Edit};
use docs_core::text::merge::{Unit, merge_by};
use docs_core::text::passage::{self, Passage};
use docs_core::text::search::Query;
use docs_core::text::{diff, encoding, mention, name, secret, title};
use fastrand::Rng;

use crate::kit::{self, pick};

#[rustfmt::skip]
const PIECES: [&str; 40] = [
    "a", "b", "word", "Word", "é", "e\u{301}", "\u{301}", "日", "。", "🎈", "\u{200D}", "🇳", "\u{FEFF}", "\u{A0}",
    "\u{2028}", " ", " ", "\t", "\n", "\n", "\n\n", "\r\n", "\r", ". ", "|", "- ", "1. ", "# ", "---\n", "k: ", "**",
    "[", "]", "\\", "’", "\0", "sk-", "@agent", "-----BEGIN ", "PRIVATE KEY-----",
];

fn noise(rng: &mut Rng, most: usize) -> String {
    // Few kinds of piece make many repeats, which is where alignment goes wrong.
    let kinds: Vec<_> = (0..rng.usize(2..20)).map(|_| *pick(rng, &PIECES)).chain(["\n"]).collect();
    (0..rng.usize(..=most)).map(|_| *pick(rng, &kinds)).collect()
}

fn stretch(rng: &mut Rng, text: &str) -> std::ops::Range<usize> {
    let start = text.floor_char_boundary(rng.usize(..=text.len()));
    start..text.floor_char_boundary(start + rng.usize(..16))
}

fn mutate(rng: &mut Rng, text: &str) -> String {
    (0..rng.usize(1..4)).fold(text.to_owned(), |text, _| {
        let new = if rng.bool() { noise(rng, 3) } else { text[stretch(rng, &text)].to_owned() };
        kit::splice(&text, stretch(rng, &text), &new)
    })
}

/// Runs `check` on a text and two mutations of it, for each seed.
fn each(check: impl Fn(&mut Rng, &str, &str, &str)) {
    for seed in kit::seeds(4000) {
        let rng = &mut Rng::with_seed(seed);
        let base = noise(rng, 40);
        let (one, other) = (mutate(rng, &base), mutate(rng, &base));
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| check(rng, &base, &one, &other)));
        assert!(outcome.is_ok(), "seed {seed}: {base:?}, {one:?}, {other:?}");
    }
}

#[test]
fn diffs_are_exact_and_changes_revert() {
    each(|_, base, one, other| {
        kit::assert_exact(base, one, &diff::words(base, one));
        let (mut changes, mut authorship) = (Vec::new(), Authorship::default());
        changes::advance(&mut changes, base, one, Writer::Other { revision: 2 });
        changes::advance(&mut changes, one, other, Writer::Other { revision: 3 });
        assert_eq!(changes::revert(other, &mut changes.clone(), |_| true), base);
        changes::advance(&mut changes, other, one, Writer::Person);
        assert!(changes.is_sorted_by(|a, b| a.at.end <= b.at.start));
        assert!(changes.iter().all(|change| other.contains(&one[change.at.clone()])));
        authorship.advance("", base, 1, None);
        authorship.advance(base, one, 2, None);
        authorship.advance(one, other, 3, None);
        authorship.advance(other, one, 4, None);
        let spans = authorship.spans();
        assert!(spans.iter().all(|span| one.is_char_boundary(span.end)));
        assert_eq!(spans.last().map_or(0, |span| span.end), one.len());
    });
}

#[test]
fn a_merge_loses_no_new_word() {
    each(|rng, base, one, other| {
        let at = stretch(rng, one).start;
        let ours = kit::splice(one, at..at, "Ω");
        for unit in [Unit::Line, Unit::Sentence, Unit::Word] {
            let [kept, _] = kit::resolutions(merge_by(unit, base, &ours, other));
            assert_eq!(kept.matches('Ω').count(), 1);
        }
    });
}

#[test]
fn a_placed_passage_holds_its_quote() {
    each(|rng, base, one, other| {
        let mut passages: Vec<_> = (0..4).map(|_| Passage::at(base, rng.usize(..60)..rng.usize(..90))).collect();
        for Passage { quote, prefix, suffix, at, .. } in passages.iter().filter(|passage| passage.at.is_some()) {
            assert_eq!(passage::locate(base, quote, prefix, suffix, at.as_ref().map(|at| at.start)), *at);
            assert!(
                passage::locate(one, quote, prefix, suffix, Some(rng.usize(..90)))
                    .is_none_or(|at| one.get(at).is_some())
            );
        }
        for (before, after) in [(base, one), (one, other), (base, base)] {
            passage::map(before, after, &mut passages);
            assert!(passages.iter().all(|passage| passage.at.clone().is_none_or(|at| after[at] == passage.quote)));
        }
    });
}

#[test]
fn replacements_are_sorted_and_disjoint() {
    each(|rng, base, one, _| {
        let edit = |_| Edit { quote: one[stretch(rng, one)].into(), replacement: noise(rng, 1), all: rng.bool() };
        let edits: Vec<_> = (0..2).map(edit).collect();
        match edit::find(base, rng.usize(..4)..base.len(), &edits) {
            Ok(found) => {
                assert!(found.is_sorted_by(|a, b| a.range.end <= b.range.start));
                assert!(found.iter().all(|replacement| base.get(replacement.range.clone()).is_some()));
            }
            Err(bad) => assert!(!bad.is_empty() && bad.is_sorted_by(|a, b| a.index < b.index)),
        }
    });
}

#[test]
fn titles_names_and_searches_take_any_text() {
    each(|rng, base, one, _| {
        assert!(!title::title(&markdown::with_heading("Given", base), "a.md").is_empty());
        assert!(markdown::outline(base).iter().all(|heading| base.get(heading.section.clone()).is_some()));
        assert!(base.get(markdown::paragraph_around(base, rng.usize(..60)..rng.usize(..90))).is_some());
        assert!(name::is_document_name(&name::file_name(&name::stem_from_title(&base.repeat(9)), rng.u32(..))));
        assert!(
            name::upload_name(&format!("{}.md", base.repeat(9)), rng.u32(..3))
                .is_some_and(|name| name::is_document_name(&name))
        );
        assert!(secret::added(one, base).is_none_or(|secret| base.get(secret.range).is_some()));
        assert!(base.contains('@') || !mention::asks_agent(base));
        let hits = Query::new(&one[stretch(rng, one)]).map(|query| query.find(base, 5)).unwrap_or_default();
        assert!(hits.iter().all(|hit| base[hit.snippet.clone()].contains(&base[hit.at.clone()])));
    });
}

#[test]
fn no_byte_becomes_a_replacement_character() {
    each(|rng, _, _, _| {
        let start = *pick(rng, &[&b""[..], b"", b"\xFF\xFE", b"\xFE\xFF", b"\xEF\xBB\xBF"]);
        let bytes: Vec<u8> = start
            .iter()
            .copied()
            .chain((0..rng.usize(..24)).map(|_| *pick(rng, b"a\0\0\n\x81\xA4\xC3\xD8\xDC\xE9")))
            .collect();
        let (text, found) = encoding::decode(&bytes);
        assert!(!text.contains('\u{FFFD}'));
        assert_eq!(encoding::encode(&text, found).as_deref(), found.writable().then_some(&bytes[..]));
    });
}
