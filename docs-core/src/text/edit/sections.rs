//! Naming a section by its heading.

use crate::markdown::{Anchors, Heading, outline};
use crate::text::lookup::Normalized;

/// The headings that `name` stands for, each with its slug. It is a heading's words in any case, with or without their
/// markup. Of headings with the same words, `## Words` names those of that level, and `#slug` just one.
pub fn sections_named<'a>(anchors: &'a Anchors, name: &str) -> Vec<&'a (Heading, String)> {
    let (name, all) = (name.trim(), anchors.headings.iter());
    if let Some(one) = all.clone().find(|(_, slug)| name.strip_prefix('#') == Some(slug)) {
        return vec![one];
    }
    let words = name.trim_start_matches('#');
    let level = name.len() - words.len();
    let key = |words: &str| Normalized::unwrapped(words.trim()).text().to_lowercase();
    let plain = outline(&format!("# {words}")).pop().map(|heading| heading.text);
    let wanted = [Some(name), Some(words), plain.as_deref()].map(|words| words.map(key));
    let found: Vec<_> = all.filter(|(heading, _)| wanted.contains(&Some(key(&heading.text)))).collect();
    let of_level: Vec<_> = found.iter().copied().filter(|(heading, _)| usize::from(heading.level) == level).collect();
    if of_level.is_empty() { found } else { of_level }
}
