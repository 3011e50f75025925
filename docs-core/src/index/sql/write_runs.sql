INSERT OR IGNORE INTO runs (id, undoes, origin, author, chat_id, name, via, at)
  SELECT value ->> '$[0].id', value ->> '$[0].undoes', value -> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4,
    value ->> 5
  FROM json_each($1, '$.runs');
INSERT OR REPLACE INTO revision_runs SELECT value ->> 0, value ->> 1, value ->> 2 FROM json_each($1, '$.in_runs');
INSERT INTO run_documents SELECT value ->> 2, value ->> 0, value ->> 1, value ->> 1
  FROM json_each($1, '$.in_runs') WHERE value ->> 2 IN (SELECT id FROM runs)
  ON CONFLICT (run_id, doc_id) DO UPDATE SET last = excluded.last;
