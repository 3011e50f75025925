//! A table with pipes.

use super::one_line;
use crate::word::model::{Align, Paragraph};

/// A table with wider rows is not padded: its columns would not line up on a screen anyway.
const PADDED_WIDTH: usize = 120;

/// The paragraphs are those of one table.
pub fn write(paragraphs: &[Paragraph]) -> String {
    let place = |it: &Paragraph| it.cell.as_ref().map_or((0, 0), |cell| (cell.row, cell.column));
    let (mut rows, mut aligns) = (Vec::new(), Vec::new());
    for row in paragraphs.chunk_by(|a, b| place(a).0 == place(b).0) {
        let mut cells = Vec::new();
        for cell in row.chunk_by(|a, b| place(a) == place(b)) {
            let lines: Vec<_> = cell.iter().filter_map(line).collect();
            cells.resize(place(&cell[0]).1.max(cells.len()), String::new());
            cells.push(lines.join("<br>").replace('|', "\\|"));
            aligns.resize(aligns.len().max(cells.len()), Align::None);
            aligns[cells.len() - 1] = cell[0].cell.as_ref().map_or(Align::None, |it| it.align);
        }
        rows.push(cells);
    }
    let mut widths = vec![3; aligns.len()];
    for (column, cell) in rows.iter().flat_map(|row| row.iter().enumerate()) {
        widths[column] = widths[column].max(cell.chars().count());
    }
    let is_padded = widths.iter().map(|width| width + 3).sum::<usize>() <= PADDED_WIDTH;
    let dashes = aligns.iter().zip(&widths).map(|(align, width)| {
        let (left, right) = match align {
            Align::None | Align::Left => ('-', '-'),
            Align::Center => (':', ':'),
            Align::Right => ('-', ':'),
        };
        format!("{left}{}{right}", "-".repeat(if is_padded { width - 2 } else { 1 }))
    });
    rows.insert(1, dashes.collect());
    let lines = rows.iter_mut().enumerate().map(|(row, cells)| {
        if is_padded || row == 0 {
            cells.resize(widths.len(), String::new());
        }
        let padded =
            cells.iter().zip(&widths).map(|(cell, width)| format!("| {cell:0$} ", if is_padded { *width } else { 0 }));
        padded.collect::<String>() + "|"
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// A cell cannot hold a list, so an item is a line with a bullet.
fn line(paragraph: &Paragraph) -> Option<String> {
    let words = Some(one_line(&paragraph.spans)).filter(|words| !words.is_empty())?;
    Some(if paragraph.item.is_some_and(|item| item.first) { format!("• {words}") } else { words })
}
