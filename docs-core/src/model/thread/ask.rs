//! A comment's call for the agent, and how far it has come.

use super::{Status, Thread};
use crate::{Author, CommentId, ThreadError};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Why an ask did not reach the agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Undelivered {
    /// No chat of the folder was named.
    NoChat,
    /// The agent does not run in the portal's process.
    NoAgent,
    /// The chat could not be started.
    NotStarted,
    /// The chat took too long to start.
    TooSlow,
    /// The chat started, and did not take the message.
    NotTaken,
    /// The agent could not read the document.
    FileGone,
    /// No outside agent was waiting for it. The next that waits gets it.
    NotListening,
}

/// How far an ask has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Delivery {
    /// It will wake the agent.
    Waiting,
    /// It will wake the agent, in one message with the document's other such asks.
    WaitingTogether,
    /// A chat took it.
    Sent,
    /// There was no need any more.
    Dropped,
    /// It did not get there.
    #[serde(untagged)]
    Failed(Undelivered),
}

impl Delivery {
    /// Whether a wake is still to come.
    pub fn is_waiting(self) -> bool {
        matches!(self, Self::Waiting | Self::WaitingTogether)
    }
}

/// Why a delivered ask has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum AskOutcome {
    /// A stop or a restart dropped it from the chat's queue, or cut its run off.
    Lost,
    /// The model failed.
    Failed,
    /// The run ended without a reply in the thread.
    Unanswered,
}

/// A comment's call for the agent. A comment has at most one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ask {
    /// Given when the ask is first stored; 0 until then.
    pub id: i64,
    /// The comment that asks.
    pub comment: Option<CommentId>,
    /// The chat that is asked.
    pub chat: Option<String>,
    /// How far it has come.
    pub delivery: Delivery,
}

impl Thread {
    /// Asks the agent about the person's last comment, if the thread is open and has one.
    pub fn ask_together(&mut self, chat: Option<&str>) {
        let last = self.comments.iter().rfind(|comment| comment.author == Author::User);
        if let (Some(comment), Status::Open) = (last, self.status) {
            self.ask(comment.id, chat, Delivery::WaitingTogether);
            for ask in
                self.asks.iter_mut().filter(|ask| ask.delivery == Delivery::Waiting && ask.chat.as_deref() == chat)
            {
                ask.delivery = Delivery::WaitingTogether;
            }
            self.see();
        }
    }

    /// Asks about every comment that is unsent or unanswered, or else about the person's last, and reopens the thread.
    /// While a wake is to come that holds all of that, nothing changes.
    pub fn ask_again(&mut self, chat: Option<&str>) -> Result<(), ThreadError> {
        if self.unsent.is_empty() && self.asks.last().is_some_and(|ask| ask.delivery.is_waiting()) {
            return Ok(());
        }
        let last = self.comments.iter().rfind(|comment| comment.author == Author::User).map(|comment| comment.id);
        for comment in self.unanswered().collect::<Vec<_>>() {
            self.set_unsent(comment, true);
        }
        let newest = self.comments.iter().map(|comment| comment.id).rfind(|id| self.unsent.contains(id));
        let comment = newest.or(last).ok_or(ThreadError::CommentNotFound)?;
        self.reopen();
        self.see();
        self.ask(comment, chat, Delivery::Waiting);
        Ok(())
    }

    /// Whether the agent has said nothing since this ask's comment.
    pub fn is_unanswered(&self, ask: &Ask) -> bool {
        self.unanswered().any(|comment| Some(comment) == ask.comment)
    }

    /// The unsent comments go along with this one.
    pub(super) fn ask(&mut self, comment: CommentId, chat: Option<&str>, waiting: Delivery) {
        let delivery = if chat.is_some() { waiting } else { Delivery::Failed(Undelivered::NoChat) };
        self.set_unsent(comment, false);
        let unsent = if chat.is_some() { std::mem::take(&mut self.unsent) } else { Vec::new() };
        for comment in unsent.into_iter().chain([comment]).map(Some) {
            self.asks.retain(|ask| ask.comment != comment);
            self.asks.push(Ask { id: 0, comment, chat: chat.map(str::to_owned), delivery });
        }
        (self.to_agent, self.outcome) = (true, None);
    }

    pub(super) fn set_unsent(&mut self, comment: CommentId, is_unsent: bool) {
        self.unsent.retain(|id| *id != comment);
        self.unsent.extend(is_unsent.then_some(comment));
    }

    pub(super) fn mark_waiting_as_unsent(&mut self) {
        let waiting = self.asks.iter().filter(|ask| ask.delivery.is_waiting()).filter_map(|ask| ask.comment);
        waiting.collect::<Vec<_>>().into_iter().for_each(|comment| self.set_unsent(comment, true));
    }

    pub(super) fn cancel_ask(&mut self, comment: CommentId) {
        let before = self.asks.len();
        self.asks.retain(|ask| ask.comment != Some(comment));
        self.to_agent &= self.asks.len() == before || self.has_unanswered_ask();
    }

    pub(super) fn stop_asking(&mut self) {
        self.to_agent = false;
        for ask in self.asks.iter_mut().filter(|ask| ask.delivery.is_waiting()) {
            ask.delivery = Delivery::Dropped;
        }
    }

    pub(super) fn has_unanswered_ask(&self) -> bool {
        self.unanswered().next().is_some()
    }

    /// The comments that ask, since the agent's last.
    fn unanswered(&self) -> impl Iterator<Item = CommentId> {
        let since_answer = self.comments.iter().rev().take_while(|comment| comment.author != Author::Agent);
        since_answer.map(|comment| comment.id).filter(|id| self.asks.iter().any(|ask| ask.comment == Some(*id)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::time::Timestamp;
    use crate::{Body, Placement, Speaker, Stage};

    #[test]
    fn deleting_an_answer_that_came_before_the_wake_asks_again_and_wakes_nobody_until_the_ask_is_changed() {
        let (person, body) = (Speaker::User(Some("chat")), |words| Body::parse(words).unwrap());
        let now = Timestamp::now();
        let mut thread = Thread::start(Placement::default(), person, body("@agent Which day?"), now).unwrap();
        thread.add_reply(Speaker::Agent, body("Friday."), now).unwrap();
        thread.delete_comment(Speaker::Agent, thread.comments[1].id, Stage::Sent).unwrap();
        assert_eq!((thread.to_agent, thread.asks[0].delivery), (true, Delivery::Dropped));
        thread.edit_comment(person, thread.comments[0].id, body("@agent Which one?"), Stage::Sent, now).unwrap();
        assert_eq!((thread.to_agent, thread.asks[0].delivery), (true, Delivery::Waiting));
    }
}
