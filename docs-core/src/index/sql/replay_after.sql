-- A passage in a revision that was lost is marked as being in none, since the number will be given again. A document
-- that an older history does not know leaves its threads and settings to the one that has its name there, since its
-- file becomes that one's.
UPDATE threads SET revision = 0 WHERE $1 ->> 'from_start' AND (doc_id, revision) NOT IN (SELECT doc_id, revision FROM revisions);
UPDATE threads SET doc_id = heir.id FROM documents lost JOIN documents heir ON heir.name = substr(lost.name, 2)
  WHERE $1 ->> 'from_start' AND lost.id = doc_id AND lost.name LIKE '/%';
UPDATE documents SET scope = lost.scope, chat_id = lost.chat_id FROM documents lost
  WHERE $1 ->> 'from_start' AND lost.name = '/' || documents.name;
INSERT OR IGNORE INTO suggestions_only SELECT heir.id FROM documents heir JOIN documents lost
  ON lost.name = '/' || heir.name WHERE $1 ->> 'from_start' AND lost.id IN suggestions_only;
DELETE FROM documents WHERE name LIKE '/%';
