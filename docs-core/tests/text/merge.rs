//! What merges, and what is a conflict.

use docs_core::text::merge::{Merge, Part, merge};
use fastrand::Rng;

use crate::kit::{self, merged};

/// Checks the merge both ways round. `None` is a conflict.
#[track_caller]
fn merges(base: &str, ours: &str, theirs: &str, wanted: Option<&str>) {
    assert_eq!(merged(base, ours, theirs).as_deref(), wanted);
    assert_eq!(merged(base, theirs, ours).as_deref(), wanted);
}

#[test]
fn neighbouring_lines_merge() {
    merges("- [ ] a\n- [ ] b\n", "- [x] a\n- [ ] b\n", "- [ ] a\n- [x] b\n", Some("- [x] a\n- [x] b\n"));
    merges("a\nb\nc\n", "a\nc\n", "a\nb\nC\n", Some("a\nC\n"));
    merges("a\nb\n", "a\nnew\nb\n", "A\nB\n", Some("A\nnew\nB\n"));
    merges("a\nb\n", "a\nnew\nb\n", "A\nb\n", Some("A\nnew\nb\n"));
    merges("A\n\nB\n\nC\n\nD\n", "A\n\nC\n\nD\n", "A\n\nB\n\nD\n", Some("A\n\nD\n"));
    merges("A\n\nB\n\nC\n", "A\n\nC\n", "A\n\nB\n", Some("A\n"));
}

#[test]
fn sentences_and_cells_of_one_line_merge() {
    merges("Go now. Stay here.\n", "Go soon. Stay here.\n", "Go now. Stay there.\n", Some("Go soon. Stay there.\n"));
    merges("Go now. Stay here.\n", "Stay here.\n", "Go now. Stay there.\n", Some("Stay there.\n"));
    merges("Go now.\n", "Go soon.\n", "Go now. Then rest.\n", Some("Go soon. Then rest.\n"));
    merges("今天下雨。明天晴。\n", "今天下雪。明天晴。\n", "今天下雨。后天晴。\n", Some("今天下雪。后天晴。\n"));
    merges("| no | no | no |\n", "| yes | no | no |\n", "| no | yes | no |\n", Some("| yes | yes | no |\n"));
    merges("|  |  |\n", "| a |  |\n", "|  | b |\n", Some("| a | b |\n"));
    merges("x | y\n-|-\na | b\n", "x | y\n-|-\nA | b\n", "x | y\n-|-\na | B\n", Some("x | y\n-|-\nA | B\n"));
}

#[test]
fn one_sentence_or_one_place_conflicts() {
    merges("Bring four chairs.\n", "Never bring four chairs.\n", "Bring four tables.\n", None);
    merges("Use a | b here\n", "Take a | b here\n", "Use a | b there\n", None);
    merges("| a \\| b |\n", "| A \\| b |\n", "| a \\| B |\n", None);
    merges("a\nb\n", "a\nx\nb\n", "a\ny\nb\n", None);
    merges("A\n\nB\n", "A\n\nX\n\nB2\n", "A\n\nY\n\nB\n", None);
    merges("One.\n", "One. Two.\n", "One. Three.\n", None);
}

#[test]
fn a_change_inside_a_deletion_conflicts() {
    for changed in ["A\nOne. Two!\nB\n", "A\nZero. One. Two.\nB\n", "A\nOne. Two. Three.\nB\n", "A\nOne.\nB\n"] {
        merges("A\nOne. Two.\nB\n", "A\nB\n", changed, None);
    }
    merges("a\nb\nc\nd\n", "a\nd\n", "a\nb\nnew\nc\nd\n", None);
}

#[test]
fn a_change_that_both_made_is_made_once() {
    let (base, ours, theirs) = ("Go up.\n\nB\n\nC\n", "Go up.\n\nNew\n\nB\n\nD\n", "Go on.\n\nNew\n\nB\n\nC\n");
    merges(base, ours, theirs, Some("Go on.\n\nNew\n\nB\n\nD\n"));
    merges("One. Two.\n", "Uno. Two.\n", "Uno. Dos.\n", Some("Uno. Dos.\n"));
    merges("a\nb\nc\n", "a\nc\n", "a\nc\nd\n", Some("a\nc\nd\n"));
}

#[test]
fn repeated_lines_are_not_guessed_at() {
    merges("x\nx\nx\n", "x\nx\n", "x\ny\nx\n", None);
    merges("x\nx\nx\n", "x\nx\nx\nx\n", "y\nx\nx\n", None);
    merges("x\nx\nx\nx\n", "y\nx\nx\nx\nz\n", "x\nx\nw\nx\n", None);
    merges("x\nx\nx\n", "y\nx\nx\n", "x\nx\nz\n", Some("y\nx\nz\n"));
    merges("x\nx\nx\n", "top\nx\nx\nx\n", "x\ny\nx\n", Some("top\nx\ny\nx\n"));
}

#[test]
fn line_breaks_are_compared_as_one_and_converted_ones_win() {
    merges("a\n\nb\n", "a\r\n\r\nb\r\n", "a\n\nB\nc\n", Some("a\r\n\r\nB\r\nc\r\n"));
    merges("a\rb\r", "A\nb\n", "a\rB\r", Some("A\nB\n"));
    merges("a\r\nb\nc\r\n", "A\r\nb\nc\r\n", "a\r\nB\nc\r\n", Some("A\r\nB\nc\r\n"));
    merges("a\nb\nc\n", "a\r\nb\nc\n", "A\nb\nc\n", Some("A\r\nb\nc\n"));
}

#[test]
fn a_byte_order_mark_is_no_part_of_the_first_line() {
    merges("A\n", "New\n\nA\n", "\u{FEFF}A\n", Some("\u{FEFF}New\n\nA\n"));
    merges("\u{FEFF}A\n", "\u{FEFF}New\n\nA\n", "\u{FEFF}B\n", Some("\u{FEFF}New\n\nB\n"));
    merges("\u{FEFF}A\n", "A\n", "\u{FEFF}B\n", Some("B\n"));
    let [base, ours, theirs] = ["A", "B", "C"].map(|line| format!("\u{FEFF}{line}\n"));
    assert_eq!(merge(&base, &ours, &theirs), Merge::Conflict(vec![Part::Clash { base, ours, theirs }]));
}

#[test]
fn an_append_merges_with_an_edit_of_the_last_line() {
    merges("a\nlast\n", "a\nlast one\n", "a\nlast\nshell\n", Some("a\nlast one\nshell\n"));
    merges("a\nlast", "a\nlast one", "a\nlast\nshell\n", Some("a\nlast one\nshell\n"));
    merges("a\nlast\n", "a\nlast one", "a\nlast\nshell\n", Some("a\nlast one\nshell\n"));
    merges("a\n\nb\n", "a\nmine\n\nb\n", "a\n\nb\nshell\n", Some("a\nmine\n\nb\nshell\n"));
}

#[test]
fn a_large_change_is_no_conflict_elsewhere() {
    let paragraph = |n| {
        if n == kit::scaled(7000, 5) {
            "Signed by nobody. It is a draft.\n\n".into()
        } else {
            format!("Paragraph {n} is a draft.\n\n")
        }
    };
    let base: String = (0..kit::scaled(15_000, 5)).map(paragraph).collect();
    let theirs = base.replace("a draft", "final").replace("Paragraph 20 is final.\n\n", "");
    assert!(merged(&base, &base.replace("nobody", "us"), &theirs) == Some(theirs.replace("nobody", "us")));
}

#[test]
fn a_conflict_holds_the_whole_text_with_the_rest_merged() {
    let clash = Part::Clash { base: "Two. Too.\n".into(), ours: "2. Too!\n".into(), theirs: "II. Too.\n".into() };
    let parts = vec![Part::Settled("ONE\n\n".into()), clash, Part::Settled("\nTHREE\n".into())];
    assert_eq!(
        merge("one\n\nTwo. Too.\n\nthree\n", "ONE\n\n2. Too!\n\nthree\n", "one\n\nII. Too.\n\nTHREE\n"),
        Merge::Conflict(parts)
    );
}

#[test]
fn a_late_save_keeps_a_deletion_and_its_own_spaces() {
    let case = kit::field_case("merge-deletion-and-spaces");
    let text = |pointer| case.pointer(pointer).unwrap().as_str().unwrap();
    let (base, both) = (text("/input/markdown"), text("/action/1/then/markdown"));
    merges(base, text("/action/1/markdown"), text("/action/0/then/markdown"), Some(both));
    merges(base, text("/action/2/markdown"), both, None);
}

#[test]
fn a_clean_merge_has_every_new_word_once_whichever_side_is_ours() {
    let mut clean = 0;
    for seed in kit::seeds(1000) {
        let rng = &mut Rng::with_seed(seed);
        let base = kit::excerpt(rng, 1500);
        let mut written = Vec::new();
        let [ours, theirs] = [(); 2].map(|()| {
            kit::revise(rng, base, 3, |_| {
                written.push(format!("new{}word", written.len()));
                written[written.len() - 1].clone()
            })
        });
        let result = merged(base, &ours, &theirs);
        assert_eq!(result, merged(base, &theirs, &ours), "seed {seed}");
        let Some(result) = result else { continue };
        clean += 1;
        for word in &written {
            assert_eq!(
                result.matches(word).count(),
                usize::from(ours.contains(word) || theirs.contains(word)),
                "seed {seed}"
            );
        }
    }
    assert!(clean > kit::seeds(1000).end * 4 / 10, "only {clean} merges were clean");
}

#[test]
fn changes_to_different_sentences_always_merge() {
    for seed in kit::seeds(500) {
        let rng = &mut Rng::with_seed(seed);
        let mut texts = [const { String::new() }; 4];
        for _ in 0..12 {
            let (old, gap, writer) = (kit::sentence(rng), *kit::pick(rng, &[" ", " ", "\n", "\n\n"]), rng.usize(1..5));
            let new = old.replacen(' ', " surely ", 1);
            for (index, text) in texts.iter_mut().enumerate() {
                *text += if writer < 3 && (index == writer || index == 3) { &new } else { &old };
                *text += gap;
            }
        }
        let [base, ours, theirs, both] = texts;
        assert_eq!(merged(&base, &ours, &theirs), Some(both), "seed {seed}");
    }
}
