//! A transaction's commit and rows, written ahead so that little is left to do once its files are.

use super::{Step, step};
use crate::history::{History, Staged};
use crate::index::Rows;
use crate::store::backend::Backend;
use crate::time::Timestamp;
use crate::{LockedStore, RunOrigin, StoreError, block_if_large};
use std::collections::HashSet;
use tokio::task::block_in_place;

/// A commit that is not on the branch yet, and the open database transaction that records it.
pub(super) struct Stage {
    commit: Staged,
    indexed: Result<(), StoreError>,
}

impl Stage {
    /// Also adds to `rows` what waits for review after the steps. Unless it is published, the caller rolls the index back.
    pub async fn write(
        Backend { history, index, .. }: &mut Backend,
        steps: &[Step],
        runs: &[RunOrigin],
        rows: &mut Rows,
        now: Timestamp,
    ) -> Result<Self, StoreError> {
        let bytes = steps.iter().map(|it| it.file.content.bytes().len().max(it.file.base().bytes().len())).sum();
        let (records, draft) = block_if_large(bytes, || {
            let set: HashSet<_> = rows.reviews.iter().map(|review| review.doc).collect();
            rows.reviews.extend(steps.iter().filter(|step| !set.contains(&step.id)).filter_map(Step::review));
            let records = step::records(steps, runs);
            let new = steps.iter().filter(|step| step.has_new_text()).map(|step| &step.file.content);
            let blobs: Vec<_> = new.map(|content| (content.blob(), content.bytes())).collect();
            let draft = history.draft(&step::subject(steps), &records, &blobs, now.millis() / 1000);
            (records, draft)
        });
        let (draft, history): (_, &History) = (draft?, history);
        let indexing = index.stage((draft.id, now, &records), rows);
        let (indexed, commit) = tokio::join!(biased; indexing, async { block_in_place(|| history.write(draft)) });
        Ok(Self { commit: commit?, indexed })
    }

    /// Moves the branch, then commits the rows.
    pub async fn publish(self, store: &mut LockedStore<'_>) -> Result<(), StoreError> {
        store.fault_point("written")?;
        let history = &mut store.backend().await?.history;
        block_in_place(|| history.publish(self.commit))?;
        store.fault_point("committed")?;
        self.indexed?;
        store.backend().await?.index.commit().await
    }
}
