//! Times as the store and the wire write them: UTC, with milliseconds.

use jiff::Timestamp;

/// The present time.
pub fn now() -> String {
    from_millis(now_millis())
}

/// The time so many milliseconds after 1970.
pub fn from_millis(millis: i64) -> String {
    format!("{:.3}", Timestamp::from_millisecond(millis).unwrap_or(Timestamp::UNIX_EPOCH))
}

pub(crate) fn now_millis() -> i64 {
    Timestamp::now().as_millisecond()
}
