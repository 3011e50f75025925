//! The threads that an import starts or changes.

use std::collections::{BTreeMap, HashMap};

use super::{Counts, News};
use crate::text::offsets::Utf16;
use crate::text::passage::Passage;
use crate::time::Timestamp;
use crate::word::model::Change;
use crate::{
    Body, CommentId, DocumentId, Placement, RevisionNumber, Speaker, Status, Thread, ThreadError, ThreadId, limits,
};

/// Whose words they are if the file does not say.
const NO_NAME: &str = "Unknown";

/// A document as it is today.
#[derive(Clone, Copy)]
pub struct Today<'a> {
    /// Its id.
    pub id: DocumentId,
    /// Its text.
    pub text: &'a str,
    /// Its revision.
    pub revision: RevisionNumber,
    /// Its threads, on that text.
    pub threads: &'a [Thread],
    /// The time.
    pub now: Timestamp,
}

pub struct Inbox<'a> {
    pub today: Today<'a>,
    pub offsets: Utf16<'a>,
    pub counts: Counts,
    saved_by: Option<&'a str>,
    started: Vec<Thread>,
    changed: BTreeMap<ThreadId, Thread>,
    /// The thread of each stored comment.
    stored: HashMap<CommentId, ThreadId>,
    /// How often each key was asked for.
    keys: HashMap<CommentId, usize>,
}

impl<'a> Inbox<'a> {
    pub fn new(today: Today<'a>, saved_by: Option<&'a str>) -> Self {
        let stored =
            today.threads.iter().flat_map(|thread| thread.comments.iter().map(|it| (it.id, thread.id))).collect();
        let (counts, started, changed, keys) = Default::default();
        Self { today, offsets: Utf16::new(today.text), counts, saved_by, started, changed, stored, keys }
    }

    /// The id for what these parts describe, which is the same in every import. Said again, it gets another.
    pub fn key(&mut self, parts: &[&str]) -> CommentId {
        let key = CommentId::from_key(self.today.id, &parts.join("\0"));
        let count = self.keys.entry(key).or_default();
        *count += 1;
        CommentId::from_key(key, &count.to_string())
    }

    /// The thread that an earlier import put this comment in.
    pub fn thread_of(&self, key: CommentId) -> Option<ThreadId> {
        self.stored.get(&key).copied()
    }

    /// A thread of a colleague's, which is not yet added.
    pub fn thread(
        &self,
        passage: Passage,
        key: CommentId,
        by: Option<&Change>,
        words: &str,
    ) -> Result<Thread, ThreadError> {
        let placement = Placement::of(passage, &self.offsets, self.today.revision);
        let (first, rest) = split(words);
        let body = Body::parse(first)?.with_id(Some(key)).by(self.name(by));
        let mut thread = Thread::start(placement, Speaker::User(None), body, self.date(by))?;
        (thread.created_at, thread.updated_at) = (self.today.now.to_string(), self.today.now.to_string());
        self.reply(&mut thread, CommentId::from_key(key, "more"), by, rest)?;
        Ok(thread)
    }

    /// Adds a colleague's words to a thread, in as many comments as they need, and opens it.
    pub fn reply(
        &self,
        thread: &mut Thread,
        mut key: CommentId,
        by: Option<&Change>,
        mut words: &str,
    ) -> Result<(), ThreadError> {
        while !words.trim().is_empty() {
            let (first, rest) = split(words);
            // What the agent said is still news to the person.
            let news = (thread.answered, thread.unseen);
            thread.status = Status::Open;
            thread.add_reply(
                Speaker::User(None),
                Body::parse(first)?.with_id(Some(key)).by(self.name(by)),
                self.date(by),
            )?;
            (thread.answered, thread.unseen) = news;
            (key, words) = (CommentId::from_key(key, "more"), rest);
        }
        Ok(())
    }

    pub fn start(&mut self, thread: Thread) -> Result<(), ThreadError> {
        self.started.push(thread);
        if self.today.threads.len() + self.started.len() > limits::THREADS { Err(ThreadError::TooMany) } else { Ok(()) }
    }

    /// A stored thread as this import has left it so far.
    pub fn get(&self, id: ThreadId) -> Option<Thread> {
        self.changed.get(&id).or(self.today.threads.iter().find(|thread| thread.id == id)).cloned()
    }

    pub fn update(&mut self, thread: Thread) {
        if self.get(thread.id).as_ref() != Some(&thread) {
            self.changed.insert(thread.id, thread);
        }
    }

    pub fn finish(self) -> News {
        News { counts: self.counts, threads: self.changed.into_values().chain(self.started).collect() }
    }

    fn name<'b>(&'b self, by: Option<&'b Change>) -> &'b str {
        by.map(|by| &*by.author).or(self.saved_by).filter(|name| !name.is_empty()).unwrap_or(NO_NAME)
    }

    fn date(&self, by: Option<&Change>) -> Timestamp {
        let parse = |date: &str| date.parse::<jiff::Timestamp>().or_else(|_| format!("{date}Z").parse()).ok();
        let millis = by.and_then(|by| parse(by.date.as_ref()?)).map(|date| date.as_millisecond());
        millis.filter(|millis| *millis > 0).map_or(self.today.now, Timestamp::from_millis)
    }
}

/// As many words as one comment holds, and the rest.
fn split(words: &str) -> (&str, &str) {
    let words = words.trim();
    if words.len() <= limits::COMMENT_BYTES {
        return (words, "");
    }
    let head = &words[..words.floor_char_boundary(limits::COMMENT_BYTES)];
    let end = ["\n", " "].iter().find_map(|space| head.rfind(space).filter(|at| *at > head.len() / 2));
    words.split_at(end.unwrap_or(head.len()))
}
