//! What the person has turned down.

use crate::{DocumentId, RevisionNumber};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// How words were offered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum RejectionKind {
    /// They were written, and the person reverted them.
    Change,
    /// They were suggested, and the person rejected them.
    Suggestion,
}

/// Words of an agent's that the person has reverted or rejected. Long ones are cut.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rejection {
    /// The document.
    pub doc: DocumentId,
    /// Its revision just before.
    pub revision: RevisionNumber,
    /// The chat whose agent offered them.
    pub chat: String,
    /// How it did.
    pub kind: RejectionKind,
    /// The id of the change or of the suggestion's thread.
    pub source: String,
    /// The words that stay.
    pub before: String,
    /// The agent's words, which are none for a removal.
    pub text: String,
}
