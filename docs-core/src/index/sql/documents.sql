SELECT json_group_array(json_object('id', id, 'name', name, 'revision', revision, 'blob', blob,
  'chat', iif(scope = 'chat', coalesce(chat_id, ''), NULL), 'updated_at', updated_at,
  'suggestions_only', json(iif(id IN suggestions_only, 'true', 'false')),
  'unreviewed', (SELECT count(DISTINCT coalesce(value ->> 'group', value ->> 'id'))
    FROM unreviewed, json_each(items) WHERE doc_id = d.id),
  'is_new', json(iif(id IN new_documents, 'true', 'false')),
  'threads', json((SELECT json_object('open', count(*) FILTER (WHERE status = 'open'),
      'answered', count(*) FILTER (WHERE answered), 'unseen', count(*) FILTER (WHERE unseen),
      'asking', count(*) FILTER (WHERE status = 'open' AND to_agent))
    FROM threads LEFT JOIN thread_states ON thread_id = threads.id WHERE doc_id = d.id))))
FROM documents d WHERE revision > 0
