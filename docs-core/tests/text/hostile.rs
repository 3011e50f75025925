//! Texts of 1 MB that are the worst case of something. Each must get an answer; quadratic work would take hours.

use std::time::Instant;

use docs_core::text::changes::{self, Writer};
use docs_core::text::edit::{self, Edit, Miss};
use docs_core::text::passage::{self, Passage};
use docs_core::text::search::Query;
use docs_core::text::{diff, secret, title};
use fastrand::Rng;

use crate::kit;

const SIZE: usize = 1 << 20;

fn filled(unit: &str) -> String {
    unit.repeat(SIZE / unit.len())
}

fn answers(name: &str, text: &str, other: &str) {
    let mut started = Instant::now();
    let mut lap =
        |what: &str| println!("{name}, {what}: {:.0?}", std::mem::replace(&mut started, Instant::now()).elapsed());
    kit::assert_exact(text, other, &diff::words(text, other));
    lap("diff");
    let middle = text.floor_char_boundary(SIZE / 2);
    let merged = kit::merged(text, &kit::splice(text, middle..middle, "Ω"), other);
    assert!(merged.is_none_or(|merged| merged.contains('Ω')));
    lap("merge");
    let mut passages: Vec<_> = (0..1000).map(|n| Passage::at(text, n * 1000..n * 1000 + 1 + n % 50)).collect();
    passage::follow(text, other, &mut passages);
    assert!(passages.iter().all(|passage| passage.at.clone().is_none_or(|at| other[at] == passage.quote)));
    lap("follow");
    let quote = &text[..text.floor_char_boundary(5000)];
    assert!(passage::locate(text, quote, "no such", "context", Some(7)).is_some());
    lap("locate");
    let edits = [&text[..middle], "no such words"].map(|quote| Edit {
        quote: quote.into(),
        replacement: String::new(),
        all: false,
    });
    assert!(edit::find(text, 0..text.len(), &edits).is_err());
    lap("edit");
    assert!(title::title(text, "a.md").len() <= 1024 && title::outline(text).len() < SIZE);
    lap("outline");
    assert!(secret::added(text, text).is_none() && Query::new("zzz").unwrap().find(text, 1).is_empty());
    lap("secret and search");
}

/// The text against itself with a word put in near each end, which leaves no equal ends to cut off.
fn answers_for(unit: &str) {
    let text = filled(unit);
    answers(&format!("{unit:.20?}"), &text, &format!("first {text} last"));
}

#[test]
fn one_line() {
    ["word ", "a", "Go on. ", "日本", ". "].into_iter().for_each(answers_for);
}

#[test]
fn one_repeated_line() {
    ["the same line\n", "# a\n", "| a | b |\r\n"].into_iter().for_each(answers_for);
}

#[test]
fn nested_quotes_lists_and_brackets() {
    [">", "- ", "[", "*a **b "].into_iter().for_each(answers_for);
}

#[test]
fn beginnings_of_secrets() {
    for unit in ["sk-", "sk-a-", "xoxb-", "-----BEGIN ", "-----BEGIN PRIVATE KEY-----", "AKIA "] {
        assert_eq!(secret::added(&filled(unit), &filled(unit)), None);
    }
}

#[test]
fn few_distinct_lines_in_another_order() {
    let rng = &mut Rng::with_seed(1);
    let [text, other] = [(); 2]
        .map(|()| (0..SIZE / 8).map(|_| *kit::pick(rng, &["red one\n", "old two\n", "big six\n"])).collect::<String>());
    answers("shuffled", &text, &other);
}

#[test]
fn every_second_line_changed() {
    let line = |n: usize, word: &str| {
        format!("Line {n} of the text is {}.\n", if n.is_multiple_of(2) { word } else { "kept" })
    };
    let [text, other] = ["old", "new"].map(|word| (0..SIZE / 30).map(|n| line(n, word)).collect::<String>());
    answers("alternating", &text, &other);
    let mut changes = Vec::new();
    changes::advance(&mut changes, &text, &other, Writer::Other { revision: 2 });
    assert_eq!(changes.len(), (SIZE / 30).div_ceil(2));
    assert!(changes::revert(&other, &mut changes, |_| true) == text);
}

#[test]
fn replacing_every_letter_by_a_page_is_refused_before_it_is_built() {
    let edit = Edit { quote: "a".into(), replacement: "b".repeat(100_000), all: true };
    assert_eq!(edit::find(&filled("a"), 0..SIZE, &[edit]).unwrap_err()[0].why, Miss::TooLarge);
}

#[test]
fn deleting_a_line_with_many_removals() {
    let line = |word| " ".repeat(SIZE / 2) + &(0..30_000).map(|n| format!("w{n} {word}is. ")).collect::<String>();
    let mut changes = Vec::new();
    changes::advance(&mut changes, &line("very "), &line(""), Writer::Other { revision: 2 });
    assert_eq!(changes.len(), 30_000);
    changes::advance(&mut changes, &line(""), "x\n", Writer::Person);
    assert_eq!(changes, []);
}
