-- A thread of an earlier release has no row yet.
INSERT OR IGNORE INTO original_passages SELECT id, substr(quote, 1, 6000) FROM threads
  WHERE id IN (SELECT value ->> 0 FROM json_each($1));
UPDATE threads SET quote = value ->> '$[1].quote', prefix = value ->> '$[1].prefix', suffix = value ->> '$[1].suffix',
  start = value ->> '$[1].span[0]', "end" = value ->> '$[1].span[1]', revision = value ->> '$[1].revision',
  orphaned = value ->> '$[1].span' ISNULL
FROM (SELECT value, value ->> 0 AS thread FROM json_each($1)) WHERE id = thread;
DELETE FROM gone_passages WHERE thread_id IN (SELECT value ->> 0 FROM json_each($1));
INSERT INTO gone_passages SELECT threads.id, value ->> '$[1].home' AS home
  FROM json_each($1) JOIN threads ON threads.id = value ->> 0 WHERE home NOTNULL;
