//! The agent's edits, from quotes to the new text.

use docs_core::text::edit::{self, BadEdit, Edit, Miss};

use crate::kit;

fn edits(pairs: &[(&str, &str)], all: bool) -> Vec<Edit> {
    pairs
        .iter()
        .map(|&(quote, replacement)| Edit { quote: quote.into(), replacement: replacement.into(), all })
        .collect()
}

fn edited(text: &str, edits: &[Edit]) -> Result<String, Vec<BadEdit>> {
    edit::find(text, 0..text.len(), edits).map(|found| edit::apply(text, &found))
}

#[track_caller]
fn gives(text: &str, pairs: &[(&str, &str)], wanted: &str) {
    assert_eq!(edited(text, &edits(pairs, false)).as_deref(), Ok(wanted));
}

#[test]
fn every_quote_is_found_in_the_text_as_it_was() {
    gives("four and nine", &[("nine", "four"), ("four", "nine")], "nine and four");
    assert_eq!(edited("aaa, a", &edits(&[("aa", "b"), (", ", ";")], true)).unwrap(), "ba;a");
    let found = edit::find("the gate, the door", 10..18, &edits(&[("the", "our")], false)).unwrap();
    assert_eq!(edit::apply("the gate, the door", &found), "the gate, our door");
}

#[test]
fn every_bad_edit_is_named_with_what_the_next_try_needs() {
    let text = "We need four volunteers.\nWe meet on Monday.\naaa\n";
    let pairs = [
        ("Monday", ""),
        ("We need five volunteers", ""),
        ("We ", ""),
        ("on Mon", ""),
        ("aa", ""),
        ("zebra", ""),
        ("", ""),
    ];
    let misses: Vec<_> =
        edited(text, &edits(&pairs, false)).unwrap_err().into_iter().map(|bad| (bad.index, bad.why)).collect();
    let wanted = [
        (1, Miss::NotFound { nearest: Some(0..23) }),
        (2, Miss::Ambiguous { lines: vec![1, 2], count: 2 }),
        (3, Miss::Overlaps { other: 0 }),
        (4, Miss::Ambiguous { lines: vec![3], count: 2 }),
        (5, Miss::NotFound { nearest: None }),
        (6, Miss::NotFound { nearest: None }),
    ];
    assert_eq!(misses, wanted);
}

#[test]
fn whole_lines_taken_out_leave_no_gap() {
    for (text, quotes, wanted) in [
        ("One\n\nTwo\n\nThree\n", &["Two"][..], "One\n\nThree\n"),
        ("One\n\nTwo\n\nThree\n", &["One"], "Two\n\nThree\n"),
        ("One\n\nTwo\n\nThree\n", &["Three"], "One\n\nTwo\n"),
        ("One\n\nTwo\n\nThree\n", &["Three\n"], "One\n\nTwo\n"),
        ("One\n\nTwo\n\nThree\n", &["Two", "Three"], "One\n"),
        ("One\n\nTwo\n\nThree\n", &["Two\n\n"], "One\n\nThree\n"),
        ("\u{FEFF}One\r\n\r\nTwo", &["One"], "\u{FEFF}Two"),
        ("One\n\nTwo", &["Two"], "One"),
        ("- a\n- b\n- c\n", &["- b"], "- a\n- c\n"),
        ("- a\n- b\n\nText\n", &["- b"], "- a\n\nText\n"),
        ("- a\n- b\n\nText\n", &["- b\n"], "- a\n\nText\n"),
        ("One two\n\nThree four\n", &[" two", "Three "], "One\n\nfour\n"),
        ("One two\n", &["One "], "two\n"),
    ] {
        gives(text, &quotes.iter().map(|&quote| (quote, "")).collect::<Vec<_>>(), wanted);
    }
}

#[test]
fn a_crlf_document_is_quoted_with_line_feeds_and_stays_crlf() {
    gives(
        "- a\r\n- b\r\n\r\nEnd\r\n",
        &[("- a\n- b", "- b\n- a"), ("End", "Near\n\nEnd")],
        "- b\r\n- a\r\n\r\nNear\r\n\r\nEnd\r\n",
    );
    gives("a\r\nb\r\n", &[("\nb", "\nc")], "a\r\nc\r\n");
    gives("a\r\nb\nc\nd\n", &[("a\nb\nc", "x\ny")], "x\ny\nd\n");
}

#[test]
fn a_document_with_lone_carriage_returns_keeps_to_them() {
    gives("a\rb\r", &[("a\nb", "a\n\nc")], "a\r\rc\r");
}

#[test]
fn a_look_alike_quote_lands_and_a_replacement_is_only_text() {
    for (id, wanted) in
        [("tool-quote-lookalikes", "/expect/oneOf/0/markdown"), ("tool-dollar-replacement", "/expect/markdown")]
    {
        let case = kit::field_case(id);
        let text = |pointer| case.pointer(pointer).unwrap().as_str().unwrap();
        gives(
            text("/input/markdown"),
            &[(text("/action/0/edits/0/quote"), text("/action/0/edits/0/replacement"))],
            text(wanted),
        );
    }
    assert_eq!(edit::find_quote("it’s, it's", "it's"), Ok(8..12));
    assert!(matches!(edit::find_quote("it’s, it‘s", "it's"), Err(Miss::Ambiguous { count: 2, .. })));
    assert!(matches!(edit::find_quote("a café", "a cafe"), Err(Miss::NotFound { .. })));
}
