//! What one running instance of the plugin holds.

use crate::chat_files::ChatFiles;
use crate::folders::Folders;
use crate::refusal::{Failure, Refusal};
use crate::streams::Streams;
use crate::tools::Readings;
use crate::wake::{self, Wakes};
use docs_core::fault::Faults;
use docs_core::{DocumentId, Event, Folder, Library};
use docs_host_api::{Host, Start};
use icu_collator::{Collator, CollatorBorrowed};
use std::sync::{Arc, Weak};

pub struct App {
    pub host: Host,
    pub settings: Start,
    pub library: Library,
    pub folders: Folders,
    pub streams: Streams,
    pub wakes: Wakes,
    pub readings: Readings,
    /// Orders titles and names as a browser's `localeCompare` does.
    pub collator: CollatorBorrowed<'static>,
}

impl App {
    pub fn new(settings: Start, host: Host) -> Result<Arc<Self>, String> {
        let collator = Collator::try_new(Default::default(), Default::default()).map_err(|error| error.to_string())?;
        Ok(Arc::new_cyclic(|app: &Weak<Self>| {
            let app = app.clone();
            let listener = move |folder: &Arc<Folder>, id, event| {
                if let Some(app) = app.upgrade() {
                    app.hear(folder, id, event);
                }
            };
            Self {
                library: Library::new(settings.data_dir.clone().into(), Faults::default(), Box::new(listener)),
                host,
                settings,
                folders: Folders::default(),
                streams: Streams::default(),
                wakes: Wakes::default(),
                readings: Readings::default(),
                collator,
            }
        }))
    }

    fn hear(self: Arc<Self>, folder: &Arc<Folder>, id: DocumentId, event: Event) {
        match event {
            Event::Ask(thread) => wake::schedule(self, folder.clone(), id, thread),
            Event::Holding => {
                let files = ChatFiles::new(&self, folder.clone());
                tokio::spawn(async move { files.folder.let_go(&files).await });
            }
            event => self.streams.tell(&self.host, folder, id, &event),
        }
    }

    /// Puts a failure into words. One that is ours to know of is logged, and a damaged store is mended at its next use.
    pub async fn refusal(&self, folder: Option<&Folder>, failure: Failure) -> Refusal {
        if let (Failure::Core(error), Some(folder)) = (&failure, folder)
            && error.is_damage()
        {
            if self.folders.is_new_trouble(folder, &error.to_string()) {
                tracing::warn!("the documents in {}: {error}", folder.path);
            }
            folder.distrust().await;
        }
        failure.into_refusal(folder.map(|folder| folder.store.as_path()))
    }
}
