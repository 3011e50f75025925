//! The cases that the page's reader is held to as well. `tests/conformance/dialect.test.mjs` has their headings and links.

use docs_core::word::from_markdown;
use docs_core::word::model::{Content, Kind, Paragraph};
use serde_json::{Value, json};

fn kind_of(paragraph: &Paragraph) -> &'static str {
    match (&paragraph.kind, &paragraph.spans[..]) {
        _ if paragraph.cell.is_some() => "cell",
        (Kind::Heading(_), _) => "heading",
        (Kind::Code(_), _) => "code",
        (Kind::Rule, _) => "rule",
        (_, [only]) if matches!(&only.content, Content::Formula(formula) if formula.display) => "formula",
        _ => "paragraph",
    }
}

fn words_of(paragraph: &Paragraph) -> String {
    let shown = paragraph.spans.iter().map(|span| match &span.content {
        Content::Text(text) => text.clone(),
        Content::Formula(formula) => format!("${}$", formula.latex.trim()),
        Content::Break => " ".to_owned(),
        _ => String::new(),
    });
    shown.collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn each_case_has_its_blocks_and_its_plain_text() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../../../fixtures/dialect.json")).unwrap();
    let misread = cases.iter().filter_map(|case| {
        let mut paragraphs = from_markdown::read(case["markdown"].as_str().unwrap()).paragraphs;
        paragraphs.retain(|paragraph| !matches!(paragraph.kind, Kind::Title | Kind::Subtitle));
        let blocks: Vec<_> = paragraphs.iter().map(kind_of).collect();
        let text: Vec<_> = paragraphs.iter().map(words_of).filter(|words| !words.is_empty()).collect();
        (json!(blocks) != case["blocks"] || json!(text) != case["text"])
            .then(|| format!("{}: {blocks:?} {text:?}", case["name"]))
    });
    assert_eq!(misread.collect::<Vec<_>>().join("\n"), "");
}
