//! The agents at work: their names, and the run that each is in. A restart forgets it, and new runs begin.

use crate::time::Timestamp;
use crate::{RunId, RunKind, RunOrigin, lock, writer_name};
use std::collections::HashMap;
use std::sync::Mutex;

/// Where no end of a turn is reported, a run ends after so long without a revision.
const QUIET_MILLIS: i64 = 2 * 60 * 1000;

/// All agents of a library, by chat. One from outside has an id that no chat has, and a name.
#[derive(Default)]
pub struct Agents(Mutex<HashMap<String, Agent>>);

#[derive(Default)]
struct Agent {
    name: Option<String>,
    run: Option<RunOrigin>,
    /// The run to come, whose words are known.
    next: Option<RunOrigin>,
    /// The words of the last turn. pi starts a turn anew, with no message, when it retries or has compacted.
    last_prompt: Option<String>,
    is_in_turn: bool,
    last_write: Option<Timestamp>,
}

impl Agents {
    fn with<T>(&self, chat: &str, work: impl FnOnce(&mut Agent) -> T) -> T {
        work(lock(&self.0).entry(chat.to_owned()).or_default())
    }

    /// Gives an agent from outside the name that its revisions, comments and runs get.
    pub fn introduce(&self, chat: &str, name: &str) {
        self.with(chat, |agent| agent.name = Some(writer_name(name)));
    }

    /// The name of an agent from outside.
    pub fn name(&self, chat: &str) -> Option<String> {
        lock(&self.0).get(chat)?.name.clone()
    }

    /// The run that the agent is in, or was in last if it reports no turns.
    pub fn run_of(&self, chat: &str) -> Option<RunId> {
        Some(lock(&self.0).get(chat)?.run.as_ref()?.id)
    }

    /// Notes the words that ask for the agent's next run.
    pub fn set_prompt(&self, chat: &str, prompt: &str) {
        let next = RunOrigin::new(RunKind::Turn, Some(prompt));
        self.with(chat, |agent| agent.next = Some(next));
    }

    /// The agent is done with what it was asked, also if it wrote nothing.
    pub fn forget_prompt(&self, chat: &str) {
        self.with(chat, |agent| agent.next = None);
    }

    /// All that the agent writes until [`Agents::end_turn`] is one run.
    pub fn begin_turn(&self, chat: &str) {
        self.with(chat, |agent| {
            let run = agent.next.take().unwrap_or_else(|| RunOrigin::new(RunKind::Turn, agent.last_prompt.as_deref()));
            agent.last_prompt.clone_from(&run.prompt);
            (agent.run, agent.is_in_turn) = (Some(run), true);
        });
    }

    /// Ends the agent's run.
    pub fn end_turn(&self, chat: &str) {
        self.with(chat, |agent| (agent.run, agent.is_in_turn) = (None, false));
    }

    /// What an agent goes on to write after its run was taken back is another run.
    pub(crate) fn split(&self, run: RunId) {
        let mut agents = lock(&self.0);
        let runs = agents.values_mut().filter_map(|agent| agent.run.as_mut());
        runs.filter(|origin| origin.id == run).for_each(|origin| origin.id = RunId::random());
    }

    /// The run of a revision that the agent writes now.
    pub(crate) fn run_for(&self, chat: &str, now: Timestamp) -> Option<RunOrigin> {
        self.with(chat, |agent| {
            let was_quiet = agent.last_write.replace(now).is_none_or(|it| now.millis() - it.millis() >= QUIET_MILLIS);
            if !agent.is_in_turn && (was_quiet || agent.run.is_none() || agent.next.is_some()) {
                agent.run = Some(agent.next.take().unwrap_or_else(|| RunOrigin::new(RunKind::Turn, None)));
            }
            agent.run.clone()
        })
    }
}
