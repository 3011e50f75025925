//! Texts that are the worst case of something, and must still get the right answer. In the long run they have 1 MB,
//! where quadratic work would take hours.

use std::sync::LazyLock;
use std::time::Instant;

use docs_core::markdown;
use docs_core::text::authors::{Authorship, Span};
use docs_core::text::changes::{self, Writer};
use docs_core::text::edit::{self, Edit, Miss};
use docs_core::text::merge::{Unit, merge_by};
use docs_core::text::passage::{self, Passage};
use docs_core::text::search::Query;
use docs_core::text::{diff, secret, title};
use fastrand::Rng;

use crate::kit;

static SIZE: LazyLock<usize> = LazyLock::new(|| kit::scaled(1 << 20, 64));

fn filled(unit: &str) -> String {
    unit.repeat(*SIZE / unit.len())
}

fn finds_a_secret_after(text: &str) {
    let longer = format!("{text}\n\nghp_{}", "a".repeat(30));
    assert_eq!(secret::added(text, &longer).map(|secret| secret.range), Some(text.len() + 2..longer.len()));
}

/// The number of changes after another writer has written each text in turn.
fn reviewed(texts: &[&str]) -> usize {
    let mut changes = Vec::new();
    for (revision, pair) in (2..).zip(texts.windows(2)) {
        changes::advance(&mut changes, pair[0], pair[1], Writer::Other { revision });
    }
    let count = changes::count(&changes);
    assert!(changes::revert(texts[texts.len() - 1], &mut changes, |_| true) == texts[0]);
    count
}

/// Gives passages of `text`, each with where it is in `other`.
fn answers(name: &str, text: &str, other: &str) -> Vec<(Passage, Passage)> {
    let mut started = Instant::now();
    let mut lap =
        |what: &str| println!("{name}, {what}: {:.0?}", std::mem::replace(&mut started, Instant::now()).elapsed());
    kit::assert_exact(text, other, &diff::words(text, other));
    lap("diff");
    reviewed(&[text, other]);
    lap("changes");
    let middle = text.floor_char_boundary(*SIZE / 2);
    for unit in [Unit::Sentence, Unit::Word] {
        let [ours, theirs] = kit::resolutions(merge_by(unit, text, &kit::splice(text, middle..middle, "Ω"), other));
        assert!(ours.matches('Ω').count() == 1 && theirs.replace('Ω', "") == other);
    }
    lap("merge");
    let mut authorship = Authorship::default();
    authorship.advance("", text, 1, None);
    authorship.advance(text, other, 2, None);
    authorship.advance(other, text, 3, Some(1));
    assert!(authorship.spans() == [Span { end: text.len(), revision: 1 }]);
    authorship.advance(text, other, 4, None);
    assert_eq!(authorship.spans().last().map(|span| span.end), Some(other.len()));
    lap("authors");
    let passages = (1..*SIZE / 1000).map(|n| Passage::at(text, n * 1000..n * 1000 + 1 + n % 50));
    let passages: Vec<_> = passages.filter(|passage| passage.at.is_some()).collect();
    let mut mapped = passages.clone();
    passage::map(text, other, &mut mapped);
    lap("passages");
    let quote = &text[..text.floor_char_boundary(5000)];
    assert_eq!(passage::locate(text, quote, "no such", "context", Some(7)).map(|at| &text[at]), Some(quote.trim()));
    lap("locate");
    let edits = [&text[..middle], "zzz"].map(|quote| Edit { quote: quote.into(), replacement: "x".into(), all: false });
    let bad = edit::find(text, 0..text.len(), &edits).unwrap_err();
    let is_repeated = text[text.ceil_char_boundary(1)..].contains(&text[..middle]);
    assert_eq!(matches!(bad[0].why, Miss::Ambiguous { .. }), is_repeated);
    assert_eq!(bad[usize::from(is_repeated)].why, Miss::NotFound { nearest: None });
    lap("edit");
    let ended = format!("{text}\n\n# The end\n");
    let (outline, headings) = (markdown::outline(&ended), text.matches("# a").count());
    assert_eq!((outline.len(), &*outline[headings].text), (headings + 1, "The end"));
    assert_eq!(title::title(&ended, "none.md"), if headings > 0 { "a" } else { "none" });
    lap("outline");
    finds_a_secret_after(text);
    assert_eq!(Query::new("THE END").unwrap().find(&ended, 2)[0].at, text.len() + 4..ended.len() - 1);
    lap("secret and search");
    passages.into_iter().zip(mapped).collect()
}

/// The text against itself with a word put in near each end, which leaves no equal ends to cut off.
fn answers_for(unit: &str) {
    let text = filled(unit);
    for (was, now) in answers(&format!("{unit:.20?}"), &text, &format!("first {text} last")) {
        // Where the unit is a line, the first may as well be new and the last replaced.
        let moved = now.at.unwrap().start - was.at.unwrap().start - "first ".len();
        assert!(now.quote == was.quote && (moved == 0 || (moved == unit.len() && unit.ends_with('\n'))), "{unit:?}");
    }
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
        finds_a_secret_after(&filled(unit));
    }
}

#[test]
fn few_distinct_lines_in_another_order() {
    let rng = &mut Rng::with_seed(1);
    let [text, other] = [(); 2].map(|()| {
        (0..*SIZE / 8).map(|_| *kit::pick(rng, &["red one\n", "old two\n", "big six\n"])).collect::<String>()
    });
    answers("shuffled", &text, &other);
}

#[test]
fn every_second_line_changed() {
    let line = |n: usize, word: &str| {
        format!("Line {n} of the text is {}.\n", if n.is_multiple_of(2) { word } else { "kept" })
    };
    let [text, other] = ["old", "new"].map(|word| (0..*SIZE / 30).map(|n| line(n, word)).collect::<String>());
    for (was, now) in answers("alternating", &text, &other) {
        if was.at.clone().is_some_and(|at| other[at] == was.quote) {
            assert_eq!(now.at, was.at);
        }
    }
    let mut changes = Vec::new();
    changes::advance(&mut changes, &text, &other, Writer::Other { revision: 2 });
    assert_eq!(changes.len(), (*SIZE / 30).div_ceil(2));
    assert!(changes::revert(&other, &mut changes, |_| true) == text);
}

#[test]
fn replacing_every_letter_by_a_page_is_refused_before_it_is_built() {
    let edit = Edit { quote: "a".into(), replacement: "b".repeat(100_000), all: true };
    assert_eq!(edit::find(&filled("a"), 0..*SIZE, &[edit]).unwrap_err()[0].why, Miss::TooLarge);
}

#[test]
fn deleting_a_line_with_many_removals() {
    let removals = kit::scaled(30_000, 64);
    let line = |word| " ".repeat(*SIZE / 2) + &(0..removals).map(|n| format!("w{n} {word}is. ")).collect::<String>();
    let mut changes = Vec::new();
    changes::advance(&mut changes, &line("very "), &line(""), Writer::Other { revision: 2 });
    assert_eq!(changes.len(), removals);
    changes::advance(&mut changes, &line(""), "x\n", Writer::Person);
    assert_eq!(changes, []);
}

#[test]
fn reformatting_or_moving_everything() {
    let rng = &mut Rng::with_seed(1);
    let prose = kit::prose(rng, *SIZE / 140);
    let mut paragraphs: Vec<_> = prose.split_inclusive("\n\n").collect();
    rng.shuffle(&mut paragraphs[..*SIZE / 140 - 1]);
    let list = prose.replace("\n\n", "\n* ");
    let table = kit::table(*SIZE / 44);
    let code = format!("```\n{}```\n", prose.replace("\n\n", "\n"));
    for (name, before, after, wanted) in [
        ("rewrapped", &prose, prose.replace(" the ", "\nthe ").replacen("harbour", "port", 1), Some(2)),
        ("converted", &prose, prose.replace('\n', "\r\n"), Some(1)),
        ("shuffled", &prose, paragraphs.concat(), None),
        ("other bullets", &list, list.replace("\n* ", "\n- "), Some(1)),
        ("nested", &list, list.replace("\n* We", "\n  * We"), None),
        ("a column", &table, table.replace("|\n", "| - |\n"), Some(1)),
        ("all code and tables", &prose, filled("```\na\n```\n\n|a|\n|-|\n\n") + "end", None),
        ("indented code", &code, code.replace("\nWe", "\n  We"), None),
    ] {
        let started = Instant::now();
        let count = reviewed(&[before, &after]);
        println!("{name}: {count} changes, {:.0?}", started.elapsed());
        assert_eq!(count, wanted.unwrap_or(count), "{name}");
        reviewed(&[before, &after, &format!("New.\n\n{after}")]);
        println!("{name}, and one more edit: {:.0?}", started.elapsed());
    }
}
