//! Seeded edits of what Word shows, in real Markdown.

use docs_core::word::model::{Change, Content, Document, Format, Kind, Paragraph, Span, Tracked};
use fastrand::Rng;

use crate::kit::{accepted, corpus, import, is_long, shown};

const WORDS: [&str; 8] = ["harbour", "Größe", "2*3", "a_b", "[sic]", "well, yes", "<tag>", "🎈"];

/// Each paragraph's words, with marks around what is bold or italic. White space at its ends and in runs is left out.
fn reading(document: &Document) -> Vec<String> {
    let read = |paragraph: &Paragraph| {
        let mut words = String::new();
        let is_plain = paragraph.kind == Kind::Text && paragraph.cell.as_ref().is_none_or(|cell| cell.row > 0);
        for span in paragraph.spans.iter().filter(|span| span.tracked.deleted.is_none()) {
            for c in span.text().unwrap_or(if span.content == Content::Break { " " } else { "¤" }).chars() {
                let marks = [(span.format.bold && is_plain, '\u{331}'), (span.format.italic, '\u{301}')];
                words.push(c);
                words.extend(marks.iter().filter(|mark| mark.0 && !c.is_whitespace()).map(|mark| mark.1));
            }
        }
        words.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    document.paragraphs.iter().map(read).filter(|words| !words.is_empty()).collect()
}

/// Cuts the text spans at their spaces.
fn in_words(paragraph: &mut Paragraph) {
    let cut = |span: Span| match span.text() {
        Some(text) => {
            let pieces = text
                .split_inclusive(' ')
                .flat_map(|it| [it.trim_end_matches(' '), &it[it.trim_end_matches(' ').len()..]]);
            pieces
                .filter(|it| !it.is_empty())
                .map(|it| Span { content: Content::Text(it.into()), ..span.clone() })
                .collect()
        }
        None => vec![span],
    };
    paragraph.spans = std::mem::take(&mut paragraph.spans).into_iter().flat_map(cut).collect();
}

fn edit(random: &mut Rng, document: &mut Document, index: usize) {
    let by = random.bool().then(|| Change { author: "Reviewer A".into(), date: None });
    let (inserted, deleted) =
        (Tracked { inserted: by.clone(), deleted: None }, Tracked { inserted: None, deleted: by.clone() });
    let word = WORDS[random.usize(..WORDS.len())];
    let new = |words: String, format: &Format| Span {
        tracked: inserted.clone(),
        ..Span::new(Content::Text(words), format.clone(), 0..0)
    };
    let paragraph = &mut document.paragraphs[index];
    in_words(paragraph);
    let is_word = |span: &Span| span.text().is_some_and(|it| it != " ") && span.format.link.is_none();
    let words: Vec<_> = (0..paragraph.spans.len()).filter(|at| is_word(&paragraph.spans[*at])).collect();
    let Some(&at) = random.choice(&words) else { return };
    let end = (at..paragraph.spans.len())
        .take(random.usize(1..8))
        .take_while(|it| paragraph.spans[*it].text().is_some())
        .last()
        .unwrap()
        + 1;
    let is_prose = paragraph.kind == Kind::Text && paragraph.cell.is_none() && paragraph.note.is_none();
    let delete = |spans: &mut Vec<Span>, range: std::ops::Range<usize>| match by {
        Some(_) => spans[range].iter_mut().for_each(|span| span.tracked = deleted.clone()),
        None => drop(spans.drain(range)),
    };
    let format = paragraph.spans[at].format.clone();
    match random.u8(..8) {
        0 => paragraph.spans.insert(at, new(format!("{word} "), &format)),
        1 if words.len() > 8 => delete(&mut paragraph.spans, at..end),
        2 | 3 if !matches!(paragraph.kind, Kind::Code(_)) => {
            let (bold, on) = (random.bool(), random.bool());
            paragraph.spans[at..end]
                .iter_mut()
                .for_each(|span| *if bold { &mut span.format.bold } else { &mut span.format.italic } = on);
        }
        4 if is_prose => {
            let spans = vec![new(format!("Something new, {word} and {index}."), &Format::default())];
            let added = Paragraph { spans, end: inserted.clone(), ..paragraph.clone() };
            document.paragraphs.insert(index + 1, added);
        }
        5 if is_prose && paragraph.item.is_none() && paragraph.spans.iter().all(|span| span.text().is_some()) => {
            let all = 0..paragraph.spans.len();
            delete(&mut paragraph.spans, all);
            paragraph.end = deleted.clone();
        }
        6 if is_prose && at > 8 && paragraph.spans[at - 1].text() == Some(" ") => {
            let rest = Paragraph { spans: paragraph.spans.split_off(at), ..paragraph.clone() };
            paragraph.end = inserted.clone();
            document.paragraphs.insert(index + 1, rest);
        }
        _ => {
            paragraph.spans.insert(end, new(word.into(), &format));
            delete(&mut paragraph.spans, at..end);
        }
    }
}

#[test]
fn accepting_everything_gives_the_colleagues_words_and_leaves_other_lines_alone() {
    let (mut wrong, mut edits, mut unplaced) = (Vec::new(), 0, 0);
    for (name, text) in corpus().into_iter().filter(|(_, text)| is_long() || text.len() < 8000) {
        let exported = docs_core::word::from_markdown::read(&text);
        assert_eq!(import(&text, &shown(&text), &text, &[]).threads, [], "{name}");
        for seed in 0..if is_long() { 8 } else { 2 } {
            let (mut random, mut file) = (Rng::with_seed(seed), shown(&text));
            let mut chosen: Vec<_> = (0..4).filter_map(|_| random.choice(0..file.paragraphs.len())).collect();
            chosen.retain(|index| {
                !matches!(file.paragraphs[*index].kind, Kind::Title | Kind::Subtitle | Kind::CalloutTitle)
            });
            chosen.sort_unstable();
            chosen.dedup();
            chosen.iter().rev().for_each(|index| edit(&mut random, &mut file, *index));
            let news = import(&text, &file, &text, &[]);
            let after = accepted(&text, &news.threads);
            (edits, unplaced) = (edits + news.threads.len(), unplaced + news.counts.unplaced);

            let (found, wanted) = (reading(&shown(&after)), reading(&file));
            if news.counts.unplaced == 0 && found != wanted {
                let at = found.iter().zip(&wanted).take_while(|(a, b)| a == b).count();
                let made: Vec<_> = news
                    .threads
                    .iter()
                    .flat_map(|it| &it.suggestion)
                    .map(|it| (&it.original, &it.replacement))
                    .collect();
                wrong.push(format!(
                    "{name} {seed}:\n  gave {:?}\n  want {:?}\n  by {made:?}",
                    found.get(at),
                    wanted.get(at)
                ));
            }
            let (mut start, mut rest) = (0, after.as_str());
            for line in text.split_inclusive('\n') {
                let blocks = chosen.iter().map(|index| &exported.paragraphs[*index].block);
                let is_touched = blocks.clone().any(|block| block.start < start + line.len() && start <= block.end);
                start += line.len();
                match rest.find(line.trim_end()).filter(|_| !is_touched) {
                    Some(at) => rest = &rest[at..],
                    None if is_touched || line.trim_matches([' ', '>', '\r', '\n']).is_empty() => {}
                    None => wrong.push(format!("{name} {seed}: {line:?} has changed")),
                }
            }
        }
    }
    println!("{edits} edits, {unplaced} unplaced");
    assert!(wrong.is_empty(), "{} are wrong:\n{}", wrong.len(), wrong.join("\n"));
    assert!(edits > 10 && unplaced * 100 <= edits, "{unplaced} of {edits} are unplaced");
}
