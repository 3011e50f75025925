//! What a `#fragment` can name in a text.

use super::{Heading, outline};
use regex::Regex;
use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// `id="…"`, `name="…"`, `{#…}`, and a `^block` that ends its line.
static EXPLICIT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?mR) (?:id|name)=["']?([^"'<> \n]+)|\{#([^{} \n]+)|(\^[A-Za-z0-9-]+)[ \t]*$"#)
        .expect("it is constant")
});

/// A heading's words as GitHub writes them in an address.
pub fn slug(words: &str) -> String {
    let kept = words.nfc().filter(|c| c.is_alphanumeric() || is_combining_mark(*c) || " -_".contains(*c));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

/// The letters and digits alone: a wiki link has a heading's words, with spaces for the marks that it cannot hold.
fn letters(words: &str) -> String {
    slug(words).replace(['-', '_'], "")
}

/// A text's headings and other anchors.
pub struct Anchors {
    /// Each heading with its slug. A slug that is taken gets `-1`, `-2` and so on.
    pub headings: Vec<(Heading, String)>,
    by_slug: HashMap<String, usize>,
    by_letters: HashMap<String, usize>,
    explicit: HashSet<String>,
}

impl Anchors {
    /// Reads them from a text.
    pub fn of(text: &str) -> Self {
        let explicit = EXPLICIT.captures_iter(text).map(|found| found.extract::<1>().1[0].to_owned()).collect();
        Self { explicit, ..Self::of_outline(outline(text)) }
    }

    /// Those of the headings alone.
    pub fn of_outline(outline: Vec<Heading>) -> Self {
        let (mut headings, mut by_slug, mut by_letters) = (Vec::new(), HashMap::new(), HashMap::new());
        let mut repeats: HashMap<String, usize> = HashMap::new();
        for (index, heading) in outline.into_iter().enumerate() {
            let plain = slug(&heading.text);
            let (mut unique, count) = (plain.clone(), repeats.entry(plain.clone()).or_default());
            while by_slug.contains_key(&unique) {
                *count += 1;
                unique = format!("{plain}-{count}");
            }
            by_slug.insert(unique.clone(), index);
            by_letters.entry(letters(&plain)).or_insert(index);
            headings.push((heading, unique));
        }
        Self { headings, by_slug, by_letters, explicit: HashSet::new() }
    }

    /// The index of the heading that a decoded fragment names, by its slug or its words. Of `A#B`, `B` counts.
    pub fn heading(&self, fragment: &str) -> Option<usize> {
        let find = |words| self.by_slug.get(&slug(words)).or_else(|| self.by_letters.get(&letters(words)));
        let is_heading = !fragment.is_empty() && !fragment.starts_with('^') && !self.explicit.contains(fragment);
        find(fragment).or_else(|| find(fragment.rsplit('#').next()?)).copied().filter(|_| is_heading)
    }

    /// Whether a decoded fragment leads anywhere. GitHub also knows `top` and lines such as `L7`.
    pub fn has(&self, fragment: &str) -> bool {
        let is_line = fragment.strip_prefix('L').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        matches!(fragment, "" | "top")
            || is_line
            || self.explicit.contains(fragment)
            || self.heading(fragment).is_some()
    }
}
