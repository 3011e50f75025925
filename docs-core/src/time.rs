//! Times as the store and the wire write them: UTC, with milliseconds.

#[allow(deprecated)]
pub use crate::deprecated::time::*;

use std::fmt;
use std::sync::Arc;

/// A moment. It is displayed as `2026-12-25T05:34:23.785Z`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Timestamp(jiff::Timestamp);

impl Timestamp {
    /// The system's time, which files' times are compared with. What is recorded comes from a [`Clock`].
    pub fn now() -> Self {
        Self(jiff::Timestamp::now())
    }

    /// So many milliseconds after 1970.
    pub fn from_millis(millis: i64) -> Self {
        Self(jiff::Timestamp::from_millisecond(millis).unwrap_or(jiff::Timestamp::UNIX_EPOCH))
    }

    /// Milliseconds since 1970.
    pub fn millis(self) -> i64 {
        self.0.as_millisecond()
    }
}

impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.3}", self.0)
    }
}

/// Gives the time of each revision and comment.
pub type Clock = Arc<dyn Fn() -> Timestamp + Send + Sync>;
