-- Names may have changed hands in the commits, so all are freed before any is given. Each known document gets a row in
-- `unreviewed`, from which its review catches up.
DELETE FROM revisions WHERE $1 ->> 'from_start';
DELETE FROM runs WHERE $1 ->> 'from_start';
DELETE FROM meta WHERE key = 'head';
UPDATE documents SET revision = 0, blob = NULL, stat = NULL WHERE $1 ->> 'from_start';
INSERT OR IGNORE INTO unreviewed SELECT id, revision, blob, '[]' FROM documents
  WHERE revision > 0 AND id IN (SELECT value ->> 0 FROM json_each($1, '$.documents'));
UPDATE documents SET name = id WHERE id IN (SELECT value ->> 0 FROM json_each($1, '$.documents'));
UPDATE documents SET name = '/' || name WHERE name IN (SELECT value ->> 1 FROM json_each($1, '$.documents'));
