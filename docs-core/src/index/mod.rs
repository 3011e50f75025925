//! A store's database: the comments, and an index of the revisions that the history can make again.
//!
//! Each trip to SQLite's thread costs more than a small statement does. So a write is one script with its rows as
//! one JSON parameter, and a read gives all its rows as one JSON value.

mod read;
mod rows;
mod salvage;
mod write;

pub(crate) use rows::{AtRevision, Earlier, Milestone, Reserved, Review, Rows, Settings, Shelf, ThreadRow};

use crate::{DiskError, StoreError, durable};
use serde::{Serialize, de::DeserializeOwned};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous};
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, SqliteConnection};
use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;

type Result<T> = std::result::Result<T, StoreError>;

const FILE: &str = "docs.sqlite";
const BEGIN: &str = "BEGIN IMMEDIATE;";
const COMMIT: &str = "COMMIT";

pub(crate) struct Index {
    db: SqliteConnection,
    has_failed: bool,
    /// The chats that were found to know of all their rejections. An outside agent asks after each call of a tool.
    told: HashSet<String>,
}

impl Index {
    /// Opens a database that [`Index::prepare`] has been through before.
    pub async fn open(store: &Path) -> Result<Self> {
        // SQLite would make the file readable by all, and gives its other two the same mode.
        durable::make_file(&store.join(FILE))?;
        let options = SqliteConnectOptions::new()
            .filename(store.join(FILE))
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            // On macOS a plain sync leaves the data in the drive's cache.
            .pragma("fullfsync", "ON")
            .foreign_keys(true)
            .busy_timeout(Duration::from_secs(2))
            .disable_statement_logging();
        Ok(Self { db: options.connect().await?, has_failed: false, told: HashSet::new() })
    }

    /// Opens the database, whatever state it is in: makes what it lacks, and replaces it if it is damaged.
    pub async fn prepare(store: &Path) -> Result<Self> {
        salvage::resume(store).await?;
        match Self::open_checked(store).await {
            Err(StoreError::DatabaseDamaged(why)) => {
                salvage::replace(store, &why).await?;
                Self::open_checked(store).await
            }
            opened => opened,
        }
    }

    async fn open_checked(store: &Path) -> Result<Self> {
        let mut index = Self::open(store).await?;
        match index.check_and_complete().await {
            Ok(()) => Ok(index),
            Err(error) => {
                index.close().await;
                Err(error)
            }
        }
    }

    async fn check_and_complete(&mut self) -> Result<()> {
        let verdict: String = sqlx::query_scalar("PRAGMA quick_check(1)").fetch_one(&mut self.db).await?;
        if verdict != "ok" {
            return Err(StoreError::DatabaseDamaged(verdict));
        }
        if self.has_column("meta", "key").await?
            && let Some(schema) = self.meta("schema").await?.filter(|schema| schema != "1")
        {
            return Err(StoreError::Newer(schema));
        }
        sqlx::raw_sql(concat!("BEGIN;", include_str!("sql/schema.sql"), "COMMIT")).execute(&mut self.db).await?;
        // The first stores of schema 1 lack two columns.
        for (table, column, add) in [
            ("comments", "edited_at", "ALTER TABLE comments ADD COLUMN edited_at TEXT"),
            ("revisions", "renamed_from", "ALTER TABLE revisions ADD COLUMN renamed_from TEXT"),
        ] {
            if !self.has_column(table, column).await? {
                sqlx::raw_sql(add).execute(&mut self.db).await?;
            }
        }
        Ok(())
    }

    async fn has_column(&mut self, table: &str, column: &str) -> Result<bool> {
        let query = sqlx::query("SELECT 1 FROM pragma_table_info($1) WHERE name = $2").bind(table).bind(column);
        Ok(query.fetch_optional(&mut self.db).await?.is_some())
    }

    pub async fn close(self) {
        if let Err(error) = self.db.close().await {
            tracing::warn!("a documents database did not close cleanly: {error}");
        }
    }

    /// Whether a statement has failed since it was opened. The store is then checked and mended before its next use.
    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// Runs statements as one transaction. Their `$1` is `input` as JSON.
    async fn write(&mut self, statements: &[&'static str], input: &(impl Serialize + Sync)) -> Result<()> {
        self.run(format!("{BEGIN}{}{COMMIT}", statements.concat()), json(input)?).await
    }

    /// Commits what [`Index::stage`] wrote, and syncs it.
    pub async fn commit(&mut self) -> Result<()> {
        self.run(COMMIT.into(), String::new()).await
    }

    /// Drops what is not committed.
    pub async fn roll_back(&mut self) {
        // This fails where SQLite has rolled back by itself.
        let _ = sqlx::raw_sql("ROLLBACK").execute(&mut self.db).await;
    }

    async fn run(&mut self, script: String, input: String) -> Result<()> {
        let written = sqlx::query(AssertSqlSafe(script)).bind(input).execute(&mut self.db).await;
        if written.is_err() {
            self.has_failed = true;
            self.roll_back().await;
        }
        Ok(written.map(drop)?)
    }

    /// Runs a query whose `$1`, if it has one, is `input` as JSON, and whose one value is JSON too.
    async fn read<T: DeserializeOwned>(&mut self, query: &'static str, input: &(impl Serialize + Sync)) -> Result<T> {
        let found = sqlx::query_scalar::<_, String>(query).bind(json(input)?).fetch_optional(&mut self.db).await;
        let parsed = found.map_err(StoreError::from).and_then(|found| {
            let found = found.as_deref().unwrap_or("null");
            serde_json::from_str(found).map_err(|error| StoreError::DatabaseDamaged(error.to_string()))
        });
        parsed.inspect_err(|_| self.has_failed = true)
    }
}

fn json(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(value).map_err(std::io::Error::from)?)
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        const BUSY: u32 = 5;
        const READ_ONLY: u32 = 8;
        const CORRUPT: u32 = 11;
        const FULL: u32 = 13;
        const CANNOT_OPEN: u32 = 14;
        const NOT_A_DATABASE: u32 = 26;
        /// A full disk, met while the shared-memory file grows.
        const NO_ROOM_TO_MAP: u32 = 4874;
        let code = error.as_database_error().and_then(|error| error.code()?.parse::<u32>().ok()).unwrap_or(0);
        match (code, code & 0xff) {
            (NO_ROOM_TO_MAP, _) | (_, FULL) => Self::Disk(DiskError::Full),
            (_, BUSY) => Self::Busy,
            (_, READ_ONLY | CANNOT_OPEN) => Self::Denied,
            (_, CORRUPT | NOT_A_DATABASE) => Self::DatabaseDamaged(error.to_string()),
            _ => Self::Disk(DiskError::Other(error.to_string())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_commit_is_synced_through_the_drives_cache() {
        let store = tempfile::tempdir().unwrap();
        let mut index = Index::prepare(store.path()).await.unwrap();
        for (pragma, value) in [("PRAGMA synchronous", 2), ("PRAGMA fullfsync", 1)] {
            assert_eq!(sqlx::query_scalar::<_, i64>(pragma).fetch_one(&mut index.db).await.unwrap(), value);
        }
    }
}
