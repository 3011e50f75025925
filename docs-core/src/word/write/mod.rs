//! Writes the model as a .docx. Word insists on the order of elements that its schema gives.

mod blocks;
mod media;
mod numbering;
mod package;
mod runs;
mod tables;

use std::collections::{HashMap, HashSet};

use self::media::Media;
pub(super) use self::media::placeholder;
use self::numbering::Numbering;
use self::package::{Package, Relations};
use super::from_markdown;
use super::model::{Change, Comment, Document, Paragraph};
use super::xml_text::Escaped;

/// A4 with margins of an inch, in twentieths of a point.
const TEXT_WIDTH: usize = 9026;
const PAGE: &str = concat!(
    r#"<w:sectPr><w:footerReference w:type="default" r:id="footer"/><w:pgSz w:w="11906" w:h="16838"/>"#,
    r#"<w:pgMar w:top="1440" w:right="1440" w:bottom="1440" w:left="1440" w:header="708" w:footer="708" w:gutter="0"/>"#,
    "</w:sectPr>"
);
const FOOTER: &str = concat!(
    r#"<w:p><w:pPr><w:pStyle w:val="Footer"/></w:pPr>"#,
    r#"<w:fldSimple w:instr=" PAGE "><w:r><w:t>1</w:t></w:r></w:fldSimple></w:p>"#
);
const SEPARATORS: &str = concat!(
    r#"<w:footnote w:type="separator" w:id="-1"><w:p><w:r><w:separator/></w:r></w:p></w:footnote>"#,
    r#"<w:footnote w:type="continuationSeparator" w:id="0"><w:p><w:r><w:continuationSeparator/></w:r></w:p></w:footnote>"#
);
/// Without the compatibility mode, Word opens the file as one of Word 2007.
const SETTINGS: &str = concat!(
    r#"<w:footnotePr><w:footnote w:id="-1"/><w:footnote w:id="0"/></w:footnotePr><w:compat>"#,
    r#"<w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/>"#,
    r#"</w:compat><m:mathPr><m:mathFont m:val="Cambria Math"/><m:dispDef/></m:mathPr>"#
);

/// What the parts of a file share while they are written.
#[derive(Default)]
struct Writer {
    /// The part that is being written.
    xml: String,
    relations: Relations,
    numbering: Numbering,
    media: Media,
    bookmarks: HashSet<String>,
    /// The last id of a bookmark, a tracked change or a drawing.
    id: usize,
    /// The notes, in the order of their references.
    notes: Vec<usize>,
    /// What the next paragraph starts with: a note's number, or a comment's mark.
    lead: &'static str,
    in_comment: bool,
}

impl Writer {
    fn next_id(&mut self) -> usize {
        self.id += 1;
        self.id
    }

    /// The attributes of a tracked change.
    fn signature(&mut self, change: &Change) -> String {
        signature(self.next_id(), change)
    }

    fn finish_part(&mut self, package: &mut Package, name: &str, root: &str) {
        package.add_word_part(name, root, &std::mem::take(&mut self.xml), &std::mem::take(&mut self.relations));
    }

    fn footnotes(&mut self, paragraphs: &[Paragraph]) {
        let notes: HashMap<_, _> = paragraphs.chunk_by(|a, b| a.note == b.note).map(|it| (it[0].note, it)).collect();
        self.xml.push_str(SEPARATORS);
        for (note, id) in self.notes.clone().into_iter().zip(1..) {
            put!(self.xml, r#"<w:footnote w:id="{id}">"#);
            self.lead = concat!(
                r#"<w:r><w:rPr><w:rStyle w:val="FootnoteReference"/></w:rPr><w:footnoteRef/></w:r>"#,
                r#"<w:r><w:t xml:space="preserve"> </w:t></w:r>"#
            );
            let own = notes.get(&Some(note)).copied().unwrap_or_default();
            if own.first().is_none_or(|first| first.cell.is_some()) {
                blocks::paragraph(self, &Paragraph { note: Some(note), ..Paragraph::default() }, &Default::default());
            }
            blocks::write(self, own);
            self.xml.push_str("</w:footnote>");
        }
    }

    /// Gives the content of `commentsExtended.xml`, which names a comment by the id of its last paragraph.
    fn comments(&mut self, comments: &[Comment]) -> String {
        let paragraph_id = |comment: usize| format!("{:08X}", 0x1000_0000 + comment);
        let mut extended = String::new();
        self.in_comment = true;
        for (id, comment) in comments.iter().enumerate() {
            let initials: String =
                comment.by.author.split_whitespace().filter_map(|it| it.chars().next()).take(3).collect();
            put!(self.xml, r#"<w:comment{} w:initials="{}">"#, signature(id, &comment.by), Escaped(&initials));
            self.lead = r#"<w:r><w:rPr><w:rStyle w:val="CommentReference"/></w:rPr><w:annotationRef/></w:r>"#;
            self.numbering.forget_lists();
            let mut paragraphs = from_markdown::read(&comment.body).paragraphs;
            paragraphs.resize_with(paragraphs.len().max(1), Paragraph::default);
            for (index, paragraph) in paragraphs.iter().enumerate() {
                let id = (index + 1 == paragraphs.len()).then(|| paragraph_id(id));
                blocks::paragraph(self, paragraph, &blocks::Setting { id, ..Default::default() });
            }
            self.xml.push_str("</w:comment>");
            let parent = comment.parent.map(|it| format!(r#" w15:paraIdParent="{}""#, paragraph_id(it)));
            let (own, parent, done) = (paragraph_id(id), parent.unwrap_or_default(), u8::from(comment.resolved));
            put!(extended, r#"<w15:commentEx w15:paraId="{own}"{parent} w15:done="{done}"/>"#);
        }
        extended
    }
}

fn signature(id: usize, Change { author, date }: &Change) -> String {
    let date = date.as_ref().map(|date| format!(r#" w:date="{}""#, Escaped(date))).unwrap_or_default();
    format!(r#" w:id="{id}" w:author="{}"{date}"#, Escaped(author))
}

/// The file's bytes. A picture without bytes, or of a kind that Word cannot show, is its description in brackets.
pub fn write(document: &Document, title: &str) -> Vec<u8> {
    // Comments are numbered from 0, and share their ids with all other annotations.
    let (mut package, mut writer) = (Package::default(), Writer { id: document.comments.len(), ..Writer::default() });
    let (body, notes) = document.paragraphs.split_at(document.paragraphs.partition_point(|it| it.note.is_none()));
    writer.xml.push_str("<w:body>");
    blocks::write(&mut writer, body);
    put!(writer.xml, "{}{PAGE}</w:body>", if body.is_empty() { "<w:p/>" } else { "" });
    let (main, mut relations) = (std::mem::take(&mut writer.xml), std::mem::take(&mut writer.relations));

    writer.footnotes(notes);
    writer.finish_part(&mut package, "footnotes", "w:footnotes");
    if !document.comments.is_empty() {
        let extended = writer.comments(&document.comments);
        writer.finish_part(&mut package, "comments", "w:comments");
        package.add_word_part("commentsExtended", "w15:commentsEx", &extended, &Relations::default());
    }
    let numbering = writer.numbering.xml();
    let parts = [
        ("styles", "w:styles", include_str!("styles.xml")),
        ("numbering", "w:numbering", &numbering),
        ("settings", "w:settings", SETTINGS),
        ("footer", "w:ftr", FOOTER),
    ];
    for (name, root, content) in parts {
        package.add_word_part(name, root, content, &Relations::default());
    }
    package.relate_parts(&mut relations);
    package.add_word_part("document", "w:document", &main, &relations);
    package.finish(title, document.origin.as_ref(), &writer.media)
}
