//! The list of all folders' documents.

use crate::app::App;
use crate::chat_files::ChatFiles;
use crate::folders::Workplace;
use crate::refusal::{Failure, Refusal};
use crate::wire::{self, FolderName, Folders, Listed, Problem};
use docs_core::{Document, Folder, Skipped, Visit};
use futures_util::{StreamExt, stream};
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

/// While one folder waits for the host, others can work.
const FOLDERS_AT_ONCE: usize = 4;

/// What a look at a whole folder found.
pub struct Survey {
    pub documents: Vec<Listed>,
    pub skipped: Vec<Skipped>,
    /// Whether there may be more files than the portal has listed.
    pub crowded: bool,
}

/// The last look at each folder, by its id.
pub type Surveys = HashMap<String, Result<Survey, Refusal>>;

/// The documents whose files are there, by title.
pub fn in_order<'a>(app: &App, visit: &'a Visit) -> Vec<&'a Document> {
    let mut documents: Vec<_> = visit.documents().filter(|document| document.file().is_some()).collect();
    let key = |words: &str| {
        let mut key = Vec::with_capacity(2 * words.len());
        let Ok(()) = app.collator.write_sort_key_to(words, &mut key);
        key
    };
    documents.sort_by_cached_key(|document| (key(document.title()), key(&document.name), document.id));
    documents
}

pub async fn survey(app: &Arc<App>, folder: &Arc<Folder>) -> Result<Survey, Refusal> {
    let files = ChatFiles::new(app, folder.clone());
    let surveyed = async {
        let mut visit = files.enter().await?;
        let skipped = visit.survey().await?;
        let documents = in_order(app, &visit).into_iter().map(Listed::of).collect();
        visit.leave().await;
        Ok::<_, docs_core::Error>(Survey { documents, skipped, crowded: files.is_crowded().await })
    };
    match surveyed.await {
        Ok(survey) => Ok(survey),
        Err(error) => {
            if app.folders.is_new_trouble(folder, &error.to_string()) {
                tracing::warn!("the documents in {} could not be opened: {error}", folder.path);
            }
            Err(app.refusal(Some(folder), error.into()).await)
        }
    }
}

/// Looks at each folder of which `surveys` has nothing, and gives all folders.
pub async fn complete(app: &Arc<App>, surveys: &mut Surveys) -> Result<Vec<Workplace>, Failure> {
    let workplaces = app.folders.all(app).await?;
    let due = workplaces.iter().map(|it| it.folder.clone()).filter(|folder| !surveys.contains_key(&folder.id));
    let looks = due.map(|folder| async move { (folder.id.clone(), survey(app, &folder).await) });
    let looks: Vec<_> = looks.collect();
    surveys.extend(stream::iter(looks).buffer_unordered(FOLDERS_AT_ONCE).collect::<Vec<_>>().await);
    Ok(workplaces)
}

/// The list as `GET /folders` gives it.
pub fn list<'a>(workplaces: &'a [Workplace], surveys: &'a Surveys) -> Folders<'a> {
    let mut list = Folders::default();
    for Workplace { folder, chats } in workplaces {
        let name = FolderName::of(folder);
        match surveys.get(&folder.id) {
            Some(Ok(Survey { documents, skipped, crowded })) => {
                if *crowded {
                    list.problems.get_or_insert_default().push(Problem::of(name.clone(), &Refusal::crowded()));
                }
                if !documents.is_empty() || !skipped.is_empty() {
                    list.folders.push(wire::Folder { folder: name.clone(), chats, documents, skipped });
                }
            }
            Some(Err(refusal)) => {
                list.problems.get_or_insert_default().push(Problem::of(name, refusal));
                continue;
            }
            None => {}
        }
        list.places.push(name);
    }
    list.version = version(&list);
    list
}

/// The same for the same documents and problems. A chat that opens in an empty folder changes nothing.
fn version(list: &Folders) -> String {
    let mut hasher = DefaultHasher::new();
    (&list.folders, &list.problems).hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}
