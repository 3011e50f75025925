//! Private keys and tokens of common services.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, Input, MatchKind};

use crate::strings;

/// Text that looks like a credential.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Secret {
    /// Where it is.
    pub range: Range<usize>,
    /// What it looks like, with its article, for use in a sentence: "a GitHub token".
    pub kind: &'static str,
}

/// A secret's prefix, its kind, and the function that measures what follows the prefix.
type Pattern = (&'static str, &'static str, fn(&str) -> Body);

const KEY_START: &str = "-----BEGIN ";
const SLACK: fn(&str) -> Body = |rest| token(rest, 10, |byte| byte.is_ascii_alphanumeric() || byte == b'-');
const PATTERNS: [Pattern; 11] = [
    (KEY_START, "a private key", private_key),
    ("sk-", "an API key", api_key),
    ("ghp_", "a GitHub token", |rest| token(rest, 30, |byte| byte.is_ascii_alphanumeric())),
    ("github_pat_", "a GitHub token", |rest| token(rest, 30, in_word)),
    ("xoxa-", "a Slack token", SLACK),
    ("xoxb-", "a Slack token", SLACK),
    ("xoxp-", "a Slack token", SLACK),
    ("xoxo-", "a Slack token", SLACK),
    ("xoxr-", "a Slack token", SLACK),
    ("xoxs-", "a Slack token", SLACK),
    ("AKIA", "an AWS access key", aws_key),
];

static STARTS: LazyLock<AhoCorasick> = LazyLock::new(|| {
    // Only the leftmost kinds of match are searched with vector instructions, and every save is searched.
    let starts = AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(PATTERNS.map(|pattern| pattern.0));
    starts.expect("a few short patterns always build")
});

/// What follows a prefix: a secret of this length, or this many bytes to skip.
enum Body {
    Secret(usize),
    Harmless(usize),
}

/// The first secret in `text`.
pub fn find(text: &str) -> Option<Secret> {
    all(text).next()
}

/// The first secret of `after` that `before` does not hold, or holds less often.
pub fn added(before: &str, after: &str) -> Option<Secret> {
    let mut secrets = all(after).peekable();
    secrets.peek()?;
    let mut known = HashMap::<&str, isize>::new();
    for secret in all(before) {
        *known.entry(&before[secret.range]).or_default() += 1;
    }
    secrets.find(|secret| {
        let left = known.entry(&after[secret.range.clone()]).or_default();
        *left -= 1;
        *left < 0
    })
}

fn all(text: &str) -> impl Iterator<Item = Secret> {
    let mut from = 0;
    std::iter::from_fn(move || {
        loop {
            let found = STARTS.find(Input::new(text).range(from..))?;
            let (start, kind, measure) = PATTERNS[found.pattern()];
            from = found.start() + 1;
            if start != KEY_START && text.as_bytes()[..found.start()].last().is_some_and(|&byte| in_word(byte)) {
                continue;
            }
            match measure(&text[found.end()..]) {
                Body::Harmless(length) => from += length,
                Body::Secret(length) => {
                    from = found.end() + length;
                    return Some(Secret { range: found.start()..from, kind });
                }
            }
        }
    })
}

fn in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// The longest run of at least `min` allowed bytes that ends at a word's boundary.
fn token(rest: &str, min: usize, allowed: impl Fn(u8) -> bool) -> Body {
    let bytes = rest.as_bytes();
    let run = bytes.iter().take_while(|&&byte| allowed(byte)).count();
    let is_boundary = |&end: &usize| in_word(bytes[end - 1]) != bytes.get(end).is_some_and(|&byte| in_word(byte));
    (min..=run).rev().find(is_boundary).map_or(Body::Harmless(0), Body::Secret)
}

fn api_key(rest: &str) -> Body {
    const MIN: usize = 20;
    let is_word = |part: &str| part.len() < MIN && part.bytes().all(|byte| byte.is_ascii_lowercase());
    match token(rest, MIN, |byte| in_word(byte) || byte == b'-') {
        // A name such as sk-learn-model-selection-guide. Its last word is looked at again: it may start a token.
        Body::Secret(length) if rest[..length].split('-').all(is_word) => Body::Harmless(length - MIN),
        body => body,
    }
}

fn aws_key(rest: &str) -> Body {
    match token(rest, 16, |byte| byte.is_ascii_uppercase() || byte.is_ascii_digit()) {
        Body::Secret(16) => Body::Secret(16),
        _ => Body::Harmless(0),
    }
}

/// A PEM block reaches through its END line or, without one, through the lines that look like Base64.
fn private_key(rest: &str) -> Body {
    let Some(label) = key_label(rest) else { return Body::Harmless(0) };
    let block = &rest[..rest.find(KEY_START).unwrap_or(rest.len()).max(label)];
    let closed = block[label..].match_indices("-----END ").find_map(|(at, end)| {
        let at = label + at + end.len();
        Some(at + key_label(&rest[at..])?)
    });
    Body::Secret(closed.unwrap_or_else(|| {
        let body = &block[label..];
        let is_encoded =
            |line: &str| line.trim().bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/=".contains(&byte));
        let lines = strings::lines(body).enumerate();
        let lines = lines.take_while(|(n, line)| {
            is_encoded(&body[line.clone()]) && (*n == 0 || !strings::is_blank(&body[line.clone()]))
        });
        label + lines.last().map_or(0, |(_, line)| body[..line.end].trim_end().len())
    }))
}

/// The length of `RSA PRIVATE KEY-----` and its like at the start of `rest`.
fn key_label(rest: &str) -> Option<usize> {
    const DASHES: &str = "-----";
    let length = rest.bytes().take_while(|&byte| byte.is_ascii_uppercase() || byte == b' ').count();
    (rest[..length].ends_with("PRIVATE KEY") && rest[length..].starts_with(DASHES)).then_some(length + DASHES.len())
}
