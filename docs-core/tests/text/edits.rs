//! The agent's edits, from quotes to the new text.

use docs_core::markdown::outline;
use docs_core::text::edit::{self, BadEdit, Edit, Miss, Operation, Reach, Renames, Side, Target};
use fastrand::Rng;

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

fn replace(section: &str, text: &str) -> Operation {
    Operation::Replace { target: Target::Section(section.into()), text: text.into() }
}

/// Beside the whole document if no section is named.
fn insert(side: Side, section: &str, text: &str) -> Operation {
    Operation::Insert { target: Target::of("", "", section, false).unwrap(), side, text: text.into() }
}

fn moving(section: &str, side: Side, heading: &str) -> Operation {
    Operation::Move { section: section.into(), side, heading: heading.into() }
}

fn operated(text: &str, operations: &[Operation], reach: Reach) -> Result<String, Vec<Miss>> {
    let found = edit::resolve(text, 0..text.len(), operations, reach);
    let found = found.map_err(|bad| bad.into_iter().map(|it| it.why).collect::<Vec<_>>())?;
    let edited = edit::apply(text, &found.replacements);
    assert_eq!(edit::apply(text, &found.independent(text)), edited);
    Ok(edited)
}

/// Also with CRLF, and after a byte order mark.
#[track_caller]
fn makes(text: &str, operations: &[Operation], wanted: &str) {
    assert_eq!(operated(text, operations, Reach::Everything).as_deref(), Ok(wanted));
    let variant = |text: &str| format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    if text.contains('\n') {
        assert_eq!(operated(&variant(text), operations, Reach::Everything), Ok(variant(wanted)));
    }
}

#[test]
fn a_section_keeps_its_heading_unless_the_replacement_has_one() {
    for (text, new, wanted) in [
        ("# A\n\nold\n\n## Sub\n\nold\n\n# B\n", "\nnew\n\n", "# A\n\nnew\n\n# B\n"),
        ("# A\nold\n# B\n", "new", "# A\nnew\n# B\n"),
        ("# A\n# B\n", "new", "# A\n\nnew\n# B\n"),
        ("# A\n# B\n", "<br>", "# A\n\n<br>\n\n# B\n"),
        ("# A\n\nold", "    code\n", "# A\n\n    code"),
        ("A\n===\n\nold\n\nB\n===\n", "new", "A\n===\n\nnew\n\nB\n===\n"),
        ("# A\nB\n===\n", "new", "# A\n\nnew\n\nB\n===\n"),
        ("# A\n\nold\n\n# B\n", "# C\n\nnew\n", "# C\n\nnew\n\n# B\n"),
        ("# A\n\nold\n\n# B\n", "```\n# code\n```", "# A\n\n```\n# code\n```\n\n# B\n"),
        ("# A\n\n## Sub\n\nold\n", "## Sub\n\nnew", "# A\n\n## Sub\n\nnew\n"),
        ("# A\n\nold\n", "## A\n\nnew", "## A\n\nnew\n"),
        ("# A\n\nold\n\n# B\n", "", "# A\n\n# B\n"),
    ] {
        makes(text, &[replace("a", new)], wanted);
    }
    let heading = Operation::Replace { target: Target::Quote("# B".into()), text: String::new() };
    makes("# A\n\n# B\n\nold\n\n# C\n", &[replace("B", ""), heading], "# A\n\n# C\n");
}

#[test]
fn an_insertion_gets_the_blank_lines_that_it_needs() {
    use Side::{After, Before};
    for (text, side, section, new, wanted) in [
        ("", After, "", "new", "new\n"),
        ("one", After, "", "new\n", "one\n\nnew"),
        ("one\n", After, "", "\n\nnew\n\n", "one\n\nnew\n"),
        ("one\n", Before, "", "new", "new\n\none\n"),
        ("---\na: b\n---\none\n", Before, "", "new", "---\na: b\n---\n\nnew\n\none\n"),
        ("---\na: b\n---\n", Before, "", "new", "---\na: b\n---\n\nnew\n"),
        ("# A\none\n# B\n", After, "A", "new", "# A\none\n\nnew\n\n# B\n"),
        ("# A\n\none\n\n# B\n", Before, "B", "new", "# A\n\none\n\nnew\n\n# B\n"),
        ("- a\n- b\n", After, "", "- c", "- a\n- b\n- c\n"),
        ("- a\n\n- b\n", After, "", "- c", "- a\n\n- b\n\n- c\n"),
        ("- a\n", After, "", "1. c", "- a\n\n1. c\n"),
        ("| a |\n| - |\n", After, "", "| b |", "| a |\n| - |\n| b |\n"),
        ("| a |\n| - |\n", After, "", "| b |\n| - |", "| a |\n| - |\n\n| b |\n| - |\n"),
    ] {
        makes(text, &[insert(side, section, new)], wanted);
    }
    let both = [insert(Before, "B", "two"), insert(After, "A", "one"), replace("B", "# C")];
    makes("# A\n\n# B\n", &both, "# A\n\none\n\ntwo\n\n# C\n");
}

#[test]
fn a_section_moves_with_its_gap_and_the_text_keeps_its_ending() {
    use Side::{After, Before};
    for ending in ["", "\n", "\n\n"] {
        let text =
            |order: &str| order.chars().map(|it| format!("# {it}\n\n{it}.")).collect::<Vec<_>>().join("\n\n") + ending;
        for (moves, order) in [
            (vec![moving("B", Before, "A")], "BAC"),
            (vec![moving("C", Before, "A")], "CAB"),
            (vec![moving("C", After, "A")], "ACB"),
            (vec![moving("A", After, "C")], "BCA"),
            (vec![moving("B", After, "A")], "ABC"),
            (vec![moving("C", Before, "A"), moving("B", Before, "A")], "CBA"),
            (vec![moving("B", After, "C"), moving("A", After, "C")], "CBA"),
        ] {
            makes(&text("ABC"), &moves, &text(order));
        }
    }
    makes("A\n=\na\n# B\nb\n", &[moving("A", After, "B")], "# B\nb\n\nA\n=\na\n");
}

#[test]
fn any_move_in_a_real_text_keeps_every_line_and_every_heading() {
    let lines = |text: &str| {
        let mut lines: Vec<_> =
            text.trim_start_matches('\u{FEFF}').lines().filter(|it| !it.trim().is_empty()).map(str::to_owned).collect();
        lines.sort();
        lines
    };
    let mut moved = 0;
    for seed in kit::seeds(2000) {
        let mut rng = Rng::with_seed(seed);
        let text = kit::pick(&mut rng, &kit::TEXTS);
        let headings = docs_core::markdown::Anchors::of_outline(outline(text)).headings;
        if headings.len() < 2 {
            continue;
        }
        let [(from, one), (to, other)] = [(); 2].map(|()| kit::pick(&mut rng, &headings));
        let side = *kit::pick(&mut rng, &[Side::Before, Side::After]);
        let found = edit::resolve(
            text,
            0..text.len(),
            &[moving(&format!("#{one}"), side, &format!("#{other}"))],
            Reach::Everything,
        );
        assert_eq!(found.is_err(), from.section.contains(&to.section.start), "seed {seed}");
        let Ok(found) = found else { continue };
        let edited = edit::apply(text, &found.replacements);
        assert_eq!(lines(&edited), lines(text), "seed {seed}");
        assert_eq!(outline(&edited).len(), headings.len(), "seed {seed}");
        let words = from.section.start..from.section.start + text[from.section.clone()].trim_end().len();
        let words = words.end - text[words.clone()].trim_start().len()..words.end;
        let now = found.shifted([words.clone()].into_iter()).remove(0).unwrap();
        assert_eq!(edited[now], text[words], "seed {seed}");
        moved += usize::from(edited != *text);
    }
    assert!(moved > 0);
}

#[test]
fn a_section_is_named_by_its_words_its_level_or_its_slug() {
    let text = "# The `run` flag\n\n## Notes\n\n### Notes\n\n## Notes\n\n## It’s C++\n";
    let line = |name: &str| {
        let found = edit::locate(text, 0..text.len(), &Target::Section(name.into()))?;
        Ok(text[..found[0].start].lines().count() + 1)
    };
    for (name, wanted) in [
        ("the run flag", 1),
        ("# The `run` flag", 1),
        ("### Notes", 5),
        ("#notes", 3),
        ("#notes-2", 7),
        ("It's c++", 9),
    ] {
        assert_eq!(line(name), Ok(wanted), "{name}");
    }
    assert_eq!(
        line("## Notes"),
        Err(Miss::SeveralSections("## Notes".into(), vec![(3, "notes".into()), (7, "notes-2".into())]))
    );
    assert_eq!(line("It's C"), Err(Miss::NoSection("It's C".into())));
}

#[test]
fn a_quote_is_found_however_its_lines_are_wrapped() {
    gives("One two\nthree four.\n", &[("two three", "2 3")], "One 2 3 four.\n");
    gives("One two three four.\n", &[("two\nthree", "2 3")], "One 2 3 four.\n");
    gives("> - One two \r\n>   three’s four.\r\n", &[("two three's", "2")], "> - One 2 four.\r\n");
    gives("港口的\n集市\n", &[("的集市", "")], "港口\n");
    for text in ["One two\n\nthree", "One two\n- three", "One twothree"] {
        assert!(edit::find_quote(text, "two three").is_err() && edit::find_quote(text, "two - three").is_err());
    }
    assert_eq!(edited("a b, a\nb, a\n\nb", &edits(&[("a b", "c")], true)).unwrap(), "c, c, a\n\nb");
}

#[test]
fn a_stretch_ends_at_the_nearest_place_of_its_last_words() {
    let stretch = |text: &str, quote: &str, through: &str| {
        let target = Target::of(quote, through, "", false).unwrap();
        operated(text, &[Operation::Replace { target, text: "_".into() }], Reach::Everything)
    };
    assert_eq!(stretch("end, start, end, end", "start", "end").unwrap(), "end, _, end");
    assert_eq!(stretch("a brass band, a band", "brass band", "band").unwrap(), "a _, a band");
    assert_eq!(stretch("start, the\nend, the end", "start", "the end").unwrap(), "_, the end");
    assert!(matches!(stretch("end, start", "start", "end").unwrap_err()[..], [Miss::NoEnd { start: 5, .. }]));
}

#[test]
fn a_long_quote_that_misses_says_where_it_first_differs() {
    let text = "Intro.\n\nThe volunteers meet at the harbour gate\non Monday morning, and bring their own gloves.\n";
    for (wrong, right) in [("Moonday", "Monday"), ("helpers", "volunteers"), ("gloves!", "gloves.")] {
        let quote = text[8..].trim().replace('\n', " ").replace(right, wrong);
        let Err(Miss::Differs { at, rest, .. }) = edit::find_quote(text, &quote) else { panic!("{wrong}") };
        assert!(text[at..].starts_with(right) && rest.starts_with(wrong), "{:?}, {rest:?}", &text[at..]);
    }
}

#[test]
fn prose_is_all_but_code_math_and_addresses() {
    // Each X is prose, and each x is not.
    for marked in [
        "X `x` ``a ` x`` X\n\n```x\nx\n```\n\n    x\n\nX",
        "$x$ X \\(x\\), $5 X $6\n\n$$\nx\n$$\n\nX",
        "[X](x.md#x \"X\") ![X](<a x.png>) <https://a.test/x> https://a.test/x www.x.test x@a.test X",
        "[[x]] [[x#x|X]] [X][x] [x] [x][] [X y]\n\n[x]: x.md",
        "X[^x] <b class=\"x\">X</b> <code>x</code> &x; X\n\n[^x]: X",
        "---\nx: X\n---\n\n# X {#x}\n\n<div id=\"x\">\nX <pre>x</pre>\n</div>\n\n| X | `x` |\n| - | - |",
    ] {
        let every = Operation::Replace { target: Target::Every("x".into()), text: "X".into() };
        assert_eq!(operated(&marked.replace('X', "x"), &[every], Reach::Prose).as_deref(), Ok(marked));
    }
}

#[test]
fn each_heading_is_followed_to_the_one_that_it_became() {
    let successors = |operations: &[Operation]| {
        let text = "# A\n\n## B\n\nb\n\n## C\n\n## D\n";
        let found = edit::resolve(text, 0..text.len(), operations, Reach::Everything).unwrap();
        Renames::of(text, &found, &edit::apply(text, &found.replacements)).map(|it| it.successors)
    };
    let quoted =
        |quote: &str, text: &str| Operation::Replace { target: Target::Quote(quote.into()), text: text.into() };
    assert_eq!(successors(&[replace("B", "## B\n\nnew"), moving("D", Side::Before, "B")]), None);
    assert_eq!(successors(&[quoted("## B\n\nb", ""), quoted("C", "E")]), Some(vec![Some(0), None, Some(1), Some(2)]));
    assert_eq!(successors(&[replace("B", "## E\n\n### F")]), Some(vec![Some(0), Some(1), Some(3), Some(4)]));
    assert_eq!(successors(&[replace("A", "# A\n\n## D\n\n## E")]), Some(vec![Some(0), None, None, Some(1)]));
}
