//! The ids of documents, threads, comments and runs: a type for each, so that one is never taken for another.

use crate::hex;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::fmt;

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, ts_rs::TS)]
        #[serde(into = "String", try_from = "String")]
        #[ts(type = "string")]
        pub struct $name(u64);

        impl $name {
            pub(crate) fn random() -> Self {
                Self(getrandom::u64().unwrap_or_else(|_| fastrand::u64(..)))
            }

            /// Reads exactly 16 lower-case hex digits.
            pub fn parse(text: &str) -> Option<Self> {
                u64::from_str_radix(text, 16).ok().filter(|_| hex::is(text, 16)).map(Self)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{:016x}", self.0)
            }
        }

        impl From<$name> for String {
            fn from(id: $name) -> String {
                id.to_string()
            }
        }

        impl TryFrom<String> for $name {
            type Error = &'static str;

            fn try_from(text: String) -> Result<Self, Self::Error> {
                Self::parse(&text).ok_or("an id is 16 lower-case hex digits")
            }
        }
    };
}

id! {
    /// Names a document for life, whatever its file is called.
    DocumentId
}
id! {
    /// Names a thread of comments.
    ThreadId
}
id! {
    /// Names a comment.
    CommentId
}
id! {
    /// Names a run.
    RunId
}

impl DocumentId {
    /// The start of a range of ids.
    pub(crate) const MIN: Self = Self(0);
}

impl CommentId {
    /// The id for a client's idempotency key. `scope` is the thread, or for a thread's first comment the document.
    pub fn from_key(scope: impl fmt::Display, key: &str) -> Self {
        let hash = Sha256::digest(format!("{scope} {key}"));
        Self(hash[..8].iter().fold(0, |id, byte| id << 8 | u64::from(*byte)))
    }
}
