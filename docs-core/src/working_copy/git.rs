//! The project's own git repository, which is only read: its index, and when it last wrote files.

use super::WorkingCopy;
use crate::history::ObjectId;
use crate::time::Timestamp;
use gix::refs::file::log::LineRef;
use gix_index::entry::Stage;
use std::time::Duration;

/// git writes the files before its index. A lock of at most this age is waited for, and an older one is stale.
const LOCK_MILLIS: f64 = 3000.0;
const LOCK_POLL: Duration = Duration::from_millis(20);
/// The reflog is written a moment after the index.
const REFLOG_DELAY_MILLIS: f64 = 100.0;
/// What parsing an index may allocate at once, however damaged it is.
const MAX_ALLOCATION: usize = 256 << 20;
/// How the reflog's messages start for the commands that bring files in.
const COMMANDS: [&str; 4] = ["checkout", "pull", "merge", "rebase"];

pub(crate) struct GitIndex {
    entries: gix_index::State,
    modified: f64,
}

impl GitIndex {
    /// `None` if the folder has no repository that can be read, or git is still at work in it.
    pub async fn read(working_copy: WorkingCopy<'_>) -> Option<Self> {
        while let Some(lock) = working_copy.stat(&working_copy.path_of(".git/index.lock")).await.ok()? {
            if age(lock.facts.modified) > LOCK_MILLIS {
                return None;
            }
            tokio::time::sleep(LOCK_POLL).await;
        }
        let (state, bytes) = working_copy.files.read_git("index").await.ok()?;
        let options = gix_index::decode::Options {
            thread_limit: Some(1),
            alloc_limit_bytes: Some(MAX_ALLOCATION),
            ..Default::default()
        };
        let parse = || gix_index::State::from_bytes(&bytes, filetime::FileTime::zero(), gix::hash::Kind::Sha1, options);
        // A damaged index must not keep outside changes from being imported.
        let (entries, _) = crate::block_if_large(bytes.len(), || std::panic::catch_unwind(parse)).ok()?.ok()?;
        Some(Self { entries, modified: state.modified })
    }

    /// Whether it has this blob at this path from the chat's folder, and no conflict there.
    pub fn holds(&self, path: &str, blob: ObjectId) -> bool {
        let entry = self.entries.entry_by_path_and_stage(path.into(), Stage::Unconflicted);
        entry.is_some_and(|entry| entry.id == blob.to_string())
    }

    /// When the last checkout, pull, merge or rebase that moved HEAD ended, in milliseconds since 1970, within a second.
    pub async fn last_checkout(&self, working_copy: WorkingCopy<'_>) -> Option<f64> {
        tokio::time::sleep(Duration::from_millis((REFLOG_DELAY_MILLIS - age(self.modified)).max(0.0) as u64)).await;
        let (state, log) = working_copy.files.read_git("logs/HEAD").await.ok()?;
        let lines = log.rsplit(|&byte| byte == b'\n').filter_map(|line| LineRef::from_bytes(line).ok());
        let brings_files = |line: &LineRef| COMMANDS.iter().any(|command| line.message.starts_with(command.as_bytes()));
        let (mut is_latest, mut next_second) = (true, 0);
        for line in lines {
            let second = line.signature.seconds();
            if brings_files(&line) && line.previous_oid != line.new_oid {
                // Entries have whole seconds, but the file's own time is that of the latest. The rest of that second
                // counts, unless a script may have edited and committed in it.
                let end = second.saturating_add(i64::from(next_second > second.saturating_add(1)));
                return Some(if is_latest { state.modified } else { end as f64 * 1000.0 });
            }
            // A rebase ends with an entry that moves nothing.
            is_latest &= line.message.starts_with(b"rebase") || line.message.starts_with(b"pull");
            next_second = second;
        }
        None
    }
}

fn age(modified: f64) -> f64 {
    (Timestamp::now().millis() as f64 - modified).abs()
}
