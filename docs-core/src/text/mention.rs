//! Whether a comment asks the agent.

const NAME: &[u8] = b"agent";

/// True for `@agent` in any case, unless it is part of an address, a path, code or a longer name.
pub fn asks_agent(comment: &str) -> bool {
    let bytes = comment.as_bytes();
    let in_name = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    memchr::memchr_iter(b'@', bytes).any(|at| {
        let Some((name, rest)) = bytes[at + 1..].split_at_checked(NAME.len()) else { return false };
        let led = bytes[..at].last().is_some_and(|byte| in_name(byte) || b"@`/.".contains(byte));
        let continued = match rest {
            [b'.', next, ..] => in_name(next),
            [next, ..] => in_name(next) || b"@-".contains(next),
            [] => false,
        };
        name.eq_ignore_ascii_case(NAME) && !led && !continued
    })
}
