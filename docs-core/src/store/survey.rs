//! Looking at a whole folder: every document's file, and the files that are no documents yet.

use super::Visit;
use super::look::{Sighting, is_settled, unreadable};
use crate::text::name::{is_document_name, is_markdown};
use crate::{Content, DocumentId, Error, FileError, Found, Result, Shape, SkipReason, Skipped, Standing, Wanted};
use crate::{limits, time};
use std::collections::{HashMap, HashSet};

/// Files that may all have to be read are asked for so many at a time, and taken in once they come to so many bytes.
const READ_AT_ONCE: usize = 125;
const TAKE_IN_BYTES: usize = 32 * 1024 * 1024;

/// What `documents` held when it was last listed.
#[derive(Default)]
pub(super) struct Listing {
    /// The folder's facts then, if no later change could hide behind them.
    change: Option<String>,
    /// The names that end in `.md` and were no document's.
    strangers: Vec<String>,
    /// The facts of those that a full folder has no room for, so that they are not read at every look.
    surplus: HashMap<String, String>,
}

impl Visit<'_> {
    /// Looks at every file and takes in what is new. Gives the Markdown files that are no documents, by name.
    pub async fn survey(&mut self) -> Result<Vec<Skipped>> {
        let mut skipped = match self.survey_once().await? {
            Some(skipped) => skipped,
            None => self.survey_once().await?.unwrap_or_default(),
        };
        skipped.extend(self.documents().filter_map(|document| match document.standing {
            Standing::Skipped(reason) => Some(Skipped { name: document.name.clone(), reason }),
            _ => None,
        }));
        skipped.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(skipped)
    }

    /// The document with this file name. If none is known, the folder is surveyed first.
    pub async fn find(&mut self, name: &str) -> Result<Option<DocumentId>> {
        if self.named(name).is_none() {
            self.survey().await?;
        }
        Ok(self.named(name).map(|document| document.id))
    }

    /// Gives nothing if it found another folder in this one's place, and loaded that one's store.
    async fn survey_once(&mut self) -> Result<Option<Vec<Skipped>>> {
        let looked = time::now_millis();
        let mut wanted: Vec<_> = self.documents().map(|document| (document.id, document.wanted())).collect();
        wanted.sort_by_key(|(_, wanted)| wanted.unless.is_none());
        let mut rest =
            wanted.split_off(wanted.len().min(wanted.partition_point(|it| it.1.unless.is_some()) + READ_AT_ONCE));
        let (mut ids, first): (Vec<_>, Vec<_>) = wanted.into_iter().unzip();
        let path = self.path_of("documents");
        let (folder, found) = tokio::join!(self.stat(&path), self.read(first));
        let (found, folder) = (found?, folder?);
        let (Some(mut found), Some(folder)) = (found, folder.clone().filter(|it| it.shape == Shape::Folder)) else {
            self.state.catalog.documents.values_mut().for_each(|document| document.standing = Standing::Gone);
            return if folder.is_some() { Err(Error::FolderLink) } else { Ok(Some(Vec::new())) };
        };
        if self.state.catalog.listing.change.as_ref() != Some(&folder.facts.change) {
            if self.follow_folder().await? {
                return Ok(None);
            }
            let change = is_settled(&folder.facts, looked).then_some(folder.facts.change);
            let strangers = self.list_strangers().await?;
            let listing = &mut self.state.catalog.listing;
            let listed: HashSet<_> = strangers.iter().collect();
            listing.surplus.retain(|name, _| listed.contains(name));
            (listing.change, listing.strangers) = (change, strangers);
        }

        let mut sightings = Vec::new();
        while !ids.is_empty() {
            for (id, found) in ids.into_iter().zip(found) {
                sightings.extend(self.compare(id, found, looked).await?);
            }
            self.take_in_if_many(&mut sightings).await?;
            let next: Vec<_>;
            (ids, next) = rest.drain(..rest.len().min(READ_AT_ONCE)).unzip();
            found = if next.is_empty() { Vec::new() } else { self.read(next).await?.unwrap_or_default() };
        }
        let skipped = self.look_at_strangers(&mut sightings).await?;
        self.take_in(sightings).await?;
        self.forget_unmade().await?;
        Ok(Some(skipped))
    }

    async fn list_strangers(&self) -> Result<Vec<String>> {
        let names = match self.files.list().await {
            Ok(names) => names,
            Err(FileError::Io(error)) => return Err(unreadable(error)),
            Err(FileError::Invalid) => return Err(self.why_refused().await),
            Err(_) => self.check_readable().await.map(|()| Vec::new())?,
        };
        let known: HashSet<_> = self.documents().map(|document| document.name.as_str()).collect();
        Ok(names.into_iter().filter(|name| is_markdown(name) && !known.contains(name.as_str())).collect())
    }

    async fn look_at_strangers(&mut self, sightings: &mut Vec<Sighting>) -> Result<Vec<Skipped>> {
        let mut names = self.state.catalog.listing.strangers.clone();
        if !names.is_empty() {
            let known: HashSet<_> = self.documents().map(|document| document.name.as_str()).collect();
            names.retain(|name| !known.contains(name.as_str()));
            self.state.catalog.listing.strangers = names.clone();
        }
        let bad_names = names.extract_if(.., |name| !is_document_name(name));
        let mut skipped: Vec<_> = bad_names.map(|name| Skipped { name, reason: SkipReason::BadName }).collect();
        // Documents whose history starts again get room before any other file.
        let reserved: HashSet<_> = self.state.catalog.reserved.iter().map(|reserved| &reserved.name).collect();
        names.sort_by_cached_key(|name| !reserved.contains(name));
        let mut room = limits::DOCUMENTS.saturating_sub(self.state.catalog.documents.len());
        for names in names.chunks(READ_AT_ONCE) {
            let looked = time::now_millis();
            let unless = |name| self.state.catalog.listing.surplus.get(name).filter(|_| room == 0).cloned();
            let wanted: Vec<_> = names.iter().map(|name| Wanted { name: name.clone(), unless: unless(name) }).collect();
            for (name, found) in names.iter().cloned().zip(self.read(wanted).await?.unwrap_or_default()) {
                match found {
                    Ok(Found::Read { facts, bytes }) if room > 0 => {
                        room -= 1;
                        sightings.push(Sighting { id: None, name, facts, content: Content::decode(bytes), looked });
                    }
                    Ok(found) => {
                        if let Found::Read { facts, .. } = found {
                            self.state.catalog.listing.surplus.insert(name.clone(), facts.change);
                        }
                        skipped.push(Skipped { name, reason: SkipReason::TooMany });
                    }
                    // A name that is not UTF-8 is listed with this character, and cannot be opened by it.
                    Err(FileError::Missing) if name.contains(char::REPLACEMENT_CHARACTER) => {
                        skipped.push(Skipped { name, reason: SkipReason::BadName });
                    }
                    Err(error) => {
                        if let Standing::Skipped(reason) = self.why_unread(&name, error).await? {
                            skipped.push(Skipped { name, reason });
                        }
                    }
                }
            }
            self.take_in_if_many(sightings).await?;
        }
        Ok(skipped)
    }

    async fn take_in_if_many(&mut self, sightings: &mut Vec<Sighting>) -> Result<()> {
        if sightings.iter().map(|sighting| sighting.content.bytes().len()).sum::<usize>() > TAKE_IN_BYTES {
            self.take_in(std::mem::take(sightings)).await?;
        }
        Ok(())
    }

    /// Forgets the documents that have neither a revision nor a file.
    async fn forget_unmade(&mut self) -> Result<()> {
        for name in self.state.catalog.reserved.iter().map(|reserved| reserved.name.clone()).collect::<Vec<_>>() {
            if self.stat_file(&name).await?.is_none() {
                self.drop_reserved(&name).await?;
            }
        }
        Ok(())
    }
}
