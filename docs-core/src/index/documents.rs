//! The `documents` and `revisions` tables.

use super::{Index, Review, json};
use crate::history::{ObjectId, Record};
use crate::{Author, Document, DocumentId, Kind, Result, Revision, time};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

/// A record of a commit, as the index takes it.
pub(crate) struct Entry<'a> {
    pub commit: ObjectId,
    pub at: &'a str,
    pub record: &'a Record,
}

/// A document with no revision: one being made, or one whose history was lost. A file of its name takes its id.
#[derive(Debug, Deserialize)]
pub(crate) struct Reserved {
    pub id: DocumentId,
    pub name: String,
    pub chat: Option<String>,
    pub suggestions_only: bool,
}

type RevisionRow<'a> = (&'a str, u32, String, String, &'a str, Kind, Option<u32>, &'a str, Option<&'a str>);

#[derive(Default, Serialize)]
struct Rows<'a> {
    head: Option<String>,
    deleted: Vec<&'a str>,
    /// Id, name, revision, blob, first time, last time.
    documents: Vec<(&'a str, &'a str, u32, String, &'a str, &'a str)>,
    revisions: Vec<RevisionRow<'a>>,
    chats: Vec<(&'a str, u32, &'a str)>,
    reviews: &'a [Review],
}

impl<'a> Rows<'a> {
    fn new(head: Option<ObjectId>, entries: &'a [Entry<'a>], reviews: &'a [Review]) -> Self {
        let mut rows = Self { head: head.map(|head| head.to_string()), reviews, ..Self::default() };
        let mut ends: HashMap<&str, (&Entry, &Entry)> = HashMap::new();
        for entry in entries {
            ends.entry(&entry.record.doc).or_insert((entry, entry)).1 = entry;
        }
        for (&doc, (first, Entry { record, at, .. })) in &ends {
            if record.deleted {
                rows.deleted.push(doc);
            } else {
                rows.documents.push((doc, &record.name, record.revision, record.blob.to_string(), first.at, at));
            }
        }
        for Entry { commit, at, record } in entries.iter().filter(|it| !ends[&*it.record.doc].1.record.deleted) {
            let Record { doc, revision, author, restored_from, renamed_from, .. } = record;
            let (commit, blob, renamed_from) = (commit.to_string(), record.blob.to_string(), renamed_from.as_deref());
            rows.revisions.push((doc, *revision, commit, blob, author, kind(record), *restored_from, at, renamed_from));
            rows.chats.extend(record.chat.as_deref().map(|chat| (&**doc, *revision, chat)));
        }
        rows
    }
}

fn kind(record: &Record) -> Kind {
    match (Author::named(&record.author), record.revision) {
        _ if record.restored_from.is_some() => Kind::Restore,
        _ if record.renamed_from.is_some() => Kind::Rename,
        (Author::External, 1) => Kind::Adopted,
        (Author::External, _) => Kind::Recovered,
        (_, 1) => Kind::Create,
        _ => Kind::Save,
    }
}

macro_rules! record {
    ($first:literal, $last:literal) => {
        concat!(
            "BEGIN IMMEDIATE;",
            $first,
            "INSERT INTO documents (id, name, revision, blob, created_at, updated_at)
               SELECT value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4, value ->> 5
               FROM json_each($1, '$.documents') WHERE true
               ON CONFLICT (id) DO UPDATE SET name = excluded.name, revision = excluded.revision,
                 blob = excluded.blob, stat = NULL, updated_at = excluded.updated_at;
             INSERT OR REPLACE INTO revisions (doc_id, revision, sha, blob, author, kind, restored_from, at, renamed_from)
               SELECT value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4, value ->> 5, value ->> 6,
                 value ->> 7, value ->> 8
               FROM json_each($1, '$.revisions');
             INSERT OR REPLACE INTO revision_chats
               SELECT value ->> 0, value ->> 1, value ->> 2 FROM json_each($1, '$.chats');
             INSERT INTO meta SELECT 'head', $1 ->> 'head' WHERE $1 ->> 'head' NOTNULL
               ON CONFLICT (key) DO UPDATE SET value = excluded.value;",
            $last,
            "COMMIT"
        )
    };
}

const RECORD: &str = record!(
    "DELETE FROM documents WHERE id IN (SELECT value FROM json_each($1, '$.deleted'));",
    "INSERT OR REPLACE INTO unreviewed
       SELECT value ->> 'doc', value ->> 'revision', value ->> 'blob', value -> 'items' FROM json_each($1, '$.reviews');
     DELETE FROM unreviewed WHERE items = '[]' AND doc_id IN (SELECT value ->> 'doc' FROM json_each($1, '$.reviews'));
     DELETE FROM meta WHERE key = 'pending';"
);

/// Names may have changed hands in the commits, so they are all let go before any is given. Each document that was
/// known gets a place in `unreviewed`, from which the review catches up. A passage in a revision that was lost
/// is marked as being in none, since the number will be given again. A document that an older history does not know
/// leaves its threads and settings to the one that has its name there, since its file becomes that one's.
const REPLAY: &str = record!(
    "DELETE FROM revisions WHERE $2;
     DELETE FROM meta WHERE key = 'head';
     UPDATE documents SET revision = 0, blob = NULL, stat = NULL WHERE $2;
     DELETE FROM documents WHERE id IN (SELECT value FROM json_each($1, '$.deleted'));
     INSERT OR IGNORE INTO unreviewed SELECT id, revision, blob, '[]' FROM documents
       WHERE revision > 0 AND id IN (SELECT value ->> 0 FROM json_each($1, '$.documents'));
     UPDATE documents SET name = id WHERE id IN (SELECT value ->> 0 FROM json_each($1, '$.documents'));
     UPDATE documents SET name = '/' || name WHERE name IN (SELECT value ->> 1 FROM json_each($1, '$.documents'));",
    "UPDATE threads SET revision = 0 WHERE $2 AND (doc_id, revision) NOT IN (SELECT doc_id, revision FROM revisions);
     UPDATE threads SET doc_id = heir.id FROM documents lost JOIN documents heir ON heir.name = substr(lost.name, 2)
       WHERE $2 AND lost.id = doc_id AND lost.name LIKE '/%';
     UPDATE documents SET scope = lost.scope, chat_id = lost.chat_id FROM documents lost
       WHERE $2 AND lost.name = '/' || documents.name;
     INSERT OR IGNORE INTO suggestions_only SELECT heir.id FROM documents heir JOIN documents lost
       ON lost.name = '/' || heir.name WHERE $2 AND lost.id IN suggestions_only;
     DELETE FROM documents WHERE name LIKE '/%';"
);

macro_rules! revisions {
    ($which:literal) => {
        concat!(
            "SELECT json_group_array(json_object('number', revision, 'author', author, 'chat', chat_id, 'kind', kind,
               'at', at, 'restored_from', restored_from, 'renamed_from', renamed_from, 'blob', blob))
             FROM (SELECT * FROM revisions LEFT JOIN revision_chats USING (doc_id, revision)
                   WHERE doc_id = $1 ->> 0 AND ",
            $which,
            ")"
        )
    };
}

impl Index {
    /// Takes in a commit that was just made, with the changes to review after it. That ends what was pending.
    pub async fn record(&mut self, head: ObjectId, entries: &[Entry<'_>], reviews: &[Review]) -> Result<()> {
        self.write(RECORD, &Rows::new(Some(head), entries, reviews)).await
    }

    /// Takes in commits that were found in the history, after emptying the index if they are all there are.
    pub async fn replay(&mut self, head: Option<ObjectId>, entries: &[Entry<'_>], from_start: bool) -> Result<()> {
        let rows = json(&Rows::new(head, entries, &[]))?;
        sqlx::query(REPLAY).bind(rows).bind(from_start).execute(&mut self.db).await?;
        Ok(())
    }

    pub async fn documents(&mut self) -> Result<Vec<Document>> {
        const ALL: &str = "
            SELECT json_group_array(json_object('id', id, 'name', name, 'revision', revision, 'blob', blob,
              'chat', iif(scope = 'chat', coalesce(chat_id, ''), NULL), 'updated_at', updated_at,
              'suggestions_only', json(iif(id IN suggestions_only, 'true', 'false')),
              'unreviewed', coalesce((SELECT json_array_length(items) FROM unreviewed WHERE doc_id = d.id), 0),
              'threads', json((SELECT json_object('open', count(*) FILTER (WHERE status = 'open'),
                  'answered', count(*) FILTER (WHERE answered), 'unseen', count(*) FILTER (WHERE unseen),
                  'asking', count(*) FILTER (WHERE status = 'open' AND to_agent))
                FROM threads LEFT JOIN thread_states ON thread_id = threads.id WHERE doc_id = d.id))))
            FROM documents d WHERE revision > 0";
        self.list(ALL).await
    }

    pub async fn reserved(&mut self) -> Result<Vec<Reserved>> {
        const ALL: &str = "
            SELECT json_group_array(json_object('id', id, 'name', name, 'chat', iif(scope = 'chat', chat_id, NULL),
              'suggestions_only', json(iif(id IN suggestions_only, 'true', 'false'))))
            FROM documents WHERE revision = 0";
        self.list(ALL).await
    }

    /// Notes whose own a document is before its file is made, since the history does not say.
    pub async fn reserve(&mut self, id: DocumentId, name: &str, chat: &str) -> Result<()> {
        const RESERVE: &str = "INSERT INTO documents (id, name, scope, chat_id, created_at, updated_at)
                               VALUES ($1 ->> 0, $1 ->> 1, 'chat', $1 ->> 2, $1 ->> 3, $1 ->> 3)";
        self.write(RESERVE, &(id, name, chat, time::now())).await
    }

    pub async fn drop_reserved(&mut self, id: DocumentId) -> Result<()> {
        self.write("DELETE FROM documents WHERE id = $1 ->> '$' AND revision = 0", &id).await
    }

    pub async fn set_suggestions_only(&mut self, id: DocumentId, on: bool) -> Result<()> {
        const ON: &str = "INSERT OR IGNORE INTO suggestions_only VALUES ($1 ->> '$')";
        self.write(if on { ON } else { "DELETE FROM suggestions_only WHERE doc_id = $1 ->> '$'" }, &id).await
    }

    /// At most `limit` revisions below `before`, newest first.
    pub async fn revisions_before(&mut self, id: DocumentId, before: u32, limit: usize) -> Result<Vec<Revision>> {
        self.read(revisions!("revision < $1 ->> 1 ORDER BY revision DESC LIMIT $1 ->> 2"), &(id, before, limit)).await
    }

    /// Those of these revisions that there are, oldest first.
    pub async fn revisions(&mut self, id: DocumentId, numbers: &[u32]) -> Result<Vec<Revision>> {
        let query = revisions!("revision IN (SELECT value FROM json_each($1, '$[1]')) ORDER BY revision");
        self.read(query, &(id, numbers)).await
    }

    /// Whether a document has ever had this text.
    pub async fn has_had(&mut self, id: DocumentId, blob: ObjectId) -> Result<bool> {
        let query = sqlx::query("SELECT 1 FROM revisions WHERE doc_id = $1 AND blob = $2 LIMIT 1");
        Ok(query.bind(id.to_string()).bind(blob.to_string()).fetch_optional(&mut self.db).await?.is_some())
    }
}
