//! Tables, with columns as wide as their words ask for.

use super::blocks::{self, Setting};
use super::{TEXT_WIDTH, Writer};
use crate::word::model::{Content, Paragraph};

/// In twentieths of a point, generously.
const LETTER: usize = 115;
const MARGINS: usize = 240;
/// Word's limit. Further cells become paragraphs of the last.
const COLUMNS: usize = 63;
/// A longer row may be split across pages.
const UNSPLIT_BYTES: usize = 600;

fn column(paragraph: &Paragraph) -> usize {
    paragraph.cell.as_ref().map_or(0, |cell| cell.column.min(COLUMNS - 1))
}

/// The paragraphs are those of one table.
pub fn write(writer: &mut Writer, paragraphs: &[Paragraph]) {
    let indent = blocks::indent(&paragraphs[0]);
    let widths = widths(paragraphs, TEXT_WIDTH - indent);
    let total: usize = widths.iter().sum();
    put!(writer.xml, r#"<w:tbl><w:tblPr><w:tblStyle w:val="TableGrid"/><w:tblW w:w="{total}" w:type="dxa"/>"#);
    put!(writer.xml, r#"<w:tblInd w:w="{indent}" w:type="dxa"/><w:tblLook w:val="0620" w:firstRow="1" w:lastRow="0""#);
    writer.xml.push_str(r#" w:firstColumn="0" w:lastColumn="0" w:noHBand="1" w:noVBand="1"/></w:tblPr><w:tblGrid>"#);
    widths.iter().for_each(|width| put!(writer.xml, r#"<w:gridCol w:w="{width}"/>"#));
    writer.xml.push_str("</w:tblGrid>");
    let row = |paragraph: &Paragraph| paragraph.cell.as_ref().map(|cell| cell.row);
    for (number, cells) in paragraphs.chunk_by(|a, b| row(a) == row(b)).enumerate() {
        let in_header = number == 0;
        let is_short = cells.iter().flat_map(|it| &it.spans).map(|it| it.source.len()).sum::<usize>() <= UNSPLIT_BYTES;
        let (unsplit, header) =
            (if is_short { "<w:cantSplit/>" } else { "" }, if in_header { "<w:tblHeader/>" } else { "" });
        put!(writer.xml, "<w:tr><w:trPr>{unsplit}{header}");
        let missing = widths.len().saturating_sub(cells.chunk_by(|a, b| column(a) == column(b)).count());
        if missing > 0 {
            put!(writer.xml, r#"<w:gridAfter w:val="{missing}"/>"#);
        }
        blocks::tracked(writer, "", &cells[0].cell.clone().unwrap_or_default().tracked);
        writer.xml.push_str("</w:trPr>");
        for (cell, width) in cells.chunk_by(|a, b| column(a) == column(b)).zip(&widths) {
            put!(writer.xml, r#"<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/></w:tcPr>"#);
            let setting = Setting { room: Some(width.saturating_sub(MARGINS)), in_header, ..Setting::default() };
            cell.iter().for_each(|paragraph| blocks::paragraph(writer, paragraph, &setting));
            writer.xml.push_str("</w:tc>");
        }
        writer.xml.push_str("</w:tr>");
    }
    // Word joins tables that touch, and has no space below one.
    writer.xml.push_str(r#"</w:tbl><w:p><w:pPr><w:pStyle w:val="TableGap"/></w:pPr></w:p>"#);
}

/// As in a browser: each column gets its longest word, and the rest is shared by how much more each could use.
fn widths(paragraphs: &[Paragraph], room: usize) -> Vec<usize> {
    let mut needs = vec![(3, 3); paragraphs.iter().map(column).max().unwrap_or(0) + 1];
    for paragraph in paragraphs {
        let ((least, most), mut word, mut line) = (&mut needs[column(paragraph)], 0, 0);
        for span in &paragraph.spans {
            let mut add = |letters: usize, breaks: bool| {
                (word, line) = (if breaks { 0 } else { word + letters }, line + letters);
                (*least, *most) = ((*least).max(word.min(24)), (*most).max(line.min(100)));
            };
            match &span.content {
                Content::Text(text) => {
                    let is_wide = crate::strings::is_unspaced;
                    text.chars().for_each(|c| add(1 + usize::from(is_wide(c)), c == ' ' || is_wide(c)));
                }
                Content::Formula(formula) => add(formula.latex.len().div_ceil(2), false),
                Content::Picture(picture) => add(picture.width.map_or(24, |it| it as usize / 7), false),
                Content::Break => (word, line) = (0, 0),
                _ => {}
            }
        }
    }
    let needs: Vec<_> = needs.iter().map(|(least, most)| (least * LETTER + MARGINS, most * LETTER + MARGINS)).collect();
    let (least, most) = needs.iter().fold((0, 0), |sums, need| (sums.0 + need.0, sums.1 + need.1));
    let width = |&(own_least, own_most): &(usize, usize)| match room {
        _ if most <= room => own_most,
        _ if least >= room => own_least * room / least,
        _ => own_least + (own_most - own_least) * (room - least) / (most - least),
    };
    needs.iter().map(width).collect()
}
