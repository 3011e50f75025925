//! Paragraphs and their properties.

use super::numbering::{HANGING, INDENT};
use super::{TEXT_WIDTH, Writer, runs, tables};
use crate::word::model::{Align, Content, Kind, Paragraph, Span, Tracked};
use crate::word::xml_text::Escaped;

const QUOTE_INDENT: usize = 360;
const CALLOUT_INDENT: usize = 200;
/// Deeper blocks are indented no further, so that a line of theirs still holds some words.
const DEEPEST_INDENT: usize = 6480;

/// What a paragraph does not know of itself.
#[derive(Default)]
pub struct Setting {
    /// Its `paraId`.
    pub id: Option<String>,
    /// The width of its cell.
    pub room: Option<usize>,
    pub in_header: bool,
    /// It introduces what follows, so they stay on one page.
    pub leads: bool,
}

pub fn write(writer: &mut Writer, paragraphs: &[Paragraph]) {
    let table = |paragraph: &Paragraph| paragraph.cell.as_ref().map(|cell| cell.table);
    for group in paragraphs.chunk_by(|a, b| a.cell.is_some() && table(a) == table(b)) {
        match group {
            [only] if only.cell.is_none() => {
                let leads = only.kind == Kind::Text
                    && only.spans.last().and_then(Span::text).is_some_and(|it| it.ends_with(':'));
                paragraph(writer, only, &Setting { leads, ..Setting::default() });
            }
            _ => tables::write(writer, group),
        }
    }
}

/// How far its quotes and lists push it in.
pub fn indent(paragraph: &Paragraph) -> usize {
    let narrower = if paragraph.callout.is_some() { QUOTE_INDENT - CALLOUT_INDENT } else { 0 };
    let quotes = (usize::from(paragraph.quotes) * QUOTE_INDENT).saturating_sub(narrower);
    let levels = paragraph.item.map_or(0, |item| usize::from(item.level) + 1);
    // The bar of a quote is drawn beside the bullet, so the bullet has to stand where the quote's words do.
    (quotes + levels * if quotes > 0 { HANGING } else { INDENT }).min(DEEPEST_INDENT)
}

fn style(writer: &Writer, paragraph: &Paragraph, setting: &Setting) -> &'static str {
    let has = |test: fn(&Span) -> bool| paragraph.spans.iter().any(test);
    match (&paragraph.kind, paragraph.item) {
        _ if writer.in_comment => "CommentText",
        (Kind::Heading(level), _) => ["Heading1", "Heading2", "Heading3", "Heading4", "Heading5", "Heading6"]
            [usize::from(*level).clamp(1, 6) - 1],
        (Kind::Title, _) => "Title",
        (Kind::Subtitle, _) => "Subtitle",
        (Kind::Code(_), _) if has(|it| matches!(it.content, Content::Picture(_))) => "Diagram",
        // pandoc knows code by the second style, and drops the comments and tracked changes in it.
        (Kind::Code(_), _) if has(|it| it.tracked != Tracked::default() || it.is_comment_mark()) => "HTMLPreformatted",
        (Kind::Code(_), _) => "SourceCode",
        (Kind::CalloutTitle, _) => "CalloutTitle",
        (Kind::Rule, _) => "HorizontalRule",
        _ if setting.in_header => "TableHeading",
        _ if paragraph.cell.is_some() => "TableText",
        _ if paragraph.callout.is_some() => "Callout",
        _ if paragraph.quotes > 0 => "Quote",
        _ if paragraph.note.is_some() => "FootnoteText",
        (_, Some(item)) if item.first => "ListParagraph",
        (_, Some(_)) => "ListContinue",
        _ => "BodyText",
    }
}

/// The colours of a callout's bar and of its background, where they are not those of a note.
fn callout_colours(callout: &str) -> Option<(&'static str, &'static str)> {
    match callout {
        "tip" | "hint" | "success" | "check" | "done" => Some(("1A7F37", "EEF8F0")),
        "warning" | "attention" | "question" | "help" | "faq" => Some(("9A6700", "FFF8E5")),
        "caution" | "danger" | "error" | "failure" | "fail" | "missing" | "bug" => Some(("CF222E", "FDF0F0")),
        _ => None,
    }
}

pub fn paragraph(writer: &mut Writer, paragraph: &Paragraph, setting: &Setting) {
    let style = style(writer, paragraph, setting);
    let id = setting.id.as_ref().map(|id| format!(r#" w14:paraId="{id}""#)).unwrap_or_default();
    put!(writer.xml, r#"<w:p{id}><w:pPr><w:pStyle w:val="{style}"/>"#);
    if setting.leads {
        writer.xml.push_str("<w:keepNext/>");
    }
    let item = paragraph.item.filter(|item| item.first);
    if let Some(item) = item {
        let id = writer.numbering.id(item);
        put!(writer.xml, r#"<w:numPr><w:ilvl w:val="{}"/><w:numId w:val="{id}"/></w:numPr>"#, item.level);
    }
    if let Some((bar, background)) =
        paragraph.callout.as_deref().and_then(callout_colours).filter(|_| style.starts_with("Callout"))
    {
        put!(writer.xml, r#"<w:pBdr><w:left w:val="single" w:sz="24" w:space="8" w:color="{bar}"/></w:pBdr>"#);
        put!(writer.xml, r#"<w:shd w:val="clear" w:color="auto" w:fill="{background}"/>"#);
    }
    let first_letter = paragraph.spans.iter().filter_map(Span::text).flat_map(str::chars).find(|c| c.is_alphabetic());
    if first_letter.is_some_and(runs::is_right_to_left) && !matches!(paragraph.kind, Kind::Code(_)) {
        writer.xml.push_str("<w:bidi/>");
    }
    let indent = if setting.room.is_some() && item.is_none() { 0 } else { indent(paragraph) };
    let is_given =
        (item.is_some() && paragraph.quotes == 0) || (style == "Quote" && indent == QUOTE_INDENT && item.is_none());
    if indent > 0 && !is_given {
        let hanging = item.map(|_| format!(r#" w:hanging="{HANGING}""#)).unwrap_or_default();
        put!(writer.xml, r#"<w:ind w:left="{indent}"{hanging}/>"#);
    }
    match (item.map(|item| item.tight), style) {
        (Some(false), "ListParagraph") => writer.xml.push_str(r#"<w:contextualSpacing w:val="0"/>"#),
        (Some(true), "Quote" | "Callout") => writer.xml.push_str("<w:contextualSpacing/>"),
        _ => {}
    }
    match paragraph.cell.as_ref().map(|cell| cell.align) {
        Some(Align::Right) => writer.xml.push_str(r#"<w:jc w:val="right"/>"#),
        align if paragraph.centred || align == Some(Align::Center) => writer.xml.push_str(r#"<w:jc w:val="center"/>"#),
        _ => {}
    }
    tracked(writer, "w:rPr", &paragraph.end);
    put!(writer.xml, "</w:pPr>{}", std::mem::take(&mut writer.lead));

    let mut bookmarks = Vec::new();
    for name in &paragraph.bookmarks {
        if !writer.in_comment && writer.bookmarks.insert(name.clone()) {
            let id = writer.next_id();
            put!(writer.xml, r#"<w:bookmarkStart w:id="{id}" w:name="{}"/>"#, Escaped(name));
            bookmarks.push(id);
        }
    }
    runs::write(writer, &paragraph.spans, setting.room.unwrap_or(TEXT_WIDTH).saturating_sub(indent));
    bookmarks.iter().for_each(|id| put!(writer.xml, r#"<w:bookmarkEnd w:id="{id}"/>"#));
    writer.xml.push_str("</w:p>");
}

/// The marks of a paragraph's end or of a row, inside `parent` if there is one.
pub fn tracked(writer: &mut Writer, parent: &str, tracked: &Tracked) {
    let mut marks = String::new();
    for (name, change) in [("ins", &tracked.inserted), ("del", &tracked.deleted)] {
        if let Some(change) = change {
            put!(marks, "<w:{name}{}/>", writer.signature(change));
        }
    }
    if parent.is_empty() || marks.is_empty() {
        writer.xml.push_str(&marks);
    } else {
        put!(writer.xml, "<{parent}>{marks}</{parent}>");
    }
}
