//! Takes back what a save in LibreOffice changes by itself.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::align::matches;
use crate::hash;
use crate::text::diff::sequence::Budget;
use crate::word::math;
use crate::word::model::{Content, Document, Formula, Span};
use crate::word::write::placeholder;

/// What a save leaves as it is, besides letters and digits.
const SIGNS: &str = "+-=<>≤≥≠≈×·⋅±∈∞→";

/// The returned file as it would be without that.
pub fn restored(exported: &Document, returned: &Document) -> Document {
    let mut restored = returned.clone();
    restore_formulas(exported, &mut restored);
    restore_pictures(exported, &mut restored);
    restored
}

/// In a link, the words that stand for a missing picture can lose the style that tells so.
fn restore_pictures(exported: &Document, restored: &mut Document) {
    let linked = exported.paragraphs.iter().flat_map(|it| &it.spans).filter(|span| span.format.link.is_some());
    let pictures = linked.filter_map(|span| match &span.content {
        Content::Picture(picture) => Some((placeholder(picture), &span.content)),
        _ => None,
    });
    let pictures: HashMap<_, _> = pictures.collect();
    let split = |span: Span| {
        let Some(text) = span.text().filter(|_| span.format.link.is_some()) else { return vec![span] };
        let pieces =
            text.split_inclusive(']').flat_map(|piece| <[_; 2]>::from(piece.split_at(piece.rfind('[').unwrap_or(0))));
        let content = |piece: &str| pictures.get(piece).map_or_else(|| Content::Text(piece.into()), |it| (*it).clone());
        let blank = Span { content: Content::Break, ..span.clone() };
        pieces.filter(|it| !it.is_empty()).map(|it| Span { content: content(it), ..blank.clone() }).collect()
    };
    for paragraph in restored.paragraphs.iter_mut().filter(|_| !pictures.is_empty()) {
        paragraph.spans = std::mem::take(&mut paragraph.spans).into_iter().flat_map(split).collect();
    }
}

/// Every formula is written anew, with other accents, brackets and styles. One with the same letters and signs gets
/// its exported LaTeX again.
fn restore_formulas(exported: &Document, restored: &mut Document) {
    let old = exported.paragraphs.iter().flat_map(|it| &it.spans).filter_map(|span| match &span.content {
        Content::Formula(formula) => Some(formula),
        _ => None,
    });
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
}

fn key(formula: &Formula) -> u64 {
    let omml = math::to_omml(&formula.latex, true);
    let text: String = omml.split('<').filter_map(|tag| Some(tag.split_once('>')?.1)).collect();
    let text = quick_xml::escape::unescape(&text).unwrap_or_default().replace('−', "-");
    hash(text.nfkc().filter(|c| c.is_alphanumeric() || SIGNS.contains(*c)).collect::<String>())
}
