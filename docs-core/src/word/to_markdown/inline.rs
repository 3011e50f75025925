//! Spans as Markdown, with no more escapes than they need.

use crate::strings::is_word_char;
use crate::word::model::{Content, Format, Span};

/// Outermost first, where several start and end together.
#[derive(Clone, Copy, PartialEq)]
enum Mark<'a> {
    Link(&'a str),
    Delimiter(&'static str, &'static str),
    Tag(&'static str),
}

fn marks(format: &Format) -> Vec<Mark<'_>> {
    let others = [
        (format.bold, Mark::Delimiter("**", "b")),
        (format.italic, Mark::Delimiter("*", "i")),
        (format.strike, Mark::Delimiter("~~", "s")),
        (format.highlight, Mark::Delimiter("==", "mark")),
        (format.underline && format.link.is_none(), Mark::Tag("u")),
        (format.superscript, Mark::Tag("sup")),
        (format.subscript, Mark::Tag("sub")),
    ];
    let link = format.link.as_deref().map(Mark::Link);
    link.into_iter().chain(others.into_iter().filter(|it| it.0).map(|it| it.1)).collect()
}

/// Markdown without its marks.
struct Piece<'a> {
    markdown: String,
    marks: Vec<Mark<'a>>,
}

/// The Markdown of spans, whatever their tracked changes. A line break is a backslash at the end of a line.
pub fn inline(spans: &[Span]) -> String {
    with_breaks(spans, "\\\n")
}

pub fn with_breaks(spans: &[Span], line_break: &str) -> String {
    let spans: Vec<_> = spans.iter().filter(|span| !span.is_comment_mark()).collect();
    let all: String = spans.iter().map(|span| span.text().unwrap_or("")).collect();
    let mut risks = Risks::of(&all);
    // A mark can come to stand between a dollar and the space before it. Only a price is safe then.
    let after_dollars = spans.iter().filter_map(|span| span.text()).flat_map(|words| words.split('$').skip(1));
    risks.dollars |= spans.len() > 1 && after_dollars.skip(1).any(|it| !it.starts_with(|c: char| c.is_ascii_digit()));
    for span in &spans {
        risks.dollars |= matches!(span.content, Content::Formula(_));
        risks.brackets |= span.format.link.is_some() || matches!(span.content, Content::Picture(_) | Content::Note(_));
        risks.tildes |= span.format.strike;
        risks.equals |= span.format.highlight;
    }
    let groups = spans.chunk_by(|a, b| a.text().is_some() && b.text().is_some() && a.format == b.format);
    let mut pieces: Vec<Piece> = Vec::new();
    for group in groups {
        let (format, words) = (&group[0].format, group.iter().filter_map(|it| it.text()).collect::<String>());
        let markdown = match &group[0].content {
            Content::Text(_) if format.code && !words.trim().is_empty() => code(&words),
            Content::Text(_) => escaped(&words, risks, format.link.is_some()),
            Content::Break => line_break.to_owned(),
            Content::Task(done) => (if *done { "[x] " } else { "[ ] " }).to_owned(),
            Content::Formula(formula) => {
                let dollars = if formula.display { "$$" } else { "$" };
                format!("{dollars}{}{dollars}", formula.latex.trim().replace('\n', " "))
            }
            Content::Picture(picture) => {
                let alt = picture.alt.split_whitespace().collect::<Vec<_>>().join(" ");
                format!(
                    "![{}]({})",
                    escaped(&alt, Risks { dollars: true, ..Risks::of(&alt) }, true),
                    address(&picture.address)
                )
            }
            Content::Note(number) => format!("[^{}]", number + 1),
            Content::CommentStart(_) | Content::CommentEnd(_) => continue,
        };
        let marks = match group[0].content {
            Content::Text(_) => marks(format),
            Content::Picture(_) => format.link.as_deref().map(Mark::Link).into_iter().collect(),
            _ => Vec::new(),
        };
        // A digit right after a formula would undo it.
        if let Some(last) = pieces.last_mut().filter(|it| it.markdown.ends_with('$') && it.markdown.starts_with('$'))
            && markdown.starts_with(|c: char| c.is_ascii_digit() || c == '$')
        {
            last.markdown.push(' ');
        }
        pieces.push(Piece { markdown, marks });
    }
    let mut out = String::new();
    nest(&mut out, &pieces, &mut Vec::new(), None);
    out
}

/// Writes pieces that all have the marks `open`. It recurses once for each kind of mark at most.
fn nest<'a>(out: &mut String, mut pieces: &[Piece<'a>], open: &mut Vec<Mark<'a>>, after: Option<char>) {
    while let [first, ..] = pieces {
        let length = |mark: &Mark| pieces.iter().take_while(|piece| piece.marks.contains(mark)).count();
        let longest = first.marks.iter().rev().filter(|mark| !open.contains(mark)).max_by_key(|mark| length(mark));
        let Some(&mark) = longest else {
            out.push_str(&first.markdown);
            pieces = &pieces[1..];
            continue;
        };
        let (inside, rest) = pieces.split_at(length(&mark));
        let mut inner = String::new();
        open.push(mark);
        nest(&mut inner, inside, open, None);
        open.pop();
        let next = rest.first().and_then(|piece| piece.markdown.chars().next()).or(after);
        wrap(out, mark, &inner, next);
        pieces = rest;
    }
}

/// White space at the ends goes outside the mark.
fn wrap(out: &mut String, mark: Mark, inner: &str, next: Option<char>) {
    let words = inner.trim();
    let (lead, trail) = inner.split_at(inner.len() - inner.trim_start().len());
    let trail = &trail[words.len()..];
    out.push_str(lead);
    // CommonMark reads no delimiter between punctuation inside and a letter outside, except in CJK.
    // comrak looks past `~` and `=` for both.
    const SKIPPED: [char; 2] = ['~', '='];
    let clashes = |inside: Option<char>, outside: Option<char>| {
        let is_letter = |c: char| SKIPPED.contains(&c) || is_word_char(c);
        inside.is_none_or(|c| c.is_whitespace() || (!c.is_alphanumeric() && outside.is_some_and(is_letter)))
    };
    let core = words.trim_matches(SKIPPED);
    let is_ambiguous = |delimiter: &str| {
        out.ends_with(&delimiter[..1]) || (words.starts_with('*') && words.trim_matches('*').contains('*'))
    };
    match mark {
        _ if words.is_empty() => {}
        Mark::Link(to) if to.starts_with("http") && words.replace('\\', "") == to => put!(out, "<{to}>"),
        Mark::Link(to) => {
            if out.ends_with('!') {
                out.insert(out.len() - 1, '\\');
            }
            put!(out, "[{words}]({})", address(to));
        }
        Mark::Delimiter(delimiter, _)
            if !clashes(core.chars().next(), out.chars().next_back())
                && !clashes(core.chars().next_back(), next.filter(|_| trail.is_empty()))
                && !is_ambiguous(delimiter) =>
        {
            put!(out, "{delimiter}{words}{delimiter}");
        }
        Mark::Delimiter(_, tag) | Mark::Tag(tag) => put!(out, "<{tag}>{words}</{tag}>"),
    }
    out.push_str(trail);
}

fn address(address: &str) -> String {
    let escapes = [(' ', "%20"), ('<', "%3C"), ('>', "%3E"), ('\\', "%5C"), ('\n', ""), ('\r', "")];
    let address = escapes.iter().fold(address.to_owned(), |address, (from, to)| address.replace(*from, to));
    let is_balanced = address.matches('(').count() == address.matches(')').count();
    if is_balanced { address } else { format!("<{address}>") }
}

/// More backticks than any run of them in `code`, and at least so many.
pub fn fence(code: &str, least: usize) -> String {
    "`".repeat(code.split(|c| c != '`').map(|run| run.len() + 1).fold(least, usize::max))
}

fn code(words: &str) -> String {
    let is_padded = words.starts_with('`') || words.ends_with('`') || (words.starts_with(' ') && words.ends_with(' '));
    let (fence, space) = (fence(words, 1), if is_padded { " " } else { "" });
    format!("{fence}{space}{words}{space}{fence}")
}

/// Whether two of its dollars could be read as a formula.
fn has_formula(words: &str) -> bool {
    words.match_indices('$').skip(1).any(|(at, _)| {
        !words[..at].ends_with(char::is_whitespace) && !words[at + 1..].starts_with(|c: char| c.is_ascii_digit())
    })
}

/// The signs that could be read as markup in a paragraph. Alone, each is only itself.
#[derive(Clone, Copy)]
struct Risks {
    dollars: bool,
    brackets: bool,
    tildes: bool,
    equals: bool,
    /// Between `\[` and `\]` they would be a formula.
    notation: bool,
}

impl Risks {
    fn of(words: &str) -> Self {
        Self {
            dollars: has_formula(words),
            brackets: ["](", "[[", "[^", "]:", "[!", "[ ]", "[x]"].iter().any(|it| words.contains(it)),
            tildes: words.matches('~').nth(1).is_some(),
            equals: words.contains("=="),
            notation: words.contains(['=', '^', '{', '+', '_', '\\']),
        }
    }
}

fn escaped(words: &str, risks: Risks, in_link: bool) -> String {
    let mut out = String::with_capacity(words.len());
    let mut before = None;
    for (at, c) in words.char_indices() {
        let rest = &words[at + c.len_utf8()..];
        let next = rest.chars().next();
        let is_between = |test: fn(char) -> bool| before.is_some_and(test) && next.is_some_and(test);
        let is_markup = match c {
            '`' => true,
            '\\' => next.is_none_or(|next| next.is_ascii_punctuation() || next.is_whitespace()),
            '*' => !is_between(|it| it == ' ') || words[..at].trim().is_empty() || rest.trim().is_empty(),
            '_' => !is_between(char::is_alphanumeric),
            '~' => risks.tildes,
            '=' => risks.equals && !is_between(|it| it != '='),
            '[' => in_link || risks.brackets,
            ']' => in_link,
            '$' => risks.dollars,
            '<' => next.is_none_or(|next| next.is_ascii_alphabetic() || "/!?".contains(next)),
            '&' => rest.bytes().take(32).find(|it| !it.is_ascii_alphanumeric() && *it != b'#') == Some(b';'),
            _ => false,
        };
        if is_markup && c == ']' && risks.notation {
            out.push_str("&#93;");
            before = Some(c);
            continue;
        }
        if is_markup {
            out.push('\\');
        }
        out.push(c);
        before = Some(c);
    }
    out
}

/// A line of inline Markdown, escaped where it would start a block.
pub fn at_line_start(line: &str) -> String {
    let line = line.trim_start_matches([' ', '\t']);
    let digits = line.len() - line.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    let stands_alone = |rest: &str| rest.is_empty() || rest.starts_with([' ', '\t']);
    let at = match line.as_bytes()[digits..] {
        [b'.' | b')', ..] if digits > 0 && stands_alone(&line[digits + 1..]) => digits,
        _ if digits > 0 => return line.to_owned(),
        [b'>', ..] => 0,
        [b'#', ..] if stands_alone(line.trim_start_matches('#')) => 0,
        [b'-' | b'+' | b'*', ..] if stands_alone(&line[1..]) => 0,
        [b'-' | b'=' | b'|' | b':', ..] if line.chars().all(|c| "-=|: \t".contains(c)) => 0,
        _ => return line.to_owned(),
    };
    format!("{}\\{}", &line[..at], &line[at..])
}
