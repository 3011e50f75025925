//! The names git gives to texts, trees and commits.

use gix::objs::Kind;
use std::{fmt, str::FromStr};

pub(super) const SHA1: gix::hash::Kind = gix::hash::Kind::Sha1;

/// The SHA-1 id of a git object. The default is all zeros and names nothing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId(pub(super) gix::ObjectId);

/// A text that is not 40 hex digits.
#[derive(Debug, thiserror::Error)]
#[error("not an object id")]
pub struct NotAnObjectId;

/// The id that git gives a file with these bytes.
pub fn blob_id(bytes: &[u8]) -> ObjectId {
    of(Kind::Blob, bytes)
}

/// Bytes crafted for a SHA-1 collision get the default id, under which nothing is ever stored.
pub(super) fn of(kind: Kind, bytes: &[u8]) -> ObjectId {
    gix::objs::compute_hash(SHA1, kind, bytes).map(ObjectId).unwrap_or_default()
}

impl Default for ObjectId {
    fn default() -> Self {
        Self(SHA1.null())
    }
}

impl fmt::Display for ObjectId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, formatter)
    }
}

impl fmt::Debug for ObjectId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl FromStr for ObjectId {
    type Err = NotAnObjectId;

    fn from_str(hex: &str) -> Result<Self, NotAnObjectId> {
        gix::ObjectId::from_hex(hex.as_bytes()).map(Self).map_err(|_| NotAnObjectId)
    }
}
