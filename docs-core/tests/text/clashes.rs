//! Clashes narrowed to sentences, and merges by words.

use docs_core::text::merge::{Merge, Part, Unit, merge, merge_by};
use fastrand::Rng;

use crate::kit;

/// The merge by sentences, with each clash as `{ours/theirs}`.
fn shown(base: &str, ours: &str, theirs: &str) -> String {
    let show = |part| match part {
        Part::Settled(text) => text,
        Part::Clash { ours, theirs, .. } => format!("{{{ours}/{theirs}}}"),
    };
    match merge_by(Unit::Sentence, base, ours, theirs) {
        Merge::Clean(text) => text,
        Merge::Conflict(parts) => parts.into_iter().map(show).collect(),
    }
}

#[test]
fn a_clash_is_only_the_sentences_that_both_changed() {
    for (base, ours, theirs, wanted) in [
        ("One. Two. Three.\n", "Uno. Dos. Three.\n", "One. Zwei. Drei.\n", "Uno. {Dos./Zwei.} Drei.\n"),
        (
            "Go now. Eat. Rest up.\n",
            "Go soon. Eat. Rest on.\n",
            "Go off. Eat. Rest in.\n",
            "{Go soon./Go off.} Eat. {Rest on./Rest in.}\n",
        ),
        ("- Go now. Rest.\n", "- Go soon. Nap.\n", "- Go off. Rest.\n", "- {Go soon./Go off.} Nap.\n"),
        ("| a | b |\n", "| A | c |\n", "| a | d |\n", "| A | {c/d} |\n"),
        ("今天下雨。明天晴。\n", "今天下雪。明天阴。\n", "今天下雨。后天晴。\n", "今天下雪。{明天阴。/后天晴。}\n"),
        ("\u{FEFF}A. B.\r\n", "\u{FEFF}Aa. Bb.\r\n", "\u{FEFF}A. Bc.\r\n", "\u{FEFF}Aa. {Bb./Bc.}\r\n"),
        ("- a\n- milk\n", "- a\n- eggs\n", "- a\n- tea\n", "- a\n{- eggs\n/- tea\n}"),
        ("A\nOne. Two.\nB\n", "A\nB\n", "A\nOne. Zwei.\nB\n", "A\n{/One. Zwei.\n}B\n"),
        ("a\nthe end\n", "a\nthe end one", "a\nthe end two\nmore\n", "a\n{the end one\n/the end two\n}more\n"),
    ] {
        assert_eq!(shown(base, ours, theirs), wanted);
    }
}

#[test]
fn what_both_sides_added_is_there_once() {
    for (base, ours, theirs, wanted) in [
        ("a\nb\n", "a\nsame\nb\n", "same\nb\n", "same\nb\n"),
        ("a\nb\nc\n", "a\nsame\nc\n", "a\nb\nsame\nc\n", "a\nsame\nc\n"),
        ("a\nb\n", "a\nsame\nb\n", "A\nsame\nb\n", "A\nsame\nb\n"),
        ("A\n\nB\n\nC\n", "A\n\nB\n\nSame\n\nC\n", "A\n\nSame\n\nC\n", "A\n\nSame\n\nC\n"),
        ("a\nb\n", "a\nsame\nx\nb\n", "a\nsame\nb\n", "a\nsame\n{x\n/}b\n"),
        ("a\nb\n", "a\nx\nsame\nb\n", "a\ny\nsame\nz\nb\n", "a\n{x\n/y\n}same\n{/z\n}b\n"),
        ("A\n\nB\n", "A\n\nSame\n\nX\n\nB\n", "A\n\nSame\n\nY\n\nB\n", "A\n\nSame\n\n{X\n\n/Y\n\n}B\n"),
        ("One.\n", "One. Same. Ours.\n", "One. Same. Theirs.\n", "One. Same. {Ours./Theirs.}\n"),
    ] {
        assert_eq!(shown(base, ours, theirs), wanted);
    }
}

#[test]
fn narrowing_changes_no_verdict_and_loses_or_doubles_no_new_word() {
    let mut conflicts = 0;
    for seed in kit::seeds(2000) {
        let rng = &mut Rng::with_seed(seed);
        let base = kit::excerpt(rng, 400);
        let mut count = 0;
        let [ours, theirs] = ["our", "their"].map(|side| {
            kit::revise(rng, base, 3, |_| {
                count += 1;
                format!("{side}{count}word")
            })
        });
        let (by_line, by_sentence) = (merge(base, &ours, &theirs), merge_by(Unit::Sentence, base, &ours, &theirs));
        if matches!(by_line, Merge::Clean(_)) || matches!(by_sentence, Merge::Clean(_)) {
            assert_eq!(by_line, by_sentence, "seed {seed}");
            continue;
        }
        conflicts += 1;
        let resolutions = kit::resolutions(by_sentence);
        for ((side, text), taken) in [("our", &ours), ("their", &theirs)].into_iter().zip(resolutions) {
            for word in (1..=count).map(|count| format!("{side}{count}word")) {
                assert_eq!(taken.matches(&word).count(), text.matches(&word).count(), "seed {seed}");
            }
        }
    }
    assert!(conflicts > kit::seeds(2000).end / 4, "only {conflicts} conflicts");
}

#[test]
fn an_undo_is_refused_only_for_the_same_words() {
    // A revision turned the first text into the second, which was then edited into the third.
    for (first, second, third, wanted) in [
        ("On Monday at nine.", "On Friday at nine.", "On Friday at ten.", Some("On Monday at ten.")),
        ("A big red door.", "A small red door.", "A small blue door.", Some("A big blue door.")),
        ("We need four.", "We need about four.", "We need about six.", Some("We need six.")),
        ("We need about four.", "We need four.", "We need six.", Some("We need about six.")),
        ("Bring tea.", "Bring hot tea.", "Bring hot.", Some("Bring.")),
        ("需要十二名志愿者。", "需要十四名志愿者。", "需要十四名工作者。", Some("需要十二名工作者。")),
        (
            "On Monday we all meet.",
            "On Friday we all meet.",
            "On Friday we\nall meet.",
            Some("On Monday we\nall meet."),
        ),
        ("A big red door.", "A small blue door.", "A small\nblue door.", Some("A big red door.")),
        ("A good plan.", "A **good** plan.", "A **good** map.", Some("A good map.")),
        ("On Monday at nine.", "On Friday at nine.", "On Sunday at ten.", None),
        ("A big red door.", "A small blue door.", "A small dark blue door.", None),
        ("We need about four.", "We need four.", "We need just four.", None),
        ("Top.", "Top. We go now.", "Top. We go soon.", None),
        ("Top. So we go.", "Top. we go.", "Top.", None),
    ] {
        let [first, second, third] = [first, second, third].map(|text| format!("{text}\n"));
        let undone = match merge_by(Unit::Word, &second, &third, &first) {
            Merge::Clean(text) => Some(text),
            Merge::Conflict(_) => None,
        };
        assert_eq!(undone.as_deref().map(str::trim_end), wanted, "{third}");
    }
}

#[test]
fn replaced_words_are_undone_among_any_other_replaced_words() {
    for seed in kit::seeds(800) {
        let rng = &mut Rng::with_seed(seed);
        let mut texts = [const { String::new() }; 4];
        for index in 0..30 {
            let (gap, writer) = (*kit::pick(rng, &[" ", " ", " ", ", ", ". So ", "\n"]), rng.usize(..6));
            for (step, text) in texts.iter_mut().enumerate() {
                let is_new = matches!((writer, step), (0, 1 | 2) | (1, 2 | 3));
                // An unchanged word on either side keeps the writers' words apart in the diff.
                *text += &format!("{}{index} and{index}{gap}", if is_new { "new" } else { "old" });
            }
        }
        let [first, second, third, wanted] = texts;
        assert_eq!(merge_by(Unit::Word, &second, &third, &first), Merge::Clean(wanted), "seed {seed}");
    }
}
