//! Seeded damage to Word files. Whatever it does, the file is refused or imported, and nothing panics.

use std::io::{Cursor, Read, Write};

use docs_core::word::{from_markdown, read::read, to_markdown, write};
use fastrand::Rng;
use regex::{Captures, Regex};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::kit::{accepted, import, is_long};

const NAMES: [&str; 12] =
    ["p", "r", "t", "tbl", "tr", "tc", "ins", "del", "hyperlink", "txbxContent", "pPr", "moveFrom"];
const VALUES: [&str; 8] = ["", "0", "-1", "7", "18446744073709551615", "Heading1", "SourceCode", "../../.."];

/// An export, and the real files of `DOCS_WORD`, each with a text to import it into.
#[allow(clippy::disallowed_methods, reason = "these are no chat's files")]
fn samples() -> Vec<(Vec<u8>, String)> {
    let paper = include_str!("../../../fixtures/paper.md");
    let real = std::env::var_os("DOCS_WORD").into_iter().flat_map(|folder| std::fs::read_dir(folder).unwrap());
    let mut real: Vec<_> = real.map(|entry| std::fs::read(entry.unwrap().path()).unwrap()).collect();
    real.retain(|bytes| bytes.starts_with(b"PK") && (is_long() || bytes.len() < 20_000));
    real.sort();
    let real = real.into_iter().map(|bytes| {
        let text = to_markdown::write(&read(&bytes).unwrap().paragraphs);
        (bytes, text)
    });
    [(write(&from_markdown::read(paper), "Paper"), paper.to_owned())].into_iter().chain(real).collect()
}

/// Mostly keeps the XML well-formed, so that the damage gets past the parser.
fn damaged(random: &mut Rng, xml: &str, [tag, value, words]: &[Regex; 3]) -> String {
    let (mut open, rarity) = (Vec::new(), random.u32(5..200));
    let xml = tag.replace_all(xml, |found: &Captures| {
        let renamed = (random.u32(..rarity) == 0).then(|| format!("w:{}", NAMES[random.usize(..NAMES.len())]));
        let name = if &found[1] == "/" { open.pop() } else { renamed }.unwrap_or_else(|| found[2].to_owned());
        open.extend((found[1].is_empty() && !found[3].ends_with('/')).then(|| name.clone()));
        format!("<{}{name}{}>", &found[1], &found[3])
    });
    let xml = value.replace_all(&xml, |found: &Captures| match random.u32(..rarity) {
        0 => format!("=\"{}\"", VALUES[random.usize(..VALUES.len())]),
        _ => found[0].to_owned(),
    });
    let xml = words.replace_all(&xml, |found: &Captures| match random.u32(..rarity) {
        0 => String::new(),
        1 => " 1. *é| 🎈`".to_owned(),
        _ => found[0].to_owned(),
    });
    xml.into_owned()
}

#[test]
fn a_damaged_file_is_refused_or_imported() {
    let patterns = [r"<(/?)([\w:]+)([^>]*)>", r#"="[^"]*""#, r" [a-z]+ "].map(|it| Regex::new(it).unwrap());
    let (mut imported, mut refused) = (0, 0);
    for (index, (bytes, text)) in samples().iter().enumerate() {
        for seed in 0..if is_long() { 150 } else { 4 } * if index == 0 { 10 } else { 1 } {
            let (mut random, mut zip) = (Rng::with_seed(seed), ZipArchive::new(Cursor::new(bytes)).unwrap());
            let mut file = ZipWriter::new(Cursor::new(Vec::new()));
            for part in 0..zip.len() {
                let (name, mut xml) = (zip.name_for_index(part).unwrap().unwrap().into_owned(), String::new());
                if zip.by_index(part).unwrap().read_to_string(&mut xml).is_ok() {
                    let is_hit = name == "word/document.xml" || random.u8(..4) == 0;
                    let xml = if is_hit { damaged(&mut random, &xml, &patterns) } else { xml };
                    file.start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored))
                        .unwrap();
                    file.write_all(xml.as_bytes()).unwrap();
                }
            }
            let mut file = file.finish().unwrap().into_inner();
            if seed % 4 == 3 {
                let size = file.len();
                (0..8).for_each(|_| file[size - 1 - random.usize(..size.min(2000))] = random.u8(..));
            }
            println!("sample {index}, seed {seed}");
            let Ok(file) = read(&file) else {
                refused += 1;
                continue;
            };
            let today = if random.bool() { text.clone() } else { text.replace(" the ", " a\n") };
            accepted(&today, &import(text, &file, &today, &[]).threads);
            imported += 1;
        }
    }
    assert!(imported > refused && refused > 0, "{imported} imported, {refused} refused");
}
