//! Texts and random edits for the tests.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use docs_core::text::diff::Hunk;
use docs_core::text::edit::{self, Replacement};
use docs_core::text::merge::{self, Merge, Part};
use fastrand::Rng;
use serde_json::Value;

const WORDS: &str = "the the the a a of of to to and and in is for with on that we it each not harbour gate ticket volunteer \
    launch weather ferry budget morning evening rope stove kettle map roof timber window garden letter answer question \
    carries needs opens closes follows keeps brings checks mends paints orders counts early late spare broken quiet \
    narrow northern second whole rarely soon again together größe café naïve";
const HAN: &str =
    "我们需要十二名志愿者在门口帮忙计划天气船票预算早上晚间绳子炉水壶地图屋顶木材窗户花园信回答问题的了是和有不这";

fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../fixtures")
}

/// The Markdown files of the corpus, and written texts that are full of look-alikes.
#[allow(clippy::disallowed_methods, reason = "reads fixtures, not a chat's folder")]
pub static TEXTS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let root = std::env::var_os("DOCS_CORPUS").map_or_else(|| fixtures().join("markdown"), PathBuf::from);
    let folder = if root.join("files").is_dir() { root.join("files") } else { root };
    let mut paths: Vec<_> =
        std::fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "md"));
    paths.sort();
    let mut texts: Vec<_> = paths.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect();
    texts.retain(|text| text.len() > 500 && !text.contains('\r'));
    let rng = &mut Rng::with_seed(1);
    texts.extend([prose(rng, 40), chinese(rng, 30), table(80), tasks(rng, 25)]);
    texts
});

pub fn field_case(id: &str) -> Value {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../../../fixtures/field-cases.json")).unwrap();
    cases.into_iter().find(|case| case["id"] == id).unwrap()
}

/// `full` in the long run, and a part of it in the quick one.
pub fn scaled(full: usize, quick_part: usize) -> usize {
    if std::env::var("DOCS_LONG").is_ok_and(|long| long == "1") { full } else { full / quick_part }
}

/// The seeds of a seeded test that has `count` rounds in the long run.
pub fn seeds(count: usize) -> Range<u64> {
    0..scaled(count, 8) as u64 * std::env::var("DOCS_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}

pub fn pick<'a, T>(rng: &mut Rng, items: &'a [T]) -> &'a T {
    &items[rng.usize(..items.len())]
}

/// Whole lines of one of the texts, about `bytes` long.
pub fn excerpt(rng: &mut Rng, bytes: usize) -> &'static str {
    let text = pick(rng, &TEXTS);
    let start = text[..text.floor_char_boundary(rng.usize(..=text.len().saturating_sub(bytes)))]
        .rfind('\n')
        .map_or(0, |at| at + 1);
    let end = text.floor_char_boundary(start + bytes);
    &text[start..text[end..].find('\n').map_or(text.len(), |at| end + at + 1)]
}

pub fn phrase(rng: &mut Rng, words: usize) -> String {
    let all: Vec<_> = WORDS.split_whitespace().collect();
    (0..words).map(|_| *pick(rng, &all)).collect::<Vec<_>>().join(" ")
}

pub fn sentence(rng: &mut Rng) -> String {
    let words = rng.usize(5..14);
    format!("{} {}.", pick(rng, &["The", "We", "Each", "Nobody", "It"]), phrase(rng, words))
}

pub fn prose(rng: &mut Rng, paragraphs: usize) -> String {
    let paragraph = |_| (0..rng.usize(1..5)).map(|_| sentence(rng)).collect::<Vec<_>>().join(" ") + "\n";
    (0..paragraphs).map(paragraph).collect::<Vec<_>>().join("\n")
}

pub fn chinese(rng: &mut Rng, paragraphs: usize) -> String {
    let han: Vec<_> = HAN.chars().collect();
    let sentence = |rng: &mut Rng| (0..rng.usize(8..30)).map(|_| *pick(rng, &han)).chain(['。']).collect::<String>();
    let paragraph = |_| (0..rng.usize(1..5)).map(|_| sentence(rng)).collect::<String>() + "\n";
    (0..paragraphs).map(paragraph).collect::<Vec<_>>().join("\n")
}

pub fn row(n: usize) -> String {
    format!("| item {n} | waiting for review | nobody |\n")
}

pub fn table(rows: usize) -> String {
    format!("| What | State | Who |\n| - | - | - |\n{}", (0..rows).map(row).collect::<String>())
}

fn tasks(rng: &mut Rng, sections: usize) -> String {
    let section =
        |n| format!("## Task {n}\n\n- [ ] {}\n- [ ] ask the harbour master\n\nNot decided yet.\n\n", phrase(rng, 4));
    (0..sections).map(section).collect()
}

pub fn is_han(c: char) -> bool {
    ('\u{4E00}'..='\u{9FFF}').contains(&c)
}

/// The words of `text`; in Chinese, its characters.
pub fn words(text: &str) -> Vec<Range<usize>> {
    let mut words: Vec<Range<usize>> = Vec::new();
    for (at, c) in text.char_indices().filter(|(_, c)| c.is_alphanumeric()) {
        match words.last_mut() {
            Some(last) if last.end == at && !is_han(c) && !text[..at].ends_with(is_han) => last.end += c.len_utf8(),
            _ => words.push(at..at + c.len_utf8()),
        }
    }
    words
}

pub fn line_around(text: &str, at: usize) -> Range<usize> {
    text[..at].rfind('\n').map_or(0, |at| at + 1)..text[at..].find('\n').map_or(text.len(), |end| at + end + 1)
}

pub fn splice(text: &str, range: Range<usize>, new: &str) -> String {
    [&text[..range.start], new, &text[range.end..]].concat()
}

/// `text` after `count` edits of the kinds that people make. `fresh` gives the words they write.
pub fn revise(rng: &mut Rng, text: &str, count: usize, mut fresh: impl FnMut(&mut Rng) -> String) -> String {
    let mut text = text.to_owned();
    for _ in 0..count {
        let word = rng.choice(words(&text)).unwrap_or(0..0);
        let (line, new) = (line_around(&text, word.start), fresh(rng));
        text = match rng.u8(..7) {
            0 | 1 => splice(&text, word, &new),
            2 => splice(&text, word.start..word.start, &format!("{new} ")),
            3 => splice(&text, word, ""),
            4 => splice(&text, line, ""),
            5 => splice(&text, line.start..line.start, &format!("{new}\n")),
            _ => splice(&text, line.start..line.start, &format!("{new}\n\n")),
        };
    }
    text
}

pub fn merged(base: &str, ours: &str, theirs: &str) -> Option<String> {
    match merge::merge(base, ours, theirs) {
        Merge::Clean(text) => Some(text),
        Merge::Conflict(_) => None,
    }
}

/// The texts that result from taking ours, and theirs, in every clash.
pub fn resolutions(merge: Merge) -> [String; 2] {
    match merge {
        Merge::Clean(text) => [text.clone(), text],
        Merge::Conflict(parts) => [
            parts.iter().map(|(Part::Settled(text) | Part::Clash { ours: text, .. })| &**text).collect(),
            parts.iter().map(|(Part::Settled(text) | Part::Clash { theirs: text, .. })| &**text).collect(),
        ],
    }
}

/// Checks that `hunks` are in order and turn `before` into `after`.
pub fn assert_exact(before: &str, after: &str, hunks: &[Hunk]) {
    assert!(hunks.is_sorted_by(|a, b| a.before.end <= b.before.start && a.after.end <= b.after.start));
    let replacement =
        |hunk: &Hunk| Replacement { range: hunk.before.clone(), text: after[hunk.after.clone()].to_owned() };
    assert!(
        edit::apply(before, &hunks.iter().map(replacement).collect::<Vec<_>>()) == after,
        "{before:.300?} to {after:.300?}"
    );
}

/// A text without its `«` and `»`, and the range that they stood around.
pub fn unmark(marked: &str) -> (String, Option<Range<usize>>) {
    let range = marked.find('«').zip(marked.find('»')).map(|(start, end)| start..end - '«'.len_utf8());
    (marked.replace(['«', '»'], ""), range)
}

pub fn mark(text: &str, range: Option<Range<usize>>) -> String {
    range.map_or(text.to_owned(), |range| splice(text, range.clone(), &format!("«{}»", &text[range])))
}
