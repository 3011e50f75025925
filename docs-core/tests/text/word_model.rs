//! Markdown and formulas into Word's model, and back.

use std::collections::HashMap;

use docs_core::word::export::{Export, Since};
use docs_core::word::model::{Change, Content, Format, Paragraph, Span};
use docs_core::word::{from_markdown, math, to_markdown};
use docs_core::{DocumentId, RevisionNumber};

use crate::kit::seeds;
use crate::markdown_edits::FILES;

const PIECES: [&str; 48] = [
    "a",
    "word",
    "港口",
    "é",
    " ",
    " ",
    "\n",
    "\n\n",
    "\r\n",
    "\t",
    "*",
    "**",
    "_",
    "`",
    "``",
    "~",
    "~~",
    "==",
    "$",
    "$$",
    "\\",
    "\\(",
    "\\)",
    "[",
    "]",
    "](x)",
    "[[",
    "]]",
    "![",
    "[^n]",
    "\n[^n]: ",
    "&amp;",
    "<b>",
    "</b>",
    "<br>",
    "<p>",
    "\n> ",
    "\n- ",
    "\n1. ",
    "[ ] ",
    "\n# ",
    "\n```\n",
    "|",
    "\n|a|b|\n|-|-|\n",
    "\n> [!tip] ",
    "\\|",
    "www.a.org",
    "    ",
];

fn soup(random: &mut fastrand::Rng, pieces: usize) -> String {
    (0..random.usize(..pieces)).map(|_| PIECES[random.usize(..PIECES.len())]).collect()
}

fn has_right_bytes(paragraph: &Paragraph, text: &str) -> bool {
    let ranges = paragraph.markup.iter().flat_map(|it| [&it.open, &it.close]);
    let spans: Vec<_> = paragraph.spans.iter().filter(|span| !span.source.is_empty()).collect();
    let reads_as_its_bytes = |span: &&Span| match (span.text(), &text[span.source.clone()]) {
        (None, _) => true,
        (Some(words), source) if source.starts_with('&') && source.ends_with(';') && words.chars().count() == 1 => true,
        (Some(words), source) if words == source || words == " " || span.format.superscript => true,
        (Some(words), source) => source.strip_prefix('\\') == Some(words),
    };
    ranges.chain([&paragraph.source, &paragraph.block]).all(|it| text.get(it.clone()).is_some())
        && spans.is_sorted_by(|a, b| a.source.end <= b.source.start)
        && spans.iter().all(reads_as_its_bytes)
}

/// Fails with the shortest of them.
fn assert_none(mut faulty: Vec<String>) {
    faulty.sort_by_key(String::len);
    assert!(faulty.is_empty(), "{} fail: {:#?}", faulty.len(), &faulty[..faulty.len().min(20)]);
}

#[test]
fn each_span_stands_for_its_own_bytes() {
    let texts = seeds(24_000).map(|seed| soup(&mut fastrand::Rng::with_seed(seed), 24));
    let faulty = texts.chain(FILES.iter().map(|(_, text)| text.clone())).filter_map(|text| {
        let wrong = from_markdown::read(&text).paragraphs.into_iter().find(|it| !has_right_bytes(it, &text))?;
        let spans: Vec<_> = wrong.spans.iter().map(|it| (it.text(), it.source.clone())).take(12).collect();
        Some(format!("{} {spans:?}", text.get(wrong.block).filter(|_| text.len() > 200).unwrap_or(&text)))
    });
    assert_none(faulty.collect());
}

/// Each character that is no space, with its format.
fn looks(spans: &[Span]) -> Vec<(char, Format)> {
    let of = |span: &Span| span.text().unwrap_or("").chars().map(|c| (c, span.format.clone())).collect::<Vec<_>>();
    spans.iter().flat_map(of).filter(|it| it.0 != ' ').collect()
}

#[test]
fn written_markdown_reads_as_the_same_words_and_formats() {
    const WORDS: [&str; 26] = [
        "a", "b", "2", "港", " ", " ", ".", "*", "_", "`", "~", "=", "$", "\\", "[", "]", "(", ")", "<", ">", "&", ";",
        "#", "-", "!", "|",
    ];
    let mut faulty = Vec::new();
    for seed in seeds(24_000) {
        let mut random = fastrand::Rng::with_seed(seed);
        let spans = (0..random.usize(1..5)).map(|_| {
            let words = (0..random.usize(1..4)).map(|_| WORDS[random.usize(..WORDS.len())]).collect();
            let [bold, italic, strike, code, links] = std::array::from_fn(|_| random.u8(..5) == 0);
            let link = links.then(|| "https://example.org/".into());
            Span::new(Content::Text(words), Format { bold, italic, strike, code, link, ..Format::default() }, 0..0)
        });
        let paragraph = Paragraph { spans: spans.collect(), ..Paragraph::default() };
        let markdown = to_markdown::write(std::slice::from_ref(&paragraph));
        let read: Vec<_> = from_markdown::read(&markdown).paragraphs.into_iter().flat_map(|it| it.spans).collect();
        faulty.extend((looks(&read) != looks(&paragraph.spans)).then_some(markdown));
    }
    assert_none(faulty);
}

/// The words that are left when the tracked changes are accepted or rejected.
fn settled(paragraphs: &[Paragraph], accepts: bool) -> String {
    let stays =
        |it: &docs_core::word::model::Tracked| if accepts { it.deleted.is_none() } else { it.inserted.is_none() };
    let mut words = String::new();
    for paragraph in paragraphs.iter().filter(|it| it.note.is_none()) {
        words.extend(paragraph.spans.iter().filter(|it| stays(&it.tracked)).map(|it| it.text().unwrap_or("\u{FFFC}")));
        words.extend(stays(&paragraph.end).then_some("\n"));
    }
    words
}

#[test]
fn tracked_changes_lead_from_the_old_text_to_the_new() {
    for seed in seeds(8000) {
        let mut random = fastrand::Rng::with_seed(seed);
        let [a, b, c, d, e, f, g] = [12, 4, 4, 12, 4, 4, 12].map(|pieces| soup(&mut random, pieces));
        let (old, new) = (format!("{a}{b}{d}{e}{g}"), format!("{a}{c}{d}{f}{g}"));
        let mut since = Since::new(RevisionNumber::FIRST, &old);
        since.advance(&new, Change::default());
        let (id, revision) = (DocumentId::parse("0123456789abcdef").unwrap(), RevisionNumber(2));
        let diagrams = &HashMap::new();
        let merged =
            Export { id, revision, text: &new, threads: &[], since: Some(&since), person: "", diagrams }.document();
        for (text, accepts) in [(&old, false), (&new, true)] {
            let wanted = settled(&from_markdown::read(text).paragraphs, true);
            assert_eq!(settled(&merged.paragraphs, accepts), wanted, "{old:?} {new:?}");
        }
    }
}

#[test]
fn formulas_come_back_as_one_would_write_them() {
    let formulas = [
        r"x_i^2 + \alpha y",
        r"\frac{a}{\sqrt[3]{b}}",
        r"\sum_{i=1}^n (x_i - \bar{x})^2",
        r"\int_0^1 f(x)\,dx",
        r"\lim_{n \to \infty} a_n",
        r"|x| \leq \|\mathbf{v}\|_2",
        r"P(A|B)",
        r"\mathbb{R}^n \times \mathcal{L}",
        r"\sin x + \log(y)",
        r"\left(\frac{1}{2}\right)",
        r"\binom{n}{k}",
        r"f'(x) \text{ if } \boldsymbol{\epsilon}",
        r"\begin{bmatrix} 1 & 2 \\ 3 & 4 \end{bmatrix}",
        r"\begin{cases} 1 & x > 0 \\ 0 & \text{else} \end{cases}",
        r"\begin{aligned} a & = b \\ c & = d \end{aligned}",
        r"\underbrace{a + b}_n",
        r"\frac{unclosed",
    ];
    let back = formulas.map(|latex| math::to_latex(&math::to_omml(latex, true)));
    assert_eq!(back.each_ref().map(|it| it.replace(' ', "")), formulas.map(|it| it.replace(' ', "")));
    assert_eq!(math::key(r"x^{2}\left(a\right)"), math::key("x^2 (a)"));
    assert_eq!(math::key(r"\textrm{$n$ times}"), math::key(r"n \text{ times}"));
    assert_ne!(math::key("x^2"), math::key("x_2"));
}
