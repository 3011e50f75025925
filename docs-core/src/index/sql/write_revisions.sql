INSERT INTO documents (id, name, revision, blob, created_at, updated_at)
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
  ON CONFLICT (key) DO UPDATE SET value = excluded.value;
