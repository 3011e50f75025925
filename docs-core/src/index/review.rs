//! The `unreviewed` and `authorship` tables: what is known of a document's text as of one revision.

use super::Index;
use crate::history::ObjectId;
use crate::text::{authors::Span, changes::Change};
use crate::{DocumentId, Result};
use serde::{Deserialize, Serialize};

/// Items with offsets into one revision. The blob shows whether that is still the revision it was.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Ledger<T> {
    pub doc: DocumentId,
    pub revision: u32,
    blob: String,
    pub items: Vec<T>,
}

impl<T> Ledger<T> {
    pub fn new(doc: DocumentId, revision: u32, blob: ObjectId, items: Vec<T>) -> Self {
        Self { doc, revision, blob: blob.to_string(), items }
    }
}

/// The changes that wait for review.
pub(crate) type Review = Ledger<Change>;

macro_rules! ledger {
    ($table:literal) => {
        concat!(
            "SELECT json_object('doc', doc_id, 'revision', revision, 'blob', blob, 'items', json(items)) FROM ",
            $table,
            " JOIN revisions USING (doc_id, revision, blob) WHERE doc_id = $1 ->> '$'"
        )
    };
}

impl Index {
    pub async fn review(&mut self, id: DocumentId) -> Result<Option<Review>> {
        self.read(ledger!("unreviewed"), &id).await
    }

    pub async fn set_review(&mut self, review: &Review) -> Result<()> {
        const SET: &str =
            "INSERT OR REPLACE INTO unreviewed VALUES ($1 ->> 'doc', $1 ->> 'revision', $1 ->> 'blob', $1 -> 'items')";
        const CLEAR: &str = "DELETE FROM unreviewed WHERE doc_id = $1 ->> 'doc'";
        self.write(if review.items.is_empty() { CLEAR } else { SET }, review).await
    }

    /// The documents with revisions that their review has not been through.
    pub async fn reviews_behind(&mut self) -> Result<Vec<DocumentId>> {
        const BEHIND: &str = "SELECT json_group_array(id) FROM unreviewed u JOIN documents d ON id = doc_id
                              WHERE d.revision > 0 AND (u.revision, u.blob) <> (d.revision, d.blob)";
        self.list(BEHIND).await
    }

    pub async fn authorship(&mut self, id: DocumentId) -> Result<Option<Ledger<Span>>> {
        self.read(ledger!("authorship"), &id).await
    }

    pub async fn set_authorship(&mut self, authorship: &Ledger<Span>) -> Result<()> {
        const SET: &str =
            "INSERT OR REPLACE INTO authorship VALUES ($1 ->> 'doc', $1 ->> 'revision', $1 ->> 'blob', $1 -> 'items')";
        self.write(SET, authorship).await
    }
}
