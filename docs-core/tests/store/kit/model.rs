//! Random work on a store, beside a plain note of what the store has acknowledged.

use super::{
    disk::{Loss, Synced},
    files::DiskFiles,
    git,
};
use docs_core::{
    CoreResult, DOCUMENTS, DocumentId, DocumentPath, Folder, Library, LockedStore, NewDocument, RevisionNumber,
    documents, fault::Faults, history::History, text::encoding::Encoding,
};
use fastrand::Rng;
use std::{
    collections::{BTreeMap, HashMap},
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};
use tempfile::TempDir;

/// A library on `root/data`, with the one chat's folder `root/site`.
pub struct Site {
    pub library: Library,
    pub folder: Arc<Folder>,
    pub files: DiskFiles,
}

impl Site {
    pub fn open(root: &Path, faults: Faults) -> Self {
        let site = root.join("site");
        fs::create_dir_all(&site).unwrap();
        let library = Library::new(root.join("data"), faults.clone(), Box::new(|_, _, _| {}));
        let folder = library.folder(site.to_str().unwrap());
        Self {
            library,
            folder,
            files: DiskFiles {
                documents: site.join("documents"),
                root: site,
                faults,
                former_inodes: Default::default(),
            },
        }
    }

    pub async fn lock(&self) -> CoreResult<LockedStore<'_>> {
        self.folder.lock(&self.files).await
    }

    pub async fn scan(&self) -> CoreResult<()> {
        documents::scan(&mut self.lock().await?).await.map(drop)
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.files.documents.join(name)
    }
}

/// A copy of a site as a crash would leave it.
pub struct Crash {
    copy: TempDir,
    inodes: HashMap<u64, u64>,
}

impl Crash {
    pub fn of(root: &Path, synced: &Synced, loss: Loss) -> Self {
        let copy = TempDir::new().unwrap();
        let inodes = synced.copy_after(loss, root, copy.path());
        let [store, copied] = [root, copy.path()].map(|root| Site::open(root, Faults::default()).folder.store.clone());
        fs::rename(copied.with_file_name(store.file_name().unwrap()), &copied).unwrap();
        copy_database(&store, &copied);
        Self { copy, inodes }
    }

    pub fn open(&self) -> Site {
        let mut site = Site::open(self.copy.path(), Faults::default());
        site.files.former_inodes = self.inodes.clone();
        site
    }
}

/// SQLite's syncs are its own. It runs with `synchronous=FULL`, and no step lies inside a transaction.
fn copy_database(store: &Path, copy: &Path) {
    for name in ["docs.sqlite", "docs.sqlite-wal", "docs.sqlite-shm"] {
        let _ = fs::remove_file(copy.join(name));
        if !name.ends_with("shm") && store.join(name).exists() {
            fs::copy(store.join(name), copy.join(name)).unwrap();
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Create,
    Save,
    Restore,
    Rename,
    Delete,
    WriteOutside,
    CreateOutside,
}

/// Every action at least once and `more` saves, in a random order after two documents are made.
pub fn script(random: &mut Rng, more: usize) -> Vec<Action> {
    use Action::*;
    let mut actions = [vec![Restore, Rename, Delete, WriteOutside, CreateOutside], vec![Save; more]].concat();
    random.shuffle(&mut actions);
    [vec![Create, Create], actions].concat()
}

#[derive(Clone, Debug, Default)]
pub struct Model {
    /// The acknowledged texts of each document, by revision, in the order the documents were made.
    documents: Vec<(DocumentId, BTreeMap<u32, String>)>,
    deleted: Vec<DocumentId>,
    /// Texts that were written to a file from outside, and must turn up in the history.
    outside: Vec<String>,
    /// How many documents were begun and never acknowledged, or are in a delete that was not.
    uncertain: usize,
}

impl Model {
    /// Makes the first document, which is never touched again, and with it the store.
    pub async fn start(root: &Path) -> Self {
        let (site, mut model) = (Site::open(root, Faults::default()), Self::default());
        model.act(&site, Action::Create, &mut Rng::with_seed(0), |_| {}).await.unwrap();
        site.library.close().await;
        model
    }

    /// `begun` is shown what holds while the action is under way, which also holds if it fails.
    pub async fn act(
        &mut self,
        site: &Site,
        action: Action,
        random: &mut Rng,
        begun: impl Fn(&Self),
    ) -> CoreResult<()> {
        let word = format!("{:08x}", random.u32(..));
        let (name, text) = (format!("{word}.md"), format!("# Notes\n\nA line that stays.\n\n{word}\n"));
        let chosen = (self.documents.len() > 1).then(|| random.usize(1..self.documents.len()));
        let mut store = site.lock().await?;

        let (at, text) = match (action, chosen) {
            (Action::Create | Action::CreateOutside, _) | (_, None) => {
                self.uncertain += 1;
                begun(self);
                let id = if action == Action::CreateOutside {
                    self.write_outside(site, &name, &text);
                    documents::find(&mut store, &DocumentPath::join(DOCUMENTS, &name)).await?.unwrap()
                } else {
                    let new = NewDocument::from_upload(name, text.clone(), Encoding::Utf8)?;
                    documents::create(&mut store, &new.owned_by(random.bool().then(|| "chat".to_owned()))).await?
                };
                self.uncertain -= 1;
                self.documents.push((id, BTreeMap::new()));
                (self.documents.len() - 1, text)
            }
            (Action::Delete, Some(at)) => {
                let (id, _) = self.documents.remove(at);
                self.uncertain += 1;
                begun(self);
                documents::delete_for_good(&mut store, id).await?;
                self.uncertain -= 1;
                self.deleted.push(id);
                return Ok(());
            }
            (_, Some(at)) => {
                let id = self.documents[at].0;
                let current = documents::open(&mut store, id).await?.text().to_owned();
                let document = store.document(id)?.clone();
                let text = match action {
                    Action::Rename => documents::rename(&mut store, id, &name).await.map(|_| current)?,
                    Action::Restore => documents::restore(&mut store, id, RevisionNumber::FIRST, None)
                        .await
                        .map(|_| self.documents[at].1[&1].clone())?,
                    Action::WriteOutside => {
                        self.write_outside(site, &document.name, &text);
                        documents::open(&mut store, id).await.map(|_| text)?
                    }
                    _ => documents::save(&mut store, id, &text, document.head()).await.map(|_| text)?,
                };
                (at, text)
            }
        };
        let (id, texts) = &mut self.documents[at];
        texts.insert(store.document(*id)?.revision, text);
        self.outside.clear();
        Ok(())
    }

    fn write_outside(&mut self, site: &Site, name: &str, text: &str) {
        fs::write(site.file(name), text).unwrap();
        site.files.faults.synced(&site.file(name));
        site.files.faults.synced(&site.files.documents);
        self.outside.push(text.to_owned());
    }

    /// Nothing acknowledged is missing, and every file is its document's latest revision.
    /// Gives each document's name and texts, oldest first.
    pub async fn check(&self, site: &Site, when: &str) -> BTreeMap<String, Vec<String>> {
        let mut store = site.lock().await.unwrap_or_else(|error| panic!("{when}: {error}"));
        assert_eq!(documents::scan(&mut store).await.unwrap(), [], "{when}");
        let mut found = BTreeMap::new();
        for document in store.documents().cloned().collect::<Vec<_>>() {
            let mut texts = Vec::new();
            for revision in 1..=document.revision {
                texts.push(store.content_at(document.id, RevisionNumber(revision)).await.unwrap().text().to_owned());
            }
            assert_eq!(fs::read_to_string(site.file(&document.name)).ok().as_ref(), texts.last(), "{when}");
            found.insert(document.name, texts);
        }
        for (id, acknowledged) in &self.documents {
            let texts = &found[&store.document(*id).unwrap_or_else(|error| panic!("{when}: {error}")).name];
            for (revision, text) in acknowledged {
                assert_eq!(texts.get(*revision as usize - 1), Some(text), "{when}");
            }
        }
        assert!(self.outside.iter().all(|text| found.values().flatten().any(|found| found == text)), "{when}");
        assert!(self.deleted.iter().all(|id| store.document(*id).is_err()), "{when}");
        assert!(found.len() <= self.documents.len() + self.uncertain, "{when}: a document was doubled");
        let files = super::files_in(&site.files.documents);
        let files = files.iter().filter(|file| file.extension().unwrap() == "md");
        assert!(files.eq(&found.keys().map(|name| site.file(name)).collect::<Vec<_>>()), "{when}");
        found
    }

    /// Checks and closes the site, and then that the history alone says what the index said.
    pub async fn check_with_history(&self, site: Site, when: &str) {
        let indexed = self.check(&site, when).await;
        site.library.close().await;
        let git_dir = site.folder.store.join("git");
        let history = History::open(&git_dir, Faults::default()).unwrap();
        let mut replayed = BTreeMap::<String, Vec<String>>::new();
        for record in history.since(None).unwrap().commits.into_iter().flat_map(|commit| commit.records) {
            let mut texts = replayed.remove(record.renamed_from.as_ref().unwrap_or(&record.name)).unwrap_or_default();
            assert_eq!(record.revision as usize, texts.len() + 1, "{when}");
            if !record.deleted {
                texts.push(String::from_utf8(history.read(record.blob).unwrap()).unwrap());
                replayed.insert(record.name, texts);
            }
        }
        assert_eq!(replayed, indexed, "{when}");
        assert!(git::text(&git_dir, &["ls-tree", "--name-only", "main"]).lines().eq(indexed.keys()), "{when}");
        git::fsck(&git_dir);
    }
}
