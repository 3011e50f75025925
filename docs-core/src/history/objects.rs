//! Finding an object, in whichever pack or loose file it is.

use super::{
    HistoryError, ObjectId, Record, Result,
    commit::{self, StoredCommit},
    damaged, delta, id, loose,
    pack::{self, Pack},
    trailers, tree, unless_damaged,
};
use crate::{durable::if_there, lock};
use gix::objs::Kind;
use gix_pack::data::entry::Header;
use gix_zlib::Inflate;
use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

/// git never chains more deltas than this, so a longer chain is a cycle.
const CHAIN_MAX: usize = 4095;

/// A walk through the commits reads the trees of several directories in turn, each a delta against its own last.
const RECENT_TREES: usize = 16;

type Packs = Arc<Vec<Arc<Pack>>>;

#[derive(Clone)]
pub(super) struct Object {
    pub(super) kind: Kind,
    pub(super) bytes: Arc<Vec<u8>>,
}

impl Object {
    pub(super) fn expect(self, kind: Kind, id: ObjectId) -> Result<Arc<Vec<u8>>> {
        if self.kind == kind { Ok(self.bytes) } else { Err(damaged(format_args!("{id} is not a {kind}"))) }
    }
}

/// The `objects` folder, shared between the history and its packer.
pub(super) struct Objects {
    folder: PathBuf,
    packs: Mutex<Packs>,
}

impl Objects {
    /// Knows no pack until [`scan`](Self::scan) has run.
    pub(super) fn new(folder: PathBuf) -> Self {
        Self { folder, packs: Mutex::default() }
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(super) fn pack_folder(&self) -> PathBuf {
        self.folder.join("pack")
    }

    pub(super) fn packs(&self) -> Packs {
        Arc::clone(&lock(&self.packs))
    }

    /// Reloads the list of packs from the disk. Returns the stems of the damaged ones.
    pub(super) fn scan(&self) -> Result<Vec<PathBuf>> {
        // Held throughout, so that the packer cannot swap packs between the listing and its use.
        let mut packs = lock(&self.packs);
        let (mut intact, mut broken) = (Vec::new(), Vec::new());
        for stem in pack::list(&self.pack_folder())? {
            match packs.iter().find(|pack| pack.stem() == stem) {
                Some(known) => intact.push(Arc::clone(known)),
                None => match unless_damaged(Pack::open(stem.clone()))? {
                    Some(pack) => intact.push(Arc::new(pack)),
                    None => broken.push(stem),
                },
            }
        }
        *packs = Arc::new(intact);
        Ok(broken)
    }

    /// Looks for objects in `new` from now on, and no longer in `old`.
    pub(super) fn replace(&self, old: &[Arc<Pack>], new: Pack) {
        let mut packs = lock(&self.packs);
        let packs = Arc::make_mut(&mut packs);
        packs.retain(|pack| pack.stem() != new.stem() && old.iter().all(|old| old.stem() != pack.stem()));
        packs.push(Arc::new(new));
    }

    pub(super) fn has(&self, id: ObjectId) -> Result<bool> {
        // Loose first: the packer lists an object's new pack before it removes the loose file.
        Ok(if_there(fs::symlink_metadata(loose::path(&self.folder, id)))?.is_some()
            || self.packs().iter().any(|pack| pack.offset_of(id).is_some()))
    }

    pub(super) fn reader(&self) -> Reader<'_> {
        Reader { objects: self, inflater: Inflate::default(), open: None, recent: Vec::new() }
    }
}

/// Reads objects one after another, quickly if each is a delta against the last of its kind.
pub(super) struct Reader<'a> {
    objects: &'a Objects,
    inflater: Inflate,
    open: Option<(Arc<Pack>, File)>,
    /// The last trees, and the last object of each other kind, from the open pack: by offset, oldest first.
    recent: Vec<(u64, Object)>,
}

impl Reader<'_> {
    pub(super) fn object(&mut self, id: ObjectId) -> Result<Object> {
        if let Some(object) = self.any_copy(id)? {
            return Ok(object);
        }
        // The packer, or git run by a person, may just have moved it.
        self.objects.scan()?;
        self.any_copy(id)?.ok_or_else(|| damaged(format_args!("the object {id} is missing")))
    }

    /// The object, if its bytes give its id.
    pub(super) fn verified(&mut self, id: ObjectId) -> Result<Object> {
        let object = self.object(id)?;
        if id::of(object.kind, &object.bytes) == id {
            Ok(object)
        } else {
            Err(damaged(format_args!("the object {id} holds something else")))
        }
    }

    pub(super) fn commit(&mut self, id: ObjectId) -> Result<StoredCommit> {
        commit::decode(id, &self.object(id)?.expect(Kind::Commit, id)?)
    }

    pub(super) fn tree(&mut self, id: ObjectId) -> Result<Arc<Vec<u8>>> {
        self.object(id)?.expect(Kind::Tree, id)
    }

    /// The records of a commit, each with its blob.
    pub(super) fn records(&mut self, commit: &StoredCommit) -> Result<Vec<Record>> {
        let mut records = trailers::parse(&commit.message);
        tree::fill_in(self, commit.tree, &mut records, &mut |_, _| {})?;
        Ok(records)
    }

    /// An object can be stored more than once, and one damaged copy must not hide a good one.
    fn any_copy(&mut self, id: ObjectId) -> Result<Option<Object>> {
        let mut damage = None;
        let open = self.open.as_ref().map(|(pack, _)| Arc::clone(pack));
        for pack in open.iter().chain(self.objects.packs().iter().rev()) {
            let Some(offset) = pack.offset_of(id) else { continue };
            match self.unpack(pack, offset) {
                Ok(None) => {}
                Err(error @ HistoryError::Damaged(_)) => damage = Some(error),
                found => return found,
            }
        }
        match (loose::read(self.objects.folder(), id, &mut self.inflater)?, damage) {
            (None, Some(damage)) => Err(damage),
            (found, _) => Ok(found),
        }
    }

    /// `None` if the pack's file is gone.
    fn unpack(&mut self, pack: &Arc<Pack>, offset: u64) -> Result<Option<Object>> {
        let file = match &mut self.open {
            Some((open, file)) if Arc::ptr_eq(open, pack) => file,
            other => {
                let Some(file) = if_there(File::open(pack.stem().with_extension("pack")))? else { return Ok(None) };
                self.recent.clear();
                &mut other.insert((Arc::clone(pack), file)).1
            }
        };

        let mut deltas = Vec::new();
        let mut at = offset;
        let mut object = loop {
            if let Some((_, object)) = self.recent.iter().find(|(recent, _)| *recent == at) {
                break object.clone();
            }
            let (header, bytes) = pack.entry(file, at, &mut self.inflater)?;
            if let Some(kind) = header.as_kind() {
                break Object { kind, bytes: Arc::new(bytes) };
            }
            let base = match header {
                Header::OfsDelta { base_distance } => Header::verified_base_pack_offset(at, base_distance),
                Header::RefDelta { base_id } => pack.offset_of(ObjectId(base_id)),
                _ => None,
            };
            at = base.filter(|_| deltas.len() < CHAIN_MAX).ok_or_else(|| pack.damaged())?;
            deltas.push(bytes);
        };
        for delta in deltas.iter().rev() {
            object.bytes = Arc::new(delta::apply(&object.bytes, delta).ok_or_else(|| pack.damaged())?);
        }
        self.recent.retain(|(recent_at, recent)| {
            *recent_at != at && (recent.kind != object.kind || object.kind == Kind::Tree)
        });
        if self.recent.len() >= RECENT_TREES {
            self.recent.remove(0);
        }
        self.recent.push((offset, object.clone()));
        Ok(Some(object))
    }
}
