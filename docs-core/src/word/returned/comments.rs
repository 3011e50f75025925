//! A file's comments become threads and replies, unless they went out with it or have come in before.

use std::collections::HashMap;
use std::ops::Range;

use super::inbox::Inbox;
use super::passages::nearest_words;
use crate::strings;
use crate::text::passage::{self, Passage};
use crate::word::fingerprint;
use crate::word::model::{Comment, Document};
use crate::{CommentId, Speaker, Status, ThreadError, ThreadId};

/// A comment that is stored, or was when the file was exported.
struct Known<'a> {
    thread: ThreadId,
    name: Option<&'a str>,
    body: &'a str,
    /// Where its thread is today.
    at: Option<Range<usize>>,
    /// If it was exported, whether it was resolved then.
    exported: Option<bool>,
}

/// By fingerprint. Each is taken out when the file shows it, so that words said twice count twice.
struct Pool<'a> {
    known: HashMap<u32, Vec<Known<'a>>>,
    /// The file says which comments went out with it.
    has_record: bool,
}

impl<'a> Pool<'a> {
    fn new(inbox: &Inbox<'a>, file: &Document) -> Self {
        let (mut pool, mut places) = (HashMap::<_, Vec<Known>>::new(), HashMap::new());
        for thread in inbox.today.threads {
            let at = thread.placement.range(inbox.today.text, &inbox.offsets);
            for comment in thread.comments.iter().skip(usize::from(thread.suggestion.is_some())) {
                let known = Known {
                    thread: thread.id,
                    name: comment.name.as_deref(),
                    body: &comment.body,
                    at: at.clone(),
                    exported: None,
                };
                pool.entry(fingerprint(&comment.body)).or_default().push(known);
            }
            places.insert(thread.id, at);
        }
        for &(thread, words, resolved) in file.origin.iter().flat_map(|origin| &origin.comments) {
            let alike = pool.entry(words).or_default();
            match alike.iter_mut().find(|known| known.thread == thread && known.exported.is_none()) {
                Some(stored) => stored.exported = Some(resolved),
                None => alike.push(Known {
                    thread,
                    name: None,
                    body: "",
                    at: places.get(&thread).cloned().flatten(),
                    exported: Some(resolved),
                }),
            }
        }
        Self { known: pool, has_record: file.origin.is_some() }
    }

    fn take(&mut self, comment: &Comment, fits: impl Fn(&Known) -> bool) -> Option<Known<'a>> {
        let alike = self.known.get_mut(&fingerprint(&comment.body))?;
        let author = &*comment.by.author;
        let is_it = |known: &Known| match known.exported {
            // What did not go out can only have come in, with this name and these words.
            None if self.has_record => {
                known.name == Some(author) && known.body.split_whitespace().eq(comment.body.split_whitespace())
            }
            _ => known.name.is_none_or(|name| name == author),
        };
        let at = alike.iter().position(|known| is_it(known) && fits(known))?;
        Some(alike.remove(at))
    }
}

/// `places` are the bytes of `exported` that each of the file's comments is on.
pub fn add(inbox: &mut Inbox, exported: &str, file: &Document, places: &[Range<usize>]) -> Result<(), ThreadError> {
    let (mut threads, mut were, mut index) = (Vec::new(), Vec::new(), 0);
    for thread in file.comments.chunk_by(|_, next| next.parent.is_some()) {
        let said: Vec<_> = thread.iter().filter(|comment| !strings::is_blank(&comment.body)).collect();
        if !said.is_empty() {
            were.push(Passage::at(exported, nearest_words(exported, places[index].clone())));
            threads.push((said, thread[0].resolved));
        }
        index += thread.len();
    }
    if threads.len() > crate::limits::THREADS * crate::limits::COMMENTS {
        return Err(ThreadError::TooMany);
    }
    let mut passages = were.clone();
    if exported != inbox.today.text {
        passage::map(exported, inbox.today.text, &mut passages);
    }

    // The same words in the same place are surest, and are matched first.
    let mut pool = Pool::new(inbox, file);
    let overlaps = |known: &Known, passage: &Passage| match (&known.at, &passage.at) {
        (Some(a), Some(b)) => a.start <= b.end && b.start <= a.end,
        (a, b) => a == b,
    };
    let placed =
        threads.iter().zip(&passages).map(|((said, _), passage)| pool.take(said[0], |it| overlaps(it, passage)));
    let placed: Vec<_> = placed.collect();
    let mut threads: Vec<_> = threads.into_iter().zip(placed).zip(were).zip(passages).collect();
    // Where a save has made every reply a comment, one that ends with the comment before it answers that.
    let is_flat = file.from_libreoffice && file.comments.iter().all(|comment| comment.parent.is_none());
    threads.dedup_by(|((((said, _), known), was), _), ((((earlier, _), thread), above), _)| {
        let ends = |passage: &Passage| passage.at.as_ref().map(|at| at.end);
        let is_reply = is_flat
            && ends(was) == ends(above)
            && known.as_ref().is_none_or(|known| thread.as_ref().is_some_and(|it| it.thread == known.thread));
        if is_reply && known.is_none() {
            earlier.append(said);
        }
        is_reply
    });
    for ((((said, resolved), known), was), passage) in threads {
        let key = inbox.key(&[&said[0].by.author, &said[0].body, &was.prefix, &was.quote, &was.suffix]);
        let is_ours =
            |it: &Known| it.exported.is_some() || (file.origin.is_none() && it.name.is_none() && it.at.is_none());
        let known = known.or_else(|| pool.take(said[0], is_ours));
        // A mark counts once, so that it does not undo a reopening. The id of a comment remembers it: the first
        // one's if the thread came in resolved, or else that of a note.
        let came_resolved = CommentId::from_key(key, "resolved");
        let note = CommentId::from_key(came_resolved, &said.len().to_string());
        let id = known.as_ref().map(|known| known.thread).or(inbox.thread_of(key)).or(inbox.thread_of(came_resolved));
        let is_old_mark = match known.and_then(|known| known.exported) {
            Some(went_out_resolved) => went_out_resolved,
            None => inbox.thread_of(came_resolved).is_some(),
        } || inbox.thread_of(note).is_some();
        let mut thread = id.and_then(|id| inbox.get(id));
        let was_open = thread.as_ref().map(|thread| thread.status == Status::Open);
        for (index, comment) in said.into_iter().enumerate().skip(usize::from(id.is_some())) {
            let key = if index == 0 { key } else { inbox.key(&[&key.to_string(), &comment.by.author, &comment.body]) };
            let is_known = |it: &Known| Some(it.thread) == id || (is_flat && index > 0 && it.exported.is_some());
            if pool.take(comment, is_known).is_some() || inbox.thread_of(key).is_some() {
                continue;
            }
            if let Some(thread) = &mut thread {
                inbox.reply(thread, key, Some(&comment.by), &comment.body)?;
                inbox.counts.replies += 1;
            } else {
                let key = if resolved && index == 0 { came_resolved } else { key };
                thread = Some(inbox.thread(passage.clone(), key, Some(&comment.by), &comment.body)?);
                inbox.counts.threads += 1;
            }
        }
        let Some(mut thread) = thread else { continue };
        if resolved && !(was_open == Some(true) && is_old_mark) {
            if was_open == Some(true) {
                inbox.counts.resolved += 1;
                if thread.comments.len() < crate::limits::COMMENTS {
                    inbox.reply(&mut thread, note, None, "Resolved in Word.")?;
                }
            }
            thread.mark_resolved(Speaker::User(None), None, inbox.today.now)?;
        }
        match was_open {
            Some(_) => inbox.update(thread),
            None => inbox.start(thread)?,
        }
    }
    Ok(())
}
