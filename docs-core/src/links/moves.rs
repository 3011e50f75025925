//! Moving documents together with every repair, as one transaction.

use super::resolve::{is_name, key, without_extension};
use super::{Address, LinkIndex, Relocation, Repaired, Unlinkable, not_included};
use crate::history::{ObjectId, blob_id};
use crate::index::Milestone;
use crate::model::path::ancestors;
use crate::text::changes;
use crate::transaction::retrying;
use crate::{Content, CoreResult, Document, DocumentId, DocumentPath, LockedStore, Transaction, Writer, documents};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

/// The portal reads no larger file, and a move has to copy it.
const PICTURE_BYTES: u64 = 1024 * 1024;
const PICTURES: [&str; 8] = ["png", "jpg", "jpeg", "gif", "webp", "avif", "svg", "bmp"];

/// How to move.
#[derive(Clone, Copy, Debug)]
pub struct MoveOptions {
    /// Whether links are repaired.
    pub repairs_links: bool,
    /// Nothing is changed. The answer, or the refusal, is that of the real thing.
    pub is_dry_run: bool,
}

/// What a move or a renamed heading does to the documents.
#[derive(Debug, Default)]
pub struct Repairs {
    /// How many documents move.
    pub moved: usize,
    /// How many links change.
    pub links: usize,
    /// In how many documents.
    pub documents: usize,
    /// The documents whose links stay as they are, since they are read-only or would become too large.
    pub read_only: Vec<DocumentPath>,
    /// The Markdown files that are no documents, and have a link that a move breaks.
    pub not_included: Vec<DocumentPath>,
}

/// Why nothing was moved.
#[derive(Debug)]
pub enum MoveRefusal {
    /// A wiki link would have to name a path that none can.
    Unlinkable(Unlinkable),
    /// The new directory lies in the old one.
    IntoItself,
    /// The directory has neither documents nor pictures.
    NothingToMove,
}

type Outcome = CoreResult<Result<Repairs, MoveRefusal>>;

impl Repairs {
    /// Counts a document's repair, and gives its content afterwards.
    pub(super) fn count(
        &mut self,
        path: &DocumentPath,
        old: Arc<Content>,
        repaired: Option<&Repaired>,
    ) -> Arc<Content> {
        let Some(Repaired { text, links, .. }) = repaired else { return old };
        let Some(new) = Content::encode(text.clone(), old.encoding()).ok().filter(|_| old.encoding().writable()) else {
            self.read_only.push(path.clone());
            return old;
        };
        (self.links, self.documents) = (self.links + links, self.documents + 1);
        new
    }
}

/// A repair is the person's revision, but accepts none of the changes that wait for review. Does nothing unless
/// `content`, which the document is about to get, is the repaired text.
pub(crate) async fn carry_changes(
    store: &mut LockedStore<'_>,
    transaction: &mut Transaction,
    id: DocumentId,
    repaired: Option<Repaired>,
    content: &Content,
) -> CoreResult<()> {
    let Some(repaired) = repaired.filter(|it| it.text == content.text()) else { return Ok(()) };
    let mut waiting = store.changes(id).await?;
    if !waiting.is_empty() {
        changes::carry(&mut waiting, store.content(id).await?.text(), &repaired.replacements);
        transaction.set_changes(id, store.document(id)?.head().next(), content, waiting);
    }
    Ok(())
}

/// Moves a document to a free path.
pub async fn move_document(
    index: &mut LinkIndex,
    store: &mut LockedStore<'_>,
    id: DocumentId,
    to: &DocumentPath,
    options: MoveOptions,
) -> Outcome {
    retrying!(async {
        refresh(index, store).await?;
        documents::open(store, id).await?;
        let from = store.document(id)?.path();
        if from == *to {
            return Ok(Ok(Repairs::default()));
        }
        let moved = HashMap::from([(from.to_string(), to.to_string())]);
        let plan = Plan { documents: BTreeMap::from([(from, (id, to.clone()))]), moved, ..Plan::default() };
        plan.finish(index, store, options).await
    })
}

/// Moves the documents and the pictures below a directory. Other files stay, and so do the pictures of Markdown that does.
pub async fn move_directory(
    index: &mut LinkIndex,
    store: &mut LockedStore<'_>,
    from: &DocumentPath,
    to: &DocumentPath,
    options: MoveOptions,
) -> Outcome {
    if to.is_within(from) {
        return Ok(if from == to { Ok(Repairs::default()) } else { Err(MoveRefusal::IntoItself) });
    }
    retrying!(async {
        refresh(index, store).await?;
        let plan = Plan::of_directory(store, from, to).await?;
        if plan.moved.is_empty() {
            Ok(Err(MoveRefusal::NothingToMove))
        } else {
            plan.finish(index, store, options).await
        }
    })
}

/// Any file may have gained a link since the last scan.
pub(super) async fn refresh(index: &mut LinkIndex, store: &mut LockedStore<'_>) -> CoreResult<()> {
    documents::scan(store).await?;
    while !index.advance(store).await? {}
    Ok(())
}

#[derive(Default)]
struct Plan {
    /// It has the moves of the pictures.
    transaction: Transaction,
    documents: BTreeMap<DocumentPath, (DocumentId, DocumentPath)>,
    /// The new path of each document, each picture, and each directory that is left empty.
    moved: HashMap<String, String>,
    has_pictures: bool,
}

impl Plan {
    async fn of_directory(store: &mut LockedStore<'_>, from: &DocumentPath, to: &DocumentPath) -> CoreResult<Self> {
        let new_path = |path: &str| DocumentPath::join(to, path[from.len()..].trim_start_matches('/'));
        let mut plan = Self::default();
        for document in store.documents().filter(|document| document.file().is_some()) {
            let path = document.path();
            if path.is_within(from) && path != *from {
                let to = DocumentPath::of_document(&new_path(&path))?;
                plan.moved.insert(path.to_string(), to.to_string());
                plan.documents.insert(path, (document.id, to));
            }
        }
        if !plan.documents.is_empty() && documents::list_files(store, to).await?.is_empty() {
            plan.transaction.include(store, to, true).await?;
        }
        let files = documents::list_files(store, from).await?;
        let others: Vec<_> = files.iter().filter(|(path, _)| !plan.documents.contains_key(path)).collect();
        let markdown = others.iter().map(|(path, _)| path.clone()).filter(DocumentPath::is_markdown);
        let linked = not_included::linked_from(store, markdown).await?;
        let mut still_used = HashSet::new();
        for (path, entry) in others {
            let extension = path.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase());
            let is_picture = extension.is_some_and(|it| PICTURES.contains(&&*it)) && entry.size <= PICTURE_BYTES;
            if is_picture
                && !linked.contains(&key(path))
                && plan.transaction.move_file(store, path.clone(), DocumentPath::new(&new_path(path))?).await?
            {
                plan.moved.insert(path.to_string(), new_path(path).to_string());
                plan.has_pictures = true;
            } else {
                still_used.extend(ancestors(path));
            }
        }
        let directories =
            plan.moved.keys().flat_map(|path| ancestors(path).skip(1).take_while(|it| it.len() >= from.len()));
        let emptied: BTreeSet<_> = directories.filter(|it| !still_used.contains(it)).map(str::to_owned).collect();
        for directory in emptied {
            let to = new_path(&directory).trim_end_matches('/').to_owned();
            plan.moved.insert(directory, to);
        }
        Ok(plan)
    }

    async fn finish(mut self, index: &LinkIndex, store: &mut LockedStore<'_>, options: MoveOptions) -> Outcome {
        let mut affected: BTreeMap<_, _> = self.documents.iter().map(|(path, (id, _))| (path.clone(), *id)).collect();
        if options.repairs_links {
            // A link to another file with the new name can be captured, and `..` has no name at all.
            let names = self.moved.iter().flat_map(|(from, to)| [&**from, &**to]);
            affected.extend(index.sources(names.chain([".", ".."])));
        }
        let ids: Vec<_> = affected.values().collect();
        let milestones = store.backend().await?.index.milestones(&ids).await?;
        let mut texts = Vec::new();
        for (path, id) in affected {
            texts.push((path, id, store.content(id).await?));
        }
        let mut before = index.paths.clone();
        if self.has_pictures || texts.iter().any(|(_, id, content)| names_other_file(index, *id, content.text())) {
            let files = documents::list_files(store, &DocumentPath::join("", "")).await?;
            files.iter().filter(|(path, _)| !path.is_markdown()).for_each(|(path, _)| before.insert(path));
        }
        let relocation = Relocation::new(before, self.moved);

        let mut repairs = Repairs { moved: self.documents.len(), ..Repairs::default() };
        if options.repairs_links {
            // It is only a warning, so a directory that cannot be read does not stop the move.
            repairs.not_included = not_included::broken_by(store, &relocation).await.unwrap_or_default();
        }
        for (path, id, old) in texts {
            let links = if options.repairs_links { index.links(id) } else { &[] };
            let mut repaired = relocation.repair(&path, old.text(), links, &[]);
            let to = self.documents.get(&path).map_or(&path, |(_, to)| to);
            let milestones = milestones.get(&id).filter(|_| !links.is_empty()).map_or(&[][..], Vec::as_slice);
            let (previous, blobs) = earlier_blobs(store.document(id)?, milestones, to.directory());
            // If the shortest addresses give the previous revision back, no other spelling has to be looked for.
            let is_back = || matches!(&repaired, Ok(Some(it)) if previous == Some(blob_id(it.text.as_bytes())));
            if !blobs.is_empty() && !is_back() {
                let mut earlier = Vec::new();
                for blob in blobs {
                    earlier.push(store.blob(blob).await?);
                }
                let earlier: Vec<_> = earlier.iter().map(|content| content.text()).collect();
                repaired = relocation.repair(&path, old.text(), links, &earlier);
            }
            let repaired = match repaired {
                Ok(repaired) => repaired,
                Err(unlinkable) => return Ok(Err(MoveRefusal::Unlinkable(unlinkable))),
            };
            let content = repairs.count(&path, old, repaired.as_ref());
            carry_changes(store, &mut self.transaction, id, repaired, &content).await?;
            match self.documents.remove(&path) {
                Some((_, to)) => self.transaction.move_document(store, id, to, content, Writer::User).await?,
                None => drop(self.transaction.write(store, id, content, Writer::User).await?),
            }
        }
        if !options.is_dry_run {
            self.transaction.commit(store).await?;
        }
        Ok(Ok(repairs))
    }
}

/// Whether a wiki link such as `![[picture.png]]` makes it necessary to know all of the folder's files.
fn names_other_file(index: &LinkIndex, id: DocumentId, text: &str) -> bool {
    let mut addresses = index.links(id).iter().filter_map(|link| Address::of(text, link));
    addresses.any(|it| is_name(&it) && it.path.contains('.') && without_extension(it.path) == it.path)
}

/// The blob of the revision before the head, and those of the texts whose spellings a move may return to: that one, the last
/// before it moved away, and the first, which has the author's own. Only those count that were written in `directory`.
fn earlier_blobs(document: &Document, milestones: &[Milestone], directory: &str) -> (Option<ObjectId>, Vec<ObjectId>) {
    let is_there = |path: DocumentPath| path.directory() == directory;
    let (mut was_there, mut has_move, mut blobs) = (is_there(document.path()), false, Vec::new());
    for Milestone { number, blob, renamed_from } in milestones {
        was_there =
            renamed_from.as_deref().map_or(was_there, |it| DocumentPath::of_store_name(it).is_some_and(is_there));
        let is_last_move = was_there && renamed_from.is_some() && !std::mem::replace(&mut has_move, true);
        blobs.extend((is_last_move || was_there && [1, document.revision - 1].contains(number)).then_some(*blob));
    }
    (milestones.first().map(|it| it.blob), blobs)
}
