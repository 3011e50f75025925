//! LibreOffice writes every formula anew, with other accents, brackets and styles.

use unicode_normalization::UnicodeNormalization;

use super::align::matches;
use super::atoms::hash;
use crate::text::diff::sequence::Budget;
use crate::word::math;
use crate::word::model::{Content, Document, Formula};

/// What a save leaves as it is, besides letters and digits.
const SIGNS: &str = "+-=<>≤≥≠≈×·⋅±∈∞→";

/// The returned file, with the exported LaTeX for each formula that still has the same letters and signs.
pub fn restored(exported: &Document, returned: &Document) -> Document {
    let old = exported.paragraphs.iter().flat_map(|it| &it.spans).filter_map(|span| match &span.content {
        Content::Formula(formula) => Some(formula),
        _ => None,
    });
    let mut restored = returned.clone();
    let new = restored.paragraphs.iter_mut().flat_map(|it| &mut it.spans).filter_map(|span| match &mut span.content {
        Content::Formula(formula) => Some(formula),
        _ => None,
    });
    let (old, mut new): (Vec<_>, Vec<_>) = (old.collect(), new.collect());
    let (before, after): (Vec<_>, Vec<_>) =
        (old.iter().map(|it| key(it)).collect(), new.iter().map(|it| key(it)).collect());
    for (was, is) in matches(&before, &after, &mut Budget::default()) {
        new[is].latex.clone_from(&old[was].latex);
    }
    restored
}

fn key(formula: &Formula) -> u64 {
    let omml = math::to_omml(&formula.latex, true);
    let text: String = omml.split('<').filter_map(|tag| Some(tag.split_once('>')?.1)).collect();
    let text = quick_xml::escape::unescape(&text).unwrap_or_default().replace('−', "-");
    hash(text.nfkc().filter(|c| c.is_alphanumeric() || SIGNS.contains(*c)).collect::<String>())
}
