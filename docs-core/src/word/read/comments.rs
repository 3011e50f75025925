//! Comments, with what a second part says of them: which answers which, and which are resolved.

use std::collections::HashMap;
use std::mem::take;

use super::properties::change;
use super::xml::Xml;
use super::{Reader, Result};
use crate::word::model::{Comment, Paragraph};
use crate::word::to_markdown;

/// How many replies to replies are followed up to a thread's first comment. They can go in a circle.
const REPLY_DEPTH: usize = 200;

/// A comment's place in the list, and which ends of its passage the text has had.
pub struct Anchor {
    pub comment: usize,
    pub has_start: bool,
    pub has_end: bool,
}

pub fn read(reader: &mut Reader, source: &str, extended: Option<&str>) -> Result<Vec<Comment>> {
    let (mut xml, root) = Xml::open(source)?;
    let (mut found, mut by_paragraph) = (Vec::new(), HashMap::new());
    reader.in_comment = true;
    while let Some(tag) = xml.child(&root)? {
        reader.spend(0)?;
        reader.blocks(&mut xml, &tag, None)?;
        by_paragraph.extend(take(&mut reader.paragraph_ids).into_iter().map(|id| (id, found.len())));
        let body = body(reader.end_story());
        found.push((tag.get("id"), Comment { by: change(&tag), body, ..Comment::default() }));
    }
    reader.in_comment = false;

    let mut parents = vec![None; found.len()];
    if let Some((mut xml, root)) = extended.map(Xml::open).transpose()? {
        while let Some(tag) = xml.child(&root)? {
            let comment = |attribute| by_paragraph.get(&tag.get(attribute)?).copied();
            if let Some(index) = comment("paraId") {
                parents[index] = comment("paraIdParent");
                found[index].1.resolved = matches!(tag.get("done").as_deref(), Some("1" | "true" | "on"));
            }
        }
    }
    let first_of = |index: usize| {
        let mut chain = std::iter::successors(parents[index], |parent| parents[*parent]).take(REPLY_DEPTH);
        chain.find(|comment| parents[*comment].is_none())
    };
    let mut order: Vec<_> = found.into_iter().enumerate().map(|(index, it)| (index, first_of(index), it)).collect();
    order.sort_by_key(|(index, first, _)| (first.unwrap_or(*index), first.is_some()));
    let (mut comments, mut thread) = (Vec::new(), 0);
    for (comment, (_, first, (id, found))) in order.into_iter().enumerate() {
        if first.is_none() {
            thread = comment;
        }
        comments.push(Comment { parent: first.map(|_| thread), ..found });
        reader.anchors.extend(id.map(|id| (id, Anchor { comment, has_start: false, has_end: false })));
    }
    Ok(comments)
}

fn body(paragraphs: Vec<Paragraph>) -> String {
    let mut body = String::new();
    for Paragraph { mut spans, item, .. } in paragraphs {
        spans.retain(|span| span.tracked.deleted.is_none());
        let bullet = if item.is_some_and(|item| item.first) { "- " } else { "" };
        body.extend([bullet, to_markdown::inline(&spans).trim(), "\n\n"]);
    }
    body.trim().to_owned()
}
