//! Diffs, changes to review, and authors.

use docs_core::text::authors::{Authorship, Span};
use docs_core::text::changes::{self, Change, Writer};
use docs_core::text::diff;
use fastrand::Rng;

use crate::kit::{self, merged};

const PERSON: Option<u32> = None;

/// The changes left by writing each text in turn, as the person or as another's revision.
fn written(first: &str, steps: &[(Option<u32>, &str)]) -> Vec<Change> {
    let (mut changes, mut before) = (Vec::new(), first);
    for (revision, after) in steps {
        changes::advance(
            &mut changes,
            before,
            after,
            revision.map_or(Writer::Person, |revision| Writer::Other { revision }),
        );
        before = after;
    }
    changes
}

/// The last text, with each change written as `[earlier>now]`.
fn shown(first: &str, steps: &[(Option<u32>, &str)]) -> String {
    let show = |text: String, change: &Change| {
        kit::splice(&text, change.at.clone(), &format!("[{}>{}]", change.before, &text[change.at.clone()]))
    };
    written(first, steps).iter().rev().fold(steps[steps.len() - 1].1.to_owned(), show)
}

#[test]
fn a_hunk_is_a_word_a_phrase_or_a_pair_of_marks() {
    for (before, after, wanted) in [
        ("on Monday at nine.", "on Saturday at ten.", "on [Monday>Saturday] at [nine>ten]."),
        ("a big red door", "a small, blue door", "a [big red>small, blue] door"),
        ("need four", "need about four", "need [>about ]four"),
        ("十二名志愿者", "十四名志愿者", "十[二>四]名志愿者"),
        ("a very good plan", "a **very good** plan", "a [very good>**very good**] plan"),
        ("see [the map](m.png) here", "see the map here", "see [[the map](m.png)>the map] here"),
        ("| a | b |\n", "| c | d |\n", "| [a>c] | [b>d] |\n"),
        ("a\n\nb\n", "a\n\nnew\n\nb\n", "a\n\n[>new\n\n]b\n"),
        ("go 👩‍🚀 now", "go 👩‍🍳 now", "go [👩‍🚀>👩‍🍳] now"),
    ] {
        assert_eq!(shown(before, &[(Some(2), after)]), wanted);
    }
}

#[test]
fn words_are_counted_in_any_script() {
    assert_eq!(["", "# It's a well-kept - plan", "用Rust写 code"].map(diff::count_words), [0, 4, 4]);
}

#[test]
fn the_person_keeps_a_change_by_writing_in_it_and_moves_it_by_writing_beside() {
    let after = |text| shown("Meet on Monday.", &[(Some(2), "Meet on next Friday."), (PERSON, text)]);
    assert_eq!(after("Meet on next good Friday."), "Meet on next good Friday.");
    assert_eq!(after("Meet on next Sunday."), "Meet on next Sunday.");
    assert_eq!(after("We meet on next Friday, early."), "We meet on [Monday>next Friday], early.");
    assert_eq!(after("Meet on next week or next Friday."), "Meet on next week or [Monday>next Friday].");
    assert_eq!(shown("a b c", &[(Some(2), "a c"), (PERSON, "so a c d")]), "so a [b >]c d");
    assert_eq!(shown("a b c d", &[(Some(2), "a c d"), (PERSON, "d")]), "d");
}

#[test]
fn a_removal_stays_with_its_line_and_goes_with_it() {
    let first = "Top.\n\nIt is narrow. Wear a vest. Go slowly.\n\nEnd.\n";
    let after = |removed: &str, from: &str, to: &str| {
        let second = first.replace(removed, "");
        shown(first, &[(Some(2), &second), (PERSON, &second.replace(from, to))])
    };
    assert_eq!(after("It is narrow. ", "Wear a vest. Go slowly.\n\n", ""), "Top.\n\nEnd.\n");
    assert_eq!(after(" Go slowly.", "It is narrow. Wear a vest.\n\n", ""), "Top.\n\nEnd.\n");
    assert!(after("It is narrow. ", "Wear", "Bring lunch.\n\nWear").contains("lunch.\n\n[It is narrow. >]Wear"));
    let last = shown("A.\n\nB.", &[(Some(2), "A."), (PERSON, "A. More.")]);
    assert_eq!(last, "A. More.[\n\nB.>]");
}

#[test]
fn words_that_the_person_brings_back_are_no_change_any_more() {
    let first = "One.\n\nWe need four more.\n\nTwo.\n";
    for second in ["One.\n\nTwo.\n", "One.\n\nWe need four.\n\nTwo.\n", "We need four more.\n\nTwo.\n"] {
        let third = format!("{first}\nThree.\n");
        assert_eq!(shown(first, &[(Some(2), second), (PERSON, &third)]), third);
    }
    for seed in kit::seeds(400) {
        let rng = &mut Rng::with_seed(seed);
        let first = kit::excerpt(rng, 1500);
        let second = kit::revise(rng, first, 4, fresh);
        assert_eq!(shown(first, &[(Some(2), &second), (PERSON, first)]), first, "seed {seed}");
    }
}

#[test]
fn a_revert_joins_no_lines_and_repeats_none() {
    for (texts, wanted) in [
        (&["- a\n- b\n- c", "- a\n- c", "- a"][..], "- a\n- b"),
        (&["A.\nB.\n", "A.\n", "A.", "A. More."], "A. More.\nB."),
        (&["We will not go.", "We will go.", "We will notably go."], "We will not notably go."),
        (&["A.\n\nB.\n\nC.\n", "A.\n\nC.\n", "A.\n\nMine.\n\nB.\n\nC.\n"], "A.\n\nMine.\n\nB.\n\nC.\n"),
        (&["- a\n- milk\n- eggs\n- z\n", "- a\n- z\n", "- a\n- milk\n- z\n"], "- a\n- milk\n- z\n"),
        (&["A.\nB.\nC.\nD.\n", "A.\nD.\n", "A.\r\nB.\r\nC.\r\nD.\r\n"], "A.\r\nB.\r\nC.\r\nD.\r\n"),
        (&["A.\nB.\nC.\n", "A.\nC.\n", "A.\r\nC.\r\n"], "A.\r\nB.\r\nC.\r\n"),
    ] {
        let steps: Vec<_> = std::iter::once(Some(2)).chain([PERSON; 2]).zip(texts[1..].iter().copied()).collect();
        assert_eq!(changes::revert(texts[texts.len() - 1], &mut written(texts[0], &steps), |_| true), wanted);
    }
}

#[test]
fn later_changes_fuse_with_earlier_ones_or_take_them_back() {
    let after = |text| shown("Meet on Monday at nine.", &[(Some(2), "Meet on Friday at ten."), (Some(3), text)]);
    assert_eq!(after("Meet on Sunday at ten."), "Meet on [Monday>Sunday] at [nine>ten].");
    assert_eq!(after("Meet on Monday at ten."), "Meet on Monday at [nine>ten].");
}

#[test]
fn an_id_holds_while_its_words_do() {
    let steps =
        [(Some(2), "On Friday at ten."), (PERSON, "Note. On Friday at ten."), (Some(4), "Note. On Sunday at ten.")];
    let (first, last) = (written("On Monday at nine.", &steps[..1]), written("On Monday at nine.", &steps));
    assert_eq!((&last[1].id, last[1].revision, last[0].revision), (&first[1].id, 2, 4));
    assert!(last[0].id != first[0].id && last[0].id.len() == 16);
}

fn fresh(rng: &mut Rng) -> String {
    if rng.bool() { kit::phrase(rng, 2) } else { "志愿者".into() }
}

#[test]
fn reverting_every_change_in_any_order_gives_the_earlier_bytes() {
    for seed in kit::seeds(400) {
        let rng = &mut Rng::with_seed(seed);
        let first = kit::excerpt(rng, 1500);
        let (mut text, mut changes) = (first.to_owned(), Vec::new());
        for revision in 2..6 {
            let next = kit::revise(rng, &text, 4, fresh);
            changes::advance(&mut changes, &text, &next, Writer::Other { revision });
            text = next;
        }
        assert_eq!(changes::revert(&text, &mut changes.clone(), |_| false), text, "seed {seed}");
        while let Some(id) = rng.choice(&changes).map(|change| change.id.clone()) {
            let count = changes.len();
            text = changes::revert(&text, &mut changes, |change| change.id == id);
            assert_eq!(changes.len(), count - 1, "seed {seed}");
        }
        assert_eq!(text, first, "seed {seed}");
    }
}

#[test]
fn the_persons_words_are_never_listed_or_reverted_and_spans_name_their_writer() {
    for seed in kit::seeds(400) {
        let rng = &mut Rng::with_seed(seed);
        let mut text = kit::excerpt(rng, 1500).to_owned();
        let (mut changes, mut authorship) = (Vec::new(), Authorship::default());
        authorship.advance("", &text, 1, None);
        for revision in 2..8 {
            let (word, person) = (format!("mine{revision}word"), revision % 2 == 1);
            let next =
                if person { kit::revise(rng, &text, 1, |_| word.clone()) } else { kit::revise(rng, &text, 4, fresh) };
            changes::advance(
                &mut changes,
                &text,
                &next,
                if person { Writer::Person } else { Writer::Other { revision } },
            );
            authorship.advance(&text, &next, revision, None);
            text = next;
            let spans = authorship.spans();
            assert!(spans.is_sorted_by(|a, b| a.end < b.end && a.revision != b.revision), "seed {seed}");
            assert_eq!(spans.last().map_or(0, |span| span.end), text.len(), "seed {seed}");
            if let Some(at) = text.find(&word) {
                assert!(changes.iter().all(|change| !text[change.at.clone()].contains(&word)), "seed {seed}");
                assert!(changes::revert(&text, &mut changes.clone(), |_| true).contains(&word), "seed {seed}");
                assert_eq!(spans.iter().find(|span| span.end > at).unwrap().revision, revision, "seed {seed}");
            }
        }
    }
}

#[test]
fn converting_line_breaks_makes_nobody_an_author() {
    let mut authorship = Authorship::default();
    authorship.advance("", "need four\nmore\n", 1, None);
    authorship.advance("need four\nmore\n", "need six more\r\n", 2, None);
    authorship.advance("need six more\r\n", "need six more\n", 3, None);
    assert_eq!(authorship.spans(), [(5, 1), (9, 2), (14, 1)].map(|(end, revision)| Span { end, revision }));
}

#[test]
fn undoing_an_undo_gives_the_text_back() {
    let mut undone = 0;
    for seed in kit::seeds(400) {
        let rng = &mut Rng::with_seed(seed);
        let first = kit::excerpt(rng, 1500);
        let second = kit::revise(rng, first, 2, fresh);
        let third = kit::revise(rng, &second, 2, fresh);
        assert_eq!(merged(&second, &second, first).as_deref(), Some(first), "seed {seed}");
        let Some(fourth) = merged(&second, &third, first) else { continue };
        undone += 1;
        assert_eq!(merged(&fourth, &fourth, &third).as_ref(), Some(&third), "seed {seed}");
        let [fourth, fifth, third] =
            [("", &fourth), ("Later.\n", &fourth), ("", &third)].map(|(top, text)| format!("{top}# Top\n{text}"));
        assert_eq!(merged(&fourth, &fifth, &third), Some(format!("Later.\n{third}")), "seed {seed}");
    }
    assert!(undone > kit::seeds(400).end / 2, "only {undone} could be undone");
}
