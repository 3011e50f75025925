//! Words that come back keep their writer.

use docs_core::text::authors::Authorship;
use docs_core::text::changes::{self, Writer};
use fastrand::Rng;

use crate::kit;

/// The authorship after each of `texts`, which are the revisions from 1.
fn written(texts: &[&str]) -> Vec<Authorship> {
    let mut authorship = Authorship::default();
    let advance = |(index, text): (usize, &&str)| {
        let same_as = texts[..index].iter().rposition(|earlier| earlier == text).map(|earlier| earlier as u32 + 1);
        authorship.advance(
            index.checked_sub(1).map_or("", |previous| texts[previous]),
            text,
            index as u32 + 1,
            same_as,
        );
        authorship.clone()
    };
    texts.iter().enumerate().map(advance).collect()
}

/// The revision that wrote each word of the last text.
fn writers(texts: &[&str]) -> Vec<u32> {
    let spans = written(texts).pop().unwrap().spans();
    let writer = |word: std::ops::Range<usize>| spans.iter().find(|span| span.end > word.start).unwrap().revision;
    kit::words(texts[texts.len() - 1]).into_iter().map(writer).collect()
}

#[test]
fn words_that_come_back_keep_their_writer_among_other_changes() {
    for (texts, wanted) in [
        (
            &["On Monday at nine.", "On Friday at nine.", "On Sunday at ten.", "On Friday at ten."][..],
            &[1, 2, 1, 3][..],
        ),
        (&["On Monday at nine.", "On Friday at nine.", "On Sunday at ten.", "On Monday at ten."], &[1, 1, 1, 3]),
        (&["A.\n", "A.\n\nGo now.\n", "A.\n\nGo home now.\n", "B.\n", "B.\n\nGo home now.\n"], &[4, 2, 3, 2]),
        (&["Hi.\n", "Hi. We go at ten.\n", "Hi.\n", "Hi. We go at ten. Or not.\n"], &[1, 2, 2, 2, 2, 4, 4]),
        (&["A big red door.", "A small blue door.", "A big blue door."], &[1, 1, 2, 1]),
        (&["要十二名", "要十四名", "共十四名", "共十二名"], &[3, 1, 1, 1]),
    ] {
        assert_eq!(writers(texts), wanted, "{texts:?}");
    }
}

#[test]
fn a_common_word_or_the_same_word_elsewhere_is_new() {
    assert_eq!(writers(&["Hi. The old plan is off. Bye.", "Hi. Bye.", "Hi. The Bye."]), [1, 3, 1]);
    assert_eq!(writers(&["Hi. The old plan is off. Bye.", "Hi. Bye.", "Hi. The new plan. Bye."]), [1, 3, 3, 3, 1]);
    let [first, second, third] =
        [("Monday", ""), ("", ""), ("", "Monday")].map(|(a, b)| format!("{a} {} {b}", "- ".repeat(99)));
    assert_eq!(writers(&[&first, &second, &third]), [3]);
}

#[test]
fn a_restore_gives_every_word_the_writer_it_had() {
    for seed in kit::seeds(400) {
        let rng = &mut Rng::with_seed(seed);
        let mut texts = vec![kit::excerpt(rng, 600).to_owned()];
        for _ in 0..12 {
            let revised = kit::revise(rng, &texts[texts.len() - 1], 3, |rng| kit::phrase(rng, 3));
            texts.push(if rng.u8(..3) == 0 { kit::pick(rng, &texts).clone() } else { revised });
        }
        let written = written(&texts.iter().map(String::as_str).collect::<Vec<_>>());
        for (text, authorship) in texts.iter().zip(&written) {
            let first = texts.iter().position(|earlier| earlier == text).unwrap();
            assert_eq!(authorship.spans(), written[first].spans(), "seed {seed}");
        }
    }
}

#[test]
fn reverted_words_are_not_the_reverters() {
    for seed in kit::seeds(800) {
        let rng = &mut Rng::with_seed(seed);
        let first = kit::excerpt(rng, 1500);
        let second = kit::revise(rng, first, 3, |rng| kit::phrase(rng, 3));
        let third = kit::revise(rng, &second, 3, |rng| kit::phrase(rng, 3));
        let mut changes = Vec::new();
        changes::advance(&mut changes, first, &second, Writer::Other { revision: 2 });
        changes::advance(&mut changes, &second, &third, Writer::Other { revision: 3 });
        let id = kit::pick(rng, &changes).id.clone();
        let fourth = changes::revert(&third, &mut changes, |change| change.id == id);
        assert!(!writers(&[first, &second, &third, &fourth]).contains(&4), "seed {seed}");
    }
}

#[test]
fn old_deletions_are_forgotten_and_the_latest_is_not() {
    let texts = ["a", "b", "c", "d"].map(|letter| letter.repeat(700_000));
    let written = written(&[0, 1, 2, 3, 2, 0].map(|index| &*texts[index]));
    assert_eq!([4, 5].map(|index| written[index].spans()[0].revision), [3, 6]);
    assert!(serde_json::to_string(&written[3]).unwrap().len() < 1 << 20);
}
