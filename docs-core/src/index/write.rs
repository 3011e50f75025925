//! The writes. Each is one SQLite transaction, and all but [`Index::stage`] commit and sync it.

use super::rows::{Commit, CommitRows};
use super::{AtRevision, BEGIN, Index, Result, Rows, Shelf, json};
use crate::history::{ObjectId, Replay};
use crate::text::authors::Authorship;
use crate::time::Timestamp;
use crate::{DocumentId, Placement, RevisionNumber, ThreadId};
use serde::Serialize;

const UNRESERVE: &str =
    "DELETE FROM documents WHERE revision = 0 AND id IN (SELECT value FROM json_each($1, '$.unreserved'));";
const DELETE: &str = "DELETE FROM documents WHERE id IN (SELECT value FROM json_each($1, '$.deleted'));";
const REVISIONS: &str = include_str!("sql/write_revisions.sql");
const SUGGESTERS: &str = "
    INSERT OR REPLACE INTO accepted_suggestions
      SELECT value ->> 0, value ->> 1, value ->> 2 FROM json_each($1, '$.suggesters');";
const VIA_GIT: &str =
    "INSERT OR IGNORE INTO git_revisions SELECT value ->> 0, value ->> 1 FROM json_each($1, '$.via_git');";
const NAMES: &str =
    "INSERT OR REPLACE INTO revision_names SELECT value ->> 0, value ->> 1, value ->> 2 FROM json_each($1, '$.names');";
/// The history does not say which of its documents the person has seen.
const NEW_DOCUMENTS: &str = "INSERT OR IGNORE INTO new_documents SELECT value FROM json_each($1, '$.new_documents') WHERE NOT $1 ->> 'from_start';";
const SEEN: &str = "DELETE FROM new_documents WHERE doc_id IN (SELECT value FROM json_each($1, '$.seen'));";
/// A document keeps its latest 200.
const REJECTIONS: &str = "
    INSERT OR REPLACE INTO rejections (doc_id, source, chat_id, item)
      SELECT value ->> 'doc', value ->> 'source', value ->> 'chat', value FROM json_each($1, '$.rejections');
    DELETE FROM rejections WHERE rowid IN (SELECT row FROM (
      SELECT rowid AS row, row_number() OVER (PARTITION BY doc_id ORDER BY rowid DESC) AS age FROM rejections
      WHERE doc_id IN (SELECT value ->> 'doc' FROM json_each($1, '$.rejections'))) WHERE age > 200);";
const END_PENDING: &str = "DELETE FROM meta WHERE key = 'pending';";
const REVIEWS: &str = "
    INSERT OR REPLACE INTO unreviewed
      SELECT value ->> 'doc', value ->> 'revision', value ->> 'blob', value -> 'items' FROM json_each($1, '$.reviews');
    DELETE FROM unreviewed WHERE items = '[]' AND doc_id IN (SELECT value ->> 'doc' FROM json_each($1, '$.reviews'));";
const SETTINGS: &str = "
    UPDATE documents SET scope = iif(value ->> 'chat' ISNULL, 'project', 'chat'), chat_id = value ->> 'chat'
      FROM (SELECT value FROM json_each($1, '$.settings')) WHERE id = value ->> 'doc';
    DELETE FROM suggestions_only WHERE doc_id IN (SELECT value ->> 'doc' FROM json_each($1, '$.settings'));
    INSERT INTO suggestions_only
      SELECT value ->> 'doc' FROM json_each($1, '$.settings') WHERE value ->> 'suggestions_only';";
const DOCUMENTS_FOLDER: &str = "INSERT OR REPLACE INTO meta VALUES ('documents', $1 -> 'documents_folder');";
const INCLUDES: &str = "INSERT OR REPLACE INTO meta VALUES ('includes', $1 -> 'includes');";

#[derive(Serialize)]
struct Input<'a> {
    #[serde(flatten)]
    commits: CommitRows<'a>,
    from_start: bool,
    #[serde(flatten)]
    rows: &'a Rows,
}

impl Index {
    /// Records a transaction that has no commit.
    pub async fn record(&mut self, rows: &Rows) -> Result<()> {
        let input = Input { commits: CommitRows::default(), from_start: false, rows };
        let script = self.script(&[], &input);
        self.write(&script, &input).await
    }

    /// Writes a commit and its transaction's rows, for [`Index::commit`] or [`Index::roll_back`] to end. A commit ends
    /// what was pending.
    pub async fn stage(&mut self, commit: Commit<'_>, rows: &Rows) -> Result<()> {
        let input = Input { commits: CommitRows::new(Some(commit.0), &[commit]), from_start: false, rows };
        let script = self.script(&[DELETE, REVISIONS, END_PENDING], &input).concat();
        self.run(format!("{BEGIN}{script}"), json(&input)?).await
    }

    /// Records commits that were found in the history, with the rows of the transaction that was cut off after them.
    pub async fn replay(&mut self, head: Option<ObjectId>, replay: &Replay, rows: &Rows) -> Result<()> {
        let commits = replay.commits.iter().map(|it| (it.id, Timestamp::from_millis(it.seconds * 1000), &*it.records));
        let commits = CommitRows::new(head, &commits.collect::<Vec<_>>());
        let statements =
            [DELETE, include_str!("sql/replay_before.sql"), REVISIONS, include_str!("sql/replay_after.sql")];
        let input = Input { commits, from_start: replay.from_start || head.is_none(), rows };
        let script = self.script(&statements, &input);
        self.write(&script, &input).await
    }

    /// Statements with nothing to do are left out, since even those cost a save some time.
    fn script(&mut self, statements: &[&'static str], input: &Input) -> Vec<&'static str> {
        let Rows { unreserved, reviews, threads, settings, documents_folder, includes, .. } = input.rows;
        let mut script = Vec::from_iter((!unreserved.is_empty()).then_some(UNRESERVE));
        script.extend(statements);
        script.extend((!input.commits.suggesters.is_empty()).then_some(SUGGESTERS));
        script.extend((!input.commits.via_git.is_empty()).then_some(VIA_GIT));
        script.extend((!input.commits.names.is_empty()).then_some(NAMES));
        script.extend((!input.commits.in_runs.is_empty()).then_some(include_str!("sql/write_runs.sql")));
        script.extend((!input.commits.new_documents.is_empty()).then_some(NEW_DOCUMENTS));
        script.extend((!input.rows.seen.is_empty()).then_some(SEEN));
        script.extend((!input.rows.rejections.is_empty()).then_some(REJECTIONS));
        script.extend((!reviews.is_empty()).then_some(REVIEWS));
        script.extend((!threads.is_empty()).then_some(include_str!("sql/write_threads.sql")));
        script.extend((!settings.is_empty()).then_some(SETTINGS));
        script.extend(documents_folder.is_some().then_some(DOCUMENTS_FOLDER));
        script.extend(includes.is_some().then_some(INCLUDES));
        self.told.retain(|_| input.rows.rejections.is_empty());
        script
    }

    /// Sets or clears `meta.pending`, where the original notes a rename or a delete that is under way.
    pub async fn set_pending(&mut self, pending: Option<&(impl Serialize + Sync)>) -> Result<()> {
        const SET: &str = "INSERT INTO meta SELECT 'pending', $1 WHERE $1 <> 'null';";
        self.write(&[END_PENDING, SET], &pending).await
    }

    /// Caches where passages are now. They can be mapped again from the history.
    pub async fn write_placements(&mut self, placements: &[(ThreadId, &Placement)]) -> Result<()> {
        self.write(&[include_str!("sql/write_placements.sql")], &placements).await
    }

    /// Shelves these revisions. A document keeps its latest 20 shelves.
    pub async fn write_shelves(&mut self, shelves: &[(DocumentId, RevisionNumber, Shelf)]) -> Result<()> {
        const SET: &str = "
            INSERT OR REPLACE INTO shelves SELECT value ->> 0, value ->> 1, value -> 2 FROM json_each($1);
            DELETE FROM shelves WHERE doc_id IN (SELECT value ->> 0 FROM json_each($1)) AND revision <= (
              SELECT revision FROM shelves own WHERE own.doc_id = shelves.doc_id ORDER BY revision DESC LIMIT 1 OFFSET 20);";
        self.write(&[SET], &shelves).await
    }

    /// The chat knows of its rejections up to this one.
    pub async fn mark_told(&mut self, chat: &str, through: i64) -> Result<()> {
        const SET: &str = "UPDATE rejections SET told = 1 WHERE chat_id = $1 ->> 0 AND NOT told AND rowid <= $1 ->> 1;";
        self.write(&[SET], &(chat, through)).await
    }

    /// Caches who wrote what. It can be worked out again from the history.
    pub async fn write_authorship(&mut self, authorship: &AtRevision<Authorship>) -> Result<()> {
        const SET: &str = "INSERT OR REPLACE INTO word_authors VALUES ($1 ->> 'doc', $1 ->> 'revision', $1 ->> 'blob', $1 -> 'items');";
        self.write(&[SET], authorship).await
    }
}
