//! Shows the differences from another version of a text as tracked changes.
//!
//! A word is kept if its bytes lie outside every hunk and it looks the same in both. Blocks that share kept words are
//! merged word by word if they are of one shape. All others are deleted and inserted whole.

use std::collections::HashMap;
use std::ops::Range;

use crate::strings;
use crate::text::diff::Hunk;
use crate::word::model::{Change, Content, Kind, Paragraph, Span, Tracked};

/// Who wrote which bytes, in order, in each of the two texts.
#[derive(Default)]
pub struct Writers {
    pub own: Vec<(Range<usize>, Change)>,
    pub other: Vec<(Range<usize>, Change)>,
}

/// The other version.
pub struct Other<'a> {
    pub paragraphs: &'a [Paragraph],
    /// From the own text to the other.
    pub hunks: &'a [Hunk],
    /// What only it has is inserted, not deleted.
    pub is_later: bool,
    pub writers: Writers,
}

/// The paragraphs of both. Spans of the other version have no source.
pub fn merge(own: &[Paragraph], other: &Other) -> Vec<Paragraph> {
    let (own, theirs) = (parts(own), parts(other.paragraphs));
    let mut merger = Merger { other, out: Vec::new(), ids: HashMap::new(), notes: Vec::new(), part: None };
    let part = |parts: &HashMap<_, _>, note| parts.get(&note).copied().unwrap_or_default();
    merger.part(part(&own, None), part(&theirs, None));
    for (number, (mine, others)) in std::mem::take(&mut merger.notes).into_iter().enumerate() {
        merger.part = Some(number);
        merger.part(mine.map_or(&[], |it| part(&own, Some(it))), others.map_or(&[], |it| part(&theirs, Some(it))));
    }
    merger.out
}

/// The body, and each note.
fn parts(paragraphs: &[Paragraph]) -> HashMap<Option<usize>, &[Paragraph]> {
    paragraphs.chunk_by(|a, b| a.note == b.note).map(|part| (part[0].note, part)).collect()
}

/// Paragraphs, and rows of a table.
fn blocks(paragraphs: &[Paragraph]) -> Vec<&[Paragraph]> {
    let row = |paragraph: &Paragraph| paragraph.cell.as_ref().map(|cell| (cell.table, cell.row));
    paragraphs.chunk_by(|a, b| a.cell.is_some() && row(a) == row(b)).collect()
}

fn have_one_shape(a: &[Paragraph], b: &[Paragraph]) -> bool {
    let item = |it: &Paragraph| it.item.map(|item| (item.level, item.first, item.start.is_some()));
    let column = |it: &Paragraph| it.cell.as_ref().map(|cell| cell.column);
    let kind = |it: &Paragraph| std::mem::discriminant(&it.kind);
    a.len() == b.len()
        && a.iter().zip(b).all(|(a, b)| {
            let is_code = matches!(a.kind, Kind::Code(_));
            (kind(a), a.quotes, item(a), column(a)) == (kind(b), b.quotes, item(b), column(b))
                && (is_code || a.kind == b.kind)
        })
}

/// Ranges that tile the text.
fn tokens_and_spaces(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    let tokens = strings::tokens(text).chain(std::iter::once(text.len()..text.len()));
    tokens
        .flat_map(move |token| [std::mem::replace(&mut end, token.end)..token.start, token])
        .filter(|it| !it.is_empty())
}

/// A word, a space, a mark, or a span that cannot be cut. Without a span, the end of the paragraph.
#[derive(Clone)]
struct Token<'a> {
    paragraph: &'a Paragraph,
    span: Option<&'a Span>,
    /// Of the span's text.
    bytes: Range<usize>,
}

impl<'a> Token<'a> {
    fn all(paragraph: &'a Paragraph) -> impl Iterator<Item = Self> {
        let of_spans = paragraph.spans.iter().flat_map(move |span| {
            let text = span.text().unwrap_or_default();
            let cuttable = if text.len() == span.source.len() { text } else { "" };
            let whole = cuttable.is_empty().then_some(0..text.len());
            tokens_and_spaces(cuttable).chain(whole).map(move |bytes| Self { paragraph, span: Some(span), bytes })
        });
        of_spans.chain([Self { paragraph, span: None, bytes: 0..0 }])
    }

    fn text(&self) -> Option<&'a str> {
        Some(&self.span?.text()?[self.bytes.clone()])
    }

    fn source(&self) -> Range<usize> {
        match self.span {
            None => self.paragraph.source.end..self.paragraph.source.end,
            Some(span) if span.text().is_some_and(|it| it.len() == span.source.len()) => {
                span.source.start + self.bytes.start..span.source.start + self.bytes.end
            }
            Some(span) => span.source.clone(),
        }
    }

    /// An earlier merge brought it in, so it is in neither text.
    fn is_foreign(&self) -> bool {
        self.span.map_or(&self.paragraph.end, |span| &span.tracked).inserted.is_some()
    }

    fn looks_like(&self, other: &Self) -> bool {
        let (Some(a), Some(b)) = (self.span, other.span) else { return false };
        match (&a.content, &b.content) {
            (Content::Text(_), _) => self.text() == other.text() && a.format == b.format,
            (Content::Note(_), Content::Note(_)) => true,
            (a, b) => a == b,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Own,
    Other,
}

struct Merger<'a> {
    other: &'a Other<'a>,
    out: Vec<Paragraph>,
    /// The own list or table that one of the other's is.
    ids: HashMap<usize, usize>,
    /// Each note's number in the two versions.
    notes: Vec<(Option<usize>, Option<usize>)>,
    /// The note that is being merged.
    part: Option<usize>,
}

impl Merger<'_> {
    /// The pairs of indexes of the tokens that are kept.
    fn kept(&self, own: &[Token], other: &[Token]) -> Vec<(usize, usize)> {
        let (mut pairs, mut at, hunks) = (Vec::new(), 0, self.other.hunks);
        for (index, token) in other.iter().enumerate().filter(|(_, token)| token.span.is_some()) {
            let source = token.source();
            let next = hunks.partition_point(|hunk| hunk.after.end <= source.start);
            if hunks.get(next).is_some_and(|hunk| hunk.after.start < source.end) {
                continue;
            }
            let start = hunks[..next].last().map_or(source.start, |it| it.before.end + source.start - it.after.end);
            let is_before = |it: &&Token| it.span.is_none() || it.is_foreign() || it.source().start < start;
            at += own[at..].iter().take_while(is_before).count();
            if own.get(at).is_some_and(|it| it.source().start == start && it.looks_like(token)) {
                pairs.push((at, index));
                at += 1;
            }
        }
        pairs
    }

    fn part(&mut self, own: &[Paragraph], other: &[Paragraph]) {
        let (own, other) = (blocks(own), blocks(other));
        let groups = self.groups(&own, &other);
        for group in groups.iter().filter(|it| it.1).map(|it| &it.0) {
            let (mine, theirs) = (&own[group.before.start][0], &other[group.after.start][0]);
            self.ids.extend(theirs.item.zip(mine.item).map(|(theirs, mine)| (theirs.list, mine.list)));
            self.ids
                .extend(theirs.cell.as_ref().zip(mine.cell.as_ref()).map(|(theirs, mine)| (theirs.table, mine.table)));
        }
        for (group, merges) in groups {
            let (own, other) = (&own[group.before], &other[group.after]);
            match (own, other) {
                ([own], [other]) if merges => {
                    own.iter().zip(*other).for_each(|(own, other)| self.words(&[own], &[other]))
                }
                _ if merges => {
                    let [own, other] = [own, other].map(|blocks| blocks.iter().map(|it| &it[0]).collect::<Vec<_>>());
                    self.words(&own, &other);
                }
                _ => {
                    let [own, other] =
                        [own, other].map(|it| it.iter().copied().flatten().flat_map(Token::all).collect::<Vec<_>>());
                    self.changed(&own, &other, &mut Vec::new(), true);
                }
            }
        }
    }

    /// Ranges of blocks that cover both versions, each with whether it is merged word by word.
    fn groups(&self, own: &[&[Paragraph]], other: &[&[Paragraph]]) -> Vec<(Hunk, bool)> {
        fn tokens<'a>(blocks: &[&'a [Paragraph]]) -> (Vec<usize>, Vec<Token<'a>>) {
            let numbered = blocks.iter().enumerate();
            numbered.flat_map(|(index, block)| block.iter().flat_map(Token::all).map(move |it| (index, it))).unzip()
        }
        let ((own_block, own_tokens), (other_block, other_tokens)) = (tokens(own), tokens(other));
        let mut sharing: Vec<Hunk> = Vec::new();
        for (mine, theirs) in self.kept(&own_tokens, &other_tokens) {
            let (mine, theirs) = (own_block[mine], other_block[theirs]);
            match sharing.last_mut().filter(|last| mine < last.before.end || theirs < last.after.end) {
                Some(last) => (last.before.end, last.after.end) = (mine + 1, theirs + 1),
                None => sharing.push(Hunk { before: mine..mine + 1, after: theirs..theirs + 1 }),
            }
        }
        sharing.retain(|group| {
            let (first, is_pair) = (own[group.before.start], group.before.len() + group.after.len() == 2);
            let mut all = own[group.before.clone()].iter().chain(&other[group.after.clone()]);
            (is_pair || first[0].cell.is_none()) && all.all(|block| have_one_shape(block, first))
        });

        let (mut groups, mut mine, mut theirs) = (Vec::new(), 0, 0);
        let pair = |mine: usize, theirs: usize| (Hunk { before: mine..mine + 1, after: theirs..theirs + 1 }, true);
        let fit = |mine: usize, theirs: usize| {
            have_one_shape(own[mine], other[theirs]) && own[mine][0].end.inserted.is_none()
        };
        for next in sharing.into_iter().chain([Hunk { before: own.len()..own.len(), after: other.len()..other.len() }])
        {
            // Between them, a block that took another's place is that block with other words.
            let (mut my_end, mut their_end) = (next.before.start, next.after.start);
            while mine < my_end && theirs < their_end && fit(mine, theirs) {
                groups.push(pair(mine, theirs));
                (mine, theirs) = (mine + 1, theirs + 1);
            }
            while mine < my_end && theirs < their_end && fit(my_end - 1, their_end - 1) {
                (my_end, their_end) = (my_end - 1, their_end - 1);
            }
            groups.push((Hunk { before: mine..my_end, after: theirs..their_end }, false));
            groups.extend((my_end..next.before.start).zip(their_end..).map(|(mine, theirs)| pair(mine, theirs)));
            (mine, theirs) = (next.before.end, next.after.end);
            groups.extend((!next.before.is_empty()).then_some((next, true)));
        }
        groups
    }

    /// Merges paragraphs of one shape. The last ends are kept, and the others come and go like words.
    fn words(&mut self, own: &[&Paragraph], other: &[&Paragraph]) {
        let [own, other] = [own, other].map(|it| it.iter().copied().flat_map(Token::all).collect::<Vec<_>>());
        let (mut spans, mut mine, mut theirs) = (Vec::new(), 0, 0);
        for (my_next, their_next) in self.kept(&own, &other).into_iter().chain([(own.len() - 1, other.len() - 1)]) {
            let (my_gap, their_gap) = (&own[mine..my_next], &other[theirs..their_next]);
            // A line that was wrapped anew, or a word that is spelled with other markup.
            let is_same = my_gap.len() == their_gap.len() && my_gap.iter().zip(their_gap).all(|(a, b)| a.looks_like(b));
            let (my_from, their_from) = if is_same { (mine, theirs) } else { (my_next, their_next) };
            self.changed(&own[mine..my_from], &other[theirs..their_from], &mut spans, false);
            for (token, partner) in own[my_from..=my_next].iter().zip(&other[their_from..]) {
                self.push(token, Side::Own, Some(partner), &mut spans, false);
            }
            (mine, theirs) = (my_next + 1, their_next + 1);
        }
    }

    /// What is deleted comes before what is inserted. With `whole`, they are whole blocks.
    fn changed(&mut self, own: &[Token], other: &[Token], spans: &mut Vec<Span>, whole: bool) {
        let mut sides = [(Side::Own, own), (Side::Other, other)];
        if !self.other.is_later {
            sides.reverse();
        }
        for (side, tokens) in sides {
            tokens.iter().for_each(|token| self.push(token, side, None, spans, whole));
        }
    }

    /// Adds the token to `spans`, or ends their paragraph. One without a `partner` is a change.
    fn push(&mut self, token: &Token, side: Side, partner: Option<&Token>, spans: &mut Vec<Span>, whole: bool) {
        let mark = |tracked: &Tracked| match partner.is_some() || token.is_foreign() {
            true => tracked.clone(),
            false => self.marked(tracked, side, token.source().start),
        };
        let Some(span) = token.span else {
            let mut paragraph = Paragraph { spans: std::mem::take(spans), ..token.paragraph.clone() };
            (paragraph.end, paragraph.note) = (mark(&paragraph.end), self.part);
            if let Some(cell) = paragraph.cell.as_mut().filter(|_| whole) {
                cell.tracked = paragraph.end.clone();
            }
            if side == Side::Other {
                self.renumber(&mut paragraph);
            }
            return self.out.push(paragraph);
        };
        let (tracked, source) = (mark(&span.tracked), if side == Side::Own { token.source() } else { 0..0 });
        let content = match (&span.content, token.text()) {
            (_, Some(text)) => {
                if let Some(last) = spans.last_mut().filter(|it| it.tracked == tracked && it.format == span.format)
                    && let Content::Text(before) = &mut last.content
                    && token.bytes.start > 0
                    && last.source.end == source.start
                {
                    last.source.end = source.end;
                    return before.push_str(text);
                }
                Content::Text(text.to_owned())
            }
            (Content::Note(number), _) => {
                let theirs =
                    partner.and_then(|it| if let Content::Note(it) = it.span?.content { Some(it) } else { None });
                self.notes.push(if side == Side::Own { (Some(*number), theirs) } else { (None, Some(*number)) });
                Content::Note(self.notes.len() - 1)
            }
            (content, _) => content.clone(),
        };
        spans.push(Span { tracked, ..Span::new(content, span.format.clone(), source) });
    }

    fn marked(&self, tracked: &Tracked, side: Side, at: usize) -> Tracked {
        let Writers { own, other } = &self.other.writers;
        let writers = if side == Side::Own { own } else { other };
        let next = writers.partition_point(|(range, _)| range.end <= at);
        let near = writers[next.saturating_sub(1)..].iter().take(2);
        let distance = |range: &Range<usize>| range.start.saturating_sub(at).max((at + 1).saturating_sub(range.end));
        let by = Some(near.min_by_key(|it| distance(&it.0)).map(|it| it.1.clone()).unwrap_or_default());
        match (side == Side::Other) == self.other.is_later {
            true => Tracked { inserted: by, ..tracked.clone() },
            false => Tracked { deleted: by, ..tracked.clone() },
        }
    }

    /// Puts a paragraph of the other version into the own list or table that it belongs to, and in no own row.
    fn renumber(&self, paragraph: &mut Paragraph) {
        let apart = if self.other.is_later { 1 << 24 } else { 1 << 25 };
        let id = |id: usize| self.ids.get(&id).copied().unwrap_or(id + apart);
        if let Some(item) = &mut paragraph.item {
            item.list = id(item.list);
        }
        if let Some(cell) = &mut paragraph.cell {
            (cell.table, cell.row) = (id(cell.table), cell.row + apart);
        }
    }
}
