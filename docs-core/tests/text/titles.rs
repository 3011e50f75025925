//! Titles, outlines and paragraphs.

use docs_core::markdown::{label, outline, paragraph_around, with_heading};
use docs_core::text::title::title;

use crate::kit::{mark, unmark};

#[test]
fn the_title_is_the_first_heading_as_plain_text() {
    for (text, wanted) in [
        ("Intro\n\n### Third level ##\n\n# Later\n", "Third level"),
        ("Two\r\nlines\r\n---\r\n", "Two lines"),
        ("> - ## Nested\n", "Nested"),
        ("\u{FEFF}#   Wide \t apart \n", "Wide apart"),
        ("# \n\n# Second\n", "Second"),
        ("```sh\n# comment\n```\n\n<!--\n# hidden\n-->\n\n<div>\n# inside\n</div>\n\n    # code\n\n# Real\n", "Real"),
        ("---\ntitle: Meta\n# note\n---\n\n# Real\n", "Real"),
        ("---\nNo key\n---\n", "No key"),
        ("# A **bold** ~~old~~ `Vec<T>` <b>tag</b> &amp; keep_this[^1]\n", "A bold old Vec<T> tag & keep_this"),
        ("# [Map][m] ![logo](l.png)[^n]\n\n[m]: map.png\n[^n]: note\n", "Map logo"),
        ("---\ntitle: Meta\n---\n\n#hashtag\n", "Notes"),
        ("# 10~20 and 30~40, ~a *b*~ ~~c~~\n", "10~20 and 30~40, ~a b~ c"),
        ("# Use Vec<String> and <T>\n", "Use Vec<String> and <T>"),
        ("# <img src=\"a.png\"> 10<sup>3</sup><BR/>m <!-- x --><a name=b></a>\n", "10^3 m"),
        ("a | b\n--|--\nc | d\n---\n\n> | a |\n> |-|\n> ===\n\nA | B\n---\n", "A | B"),
        ("# Exported\0 *name*\0\0\n", "Exported name"),
        ("---\n\n# Agenda\n\nNote: bring chairs\n\n---\n\n# Minutes\n", "Agenda"),
        ("# **时间：**周五 ==now== $a*b*c$ for $5\n", "时间：周五 now $a*b*c$ for $5"),
        ("", "Notes"),
        (&format!("# {}\n", "🎈".repeat(200)), &"🎈".repeat(128)),
        (&format!("{}# Too late\n", "füller\n\n".repeat(520)), "Notes"),
    ] {
        assert_eq!(title(text, "Notes.MD"), wanted);
    }
}

#[test]
fn the_label_is_the_documents_own_name_and_not_a_sections() {
    for (text, wanted) in [
        ("A bar of buttons.\n\n## Actions\n", "Notes"),
        ("\n### Crew\n\n# Later\n", "Crew"),
        ("The *crew*\n---\n\n# Later\n", "The crew"),
        ("Lead.\n\n## Part\n\n```\n# comment\n```\n\nWhole\n===\n", "Whole"),
        ("#tag\n\n## Part\n", "Notes"),
        ("---\ntitle: Budget # draft\n---\n\n# Totals\n", "Budget"),
        ("\u{FEFF}---\r\ntitle: \"A \\\"b\\\": #1\" # c\r\n---\r\n", "A \"b\": #1"),
        ("---\n'title': 'Kim''s'\n...\n", "Kim's"),
        ("---\ntitle: >-\n  Two\n  lines\ntags: [a]\n---\n", "Two lines"),
        ("---\ntitle:\nbook:\n  title: Other\n---\n## Own\n", "Own"),
        ("---\ntitle:\n  en: Plan\n---\n", "Notes"),
        ("---\n\n# Agenda\n\nNote: bring chairs\n\n---\n\n# Minutes\n", "Agenda"),
        (&format!("---\n{}---\n# Far down\n", "key: value\n".repeat(500)), "Far down"),
    ] {
        assert_eq!(label(text, "Notes.markdown"), wanted, "{text}");
    }
}

#[test]
fn a_wide_table_of_short_rows_is_not_filled_up() {
    // Parsed as tables, these would have 50 million cells.
    let table = format!("{}\n{}\n{}\n", "|a".repeat(500), "|-".repeat(500), "b\n".repeat(1000));
    assert_eq!(title(&format!("{table}End\n===\n"), "Notes.md"), "End");
    assert_eq!(outline(&(table.repeat(100) + "# End\n")).len(), 1);
}

#[test]
fn a_heading_is_added_only_where_there_is_none() {
    for (markdown, wanted) in [
        ("", "# A title\n"),
        (" \n\n  Body.\n", "# A title\n\n  Body.\n"),
        ("\u{FEFF}---\nowner: kim\n---\nBody.\n", "\u{FEFF}---\nowner: kim\n---\n# A title\n\nBody.\n"),
        ("---\nowner: kim\n---", "---\nowner: kim\n---\n# A title\n"),
        ("One.\r\nTwo.", "# A title\r\n\r\nOne.\r\nTwo."),
        ("Lead.\n\n## Own\n", "Lead.\n\n## Own\n"),
    ] {
        assert_eq!(with_heading(" A\n title ", markdown), wanted);
    }
}

#[test]
fn a_section_runs_to_the_next_heading_that_is_not_below_it() {
    let text = "---\na: b\n---\n# Top\n\n## One\r\n\r\n```\n# no\n```\n### Deep\n\nTwo\n---\nend\n";
    let found: Vec<_> = outline(text)
        .into_iter()
        .map(|heading| (heading.level, heading.text, heading.line, &text[heading.section]))
        .collect();
    let wanted = [
        (1, "Top", 4, &text[13..]),
        (2, "One", 6, "## One\r\n\r\n```\n# no\n```\n### Deep\n\n"),
        (3, "Deep", 11, "### Deep\n\n"),
        (2, "Two", 13, "Two\n---\nend\n"),
    ];
    assert_eq!(found, wanted.map(|(level, words, line, section)| (level, words.to_owned(), line, section)));
}

#[test]
fn a_paragraph_ends_at_a_blank_line_a_heading_an_item_or_a_row() {
    for marked in [
        "a\r\n\r\n«one\r\nX two\r\nthree»\r\n\r\nb",
        "# H\n«X»\n- b",
        "- a\n«- b\n  X»\n- c\n",
        "| a |\n«| X |»\n| c |",
    ] {
        let text = unmark(marked).0;
        let at = text.find('X').unwrap();
        assert_eq!(mark(&text, Some(paragraph_around(&text, at..at + 1))), marked);
    }
}
