//! Which Markdown outside `documents` the person has made documents of.

use super::request::Call;
use super::response::{Reply, ok};
use crate::wire::{Available, Doc, Include, PathCount};
use docs_core::documents::{self, By};
use docs_core::{DocumentPath, Includes, LockedStore};
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};

routes! {
    Get "/folders/:folder/include" NONE read "`?available=1` What is included, and with that what else could be → `Include`",
    Put "/folders/:folder/include" TEXT write "`{paths, except?}` Files and directories; the empty path is the whole folder → `Include`",
    Post "/folders/:folder/open" FIELDS open "`{path}` The document there. A file that is none yet gets included → `Doc`",
}

async fn read(call: &Call<'_>) -> Reply {
    let store = call.folder()?.lock().await?;
    if call.query("available") != Some("1") {
        return ok(&rules(&store));
    }
    let (files, more) = documents::not_included(&store).await?;
    let mut counts = BTreeMap::new();
    for top in files.iter().filter_map(|path| path.split('/').next()) {
        *counts.entry(top).or_default() += 1;
    }
    let paths = counts.into_iter().map(|(path, count)| PathCount { path: path.into(), count }).collect();
    ok(&Include { available: Some(Available { count: files.len(), more, paths }), ..rules(&store) })
}

#[derive(Deserialize)]
struct Rules {
    paths: BTreeSet<String>,
    except: Option<BTreeSet<String>>,
}

async fn write(call: &Call<'_>) -> Reply {
    let (folder, Rules { paths, except }) = (call.folder()?, call.body()?);
    let mut store = folder.lock().await?;
    documents::set_includes(&mut store, &Includes { paths, except: except.unwrap_or_default() }).await?;
    call.service.streams.mark_dirty(&folder.core.path);
    ok(&rules(&store))
}

#[derive(Deserialize)]
struct Open {
    path: String,
}

async fn open(call: &Call<'_>) -> Reply {
    let Open { path } = call.body()?;
    let path = DocumentPath::new(&path)?;
    let mut store = call.folder()?.lock().await?;
    let id = documents::include_file(&mut store, &path, By::Person).await?;
    documents::open(&mut store, id).await?;
    ok(&Doc::of(store.document(id)?))
}

fn rules(store: &LockedStore) -> Include {
    let Includes { paths, except } = store.includes().clone();
    Include { paths: Vec::from_iter(paths), except: Vec::from_iter(except), available: None }
}
