//! Cutting another writer's edit into the hunks that are reviewed.

use std::ops::Range;

use crate::markdown::blocks;
use crate::strings::{self, BREAKS};
use crate::text::diff::{self, Hunk};
use crate::text::format;

/// How far from an edit, in bytes, the ends of its sentence are looked for.
const SENTENCE_BYTES: usize = 400;

/// Words are joined into phrases and rewritten sentences. Moved blocks and mere formatting stay apart from them.
pub(super) fn hunks(before: &str, after: &str) -> Vec<Hunk> {
    let diff::Moved { hunks, is_move, .. } = diff::with_moves(before, after);
    let (moves, rest): (Vec<_>, Vec<_>) = hunks.into_iter().zip(is_move).partition(|it| it.1);
    let rest: Vec<_> = rest.into_iter().map(|it| it.0).collect();
    let (formats, words): (Vec<_>, Vec<_>) = format::separate(before, after, &rest).into_iter().partition(|it| it.1);
    let moves_above = |hunk: &Hunk| moves.partition_point(|it| it.0.ends() < hunk.ends());
    let words = words.chunk_by(|one, next| moves_above(&one.0) == moves_above(&next.0)).flat_map(|run| {
        let phrases = diff::join_phrases(before, after, run.iter().map(|it| it.0.clone()).collect());
        join_sentences(before, after, &diff::join_marks(before, after, phrases))
    });
    let mut hunks: Vec<_> = words.collect();
    let is_outside = |format: &Hunk| {
        let next = hunks.get(hunks.partition_point(|hunk| hunk.ends() < format.ends()));
        next.is_none_or(|next| next.before.start + next.after.start >= format.ends())
    };
    let formats: Vec<_> = formats.into_iter().map(|it| it.0).filter(is_outside).collect();
    hunks.extend(formats.into_iter().chain(moves.into_iter().map(|it| it.0)));
    hunks.sort_by_key(Hunk::ends);
    hunks
}

/// Joins the hunks of each sentence that was rewritten nearly whole: the words that stayed in it are chance.
fn join_sentences(before: &str, after: &str, hunks: &[Hunk]) -> Vec<Hunk> {
    let is_inline = |it: &Hunk| {
        let ends_block = |text: &str, range: &Range<usize>| {
            ends(text, range.clone()).any(|at| text[at..].starts_with(['\r', '\n', '|']))
        };
        !ends_block(before, &it.before) && !ends_block(after, &it.after)
    };
    let share_sentence = |one: &Hunk, next: &Hunk| {
        ends(before, one.before.end..next.before.start).next().is_none() && is_inline(one) && is_inline(next)
    };
    let mut joined = Vec::with_capacity(hunks.len());
    for run in hunks.chunk_by(share_sentence) {
        let mut whole = run[0].clone();
        whole.extend_to(&run[run.len() - 1]);
        if run.len() > 1 && is_rewritten(before, after, run, &whole.before) {
            joined.push(whole);
        } else {
            joined.extend_from_slice(run);
        }
    }
    joined
}

fn is_rewritten(before: &str, after: &str, hunks: &[Hunk], edited: &Range<usize>) -> bool {
    let near = strings::widened(before, edited, SENTENCE_BYTES);
    let start = ends(before, near.start..edited.start).last().unwrap_or(near.start);
    let end = ends(before, edited.end..near.end).next().unwrap_or(near.end);
    let count = |text: &str| strings::words(text).count();
    let sizes: Vec<_> =
        hunks.iter().map(|it| (count(&before[it.before.clone()]), count(&after[it.after.clone()]))).collect();
    let (removed, added) = sizes.iter().fold((0, 0), |sum, size| (sum.0 + size.0, sum.1 + size.1));
    let kept = count(&before[start..end]).saturating_sub(removed);
    let all = kept + removed.max(added);
    // Single words that were swapped or struck out can be judged one by one, however many they are.
    sizes.iter().any(|size| size.0.max(size.1) > 1)
        && match sizes.iter().filter(|&&size| size != (0, 0)).count() {
            0 | 1 => false,
            2 => all >= 8 && kept * 4 <= all,
            3 => kept * 2 < all,
            _ => kept * 5 <= all * 3,
        }
}

/// The offsets in this range at which a sentence, a cell or a block ends.
fn ends(text: &str, range: Range<usize>) -> impl Iterator<Item = usize> {
    let marks = text[range.clone()].match_indices(['.', '!', '?', '。', '！', '？', '|', '\n']);
    marks.map(move |(at, mark)| (range.start + at, mark)).filter_map(|(at, mark)| {
        let rest = &text[at + mark.len()..text.floor_char_boundary(at + 24)];
        let line = rest.split(BREAKS).next().unwrap_or(rest);
        let ends = match mark {
            "\n" => strings::is_blank(line.trim_start_matches('>')) || blocks::starts_block(line),
            "." | "!" | "?" => !rest.starts_with(char::is_alphanumeric),
            _ => true,
        };
        ends.then_some(at)
    })
}
