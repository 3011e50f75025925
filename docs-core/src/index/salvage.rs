//! Replaces a damaged database with a new one that holds every row that can still be read.
#![allow(clippy::disallowed_methods, reason = "the store is ours, not a chat's folder")]

use super::{FILE, Index, Result};
use crate::durable::{self, if_there};
use crate::fault::Faults;
use crate::time::Timestamp;
use crate::{DiskError, StoreError};
use sqlx::{AssertSqlSafe, SqliteConnection};
use std::path::Path;
use std::{fs, io};

/// The damaged database's name while its rows are copied. Finding it means that this was cut off.
const UNDER_WAY: &str = "salvaging.sqlite";

/// What the history cannot give back, parents first.
const TABLES: &[&str] = &[
    "documents",
    "threads",
    "comments",
    "pings",
    "thread_states",
    "ping_states",
    "unanswered_threads",
    "gone_passages",
    "original_passages",
    "unreviewed",
    "suggestions_only",
    "comment_names",
    "new_documents",
    "rejections",
    "meta",
];

/// A table that cannot be scanned is tried row by row, until so many in a row give nothing.
const MISSES_IN_A_ROW: u32 = 2000;

pub(super) async fn replace(store: &Path, why: &str) -> Result<()> {
    tracing::warn!("the database in {} is damaged ({why}), and is made again from what can be read", store.display());
    rename_database(store, FILE, UNDER_WAY)?;
    resume(store).await
}

pub(super) async fn resume(store: &Path) -> Result<()> {
    let damaged = store.join(UNDER_WAY);
    if !damaged.exists() {
        return Ok(());
    }
    let mut index = Index::open_checked(store).await?;
    let copied = copy_from(&mut index.db, &damaged).await;
    index.close().await;
    copied?;
    let kept = format!("damaged-{}.sqlite", Timestamp::now().millis());
    rename_database(store, UNDER_WAY, &kept)?;
    tracing::warn!("the damaged database is kept as {}", store.join(kept).display());
    Ok(())
}

fn rename_database(store: &Path, from: &str, to: &str) -> io::Result<()> {
    for ending in ["-wal", "-shm", ""] {
        if_there(fs::rename(store.join(format!("{from}{ending}")), store.join(format!("{to}{ending}"))))?;
    }
    durable::sync_parent(&store.join(to), &Faults::default())
}

async fn copy_from(db: &mut SqliteConnection, damaged: &Path) -> Result<()> {
    // Without this SQLite refuses a whole file that is shorter than its header says.
    sqlx::raw_sql("PRAGMA writable_schema = ON").execute(&mut *db).await?;
    let attach = sqlx::query("ATTACH $1 AS damaged").bind(damaged.to_string_lossy().into_owned());
    if attach.execute(&mut *db).await.is_err() {
        return Ok(());
    }
    // A comment is kept even if its document's row is lost: the history brings that row back.
    sqlx::raw_sql("PRAGMA foreign_keys = OFF").execute(&mut *db).await?;
    for table in TABLES {
        if copy_rows(db, table, "").await?.is_some() {
            continue;
        }
        let (mut row, mut misses) = (0, 0);
        while misses < MISSES_IN_A_ROW {
            row += 1;
            let copied = copy_rows(db, table, &format!("WHERE rowid = {row}")).await?;
            misses = if copied == Some(1) { 0 } else { misses + 1 };
        }
    }
    const FINISH: &str = "
        PRAGMA foreign_keys = ON;
        DELETE FROM main.threads WHERE id NOT IN (SELECT thread_id FROM main.comments);
        DELETE FROM main.meta WHERE key = 'head'";
    sqlx::raw_sql(FINISH).execute(&mut *db).await?;
    Ok(())
}

/// How many rows were copied, or nothing if they cannot be read.
async fn copy_rows(db: &mut SqliteConnection, table: &str, which: &str) -> Result<Option<u64>> {
    let copy = format!("INSERT OR IGNORE INTO main.{table} SELECT * FROM damaged.{table} {which}");
    match sqlx::raw_sql(AssertSqlSafe(copy)).execute(&mut *db).await.map_err(StoreError::from) {
        Ok(done) => Ok(Some(done.rows_affected())),
        Err(full @ StoreError::Disk(DiskError::Full)) => Err(full),
        Err(_) => Ok(None),
    }
}
