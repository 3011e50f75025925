//! Making revisions: the file, then the commit, then the index. A stop in between is put right at the next load.

use super::Visit;
use crate::history::Record;
use crate::index::{Entry, Review};
use crate::text::changes;
use crate::{Content, Document, DocumentId, Event, Result, Standing, ThreadCounts, Writer, time};
use std::sync::Arc;
use tokio::task::block_in_place;

/// What a revision does to its document.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Save,
    Restore(u32),
    Rename { from: String },
    Delete,
}

/// A revision that is about to be made.
pub(super) struct Draft {
    pub id: DocumentId,
    pub name: String,
    pub revision: u32,
    pub content: Arc<Content>,
    pub writer: Writer,
    pub step: Step,
    /// The changes to review after it, where the caller knows them better than a diff would.
    pub unreviewed: Option<Vec<changes::Change>>,
}

impl Draft {
    pub fn next(document: &Document, content: Arc<Content>, writer: Writer, step: Step) -> Self {
        let (id, name, revision) = (document.id, document.name.clone(), document.revision + 1);
        Self { id, name, revision, content, writer, step, unreviewed: None }
    }

    fn record(&self) -> Record {
        Record {
            doc: self.id.to_string(),
            name: self.name.clone(),
            revision: self.revision,
            author: self.writer.author().name().to_owned(),
            restored_from: if let Step::Restore(revision) = self.step { Some(revision) } else { None },
            renamed_from: if let Step::Rename { from } = &self.step { Some(from.clone()) } else { None },
            deleted: self.step == Step::Delete,
            chat: self.writer.chat(),
            blob: self.content.blob(),
        }
    }

    fn review(&self, earlier: Option<&(Vec<changes::Change>, Arc<Content>)>) -> Option<Review> {
        let items = self.unreviewed.clone().or_else(|| {
            let (mut items, before) = earlier?.clone();
            let writer = self.writer.author().reviewed_as(self.revision);
            changes::advance(&mut items, before.text(), self.content.text(), writer);
            Some(items)
        })?;
        Some(Review::new(self.id, self.revision, self.content.blob(), items))
    }
}

fn subject(drafts: &[Draft]) -> String {
    let [Draft { name, step, writer, revision, .. }] = drafts else {
        return format!("Take in {} documents", drafts.len());
    };
    match step {
        Step::Restore(revision) => format!("Restore {name} to revision {revision}"),
        Step::Rename { from } => format!("Rename {from} to {name}"),
        Step::Delete => format!("Delete {name}"),
        Step::Save if *writer == Writer::External => format!("Take in {name}"),
        Step::Save if *revision == 1 => format!("Create {name}"),
        Step::Save => format!("Save {name}"),
    }
}

impl Visit<'_> {
    /// Revision 1 of a file. A document that was reserved under the name keeps its id.
    pub(super) fn first_draft(&self, name: String, content: Arc<Content>, writer: Writer) -> Draft {
        let reserved = self.state.catalog.reserved.iter().find(|reserved| reserved.name == name);
        let id = reserved.map_or_else(DocumentId::random, |reserved| reserved.id);
        Draft { id, name, revision: 1, content, writer, step: Step::Save, unreviewed: None }
    }

    /// Records the drafts as one commit, if `write` succeeds. The commit's objects are made while it runs.
    pub(super) async fn record<T>(&mut self, drafts: &[Draft], write: impl Future<Output = Result<T>>) -> Result<T> {
        if self.state.catalog.held.is_none() {
            self.hold_folder().await?;
        }
        let mut earlier = Vec::new();
        for draft in drafts {
            earlier.push(self.review_before(draft).await?);
        }
        let now = time::now_millis();
        let history = &mut self.disk().await?.history;
        let stage = || {
            let records: Vec<_> = drafts.iter().map(Draft::record).collect();
            let blobs = drafts.iter().filter(|draft| matches!(draft.step, Step::Save | Step::Restore(_)));
            let blobs: Vec<_> = blobs.map(|draft| (draft.content.blob(), draft.content.bytes())).collect();
            let staged = history.stage(&subject(drafts), &records, &blobs, now / 1000);
            let reviews = drafts.iter().zip(&earlier).filter_map(|(draft, earlier)| draft.review(earlier.as_ref()));
            (records, staged, reviews.collect::<Vec<_>>())
        };
        let (written, (records, staged, reviews)) = tokio::join!(biased; write, async { block_in_place(stage) });
        let written = written?;

        self.distrust();
        let staged = staged?;
        self.step("written")?;
        let history = &mut self.disk().await?.history;
        let commit = block_in_place(|| history.publish(staged))?;
        self.step("committed")?;
        let at = time::from_millis(now);
        let entries: Vec<_> = records.iter().map(|record| Entry { commit, at: &at, record }).collect();
        let disk = self.disk().await?;
        disk.index.record(commit, &entries, &reviews).await?;
        disk.pack(false);
        self.step("indexed")?;
        for draft in drafts {
            self.note(draft, &at).await?;
        }
        for review in reviews {
            self.document_mut(review.doc)?.unreviewed = review.items.len();
        }
        self.trust();
        Ok(written)
    }

    /// The changes to review before a draft and the text they are in, if there can be any after it.
    async fn review_before(&mut self, draft: &Draft) -> Result<Option<(Vec<changes::Change>, Arc<Content>)>> {
        let Ok(document) = self.document(draft.id) else { return Ok(None) };
        let none_after = document.unreviewed == 0 && draft.writer == Writer::User;
        if none_after || draft.step == Step::Delete || draft.unreviewed.is_some() {
            return Ok(None);
        }
        Ok(Some((self.changes(draft.id).await?, self.content(draft.id).await?)))
    }

    /// Brings the catalog up to a revision that was made, and tells of it. The caller notes the file.
    async fn note(&mut self, draft: &Draft, at: &str) -> Result<()> {
        let Draft { id, revision, .. } = *draft;
        if draft.step == Step::Delete {
            self.state.catalog.documents.remove(&id);
            self.disk().await?.threads.remove(&id);
            self.tell(id, Event::Deleted);
            return Ok(());
        }
        let blob = draft.content.blob();
        self.folder.shared.contents.keep(blob, &draft.content);
        let (name, updated_at, standing) = (draft.name.clone(), at.to_owned(), Standing::Unknown);
        let catalog = &mut self.state.catalog;
        let reserved = catalog.reserved.extract_if(.., |reserved| reserved.id == id).next();
        let document = match catalog.documents.remove(&id) {
            Some(before) => Document { name, revision, blob, updated_at, standing, ..before },
            None => {
                let threads = if reserved.is_some() { self.count_threads(id).await? } else { ThreadCounts::default() };
                let (chat, suggestions_only) = reserved.map_or((None, false), |it| (it.chat, it.suggestions_only));
                Document {
                    id,
                    name,
                    chat,
                    revision,
                    blob,
                    updated_at,
                    standing,
                    suggestions_only,
                    unreviewed: 0,
                    threads,
                }
            }
        };
        self.state.catalog.documents.insert(id, document);
        self.tell(id, Event::Revision { revision, author: draft.writer.author(), at: at.to_owned() });
        Ok(())
    }

    /// Takes the present `documents` as the one to rename and delete in, if the agent could write there.
    pub(super) async fn hold_folder(&mut self) -> Result<()> {
        if let Ok(folder) = self.files.identity().await
            && self.state.catalog.held.as_ref() != Some(&folder)
        {
            self.disk().await?.index.hold_folder(&folder).await?;
            self.state.catalog.held = Some(folder);
        }
        Ok(())
    }
}
