//! The parts of a text that are not prose.

use super::front_matter::body_start;
use super::layout::label_name;
use super::links::{Scanned, scan};
use regex::Regex;
use std::collections::HashSet;
use std::ops::Range;
use std::sync::LazyLock;

/// Bare addresses, closing tags, character references, `{#ids}`, `^ids` of blocks, and the labels of footnotes and callouts.
static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    let address =
        r"(?:[a-zA-Z][a-zA-Z0-9+]*://|www\.|mailto:)[^\s<>\]|]+|[a-zA-Z0-9._+-]+@[a-zA-Z0-9-]+\.[a-zA-Z0-9.-]+";
    Regex::new(&format!(
        r"{address}|</[a-zA-Z0-9-]+>|&[a-zA-Z0-9#]+;|\{{#[^{{}}\s]+\}}|\[[\^!][^\[\]\s]+\]|(?mR:[ \t]\^[a-zA-Z0-9-]+$)"
    ))
    .expect("it is constant")
});
/// `[label]`, with the mark after it that makes it a link's words instead.
static LABEL: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\[([^\[\]]+)\](\()?").expect("it is constant"));
/// In front matter: a key, or a value that is one path.
static KEY: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?mR)^[ \t-]*(?:[\w-]+:[ \t]*)?["']?[\w.-]*[/.][\w./-]*\w/?["']?$|^[ \t-]*[\w-]+:"#)
        .expect("it is constant")
});

/// Code, math and addresses, with what else would stop working if its words changed: HTML tags, the labels of link
/// definitions, and the keys and paths of front matter. Sorted and disjoint.
pub fn verbatim(text: &str) -> Vec<Range<usize>> {
    let Scanned { links, verbatim: mut ranges } = scan(text);
    let openings = links.iter().filter_map(|link| text[link.range.start..link.address.start].strip_prefix('['));
    let defined: HashSet<_> = openings.filter_map(|opening| Some(label_name(opening.split_once("]:")?.0))).collect();
    let references = LABEL.captures_iter(text).filter(|it| it.get(2).is_none()).filter_map(|it| it.get(1));
    // In `[words][label]`, the words are prose.
    let has_label = |end: usize| text[end..].starts_with("][") && !text[end..].starts_with("][]");
    ranges.extend(
        references.filter(|it| !has_label(it.end()) && defined.contains(&label_name(it.as_str()))).map(|it| it.range()),
    );
    ranges.extend(links.into_iter().map(|link| link.address));
    ranges.extend(MARKUP.find_iter(text).chain(KEY.find_iter(&text[..body_start(text)])).map(|it| it.range()));
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|next, kept| (next.start < kept.end).then(|| kept.end = kept.end.max(next.end)).is_some());
    ranges
}
