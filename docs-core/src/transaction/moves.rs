//! Adding moves and removals to a transaction, once their paths have been checked.

use super::{Action, FileChange, FileIdentity, Source, Step, Transaction};
use crate::{
    Content, CoreResult, DOCUMENTS, DocumentError, DocumentId, DocumentPath, LockedStore, NameError, WorkingCopyError,
    Writer, limits,
};
use std::sync::Arc;

impl Transaction {
    /// Moves a document, as of its last snapshot, to a free path, where it has `content`. The path gets included.
    pub async fn move_document(
        &mut self,
        store: &mut LockedStore<'_>,
        id: DocumentId,
        to: DocumentPath,
        content: Arc<Content>,
        writer: Writer,
    ) -> CoreResult<()> {
        let from = store.document(id)?.path();
        let source = self.source(store, &from, Some(id)).await?.ok_or(DocumentError::FileGone)?;
        check_free(store, &to, &source).await?;
        if to.is_top_level() && !from.is_top_level() {
            let coming =
                self.steps.iter().filter(|step| step.renamed_from.is_some() && step.file.path.is_top_level()).count();
            if store.documents().filter(|it| it.is_top_level()).count() + coming >= limits::DOCUMENTS {
                return Err(DocumentError::TooMany.into());
            }
        }
        self.unreserve(store, &to);
        self.include(store, &to, false).await?;
        let is_rename = from.directory() == to.directory() && store.content(id).await?.bytes() == content.bytes();
        let action = if is_rename { Action::Rename { from, source } } else { Action::Move { from, source } };
        self.steps.push(Step::next(store, id, content, writer, action).await?.moved(to));
        Ok(())
    }

    /// Moves a file that is no document to a free path. Says whether it will: one that cannot be read stays.
    pub async fn move_file(
        &mut self,
        store: &LockedStore<'_>,
        from: DocumentPath,
        to: DocumentPath,
    ) -> CoreResult<bool> {
        let Some((state, bytes)) = store.working_copy.read_file(&from).await? else { return Ok(false) };
        let Some(source) = self.source(store, &from, None).await? else { return Ok(false) };
        check_free(store, &to, &source).await?;
        let change = FileChange::new(to, Content::binary(bytes), Action::Move { from, source });
        self.attachments.push(FileChange { expected: Some(state), ..change });
        Ok(true)
    }

    /// Includes a file or a directory, unless a walk would reach it anyway.
    pub async fn include(
        &mut self,
        store: &LockedStore<'_>,
        path: &DocumentPath,
        is_directory: bool,
    ) -> CoreResult<()> {
        if path.is_top_level() && !is_directory {
            return Ok(());
        }
        let left_out = self.ignores.left_out_above(store.working_copy, path, is_directory).await?;
        let includes = self.rows.includes.as_ref().unwrap_or(&store.state.catalog.includes);
        if !includes.covers(path, |path| left_out.contains(path)) {
            self.rows.includes.get_or_insert_with(|| store.state.catalog.includes.clone()).add(path);
        }
        Ok(())
    }

    /// The file at a path, if there is one. Below `documents`, that has to be the folder the documents were kept in.
    ///
    /// One that was made anew, by a restore or a checkout, is accepted if it came with this document's bytes. With
    /// the sandbox on only the person accepts one, since an agent may have put it there.
    pub(crate) async fn source(
        &mut self,
        store: &LockedStore<'_>,
        path: &DocumentPath,
        id: Option<DocumentId>,
    ) -> CoreResult<Option<Source>> {
        let (working_copy, catalog) = (store.working_copy, &store.state.catalog);
        if path.is_within(DOCUMENTS)
            && self.rows.documents_folder.is_none()
            && let Some(present) = working_copy.identity(DOCUMENTS).await?
            && catalog.documents_folder.as_ref() != Some(&present)
        {
            let has_its_bytes =
                |id| store.document(id).is_ok_and(|it| it.file().is_some()) && !catalog.from_other_folder.contains(&id);
            if !catalog.accepts(&present)
                && (!id.is_some_and(has_its_bytes) || working_copy.files.sandboxed().await.unwrap_or(true))
            {
                return Err(WorkingCopyError::Replaced.into());
            }
            self.rows.documents_folder = Some(present);
        }
        let Some(folder) = working_copy.identity(path.directory()).await? else { return Ok(None) };
        Ok(working_copy.stat_file(path).await?.map(|file| Source { folder, file: Some(FileIdentity::of(&file)) }))
    }
}

/// Refuses a path that a file or a document has.
async fn check_free(store: &LockedStore<'_>, path: &DocumentPath, source: &Source) -> CoreResult<()> {
    store.working_copy.check_directory(path.directory()).await?;
    let name = path.shown().to_owned();
    match (store.working_copy.stat_file(path).await?, store.at(path)) {
        (Some(there), _) if source.is(&there) && there.names == 1 => Err(NameError::Same(name).into()),
        (None, None) => Ok(()),
        (_, document) => Err(NameError::Taken { name, by: document.map(|document| document.id) }.into()),
    }
}
