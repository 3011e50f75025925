//! Edits to the structure of real Markdown, and what comrak makes of the result.

use std::ops::Range;
use std::path::Path;
use std::sync::LazyLock;

use comrak::nodes::NodeValue;
use comrak::{Arena, Options};
use fastrand::Rng;

use crate::kit::{self, splice};

/// The names and texts of the fixtures, and of all files in the folders of real Markdown.
pub static FILES: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../fixtures/markdown");
    let real = ["DOCS_CORPUS", "DOCS_MATH", "DOCS_TREE"].into_iter().filter_map(std::env::var_os);
    let (mut pending, mut files): (Vec<_>, Vec<_>) = (real.map(Into::into).chain([fixtures]).collect(), Vec::new());
    #[allow(clippy::disallowed_methods, reason = "reads fixtures, not a chat's folder")]
    while let Some(path) = pending.pop() {
        if let Ok(entries) = std::fs::read_dir(&path) {
            pending.extend(entries.map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "md") {
            files.push((path.display().to_string(), std::fs::read_to_string(&path).unwrap()));
        }
    }
    files.retain(|(_, text)| !text.contains('\r'));
    files.sort();
    files
});

fn options() -> Options<'static> {
    let mut options = Options::default();
    (options.extension.table, options.extension.footnotes, options.parse.leave_footnote_definitions) =
        (true, true, true);
    options.extension.front_matter_delimiter = Some("---".into());
    options
}

/// The rendered text, with its white space collapsed.
pub fn rendered(text: &str) -> String {
    comrak::markdown_to_html(text, &options()).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A block: its whole lines, and where in the first it starts.
pub struct Block {
    pub lines: Range<usize>,
    pub start: usize,
}

pub fn blocks(text: &str, is_wanted: impl Fn(&NodeValue) -> bool) -> Vec<Block> {
    let starts: Vec<_> =
        [0].into_iter().chain(text.match_indices('\n').map(|it| it.0 + 1)).chain([text.len()]).collect();
    let arena = Arena::new();
    let nodes = comrak::parse_document(&arena, text, &options()).descendants();
    let places = nodes.filter(|node| is_wanted(&node.data().value)).map(|node| node.data().sourcepos);
    let block = |at: comrak::nodes::Sourcepos| {
        let lines = starts[at.start.line - 1]..starts[at.end.line];
        Block { start: lines.start + at.start.column - 1, lines }
    };
    places.map(block).collect()
}

pub fn paragraphs(text: &str) -> Vec<Block> {
    let mut found = blocks(text, |node| matches!(node, NodeValue::Paragraph));
    found.retain(|it| !["$$", "]:", "  \n", "\\\n", "[!", "|"].iter().any(|odd| text[it.lines.clone()].contains(odd)));
    found
}

/// The fences that are not closed, and the tables that show as pipes.
pub fn faults(text: &str) -> usize {
    let is_dashes =
        |line: &str| line.contains('|') && line.contains('-') && line.chars().all(|c| "|-: >\r".contains(c));
    let open = blocks(text, |node| matches!(node, NodeValue::CodeBlock(code) if code.fenced && !code.closed));
    let prose = blocks(text, |node| matches!(node, NodeValue::Paragraph));
    let is_pipes = |line: &str| is_dashes(line) || line.starts_with('|');
    open.len() + prose.iter().filter(|it| text[it.lines.clone()].lines().any(is_pipes)).count()
}

/// `text` with its paragraphs wrapped at `width`, also those in quotes and lists.
pub fn rewrapped(text: &str, width: usize) -> String {
    paragraphs(text).iter().rev().fold(text.to_owned(), |text, Block { lines, start }| {
        let margin: String = text[lines.start..*start].chars().map(|c| if c == '>' { c } else { ' ' }).collect();
        let own = text[*start..lines.end].trim_end();
        let words = own.lines().flat_map(|line| line.trim_start_matches([' ', '\t', '>']).split(' '));
        let (mut wrapped, mut column) = (String::new(), margin.len());
        for (index, word) in words.enumerate() {
            if index > 0
                && column + word.len() > width
                && word.starts_with(char::is_alphabetic)
                && !wrapped.ends_with([' ', '\\'])
            {
                wrapped.extend(["\n", &margin]);
                column = margin.len();
            } else if index > 0 {
                wrapped.push(' ');
            }
            wrapped.push_str(word);
            column += word.len() + 1;
        }
        splice(&text, *start..start + own.len(), &wrapped)
    })
}

/// One of the words of the paragraphs, other than a mark.
pub fn word(rng: &mut Rng, text: &str) -> Option<Range<usize>> {
    let Block { lines, start } = rng.choice(paragraphs(text))?;
    let words = kit::words(&text[start..lines.end]).into_iter().map(|word| start + word.start..start + word.end);
    let is_plain = |word: &Range<usize>| {
        text[word.clone()].chars().all(char::is_alphabetic) && !text[..word.start].ends_with(['&', '<', '/', '^'])
    };
    rng.choice(words.filter(is_plain).collect::<Vec<_>>())
}

/// `text` after one edit of its structure. No word of a paragraph that has a digit is removed or doubled.
pub fn restructured(rng: &mut Rng, text: &str) -> Option<String> {
    let outer = |rng: &mut Rng, mut blocks: Vec<Block>| {
        blocks.retain(|it| {
            it.start == it.lines.start && text[..it.start].ends_with("\n\n") && text[it.lines.end..].starts_with('\n')
        });
        rng.choice(blocks).map(|it| it.lines)
    };
    let (paragraph, other) = (outer(rng, paragraphs(text))?, outer(rng, paragraphs(text))?.start);
    let moved = |range: Range<usize>, to: usize| match &text[range.clone()] {
        block if to <= range.start => Some(splice(&splice(text, range, ""), to..to, block)),
        block if to >= range.end => Some(splice(&splice(text, to..to, block), range, "")),
        _ => None,
    };
    Some(match rng.u8(..12) {
        0..4 => {
            let table = outer(rng, blocks(text, |node| matches!(node, NodeValue::Table(_))))?;
            splice(text, table.clone(), &edited_table(rng, &text[table])?)
        }
        4 => splice(text, paragraph.clone(), &format!("```text\n{}```\n", &text[paragraph])),
        5 => {
            let code = outer(rng, blocks(text, |node| matches!(node, NodeValue::CodeBlock(code) if code.fenced)))?;
            let lines: Vec<_> = text[code.clone()].split_inclusive('\n').collect();
            let new = match rng.u8(..3) {
                0 => lines[1..lines.len() - 1].concat(),
                1 => lines.iter().map(|line| format!("> {line}")).collect(),
                _ => format!("{}```\n\nAnd then:\n\n```sh\n{}", lines.get(..2)?.concat(), lines[2..].concat()),
            };
            splice(text, code, &new)
        }
        6 => moved(paragraph.start..paragraph.end + 1, other)?,
        7 | 8 => {
            let headings = blocks(text, |node| matches!(node, NodeValue::Heading(_)));
            let starts: Vec<_> = headings.iter().filter(|it| it.start == it.lines.start).map(|it| it.start).collect();
            let section = rng.choice(starts.windows(2))?;
            moved(section[0]..section[1], *rng.choice(&starts)?)?
        }
        9 => splice(
            text,
            other..other,
            &format!("| Step | Who |\n| - | - |\n| {} | us |\n\n```\nrun\n```\n\n", kit::phrase(rng, 2)),
        ),
        10 => rewrapped(text, rng.usize(40..120)),
        _ => splice(text, word(rng, text)?, &kit::phrase(rng, 2)),
    })
}

fn edited_table(rng: &mut Rng, table: &str) -> Option<String> {
    let cells = |line: &str| line.trim().trim_matches('|').split('|').map(str::to_owned).collect::<Vec<_>>();
    let mut rows: Vec<_> = table.lines().map(cells).collect();
    let width = Some(rows[0].len()).filter(|&width| width > 1 && rows.iter().all(|row| row.len() == width))?;
    let (column, row) = (rng.usize(..width), rng.usize(2..=rows.len()));
    match rng.u8(..6) {
        0 | 1 => {
            let at = rng.usize(..=width);
            for (index, row) in rows.iter_mut().enumerate() {
                row.insert(at, if index == 1 { " --- ".into() } else { format!(" {} ", kit::phrase(rng, 1)) });
            }
        }
        2 => rows.iter_mut().for_each(|row| drop(row.remove(column))),
        3 => rows.iter_mut().for_each(|row| row.swap(0, column)),
        4 if row < rows.len() => drop(rows.remove(row)),
        _ => rows.insert(row, (0..width).map(|_| format!(" {} ", kit::phrase(rng, 2))).collect()),
    }
    if rng.bool() {
        rows.iter_mut().flatten().for_each(|cell| *cell = format!(" {} ", cell.trim()));
    }
    Some(rows.iter().map(|row| format!("|{}|\n", row.join("|"))).collect())
}
