-- Schema 1, in the shape that the original extension gave it. It must go on reading these six tables.
CREATE TABLE IF NOT EXISTS meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS documents (
  id TEXT PRIMARY KEY,
  name TEXT NOT NULL UNIQUE,
  scope TEXT NOT NULL DEFAULT 'project' CHECK (scope IN ('project', 'chat')),
  chat_id TEXT,
  revision INTEGER NOT NULL DEFAULT 0,
  blob TEXT,
  stat TEXT,
  created_at TEXT NOT NULL,
  updated_at TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS revisions (
  doc_id TEXT NOT NULL REFERENCES documents(id) ON DELETE CASCADE,
  revision INTEGER NOT NULL,
  sha TEXT NOT NULL,
  blob TEXT NOT NULL,
  author TEXT NOT NULL,
  kind TEXT NOT NULL,
  restored_from INTEGER,
  at TEXT NOT NULL,
  renamed_from TEXT,
  PRIMARY KEY (doc_id, revision)
);
CREATE TABLE IF NOT EXISTS threads (
  id TEXT PRIMARY KEY,
  doc_id TEXT NOT NULL REFERENCES documents(id) ON DELETE CASCADE,
  quote TEXT NOT NULL,
  prefix TEXT NOT NULL DEFAULT '',
  suffix TEXT NOT NULL DEFAULT '',
  start INTEGER,
  "end" INTEGER,
  revision INTEGER NOT NULL,
  orphaned INTEGER NOT NULL DEFAULT 0,
  to_agent INTEGER NOT NULL DEFAULT 0,
  answered INTEGER NOT NULL DEFAULT 0,
  status TEXT NOT NULL DEFAULT 'open' CHECK (status IN ('open', 'resolved')),
  created_at TEXT NOT NULL,
  updated_at TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS threads_by_doc ON threads (doc_id, status);
CREATE TABLE IF NOT EXISTS comments (
  id TEXT PRIMARY KEY,
  thread_id TEXT NOT NULL REFERENCES threads(id) ON DELETE CASCADE,
  author TEXT NOT NULL CHECK (author IN ('user', 'agent')),
  body TEXT NOT NULL CHECK (length(CAST(body AS BLOB)) <= 4096),
  created_at TEXT NOT NULL,
  edited_at TEXT
);
CREATE INDEX IF NOT EXISTS comments_by_thread ON comments (thread_id, created_at);
CREATE TABLE IF NOT EXISTS pings (
  id INTEGER PRIMARY KEY,
  thread_id TEXT NOT NULL REFERENCES threads(id) ON DELETE CASCADE,
  comment_id TEXT REFERENCES comments(id) ON DELETE CASCADE,
  chat_id TEXT,
  kind TEXT NOT NULL,
  created_at TEXT NOT NULL,
  sent_at TEXT
);
INSERT OR IGNORE INTO meta VALUES ('schema', '1');

-- Our own. Each row hangs on one of the original's, so it goes when the original deletes that.
CREATE TABLE IF NOT EXISTS revision_chats (
  doc_id TEXT NOT NULL,
  revision INTEGER NOT NULL,
  chat_id TEXT NOT NULL,
  PRIMARY KEY (doc_id, revision),
  FOREIGN KEY (doc_id, revision) REFERENCES revisions ON DELETE CASCADE
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS accepted_suggestions (
  doc_id TEXT NOT NULL,
  revision INTEGER NOT NULL,
  chat_id TEXT NOT NULL,
  PRIMARY KEY (doc_id, revision),
  FOREIGN KEY (doc_id, revision) REFERENCES revisions ON DELETE CASCADE
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS git_revisions (
  doc_id TEXT NOT NULL,
  revision INTEGER NOT NULL,
  PRIMARY KEY (doc_id, revision),
  FOREIGN KEY (doc_id, revision) REFERENCES revisions ON DELETE CASCADE
) WITHOUT ROWID;
-- The waiting changes and the passages of a revision that git replaced, for when its text comes back.
CREATE TABLE IF NOT EXISTS shelves (
  doc_id TEXT NOT NULL,
  revision INTEGER NOT NULL,
  state TEXT NOT NULL,
  PRIMARY KEY (doc_id, revision),
  FOREIGN KEY (doc_id, revision) REFERENCES revisions ON DELETE CASCADE
);
CREATE TABLE IF NOT EXISTS unreviewed (
  doc_id TEXT PRIMARY KEY REFERENCES documents(id) ON DELETE CASCADE,
  revision INTEGER NOT NULL,
  blob TEXT NOT NULL,
  items TEXT NOT NULL
);
-- A cache of release 1.0, in which words that came back had the wrong writer.
DROP TABLE IF EXISTS authorship;
CREATE TABLE IF NOT EXISTS word_authors (
  doc_id TEXT PRIMARY KEY REFERENCES documents(id) ON DELETE CASCADE,
  revision INTEGER NOT NULL,
  blob TEXT NOT NULL,
  items TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS suggestions_only (doc_id TEXT PRIMARY KEY REFERENCES documents(id) ON DELETE CASCADE);
CREATE TABLE IF NOT EXISTS thread_states (
  thread_id TEXT PRIMARY KEY REFERENCES threads(id) ON DELETE CASCADE,
  unseen INTEGER NOT NULL,
  suggestion TEXT
);
CREATE TABLE IF NOT EXISTS ping_states (
  ping_id INTEGER PRIMARY KEY REFERENCES pings(id) ON DELETE CASCADE,
  delivery TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS unanswered_threads (
  thread_id TEXT PRIMARY KEY REFERENCES threads(id) ON DELETE CASCADE,
  outcome TEXT,
  unsent TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS original_passages (
  thread_id TEXT PRIMARY KEY REFERENCES threads(id) ON DELETE CASCADE,
  words TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS gone_passages (
  thread_id TEXT PRIMARY KEY REFERENCES threads(id) ON DELETE CASCADE,
  home TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS comment_names (
  comment_id TEXT PRIMARY KEY REFERENCES comments(id) ON DELETE CASCADE,
  name TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS revision_names (
  doc_id TEXT NOT NULL,
  revision INTEGER NOT NULL,
  name TEXT NOT NULL,
  PRIMARY KEY (doc_id, revision),
  FOREIGN KEY (doc_id, revision) REFERENCES revisions ON DELETE CASCADE
) WITHOUT ROWID;
-- In the order in which they began. A run shows while it has a row in `run_documents`.
CREATE TABLE IF NOT EXISTS runs (
  number INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  undoes TEXT,
  origin TEXT NOT NULL,
  author TEXT NOT NULL,
  chat_id TEXT,
  name TEXT,
  via TEXT,
  at TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS runs_by_undone ON runs (undoes) WHERE undoes NOTNULL;
CREATE TABLE IF NOT EXISTS run_documents (
  run_id TEXT NOT NULL REFERENCES runs(id) ON DELETE CASCADE,
  doc_id TEXT NOT NULL REFERENCES documents(id) ON DELETE CASCADE,
  first INTEGER NOT NULL,
  last INTEGER NOT NULL,
  UNIQUE (run_id, doc_id)
);
CREATE INDEX IF NOT EXISTS run_documents_by_doc ON run_documents (doc_id);
CREATE TABLE IF NOT EXISTS revision_runs (
  doc_id TEXT NOT NULL,
  revision INTEGER NOT NULL,
  run_id TEXT NOT NULL,
  PRIMARY KEY (doc_id, revision),
  FOREIGN KEY (doc_id, revision) REFERENCES revisions ON DELETE CASCADE
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS new_documents (doc_id TEXT PRIMARY KEY REFERENCES documents(id) ON DELETE CASCADE);
-- What the person has reverted or rejected, oldest first, and whether the chat knows.
CREATE TABLE IF NOT EXISTS rejections (
  doc_id TEXT NOT NULL REFERENCES documents(id) ON DELETE CASCADE,
  source TEXT NOT NULL,
  chat_id TEXT NOT NULL,
  item TEXT NOT NULL,
  told INTEGER NOT NULL DEFAULT 0,
  UNIQUE (doc_id, source)
);
CREATE INDEX IF NOT EXISTS rejections_untold ON rejections (chat_id) WHERE NOT told;
