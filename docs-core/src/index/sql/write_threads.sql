-- Threads are stored whole, and one with no comment left is removed. Rows are updated in place, since their order is
-- that of their rowids.
INSERT INTO threads (id, doc_id, quote, prefix, suffix, start, "end", revision, orphaned, to_agent, answered, status,
    created_at, updated_at)
  SELECT value ->> 'id', value ->> 'doc', value ->> '$.placement.quote', value ->> '$.placement.prefix',
    value ->> '$.placement.suffix', value ->> '$.placement.span[0]', value ->> '$.placement.span[1]',
    value ->> '$.placement.revision', value ->> '$.placement.span' ISNULL, value ->> 'to_agent',
    value ->> 'answered', value ->> 'status', value ->> 'created_at', value ->> 'updated_at'
  FROM json_each($1, '$.threads') WHERE true
  ON CONFLICT (id) DO UPDATE SET quote = excluded.quote, prefix = excluded.prefix, suffix = excluded.suffix,
    start = excluded.start, "end" = excluded."end", revision = excluded.revision, orphaned = excluded.orphaned,
    to_agent = excluded.to_agent, answered = excluded.answered, status = excluded.status,
    updated_at = excluded.updated_at;
INSERT OR REPLACE INTO thread_states
  SELECT value ->> 'id', value ->> 'unseen', value ->> 'suggestion' FROM json_each($1, '$.threads');
DELETE FROM unanswered_threads WHERE thread_id IN (SELECT value ->> 'id' FROM json_each($1, '$.threads'));
INSERT INTO unanswered_threads SELECT value ->> 'id', value ->> 'outcome' AS outcome, value -> 'unsent' AS unsent
  FROM json_each($1, '$.threads') WHERE outcome NOTNULL OR unsent != '[]';
INSERT OR REPLACE INTO original_passages SELECT value ->> 'id', value ->> 'original' AS words
  FROM json_each($1, '$.threads') WHERE words != '';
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
INSERT OR REPLACE INTO comment_names SELECT c.value ->> 'id', c.value ->> 'name' AS name
  FROM json_each($1, '$.threads') t, json_each(t.value, '$.comments') c WHERE name NOTNULL;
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
