//! Importing without a store.

use docs_core::text::edit::{Replacement, apply};
use docs_core::text::offsets::Utf16;
use docs_core::time::Timestamp;
use docs_core::word::from_markdown;
use docs_core::word::model::Document;
use docs_core::word::returned::{Baseline, News, Returned, Today};
use docs_core::{DocumentId, RevisionNumber, Thread};

pub fn is_long() -> bool {
    std::env::var_os("DOCS_LONG").is_some()
}

/// What Word shows of this Markdown. It knows nothing of the source.
pub fn shown(markdown: &str) -> Document {
    let mut document = from_markdown::read(markdown);
    for paragraph in &mut document.paragraphs {
        (paragraph.source, paragraph.block, paragraph.markup) = Default::default();
        paragraph.spans.iter_mut().for_each(|span| span.source = 0..0);
    }
    document
}

pub fn import(exported: &str, file: &Document, today: &str, threads: &[Thread]) -> News {
    let id = DocumentId::parse("0000000000000001").unwrap();
    let today = Today { id, text: today, revision: RevisionNumber::FIRST, threads, now: Timestamp::from_millis(1) };
    Returned::of(file, Baseline::plain(exported)).unwrap().news(today).unwrap()
}

/// The text with the suggestions of these threads in it. Fails if two overlap.
pub fn accepted<'a>(text: &str, threads: impl IntoIterator<Item = &'a Thread>) -> String {
    let offsets = Utf16::new(text);
    let made = threads.into_iter().filter_map(|thread| {
        let suggestion = thread.suggestion.as_ref()?;
        assert!(suggestion.fits(&thread.placement));
        let lead = suggestion.original.len() - suggestion.original.trim_start().len();
        let start = thread.placement.range(text, &offsets).unwrap().start - lead;
        Some(Replacement { range: start..start + suggestion.original.len(), text: suggestion.replacement.clone() })
    });
    let mut made: Vec<_> = made.collect();
    made.sort_by_key(|it| it.range.start);
    apply(text, &made)
}

/// The fixtures, and the real files of `DOCS_CORPUS`.
pub fn corpus() -> Vec<(String, String)> {
    let fixtures = format!("{}/../fixtures/markdown", env!("CARGO_MANIFEST_DIR"));
    let folders = [fixtures].into_iter().chain(std::env::var("DOCS_CORPUS").map(|it| format!("{it}/files")));
    #[allow(clippy::disallowed_methods, reason = "these are no chat's files")]
    let files = folders.flat_map(|folder| std::fs::read_dir(folder).unwrap()).filter_map(|entry| {
        let path = entry.unwrap().path();
        Some((path.file_name()?.to_str()?.to_owned(), std::fs::read_to_string(&path).ok()?))
    });
    let mut files: Vec<_> = files.filter(|(name, _)| name.ends_with(".md")).collect();
    files.sort();
    files
}
