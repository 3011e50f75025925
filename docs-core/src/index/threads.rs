//! The `threads`, `comments` and `pings` tables, and our three beside them.

use super::Index;
use crate::{DocumentId, Placement, Result, Thread, ThreadId};
use serde::Serialize;

/// A ping with no state of ours is the original's, which never delivers one after a restart. One that waits in a
/// thread which the original has since answered or resolved is dropped too.
const READ: &str = "
    WITH asks AS (
      SELECT thread_id, json_group_array(json_object('id', pings.id, 'comment', comment_id, 'chat', chat_id,
        'delivery', CASE WHEN sent_at NOTNULL THEN 'sent'
          WHEN delivery ISNULL OR (delivery LIKE 'waiting%' AND NOT to_agent) THEN 'dropped'
          ELSE delivery END) ORDER BY pings.id) AS list
      FROM pings JOIN threads ON threads.id = thread_id LEFT JOIN ping_states ON ping_id = pings.id
      GROUP BY thread_id)
    SELECT json_group_array(json_object('id', t.id, 'status', status, 'created_at', created_at, 'updated_at', updated_at,
      'placement', json_object('quote', quote, 'prefix', prefix, 'suffix', suffix, 'revision', revision,
        'span', json(iif(orphaned OR start ISNULL OR t.end ISNULL, 'null', json_array(start, t.end))),
        'home', json((SELECT home FROM gone_passages WHERE thread_id = t.id AND orphaned))),
      'to_agent', json(iif(to_agent, 'true', 'false')), 'answered', json(iif(answered, 'true', 'false')),
      'unseen', json(iif(unseen, 'true', 'false')), 'suggestion', json(suggestion),
      'asks', json(coalesce(asks.list, '[]')),
      'comments', json((SELECT json_group_array(json_object('id', c.id, 'author', author, 'body', body,
        'at', c.created_at, 'edited', edited_at) ORDER BY c.rowid) FROM comments c WHERE c.thread_id = t.id))
      ) ORDER BY t.rowid)
    FROM threads t LEFT JOIN thread_states s ON s.thread_id = t.id LEFT JOIN asks ON asks.thread_id = t.id
    WHERE doc_id = $1 ->> '$'";

/// Rows are updated in place: their order is that of their rowids.
const WRITE: &str = "
    BEGIN IMMEDIATE;
    INSERT INTO threads (id, doc_id, quote, prefix, suffix, start, \"end\", revision, orphaned, to_agent, answered, status,
        created_at, updated_at)
      SELECT value ->> 'id', $1 ->> 'doc', value ->> '$.placement.quote', value ->> '$.placement.prefix',
        value ->> '$.placement.suffix', value ->> '$.placement.span[0]', value ->> '$.placement.span[1]',
        value ->> '$.placement.revision', value ->> '$.placement.span' ISNULL, value ->> 'to_agent',
        value ->> 'answered', value ->> 'status', value ->> 'created_at', value ->> 'updated_at'
      FROM json_each($1, '$.threads') WHERE true
      ON CONFLICT (id) DO UPDATE SET quote = excluded.quote, prefix = excluded.prefix, suffix = excluded.suffix,
        start = excluded.start, \"end\" = excluded.\"end\", revision = excluded.revision, orphaned = excluded.orphaned,
        to_agent = excluded.to_agent, answered = excluded.answered, status = excluded.status,
        updated_at = excluded.updated_at;
    INSERT OR REPLACE INTO thread_states
      SELECT value ->> 'id', value ->> 'unseen', value ->> 'suggestion' FROM json_each($1, '$.threads');
    DELETE FROM gone_passages WHERE thread_id IN (SELECT value ->> 'id' FROM json_each($1, '$.threads'));
    INSERT INTO gone_passages SELECT value ->> 'id', value ->> '$.placement.home' AS home
      FROM json_each($1, '$.threads') WHERE home NOTNULL;
    DELETE FROM comments WHERE thread_id IN (SELECT value ->> 'id' FROM json_each($1, '$.threads'))
      AND id NOT IN (SELECT c.value ->> 'id' FROM json_each($1, '$.threads') t, json_each(t.value, '$.comments') c);
    INSERT INTO comments (id, thread_id, author, body, created_at, edited_at)
      SELECT c.value ->> 'id', t.value ->> 'id', c.value ->> 'author', c.value ->> 'body', c.value ->> 'at',
        c.value ->> 'edited'
      FROM json_each($1, '$.threads') t, json_each(t.value, '$.comments') c WHERE true
      ON CONFLICT (id) DO UPDATE SET body = excluded.body, edited_at = excluded.edited_at;
    DELETE FROM pings WHERE thread_id IN (SELECT value ->> 'id' FROM json_each($1, '$.threads'))
      AND id NOT IN (SELECT a.value ->> 'id' FROM json_each($1, '$.threads') t, json_each(t.value, '$.asks') a);
    INSERT INTO pings (id, thread_id, comment_id, chat_id, kind, created_at, sent_at)
      SELECT a.value ->> 'id', t.value ->> 'id', a.value ->> 'comment', a.value ->> 'chat', 'mention',
        t.value ->> 'updated_at', iif(a.value ->> 'delivery' = 'sent', t.value ->> 'updated_at', NULL)
      FROM json_each($1, '$.threads') t, json_each(t.value, '$.asks') a WHERE true
      ON CONFLICT (id) DO UPDATE SET sent_at = coalesce(sent_at, excluded.sent_at);
    INSERT OR REPLACE INTO ping_states SELECT a.value ->> 'id', a.value ->> 'delivery'
      FROM json_each($1, '$.threads') t, json_each(t.value, '$.asks') a;
    DELETE FROM threads
      WHERE id IN (SELECT value ->> 'id' FROM json_each($1, '$.threads') WHERE value -> 'comments' = '[]');
    COMMIT";

const PLACE: &str = "
    BEGIN IMMEDIATE;
    UPDATE threads SET quote = value ->> '$[1].quote', prefix = value ->> '$[1].prefix', suffix = value ->> '$[1].suffix',
      start = value ->> '$[1].span[0]', \"end\" = value ->> '$[1].span[1]', revision = value ->> '$[1].revision',
      orphaned = value ->> '$[1].span' ISNULL
    FROM (SELECT value, value ->> 0 AS thread FROM json_each($1)) WHERE id = thread;
    DELETE FROM gone_passages WHERE thread_id IN (SELECT value ->> 0 FROM json_each($1));
    INSERT INTO gone_passages SELECT threads.id, value ->> '$[1].home' AS home
      FROM json_each($1) JOIN threads ON threads.id = value ->> 0 WHERE home NOTNULL;
    COMMIT";

impl Index {
    /// A document's threads, oldest first.
    pub async fn threads(&mut self, doc: DocumentId) -> Result<Vec<Thread>> {
        self.read(READ, &doc).await
    }

    /// Stores these threads whole, and gives their new asks ids. One with no comment left is removed.
    pub async fn write_threads(&mut self, doc: DocumentId, threads: &mut [Thread]) -> Result<()> {
        #[derive(Serialize)]
        struct Input<'a> {
            doc: DocumentId,
            threads: &'a [Thread],
        }
        let new_asks: Vec<_> = threads.iter_mut().flat_map(|it| &mut it.asks).filter(|ask| ask.id == 0).collect();
        if !new_asks.is_empty() {
            let next = sqlx::query_scalar("SELECT coalesce(max(id), 0) + 1 FROM pings").fetch_one(&mut self.db);
            let next: i64 = next.await?;
            new_asks.into_iter().zip(next..).for_each(|(ask, id)| ask.id = id);
        }
        self.write(WRITE, &Input { doc, threads }).await
    }

    pub async fn write_placements(&mut self, placements: &[(ThreadId, &Placement)]) -> Result<()> {
        self.write(PLACE, &placements).await
    }

    /// The documents with an ask that is still to wake the agent.
    pub async fn documents_asking(&mut self) -> Result<Vec<DocumentId>> {
        const ASKING: &str = "
            SELECT json_group_array(DISTINCT doc_id)
            FROM ping_states JOIN pings ON pings.id = ping_id JOIN threads ON threads.id = thread_id
            WHERE delivery IN ('waiting', 'waiting_together') AND sent_at ISNULL AND to_agent";
        self.list(ASKING).await
    }
}
