//! Changes that are one decision: moves, formatting, and parts that only work together.

use comrak::nodes::NodeValue;
use docs_core::text::authors::Authorship;
use docs_core::text::changes::{self, Change, Kind, Writer};
use docs_core::text::passage::{self, Passage};
use fastrand::Rng;

use crate::kit::{self, merged, splice};
use crate::markdown_edits::{FILES, blocks, faults, paragraphs, rendered, restructured, rewrapped, word};

const FOOD: &str = "## Food\n\nSoup and bread for everyone who comes.\n\n";
const MUSIC: &str = "## Music\n\nA brass band plays from noon until dusk.\n\n";
const COSTS: &str = "## Costs\n\nNine euros.\n";
const TABLE: &str = "| Who | Job |\n| - | - |\n| Cook | Soup |\n| Band | Music |\n";

/// What waits after another writer has written each text in turn.
fn written(texts: &[&str]) -> Vec<Change> {
    let mut changes = Vec::new();
    for (revision, pair) in (2..).zip(texts.windows(2)) {
        changes::advance(&mut changes, pair[0], pair[1], Writer::Other { revision });
    }
    changes
}

fn decisions(changes: &[Change]) -> Vec<&Change> {
    let mut seen = std::collections::HashSet::new();
    changes.iter().filter(|change| seen.insert(change.key())).collect()
}

/// A letter for each decision: `m`ove, `f`ormat, another `g`roup, or `w`ords.
fn kinds(texts: &[&str]) -> String {
    let letter = |change: &Change| match change.kind {
        Some(Kind::Move) => 'm',
        Some(Kind::Format) => 'f',
        None if change.group.is_some() => 'g',
        None => 'w',
    };
    let mut changes = written(texts);
    let mut letters: Vec<_> = decisions(&changes).into_iter().map(letter).collect();
    assert_eq!(changes::count(&changes), letters.len());
    assert_eq!(changes::revert(texts[texts.len() - 1], &mut changes, |_| true), texts[0]);
    letters.sort_unstable();
    letters.into_iter().collect()
}

/// The decisions that are not formatting, for a failure's message.
fn listed(text: &str, changes: &[Change]) -> Vec<String> {
    let line =
        |it: &Change| format!("{:?} {:?} {:.200?} > {:.200?}", it.group, it.kind, it.before, &text[it.at.clone()]);
    changes.iter().filter(|it| it.kind != Some(Kind::Format)).take(30).map(line).collect()
}

#[track_caller]
fn assert_kinds(cases: &[(&str, &str, &str)]) {
    let wrong = cases.iter().filter(|(before, after, wanted)| kinds(&[before, after]) != *wanted);
    let wrong: Vec<_> = wrong
        .map(|(before, after, wanted)| {
            (after, wanted, kinds(&[before, after]), listed(after, &written(&[before, after])))
        })
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_moved_block_is_one_change() {
    let fair = [FOOD, MUSIC, COSTS].concat();
    let edited = MUSIC.replace("brass", "jazz");
    let long = format!("{FOOD}Bring your own bowl.\n\nAnd a spoon.\n\n");
    assert_kinds(&[
        (&fair, &[MUSIC, FOOD, COSTS].concat(), "m"),
        (&fair, &[COSTS, "\n", FOOD, MUSIC.trim_end(), "\n"].concat(), "m"),
        (fair.trim_end(), &[COSTS, "\n", FOOD, MUSIC.trim_end()].concat(), "m"),
        (&[&long, MUSIC, COSTS].concat(), &[&edited, &long, COSTS].concat(), "m"),
        (
            &[&long, MUSIC, COSTS].concat(),
            &[MUSIC, "A new line.\n\n", &long, &COSTS.replace("Nine", "Ten")].concat(),
            "mww",
        ),
        ("- milk\n- eggs\n- rye\n\nEnd.\n", "- rye\n- milk\n- eggs\n\nEnd.\n", "m"),
        ("1. milk\n2. eggs\n3. rye\n", "1. rye\n2. milk\n3. eggs\n", "m"),
        (TABLE, "| Who | Job |\n| - | - |\n| Band | Music |\n| Cook | Soup |\n", "m"),
        (
            "First one.\n\nIt stays.\n\nSo does this.\n\nLast words.\n",
            "Last words.\n\nIt stays.\n\nSo does this.\n\nFirst one.\n",
            "mm",
        ),
        (
            "We meet at the old gate. Soup is served in the barn all day.\n",
            "Soup is served in the barn all day. We meet at the old gate.\n",
            "m",
        ),
        ("On Monday, not Friday.\n", "On Friday, not Monday.\n", "ww"),
        (&kit::table(9), &format!("{}{}", kit::table(9).replace(&kit::row(2), ""), kit::row(20)), "ww"),
    ]);
    assert_eq!(kinds(&[&fair, &[FOOD, COSTS].concat(), &[MUSIC, FOOD, COSTS].concat()]), "m");
    assert_eq!(kinds(&[&fair, &[MUSIC, FOOD, COSTS].concat(), &fair]), "");
    assert_eq!(kinds(&["Go now.\n\nA.\n\nB.\n", "A.\n\nB.\n\nGo now.\n", "A.\n\nB.\n\nGo at dawn.\n"]), "m");
}

#[test]
fn what_parses_the_same_is_one_change_for_its_revision() {
    let padded = "| Who  | Job   |\n| ---- | ----- |\n| Cook | Soup  |\n| Band | Music |\n";
    assert_kinds(&[
        ("one two three\nfour five\n", "one two\nthree four\nfive\n", "f"),
        ("> one two three\n> four five\n", "> one two\n> three four\n> six\n", "fw"),
        ("* one\n* two\n\n  more\n", "- one\n- three\n\n  more\n", "fw"),
        ("1. one\n1. two\n1. three\n", "1) one\n2) two\n3) three\n", "f"),
        ("a *b* and __c__, snake_case &amp; \\[1\\]\n", "a _b_ and **c**, snake\\_case & [1]\n", "f"),
        ("Title\n=====\n\n***\n\n~~~\ncode\n~~~\n", "# Title\n\n---\n\n```\ncode\n```\n", "f"),
        ("- [X] done\n", "- [x] done\n", "f"),
        (TABLE, padded, "f"),
        (TABLE, &padded.replace("Soup", "Cake"), "fw"),
        ("a\nb\n\n```\nc\n```\n", "a\r\nb\r\n\r\n```\r\nc\r\n```\r\n", "f"),
        ("我们需要十二名志愿者，在门口帮忙。\n", "我们需要十二\n名志愿者，\n在门口帮忙。\n", "f"),
        ("one two\nthree. Then a b\nc\n", "one\ntwo three. Then a *b*\nc\n", "fw"),
        // These look like formatting, and are none.
        ("```py\nif a:\n  b\n```\n", "```py\nif a:\nb\n```\n", "w"),
        ("one. two\n", "one.\n\ntwo\n", "w"),
        ("one\ntwo\n", "one  \ntwo\n", "w"),
        ("- a\n- b\n", "- a\n  - b\n", "w"),
        ("one - two\n", "one\n- two\n", "w"),
        ("[a]: http://x/a-b\n", "[a]: http://x/a_b\n", "w"),
        ("See [a].\n\n[a]: x\n", "See \\[a].\n\n[a]: x\n", "w"),
        ("---\na:\n  b: 1\n---\n", "---\na:\nb: 1\n---\n", "w"),
    ]);
    assert_eq!(kinds(&["a b\n\n* c\n", "a\nb\n\n* c\n", "a\nb\n\n- c\n"]), "ff");
}

#[test]
fn parts_that_only_work_together_are_one_change() {
    let wider = "| Who | Job | When |\n| - | - | - |\n| Cook | Soup | Noon |\n| Band | Music | Dusk |\n";
    let padded = "| Who  | When | Job   |\n| ---- | ---- | ----- |\n| Cook | Noon | Soup  |\n| Band | Dusk | Music |\n";
    assert_kinds(&[
        (TABLE, wider, "g"),
        (wider, TABLE, "g"),
        ("Name | Note\n--- | ---\nkale | hardy\n", "| Note |\n| --- |\n| hardy |\n", "g"),
        ("Run:\n```\nyarn\n```\n", "```text\nRun:\n```\n\n> ```\n> yarn\n> ```\n", "g"),
        ("a | b\n:- | -:\nc | d\n", "a | x | b\n:- | :-: | -:\nc | y | d\n", "g"),
        ("Who Job\nCook Soup\n", "| Who | Job |\n| - | - |\n| Cook | Soup |\n", "g"),
        ("So\n\na = b\nc = d\n\nholds.\n", "So\n\n$$\na = b\nc = d\n$$\n\nholds.\n", "g"),
        ("A[^a] b.\n\n[^a]: Note.\n", "A[^note] b.\n\n[^note]: Note.\n", "g"),
        (TABLE, padded, "g"),
        (TABLE, &wider.replace("Cook", "Chef"), "gw"),
        (TABLE, "| Job | Who |\n| - | - |\n| Soup | Cook |\n| Music | Band |\n", "g"),
        (TABLE, &format!("{}| Host | Talk |\n", TABLE.replace("Cook", "Chef").replace("Who", "Name")), "www"),
        ("Run:\n\nmake\nmake test\n\nDone.\n", "Run:\n\n```sh\nmake\nmake test\n```\n\nDone.\n", "g"),
        ("```\na\nb\nc\n```\n", "```\nx\nb\ny\n```\n", "ww"),
        ("1. a\n2. b\n3. c\n", "1. a\n2. new\n3. b\n4. c\n", "g"),
        ("one\ntwo\nsix\n", "> ```\n> one\n> two\n> six\n> ```\n", "g"),
        ("It is so.\n\nMore.\n", "It is so.[^1]\n\nMore.\n\n[^1]: Or not.\n", "g"),
        ("See the map.\n\nMore.\n", "See [the map][m].\n\nMore.\n\n[m]: map.png\n", "g"),
        ("Top.\n\nHidden.\n\nEnd.\n", "Top.\n\n<details>\n\nHidden.\n\n</details>\n\nEnd.\n", "g"),
        (
            "Stay. We believe that the fair should probably open early on Monday, because many people asked. Stay.\n",
            "Stay. Most visitors told us that they want the gates to open at dawn on Monday, so we will. Stay.\n",
            "w",
        ),
        ("We meet on Monday at nine in Paris.\n", "We meet on Friday at ten in Rome.\n", "www"),
    ]);
    assert_eq!(kinds(&["a\nb\nc\n", "```\na\nb\nc\n", "```\na\nb\nc\n```\n"]), "g");
}

#[test]
fn writing_in_one_part_keeps_its_group_unless_that_is_wrapping() {
    let left = |texts: [&str; 3]| {
        let mut changes = written(&texts[..2]);
        changes::advance(&mut changes, texts[1], texts[2], Writer::Person);
        changes::revert(texts[2], &mut changes, |_| true)
    };
    let (fair, moved) = ([FOOD, MUSIC, COSTS].concat(), [MUSIC, FOOD, COSTS].concat());
    let typed = moved.replace("brass", "big brass").replace("bread", "rye bread");
    assert_eq!(left([&fair, &moved, &typed]), typed);
    assert_eq!(left([&fair, &moved, &moved.replace("Nine", "Ten")]), fair.replace("Nine", "Ten"));
    assert_eq!(left(["a b\n\nc d\n", "a\nb\n\nc\nd\n", "x\n\nc\nd\n"]), "x\n\nc d\n");
}

#[test]
fn the_other_changes_follow_a_decision_on_line_breaks() {
    let (before, after) = ("One.\n\nTwo.\n\nThree.\n", "Zero.\r\n\r\nOne.\r\n\r\nThree.\r\n");
    let is_format = |change: &Change| change.kind == Some(Kind::Format);
    let mut changes = written(&[before, after]);
    let text = changes::revert(after, &mut changes, is_format);
    assert_eq!((&*text, &*changes::revert(&text, &mut changes, |_| true)), ("Zero.\n\nOne.\n\nThree.\n", before));
    let mut changes = written(&[before, after]);
    changes::keep(after, &mut changes, is_format);
    assert_eq!(changes::revert(after, &mut changes, |_| true), before.replace('\n', "\r\n"));
}

/// Every file in the long run. The quick one takes an eighth, unless they are few.
fn sample() -> impl Iterator<Item = &'static (String, String)> {
    FILES.iter().step_by(if FILES.len() < 16 { 1 } else { 8 / kit::scaled(8, 8) })
}

#[test]
fn rewrapping_a_file_and_changing_a_word_makes_two_changes() {
    let (mut wrong, mut tried) = (Vec::new(), 0);
    for ((name, text), seed) in sample().zip(0..) {
        for width in [50, 72, usize::MAX / 2] {
            let wrapped = rewrapped(text, width);
            assert_eq!(rendered(&wrapped), rendered(text), "{name}");
            let Some(word) = word(&mut Rng::with_seed(seed + width as u64), &wrapped) else { continue };
            if wrapped.lines().zip(text.lines()).filter(|(new, old)| new != old).count() < 3 {
                continue;
            }
            let after = splice(&wrapped, word, "zebra");
            let after = if seed % 3 == 0 { after.replace('\n', "\r\n") } else { after };
            tried += 1;
            if kinds(&[text, &after]) != "fw" {
                wrong.push((name, width, listed(&after, &written(&[text, &after]))));
            }
        }
    }
    println!("{tried} rewraps of {} files", sample().count());
    assert!(wrong.is_empty() && tried > 0, "{} of {tried}: {wrong:#?}", wrong.len());
}

#[test]
fn a_moved_section_stays_one_change_when_another_is_written_in_its_place() {
    let (mut wrong, mut tried) = (Vec::new(), 0);
    let with_sections = ("a sample", include_str!("../../../fixtures/samples/documents/lantern-walk.md"));
    for ((name, text), seed) in sample().map(|(name, text)| (&**name, &**text)).chain([with_sections]).zip(0..) {
        let (rng, text) = (&mut Rng::with_seed(seed), format!("{}\n\n", text.trim_end()));
        let headings = blocks(&text, |node| matches!(node, NodeValue::Heading(it) if it.level == 2));
        let starts: Vec<_> = headings.iter().map(|it| it.lines.start).chain([text.len()]).collect();
        for moved in (1..headings.len()).rev().take(2) {
            let (to, section) = (starts[rng.usize(..moved)], starts[moved]..starts[moved + 1]);
            let Some(shared) = word(rng, &text[section.clone()]) else { continue };
            let new =
                format!("## Weekly\n\n| Day | {} |\n| - | - |\n| Mon | Soup |\n\n", &text[section.clone()][shared]);
            let after = splice(&splice(&text, section.clone(), &new), to..to, &text[section]);
            tried += 1;
            if kinds(&[&text, &after]) != "mw" {
                wrong.push((name, kinds(&[&text, &after]), listed(&after, &written(&[&text, &after]))));
            }
        }
    }
    assert!(wrong.is_empty() && tried > 0, "{} of {tried}: {wrong:#?}", wrong.len());
}

#[test]
fn a_rewrap_merges_with_words_and_moves_no_comment_and_no_author() {
    for ((name, text), seed) in sample().zip(0..) {
        let (rng, wrapped) = (&mut Rng::with_seed(seed), rewrapped(text, 50));
        let Some(at) = word(rng, text) else { continue };
        let ours = splice(text, at.clone(), "zebra");
        for both in [merged(text, &ours, &wrapped), merged(text, &wrapped, &ours)] {
            let both = both.unwrap_or_else(|| panic!("{name} clashes"));
            assert_eq!(rendered(&both), rendered(&ours), "{name}");
            assert!(both.lines().count().abs_diff(wrapped.lines().count()) <= 1, "{name} lost its wrapping");
        }
        let letters_before = |text: &str, at: usize| text[..at].chars().filter(|c| c.is_alphanumeric()).count();
        let places: Vec<_> = (0..5).filter_map(|_| word(rng, text)).collect();
        let mut passages: Vec<_> = places.iter().map(|at| Passage::at(text, at.clone())).collect();
        passage::map(text, &wrapped, &mut passages);
        for (was, now) in places.iter().zip(passages) {
            assert_eq!(
                now.at.map(|at| letters_before(&wrapped, at.start)),
                Some(letters_before(text, was.start)),
                "{name}"
            );
        }
        assert_eq!(writers(&[text, &wrapped]), [(&*wrapped, 1)], "{name}");
    }
    assert_eq!(writers(&["* a_b\n* *c*\n", "- a\\_b\n- _c_\n"]), [("- a\\_b\n- _c_\n", 1)]);
    assert_eq!(merged("* a\n* b c\n", "* a\n* b d\n", "- a\n- b c\n").unwrap(), "- a\n- b d\n");
    assert_eq!(merged("a b\nc d.\n", "a b\nx d.\n", "a\nb y d.\n"), None);
}

/// The last text in spans, each with the number of the text that wrote it.
fn writers<'a>(texts: &[&'a str]) -> Vec<(&'a str, u32)> {
    let (mut authorship, mut before, mut start) = (Authorship::default(), "", 0);
    for (revision, text) in (1..).zip(texts) {
        authorship.advance(before, text, revision, None);
        before = text;
    }
    authorship.spans().iter().map(|it| (&before[std::mem::replace(&mut start, it.end)..it.end], it.revision)).collect()
}

#[test]
fn comments_and_authors_follow_a_moved_block() {
    let long = format!("{FOOD}Bring your own bowl.\n\nAnd a spoon.\n\n");
    let (before, after) = ([&long, MUSIC, COSTS].concat(), [&MUSIC.replace("noon", "ten"), &long, COSTS].concat());
    for words in ["band", "Music", "dusk", "bowl"] {
        let place = |text: &str| text.find(words).map(|at| at..at + words.len());
        let mut passages = [Passage::at(&before, place(&before).unwrap())];
        passage::map(&before, &after, &mut passages);
        assert_eq!(passages[0].at, place(&after), "{words}");
    }
    let first = before.replace("brass", "jazz");
    let spans = writers(&[&first, &before, &after]);
    assert_eq!(spans.into_iter().filter(|span| span.1 > 1).collect::<Vec<_>>(), [("brass", 2), ("ten", 3)]);
}

#[test]
fn no_mix_of_decisions_breaks_a_table_or_a_fence_or_loses_moved_text() {
    let (mut decided, mut wrong) = (0, Vec::new());
    for seed in kit::seeds(400) {
        let rng = &mut Rng::with_seed(seed);
        let (name, file) = kit::pick(rng, &FILES);
        let marks: Vec<_> =
            paragraphs(file).iter().map(|it| it.lines.start + file[it.lines.clone()].trim_end().len()).collect();
        let first = marks
            .iter()
            .rev()
            .fold(format!("{file}\n\n{TABLE}\nEnd.\n"), |text, &at| splice(&text, at..at, &format!(" m{at}k")));
        let (mut texts, known_faults) = (vec![first.clone()], faults(&first));
        for _ in 0..rng.usize(1..4) {
            let edit =
                |text: String, _| restructured(rng, &text).filter(|it| faults(it) == known_faults).unwrap_or(text);
            texts.push((0..3).fold(texts[texts.len() - 1].clone(), edit));
        }
        let last = &texts[texts.len() - 1];
        let all = written(&texts.iter().map(|text| &**text).collect::<Vec<_>>());
        for revert_all in [true, false] {
            let (mut text, mut changes) = (last.clone(), all.clone());
            while let Some(key) = rng.choice(decisions(&changes)).map(|change| change.key().to_owned()) {
                decided += 1;
                if !revert_all && rng.bool() {
                    changes::keep(&text, &mut changes, |change| change.key() == key);
                    continue;
                }
                text = changes::revert(&text, &mut changes, |change| change.key() == key);
                let lost = marks.iter().copied().find(|at| text.matches(&format!("m{at}k")).count() != 1);
                if faults(&text) > known_faults || lost.is_some() {
                    wrong.push((seed, name, lost, key, listed(last, &all)));
                    break;
                }
            }
            assert!(!revert_all || !changes.is_empty() || text == first, "seed {seed}");
        }
    }
    println!("{decided} decisions");
    assert!(wrong.is_empty(), "{} times: {wrong:#?}", wrong.len());
}
