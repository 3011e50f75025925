//! The core's [`Files`], made of host calls.

use super::outcomes::{
    expect, expected_state, file_error, file_state, file_type, identity, late_write, read_result, reads, replaced,
    stat, wrong_answer,
};
use super::{Portal, Session};
use async_trait::async_trait;
use docs_core::place::Identity;
use docs_core::{
    DOCUMENTS, DocumentPath, Entry, FileError, FileResult, FileState, FileType, Files, HardLinks, HeldFile, Listing,
    ReadRequest, ReadResult, Reads, Replacement, Stat, lock,
};
use docs_host_api::{self as api, Batch, Handle, HostCall, Served};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

/// The index of a repository of some 300,000 files.
const GIT_FILE_BYTES: u32 = 32 << 20;

/// The files of a chat's folder, for one request or one call of a tool.
#[derive(Clone)]
pub struct ChatFiles {
    portal: Arc<Portal>,
    /// The real path of the chat's folder.
    pub path: String,
    /// The directory that the calls are about, from there.
    directory: String,
    /// The chat whose agent is acting, if one is.
    pub chat: Option<String>,
    /// A session that has to be confirmed. That goes with the first batch, which saves a round trip.
    unconfirmed: Arc<Mutex<Option<Session>>>,
    abandoned: Arc<AtomicBool>,
}

impl ChatFiles {
    /// Said of a `documents` whose listing the portal cut off.
    pub const TRUNCATED: &str = "has more entries than the portal lists, so a new file among the last is not found";

    pub fn new(portal: &Arc<Portal>, path: &str) -> Self {
        let (portal, path) = (portal.clone(), path.to_owned());
        Self {
            portal,
            path,
            directory: DOCUMENTS.into(),
            chat: None,
            unconfirmed: Arc::default(),
            abandoned: Arc::default(),
        }
    }

    /// For a folder that was seen before. Its calls fail if no session works there any more.
    pub fn of_known_folder(portal: &Arc<Portal>, id: &str) -> Option<Self> {
        let (path, session) = lock(&portal.folders).get(id).cloned()?;
        Some(Self { unconfirmed: Arc::new(Mutex::new(Some(session))), ..Self::new(portal, &path) })
    }

    pub fn for_agent(self, chat: &str) -> Self {
        Self { chat: Some(chat.to_owned()), ..self }
    }

    /// Whether it turned out that no session works in the folder any more.
    pub fn is_abandoned(&self) -> bool {
        self.abandoned.load(Ordering::Relaxed)
    }

    /// Whether the portal cut off its last listing of `documents`, and that folder is still there.
    pub async fn is_truncated(&self) -> bool {
        let was_truncated = lock(&self.portal.truncated).contains(&self.path);
        was_truncated && self.read(Vec::new()).await.is_ok()
    }

    /// A copy whose calls are about another directory.
    pub fn in_directory(&self, directory: &str) -> Self {
        Self { directory: directory.to_owned(), ..self.clone() }
    }

    /// The directory's absolute path.
    pub fn base(&self) -> String {
        self.absolute(&self.directory)
    }

    fn absolute(&self, path: &str) -> String {
        if path.is_empty() { self.path.clone() } else { format!("{}/{path}", self.path.trim_end_matches('/')) }
    }

    pub(super) async fn call(&self, call: HostCall) -> FileResult<Served> {
        self.call_after(Vec::new(), call).await
    }

    /// Makes a call whose `base` is the directory, once no level on the way to that has shown to be a link.
    pub(super) async fn call_in_directory(&self, call: HostCall) -> FileResult<Served> {
        self.call_after(self.check_levels(), call).await
    }

    /// Makes a call about the directory itself, from the one above it.
    async fn call_from_parent(&self, call: impl FnOnce(String, String) -> HostCall) -> FileResult<Served> {
        let (parent, name) = self.directory.rsplit_once('/').unwrap_or(("", &self.directory));
        let mut checks = self.check_levels();
        checks.pop();
        self.call_after(checks, call(self.absolute(parent), name.into())).await
    }

    async fn call_after(&self, mut calls: Vec<HostCall>, call: HostCall) -> FileResult<Served> {
        calls.push(call);
        self.batch(calls, true).await?.pop().ok_or_else(wrong_answer)?
    }

    /// Makes calls up to the first that fails, and leaves out the checks of levels that passed.
    async fn call_all(&self, calls: Vec<HostCall>) -> impl Iterator<Item = FileResult<Served>> + use<> {
        let outcomes = self.batch(calls, true).await.unwrap_or_else(|error| vec![Err(error)]);
        outcomes.into_iter().filter(|it| !matches!(it, Ok(Served::Path(_))))
    }

    fn read_call(&self, name: String, unless_change: Option<String>) -> HostCall {
        HostCall::ReadBytes { base: self.base(), rel: name, plain: true, unless_change }
    }

    fn read_calls(&self, requests: Vec<ReadRequest>) -> Vec<HostCall> {
        let reads = requests.into_iter().map(|it| self.read_call(it.name, it.unless));
        self.check_levels().into_iter().chain(reads).collect()
    }

    /// The levels need no check before a file that is `expected`: no other file has its token, wherever a link leads.
    fn replace_calls(&self, name: &str, bytes: &[u8], expected: Option<&FileState>) -> Vec<HostCall> {
        let mut calls = if expected.is_some() { Vec::new() } else { self.check_levels() };
        let expected = expected.map(expected_state);
        calls.push(HostCall::Replace { base: self.base(), name: name.into(), bytes: bytes.into(), expected });
        calls
    }

    fn check_levels(&self) -> Vec<HostCall> {
        let mut base = self.path.clone();
        let check = |name: &str| {
            let below = format!("{}/{name}", base.trim_end_matches('/'));
            HostCall::Folder { base: std::mem::replace(&mut base, below), rel: name.into(), direct: !name.is_empty() }
        };
        self.directory.split('/').map(check).collect()
    }

    /// The checks of the levels that the directory does not share with one that has been `checked`.
    fn check_levels_after(&self, checked: &str) -> impl Iterator<Item = HostCall> + use<> {
        let levels = checked.split_terminator('/').zip(self.directory.split('/'));
        self.check_levels().into_iter().skip(levels.take_while(|(one, other)| one == other).count())
    }

    async fn batch(&self, mut calls: Vec<HostCall>, stop_at_error: bool) -> FileResult<Vec<FileResult<Served>>> {
        let session = lock(&self.unconfirmed).take();
        calls.splice(..0, session.as_ref().map(|session| session.check(&self.path)));
        let batch = Batch { folder: Some(self.path.clone()), chat: self.chat.clone(), stop_at_error, calls };
        let mut outcomes = self.portal.host.batch(batch).await.into_iter();
        if session.is_some()
            && !Session::is_confirmed(outcomes.next(), &self.path)
            && !self.portal.has_other_session(&self.path).await
        {
            self.abandoned.store(true, Ordering::Relaxed);
        }
        if self.is_abandoned() {
            return Err(io::Error::other("no chat works in the folder").into());
        }
        Ok(outcomes.map(|outcome| outcome.map_err(file_error)).collect())
    }
}

#[async_trait]
impl Files for ChatFiles {
    async fn read(&self, requests: Vec<ReadRequest>) -> Reads {
        let files = requests.len();
        reads(self.batch(self.read_calls(requests), false).await?, files)
    }

    async fn read_and_stat(&self, requests: Vec<ReadRequest>, path: &str) -> (Reads, FileResult<Option<Stat>>) {
        let (files, mut calls) = (requests.len(), self.read_calls(requests));
        calls.push(HostCall::Lstat { path: path.into() });
        let mut outcomes = self.batch(calls, false).await;
        let last = outcomes.as_mut().ok().and_then(Vec::pop).unwrap_or(Err(FileError::Missing));
        (outcomes.and_then(|outcomes| reads(outcomes, files)), stat(last))
    }

    async fn read_all(&self, files: &[(DocumentPath, Option<String>)]) -> Vec<ReadResult> {
        let mut checked = "";
        let calls = files.iter().flat_map(|(path, unless)| {
            let directory = self.in_directory(path.directory());
            let checks = directory.check_levels_after(std::mem::replace(&mut checked, path.directory()));
            checks.chain([directory.read_call(path.file_name().into(), unless.clone())])
        });
        self.call_all(calls.collect()).await.map_while(|outcome| outcome.and_then(read_result).ok()).collect()
    }

    async fn list(&self) -> FileResult<Vec<String>> {
        let listing = self.list_directories(vec![self.directory.clone()]).await?.pop().ok_or_else(wrong_answer)??;
        Ok(listing
            .entries
            .into_iter()
            .filter(|it| it.is_link || it.kind != FileType::Folder)
            .map(|it| it.name)
            .collect())
    }

    /// The portal follows no link out of the chat's folder, and the caller has seen each directory in its parent.
    async fn list_directories(&self, paths: Vec<String>) -> FileResult<Vec<FileResult<Listing>>> {
        let calls = paths.iter().map(|path| HostCall::List { base: self.path.clone(), rel: path.clone() }).collect();
        let listings = paths.iter().zip(self.batch(calls, false).await?).map(|(path, outcome)| {
            let Served::Listing { entries, truncated } = outcome? else { return Err(wrong_answer()) };
            if path == DOCUMENTS && !truncated {
                lock(&self.portal.truncated).remove(&self.path);
            } else if path == DOCUMENTS && lock(&self.portal.truncated).insert(self.path.clone()) {
                tracing::warn!("{} {}", self.absolute(path), Self::TRUNCATED);
            }
            let entry = |it: api::Entry| Entry {
                name: it.name,
                kind: file_type(it.kind),
                is_link: it.link,
                size: it.size,
                modified: it.mtime,
            };
            Ok(Listing { entries: entries.into_iter().map(entry).collect(), is_truncated: truncated })
        });
        Ok(listings.collect())
    }

    fn directory(&self, path: &str) -> Option<Box<dyn Files + '_>> {
        Some(Box::new(self.in_directory(path)))
    }

    async fn create(&self, name: &str, bytes: &[u8]) -> FileResult<FileState> {
        let call = HostCall::Create { base: self.base(), name: name.into(), bytes: bytes.into() };
        match self.call_in_directory(call).await? {
            Served::Written { facts: written, .. } => Ok(file_state(written)),
            _ => Err(wrong_answer()),
        }
    }

    async fn replace(
        &self,
        name: &str,
        bytes: &[u8],
        expected: Option<&FileState>,
    ) -> FileResult<(FileState, Option<HeldFile>)> {
        let outcome = self.call_all(self.replace_calls(name, bytes, expected)).await.next();
        outcome.ok_or_else(wrong_answer)?.and_then(replaced)
    }

    async fn replace_all(&self, files: &[Replacement<'_>]) -> Vec<FileResult<(FileState, Option<HeldFile>)>> {
        let calls = files.iter().flat_map(|Replacement { path, bytes, expected }| {
            self.in_directory(path.directory()).replace_calls(path.file_name(), bytes, *expected)
        });
        self.call_all(calls.collect()).await.map(|outcome| outcome.and_then(replaced)).collect()
    }

    async fn hold(&self, name: &str, expected: &FileState) -> FileResult<Option<HeldFile>> {
        match self
            .call(HostCall::Hold { base: self.base(), name: name.into(), expected: expected_state(expected) })
            .await?
        {
            Served::Held(handle) => Ok(Some(HeldFile(handle.0))),
            _ => Err(wrong_answer()),
        }
    }

    async fn recheck(&self, held: &HeldFile) -> FileResult<Option<Vec<u8>>> {
        self.call(HostCall::Recheck { handle: Handle(held.0) }).await.map(late_write)
    }

    async fn recheck_all(&self, held: &[&HeldFile]) -> Vec<FileResult<Option<Vec<u8>>>> {
        let calls = held.iter().map(|held| HostCall::Recheck { handle: Handle(held.0) }).collect();
        let outcomes = self.batch(calls, false).await.unwrap_or_else(|error| vec![Err(error)]);
        outcomes.into_iter().map(|outcome| outcome.map(late_write)).collect()
    }

    async fn release(&self, held: HeldFile) -> FileResult<Option<Vec<u8>>> {
        self.call(HostCall::Release { handle: Handle(held.0) }).await.map(late_write)
    }

    async fn rename(&self, name: &str, to: &str, folder: &Identity) -> FileResult<()> {
        let (base, expect) = (self.base(), expect(folder));
        self.call_in_directory(HostCall::RenameFile { base, name: name.into(), to: to.into(), expect }).await.map(drop)
    }

    async fn remove(&self, name: &str, names: HardLinks, folder: &Identity) -> FileResult<()> {
        let (base, alone, expect) = (self.base(), names == HardLinks::One, expect(folder));
        self.call_in_directory(HostCall::RemoveFile { base, name: name.into(), alone, expect }).await.map(drop)
    }

    async fn make_folder(&self) -> FileResult<()> {
        self.call_from_parent(|base, name| HostCall::MakeFolder { base, name }).await.map(drop)
    }

    async fn identity(&self) -> FileResult<Identity> {
        match self.call_from_parent(|base, rel| HostCall::Identity { base, direct: !rel.is_empty(), rel }).await? {
            Served::Identity(found) => Ok(identity(found)),
            _ => Err(wrong_answer()),
        }
    }

    async fn sweep(&self) {
        // Leftovers do no harm, and the next opening tries again.
        let _ = self.call_in_directory(HostCall::SweepTemp { base: self.base() }).await;
    }

    async fn check_chat_folder(&self) -> FileResult<()> {
        self.call(HostCall::Folder { base: self.path.clone(), rel: String::new(), direct: false }).await.map(drop)
    }

    async fn check_readable(&self) -> FileResult<()> {
        match self.call_in_directory(HostCall::CanRead { dir: self.base() }).await? {
            Served::Flag(false) => Err(io::Error::from(ErrorKind::PermissionDenied).into()),
            _ => Ok(()),
        }
    }

    async fn stat(&self, path: &str) -> FileResult<Option<Stat>> {
        stat(self.call(HostCall::Lstat { path: path.into() }).await)
    }

    async fn sandboxed(&self) -> FileResult<bool> {
        Ok(!matches!(self.call(HostCall::SandboxOn).await?, Served::Flag(false)))
    }

    async fn move_in(&self, from: &str, to: &Path) -> FileResult<()> {
        let moved =
            self.portal.host.call(HostCall::MoveFolderIn { from: from.into(), to: to.to_string_lossy().into() });
        Ok(moved.await.map(drop).map_err(io::Error::other)?)
    }

    async fn read_git(&self, name: &str) -> FileResult<(FileState, Vec<u8>)> {
        let check = HostCall::Folder { base: self.path.clone(), rel: ".git".into(), direct: true };

        let read = HostCall::ReadLarge { base: self.absolute(".git"), rel: name.into(), limit: GIT_FILE_BYTES };
        match self.call_after(vec![check], read).await? {
            Served::File { facts, bytes } => Ok((file_state(facts), bytes)),
            _ => Err(wrong_answer()),
        }
    }

    fn for_background(&self) -> Option<Arc<dyn Files>> {
        Some(Arc::new(Self::new(&self.portal, &self.path)))
    }
}
