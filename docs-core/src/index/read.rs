//! The queries.

use super::{AtRevision, Earlier, Index, Milestone, Reserved, Result, Review};
use crate::history::ObjectId;
use crate::place::Identity;
use crate::text::authors::Authorship;
use crate::{Document, DocumentId, Includes, Rejection, Revision, RevisionNumber, Run, RunId, Thread};
use std::collections::HashMap;

macro_rules! revisions {
    ($which:literal) => {
        concat!(
            "SELECT json_group_array(json_object('number', revision, 'author', author, 'chat', chat_id, 'kind', kind,
               'at', at, 'restored_from', restored_from, 'renamed_from', renamed_from, 'blob', blob,
               'run', run_id, 'name', iif(EXISTS (SELECT 1 FROM accepted_suggestions a
                 WHERE a.doc_id = page.doc_id AND a.revision = page.revision), NULL, name),
               'via', iif((doc_id, revision) IN git_revisions, 'git', NULL)))
             FROM (SELECT * FROM revisions LEFT JOIN revision_chats USING (doc_id, revision)
                   LEFT JOIN revision_names USING (doc_id, revision) LEFT JOIN revision_runs USING (doc_id, revision)
                   WHERE doc_id = $1 ->> 0 AND ",
            $which,
            ") page"
        )
    };
}

macro_rules! at_revision {
    ($table:literal) => {
        concat!(
            "SELECT json_object('doc', doc_id, 'revision', revision, 'blob', blob, 'items', json(items)) FROM ",
            $table,
            " JOIN revisions USING (doc_id, revision, blob) WHERE doc_id = $1 ->> '$'"
        )
    };
}

impl Index {
    pub async fn meta(&mut self, key: &str) -> Result<Option<String>> {
        self.read("SELECT json_quote(value) FROM meta WHERE key = $1 ->> '$'", &key).await
    }

    /// The last commit that was recorded.
    pub async fn head(&mut self) -> Result<Option<ObjectId>> {
        Ok(self.meta("head").await?.and_then(|head| head.parse().ok()))
    }

    pub async fn documents_folder(&mut self) -> Result<Option<Identity>> {
        Ok(self.meta("documents").await?.and_then(|folder| serde_json::from_str(&folder).ok()))
    }

    pub async fn includes(&mut self) -> Result<Option<Includes>> {
        Ok(self.meta("includes").await?.and_then(|includes| serde_json::from_str(&includes).ok()))
    }

    pub async fn documents(&mut self) -> Result<Vec<Document>> {
        self.read(include_str!("sql/documents.sql"), &()).await
    }

    pub async fn reserved(&mut self) -> Result<Vec<Reserved>> {
        const ALL: &str = "
            SELECT json_group_array(json_object('id', id, 'name', name, 'chat', iif(scope = 'chat', chat_id, NULL),
              'suggestions_only', json(iif(id IN suggestions_only, 'true', 'false'))))
            FROM documents WHERE revision = 0";
        self.read(ALL, &()).await
    }

    /// At most `limit` revisions below `before`, newest first.
    pub async fn revisions_before(
        &mut self,
        id: DocumentId,
        before: RevisionNumber,
        limit: usize,
    ) -> Result<Vec<Revision>> {
        self.read(revisions!("revision < $1 ->> 1 ORDER BY revision DESC LIMIT $1 ->> 2"), &(id, before, limit)).await
    }

    /// Those of these revisions that there are, oldest first.
    pub async fn revisions(&mut self, id: DocumentId, numbers: &[RevisionNumber]) -> Result<Vec<Revision>> {
        let query = revisions!("revision IN (SELECT value FROM json_each($1, '$[1]')) ORDER BY revision");
        self.read(query, &(id, numbers)).await
    }

    /// Each document's milestones, newest first.
    pub async fn milestones(&mut self, documents: &[&DocumentId]) -> Result<HashMap<DocumentId, Vec<Milestone>>> {
        const ALL: &str = "
            SELECT json_group_object(id, json((
              SELECT json_group_array(json_object('number', own.revision, 'blob', own.blob,
                'renamed_from', next.renamed_from) ORDER BY own.revision DESC)
              FROM revisions next CROSS JOIN revisions own ON own.doc_id = next.doc_id AND own.revision = next.revision - 1
              WHERE next.doc_id = d.id AND (next.renamed_from NOTNULL OR next.revision IN (2, d.revision)))))
            FROM documents d WHERE id IN (SELECT value FROM json_each($1))";
        self.read(ALL, &documents).await
    }

    pub async fn review(&mut self, id: DocumentId) -> Result<Option<Review>> {
        self.read(at_revision!("unreviewed"), &id).await
    }

    /// The documents with revisions that their review has not been through.
    pub async fn reviews_behind(&mut self) -> Result<Vec<DocumentId>> {
        const BEHIND: &str = "SELECT json_group_array(id) FROM unreviewed u JOIN documents d ON id = doc_id
                              WHERE d.revision > 0 AND (u.revision, u.blob) <> (d.revision, d.blob)";
        self.read(BEHIND, &()).await
    }

    pub async fn authorship(&mut self, id: DocumentId) -> Result<Option<AtRevision<Authorship>>> {
        self.read(at_revision!("word_authors"), &id).await
    }

    /// For the revisions after `known` that have the text of an earlier one, the latest such one.
    pub async fn repeated_texts(&mut self, id: DocumentId, known: RevisionNumber) -> Result<HashMap<u32, u32>> {
        const REPEATED: &str = "
            SELECT json_group_object(CAST(revision AS TEXT), earlier) FROM (
              SELECT revision, lag(revision) OVER (PARTITION BY blob ORDER BY revision) AS earlier FROM revisions
              WHERE doc_id = $1 ->> 0 AND blob IN (SELECT blob FROM revisions WHERE doc_id = $1 ->> 0 AND revision > $1 ->> 1))
            WHERE earlier NOTNULL";
        self.read(REPEATED, &(id, known)).await
    }

    /// Those of these documents that have had the blob that is given with them.
    pub async fn earlier_texts(&mut self, texts: &[(DocumentId, String)]) -> Result<Vec<Earlier>> {
        const EARLIER: &str = "
            SELECT json_group_array(json_object('doc', doc_id, 'shelf', json(state))) FROM (
              SELECT doc_id, max(revision) AS revision FROM json_each($1)
              CROSS JOIN revisions ON doc_id = value ->> 0 AND blob = value ->> 1 GROUP BY doc_id)
            LEFT JOIN shelves USING (doc_id, revision)";
        self.read(EARLIER, &texts).await
    }

    /// The revisions that accepted an agent's suggestion, each with its chat and its name.
    pub async fn accepted_suggestions(&mut self, id: DocumentId) -> Result<HashMap<u32, (String, Option<String>)>> {
        const ALL: &str = "
            SELECT json_group_object(CAST(revision AS TEXT), json_array(chat_id, name))
            FROM accepted_suggestions LEFT JOIN revision_names USING (doc_id, revision) WHERE doc_id = $1 ->> '$'";
        self.read(ALL, &id).await
    }

    /// At most `limit` runs, newest first, from the run `start` on or after it.
    pub async fn runs(&mut self, start: Option<RunId>, limit: usize, is_after: bool) -> Result<Vec<Run>> {
        self.read(include_str!("sql/runs.sql"), &(start, limit, is_after)).await
    }

    /// How many changes wait in these documents, for each run that has any.
    pub async fn unreviewed_by_run(&mut self, documents: &[DocumentId]) -> Result<Vec<(RunId, DocumentId, usize)>> {
        const COUNTS: &str = "
            SELECT json_group_array(json_array(run_id, doc_id, count)) FROM (
              SELECT run_id, u.doc_id, count(DISTINCT coalesce(change.value ->> 'group', change.value ->> 'id')) AS count
              FROM unreviewed u CROSS JOIN json_each(u.items) change
              CROSS JOIN revision_runs r ON r.doc_id = u.doc_id AND r.revision = change.value ->> 'revision'
              WHERE u.doc_id IN (SELECT value FROM json_each($1)) GROUP BY run_id, u.doc_id)";
        self.read(COUNTS, &documents).await
    }

    /// What the person has turned down in a document, newest first.
    pub async fn rejections(&mut self, id: DocumentId) -> Result<Vec<Rejection>> {
        const ALL: &str =
            "SELECT json_group_array(json(item) ORDER BY rowid DESC) FROM rejections WHERE doc_id = $1 ->> '$'";
        self.read(ALL, &id).await
    }

    /// The latest rejections that a chat has not been told of, newest first, each with its place in their order.
    pub async fn untold_rejections(&mut self, chat: &str) -> Result<Vec<(i64, Rejection)>> {
        const UNTOLD: &str = "
            SELECT json_group_array(json_array(row, json(item)) ORDER BY row DESC) FROM (
              SELECT rowid AS row, item FROM rejections WHERE chat_id = $1 ->> '$' AND NOT told ORDER BY rowid DESC LIMIT 200)";
        if self.told.contains(chat) {
            return Ok(Vec::new());
        }
        let untold: Vec<_> = self.read(UNTOLD, &chat).await?;
        self.told.extend(untold.is_empty().then(|| chat.to_owned()));
        Ok(untold)
    }

    /// A document's threads, oldest first.
    pub async fn threads(&mut self, id: DocumentId) -> Result<Vec<Thread>> {
        self.read(include_str!("sql/threads.sql"), &id).await
    }

    pub async fn next_ask_id(&mut self) -> Result<i64> {
        self.read("SELECT json_quote(coalesce(max(id), 0) + 1) FROM pings", &()).await
    }

    /// The documents with an ask that is still to wake the agent.
    pub async fn documents_asking(&mut self) -> Result<Vec<DocumentId>> {
        const ASKING: &str = "
            SELECT json_group_array(DISTINCT doc_id)
            FROM ping_states JOIN pings ON pings.id = ping_id JOIN threads ON threads.id = thread_id
            WHERE (SELECT name FROM documents WHERE id = doc_id) NOT LIKE '.trash/%'
              AND delivery IN ('waiting', 'waiting_together') AND sent_at ISNULL AND to_agent";
        self.read(ASKING, &()).await
    }
}
