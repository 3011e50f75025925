-- A ping with no state of ours is the original's, which never delivers one after a restart. One that waits in a
-- thread which the original has since answered or resolved is dropped too.
WITH asks AS (
  SELECT thread_id, json_group_array(json_object('id', pings.id, 'comment', comment_id, 'chat', chat_id,
    'delivery', CASE WHEN sent_at NOTNULL THEN 'sent'
      WHEN delivery ISNULL OR (delivery LIKE 'waiting%' AND NOT to_agent) THEN 'dropped'
      ELSE delivery END) ORDER BY pings.id) AS list
  FROM pings JOIN threads ON threads.id = thread_id LEFT JOIN ping_states ON ping_id = pings.id
  GROUP BY thread_id)
SELECT json_group_array(json_object('id', t.id, 'status', status, 'created_at', created_at, 'updated_at', updated_at,
  'placement', json_object(
    -- Passages of earlier releases can be as long as the document.
    'quote', iif(length(quote) > 6000, substr(quote, 1, 6000), quote), 'prefix', prefix, 'suffix', suffix, 'revision', revision,
    'span', json(iif(orphaned OR start ISNULL OR t.end ISNULL, 'null', json_array(start, t.end))),
    'home', json((SELECT home FROM gone_passages WHERE thread_id = t.id AND orphaned))),
  'original', coalesce((SELECT words FROM original_passages WHERE thread_id = t.id), substr(quote, 1, 6000)),
  'to_agent', json(iif(to_agent, 'true', 'false')), 'answered', json(iif(answered, 'true', 'false')),
  'unseen', json(iif(unseen, 'true', 'false')), 'suggestion', json(suggestion),
  'asks', json(coalesce(asks.list, '[]')), 'outcome', u.outcome,
  'unsent', json((SELECT json_group_array(value) FROM json_each(u.unsent) WHERE value IN (SELECT id FROM comments))),
  'comments', json((SELECT json_group_array(json_object('id', c.id, 'author', author, 'body', body,
    'at', c.created_at, 'edited', edited_at, 'name', n.name) ORDER BY c.rowid)
    FROM comments c LEFT JOIN comment_names n ON n.comment_id = c.id WHERE c.thread_id = t.id))
  ) ORDER BY t.rowid)
FROM threads t LEFT JOIN thread_states s ON s.thread_id = t.id LEFT JOIN asks ON asks.thread_id = t.id
  LEFT JOIN unanswered_threads u ON u.thread_id = t.id
WHERE doc_id = $1 ->> '$'
