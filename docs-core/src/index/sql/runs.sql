-- `$1` is the id to start at, how many runs to give, and whether the run with that id is left out. A run is undone if
-- the chain of undos after it has an odd length.
SELECT json_group_array(json_object('origin', json(origin), 'author', author, 'chat', chat_id, 'name', name, 'via', via,
  'at', at,
  'undone', json((
    WITH RECURSIVE chain (id) AS (
      SELECT page.id UNION
      SELECT (SELECT later.id FROM runs later WHERE later.undoes = chain.id ORDER BY number DESC LIMIT 1)
      FROM chain WHERE chain.id NOTNULL)
    SELECT iif(count(id) % 2, 'false', 'true') FROM chain)),
  'documents', json((
    SELECT json_group_array(json_object('id', doc_id, 'from', first - 1, 'to', last) ORDER BY rowid)
    FROM run_documents WHERE run_id = page.id))
  ) ORDER BY number DESC)
FROM (
  SELECT * FROM runs
  WHERE number <= iif($1 ->> 0 ISNULL, 1 << 62, (SELECT number FROM runs WHERE id = $1 ->> 0) - ($1 ->> 2))
    AND EXISTS (SELECT 1 FROM run_documents WHERE run_id = runs.id)
  ORDER BY number DESC LIMIT $1 ->> 1) page
