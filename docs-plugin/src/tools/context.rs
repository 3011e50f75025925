//! What every tool starts from: the calling chat, its folder, and the document that it names.

use crate::service::readings::Readings;
use crate::service::{ChatFolder, Failure, Service};
use docs_core::text::name::looks_same;
use docs_core::text::{offsets::line_of, secret};
use docs_core::{
    Body, Content, CoreError, DOCUMENTS, Document, DocumentError, DocumentId, DocumentPath, LockedStore, PathError,
    ThreadError, ThreadId, documents,
};
use serde_json::{Value, json};
use std::sync::Arc;

pub struct Context<'a> {
    pub service: &'a Arc<Service>,
    pub readings: &'a Readings,
    pub chat: &'a str,
    pub folder: ChatFolder,
}

/// A document whose file is there, in a locked store.
pub struct Opened<'a> {
    pub store: LockedStore<'a>,
    pub id: DocumentId,
    pub content: Arc<Content>,
}

impl Context<'_> {
    /// Opens a document by its id, or its file's name or path. Another chat's own is as good as none.
    pub async fn open(&self, named: &str) -> Result<Opened<'_>, Failure> {
        let named = required("id", named)?.trim();
        let mut store = self.folder.lock().await?;
        let id = match DocumentId::parse(named) {
            None => self.find(&mut store, named).await?,
            id => id,
        };
        let unknown = || Failure::for_agent("not_found", "There is no such document. doc_list shows those there are.");
        let id =
            id.filter(|id| store.document(*id).ok().is_none_or(|it| it.is_open_to(self.chat))).ok_or_else(unknown)?;
        match documents::open(&mut store, id).await {
            // Until its history has started again, a document may be another chat's own.
            Err(CoreError::Document(DocumentError::Deleted | DocumentError::Unreadable(_)))
                if store.document(id).is_err() =>
            {
                Err(unknown())
            }
            content => Ok(Opened { store, id, content: content? }),
        }
    }

    /// The document at a path in the folder or in `documents`. A Markdown file that is none yet gets included.
    async fn find(&self, store: &mut LockedStore<'_>, named: &str) -> Result<Option<DocumentId>, Failure> {
        // Whatever the cause, the agent is told that there is no such document.
        let refuse =
            |error: CoreError| Failure::for_agent("not_found", self.service.refusal(None, error.into()).body.error);
        let relative = self.relative(named);
        let path = DocumentPath::new(relative).map_err(|error| refuse(error.into()))?;
        if !path.is_markdown() {
            return Ok(None);
        }
        let in_documents = DocumentPath::new(&format!("documents/{path}")).ok().filter(|_| relative == named);
        let mut paths: Vec<_> = [path.clone()].into_iter().chain(in_documents).collect();
        paths.sort_by_key(|path| !path.is_top_level());
        let known = |store: &LockedStore| {
            paths.iter().find_map(|path| store.at(path).filter(|it| it.file().is_some())).map(|it| it.id)
        };
        if known(store).is_none() {
            documents::scan(store).await?;
        }
        let is_alike = |it: &&Document| it.file().is_some() && paths.iter().any(|path| looks_same(&it.path(), path));
        if let Some(id) = known(store).or_else(|| store.documents().find(is_alike).map(|it| it.id)) {
            return Ok(Some(id));
        }
        match documents::include_file(store, &path, documents::By::Agent).await {
            Err(CoreError::Path(PathError::NoFile(_))) => {
                Ok(paths.iter().find_map(|path| store.at(path)).map(|it| it.id))
            }
            Err(error @ CoreError::Path(_)) => Err(refuse(error)),
            included => Ok(Some(included?)),
        }
    }

    /// A directory in the folder, or the one in `documents` if only that holds a document. `*` is the folder itself.
    pub fn directory(&self, store: &LockedStore<'_>, named: &str) -> Result<DocumentPath, Failure> {
        let named = self.relative(named.trim());
        let named = match named.trim_end_matches('*') {
            "/" => "",
            stem if stem.is_empty() || stem.ends_with('/') => stem,
            _ => named,
        };
        let path = DocumentPath::new(if named == self.folder.core.path { "" } else { named })?;
        let holds_one = |directory: &DocumentPath| {
            let mut seen = store.documents().filter(|it| it.file().is_some() && it.is_open_to(self.chat));
            directory.is_empty() || seen.any(|it| it.path().is_within(directory))
        };
        let in_documents = DocumentPath::join(DOCUMENTS, &path);
        Ok(if !holds_one(&path) && holds_one(&in_documents) { in_documents } else { path })
    }

    /// An absolute path in the folder, from there. Any other stays as it is.
    pub fn relative<'p>(&self, path: &'p str) -> &'p str {
        path.strip_prefix(self.folder.core.path.trim_end_matches('/'))
            .and_then(|rest| rest.strip_prefix('/'))
            .unwrap_or(path)
    }

    /// The `details` that every card has, with the tool's own.
    pub fn about(&self, action: &str, document: &Document, own: Value) -> Value {
        let mut details = json!({
            "action": action, "folder": self.folder.core.id, "id": document.id, "name": document.path().file_name(),
            "path": document.path(), "title": document.title(), "label": document.label(),
             "revision": document.revision, "scope": document.scope(),
        });
        if let (Some(details), Value::Object(own)) = (details.as_object_mut(), own) {
            details.extend(own);
        }
        details
    }
}

impl Opened<'_> {
    pub fn document(&self) -> Result<&Document, DocumentError> {
        self.store.document(self.id)
    }
}

pub fn required<'a>(name: &str, value: &'a str) -> Result<&'a str, Failure> {
    if value.trim().is_empty() { Err(Failure::invalid(format!("{name} is empty."))) } else { Ok(value) }
}

/// Some models fill in every parameter, with nothing where they mean none.
pub fn given(value: &Option<String>) -> Option<&str> {
    value.as_deref().filter(|value| !value.trim().is_empty())
}

pub fn thread_id(id: &str) -> Result<ThreadId, Failure> {
    Ok(ThreadId::parse(required("thread", id)?.trim()).ok_or(ThreadError::NotFound)?)
}

/// A comment of the agent's, which may hold no secret.
pub fn comment(words: &str) -> Result<Body, Failure> {
    let body = Body::parse(words)?;
    without_secret(words).map(|_| body)
}

pub fn without_secret(words: &str) -> Result<&str, Failure> {
    let Some(found) = secret::find(words) else { return Ok(words) };
    let line = line_of(words, found.range.start);
    Err(Failure::for_agent("secret", format!("Line {line} of the comment looks like {}. Leave it out.", found.kind)))
}
