//! What is inside a paragraph: links around tracked changes around runs.

use super::{Writer, media};
use crate::word::math;
use crate::word::model::{Content, Format, Span};
use crate::word::xml_text::Escaped;

/// Hebrew, Arabic and their neighbours.
pub fn is_right_to_left(c: char) -> bool {
    matches!(c, '\u{590}'..='\u{8FF}' | '\u{FB1D}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFC}')
}

/// Pictures are at most `room` wide.
pub fn write(writer: &mut Writer, spans: &[Span], room: usize) {
    // Word has no formula in a link.
    fn link(span: &Span) -> Option<&str> {
        span.format.link.as_deref().filter(|_| !matches!(span.content, Content::Formula(_)))
    }
    for linked in spans.chunk_by(|a, b| link(a) == link(b)) {
        match link(&linked[0]).map(|link| (link, link.strip_prefix('#'))) {
            Some((_, Some(bookmark))) => put!(writer.xml, r#"<w:hyperlink w:anchor="{}">"#, Escaped(bookmark)),
            Some((address, _)) => {
                put!(writer.xml, r#"<w:hyperlink r:id="{}">"#, writer.relations.id("hyperlink", address))
            }
            None => {}
        }
        linked.chunk_by(|a, b| a.tracked == b.tracked).for_each(|spans| changed(writer, spans, room));
        if link(&linked[0]).is_some() {
            writer.xml.push_str("</w:hyperlink>");
        }
    }
}

/// Spans with the same tracked changes.
fn changed(writer: &mut Writer, spans: &[Span], room: usize) {
    let changes = [("ins", &spans[0].tracked.inserted), ("del", &spans[0].tracked.deleted)];
    let changes: Vec<_> = changes.into_iter().filter_map(|(name, change)| Some((name, change.as_ref()?))).collect();
    for (name, change) in &changes {
        let signature = writer.signature(change);
        put!(writer.xml, "<w:{name}{signature}>");
    }
    let is_text = |span: &Span| matches!(span.content, Content::Text(_) | Content::Break | Content::Task(_));
    for run in spans.chunk_by(|a, b| is_text(a) && is_text(b) && a.format == b.format) {
        let (span, is_deleted) = (&run[0], run[0].tracked.deleted.is_some());
        match &span.content {
            Content::Formula(formula) if formula.display => {
                put!(writer.xml, "<m:oMathPara>{}</m:oMathPara>", math::to_omml(&formula.latex, true));
            }
            Content::Formula(formula) => writer.xml.push_str(&math::to_omml(&formula.latex, false)),
            Content::Picture(picture) => match media::drawing(writer, picture, room) {
                Some(drawing) => put!(writer.xml, "<w:r>{drawing}</w:r>"),
                None => text(
                    &mut writer.xml,
                    &media::placeholder(picture),
                    &span.format,
                    Some("MissingPicture"),
                    is_deleted,
                ),
            },
            Content::Note(_) if writer.in_comment => writer.xml.push_str("<w:r><w:t>*</w:t></w:r>"),
            Content::Note(note) => {
                writer.notes.push(*note);
                let style = r#"<w:rPr><w:rStyle w:val="FootnoteReference"/></w:rPr>"#;
                put!(writer.xml, r#"<w:r>{style}<w:footnoteReference w:id="{}"/></w:r>"#, writer.notes.len());
            }
            Content::CommentStart(id) => put!(writer.xml, r#"<w:commentRangeStart w:id="{id}"/>"#),
            Content::CommentEnd(id) => {
                put!(
                    writer.xml,
                    r#"<w:commentRangeEnd w:id="{id}"/><w:r><w:rPr><w:rStyle w:val="CommentReference"/></w:rPr>"#
                );
                put!(writer.xml, r#"<w:commentReference w:id="{id}"/></w:r>"#);
            }
            Content::Text(_) | Content::Break | Content::Task(_) => {
                let words = run.iter().map(|span| match &span.content {
                    Content::Text(words) => words,
                    Content::Task(true) => "☒ ",
                    Content::Task(false) => "☐ ",
                    _ => "\n",
                });
                text(&mut writer.xml, &words.collect::<String>(), &span.format, None, is_deleted);
            }
        }
    }
    changes.iter().rev().for_each(|(name, _)| put!(writer.xml, "</w:{name}>"));
}

fn text(xml: &mut String, words: &str, format: &Format, style: Option<&str>, is_deleted: bool) {
    let style = style.or(format.code.then_some("VerbatimChar")).or(format.link.as_ref().map(|_| "Hyperlink"));
    let is_right_to_left = !words.is_ascii() && words.chars().find(|c| c.is_alphabetic()).is_some_and(is_right_to_left);
    let properties = [
        (format.bold, "<w:b/><w:bCs/>"),
        (format.italic, "<w:i/><w:iCs/>"),
        (format.strike, "<w:strike/>"),
        // A run has one style only.
        (format.link.is_some() && style != Some("Hyperlink"), r#"<w:color w:val="0563C1"/>"#),
        (format.highlight, r#"<w:highlight w:val="yellow"/>"#),
        (format.underline, r#"<w:u w:val="single"/>"#),
        (format.superscript, r#"<w:vertAlign w:val="superscript"/>"#),
        (format.subscript, r#"<w:vertAlign w:val="subscript"/>"#),
        (is_right_to_left, "<w:rtl/>"),
    ];
    xml.push_str("<w:r>");
    if style.is_some() || properties.iter().any(|it| it.0) {
        xml.push_str("<w:rPr>");
        style.iter().for_each(|style| put!(xml, r#"<w:rStyle w:val="{style}"/>"#));
        xml.extend(properties.iter().filter(|it| it.0).map(|it| it.1));
        xml.push_str("</w:rPr>");
    }
    let name = if is_deleted { "w:delText" } else { "w:t" };
    for piece in words.split_inclusive(['\n', '\t']) {
        let plain = piece.trim_end_matches(['\n', '\t']);
        if !plain.is_empty() {
            put!(xml, r#"<{name} xml:space="preserve">{}</{name}>"#, Escaped(plain));
        }
        xml.push_str(match &piece[plain.len()..] {
            "\n" => "<w:br/>",
            "\t" => "<w:tab/>",
            _ => "",
        });
    }
    xml.push_str("</w:r>");
}
