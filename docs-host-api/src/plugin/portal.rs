//! The plugin's way to the portal.

use std::sync::Arc;

use crate::abi::HostObject;
use crate::message::ask;
use crate::{Batch, Emit, ErrorCode, HostCall, HostError, Outcome, Payload, StreamId};

/// The host of a running plugin. Cheap to clone, and usable from any thread.
#[derive(Clone)]
pub struct Host(pub(super) Arc<HostObject>);

impl Host {
    /// Gives one outcome for each call, in order; with `stop_at_error`, none after the first error.
    /// If the host cannot be reached or understood, that is the error of every call.
    pub async fn batch(&self, batch: Batch) -> Vec<Outcome> {
        let (calls, stop_at_error) = (batch.calls.len(), batch.stop_at_error);
        let is_whole = |outcomes: &[Outcome]| match outcomes.iter().position(Result::is_err) {
            Some(first_error) if stop_at_error => outcomes.len() == first_error + 1 && first_error < calls,
            _ => outcomes.len() == calls,
        };
        let message = match ask::<Vec<Outcome>>(|done| self.0.call(batch.encode(), done)).await {
            Ok(outcomes) if is_whole(&outcomes) => return outcomes,
            Ok(outcomes) => format!("the host gave {} outcomes for {calls} calls", outcomes.len()),
            Err(error) => error.to_string(),
        };
        let error = HostError { code: ErrorCode::Failed, errno: None, message };
        (0..if stop_at_error { calls.min(1) } else { calls }).map(|_| Err(error.clone())).collect()
    }

    /// Makes one call that is not about a chat's files.
    pub async fn call(&self, call: HostCall) -> Outcome {
        let mut outcomes = self.batch(Batch { calls: vec![call], ..Batch::default() }).await;
        outcomes.pop().expect("a batch has an outcome for each call")
    }

    /// Writes a line to the portal's log.
    pub fn log(&self, line: impl Into<String>) {
        self.0.emit(Emit::Log { line: line.into() }.encode());
    }

    /// Sends a server-sent event. It may be sent before the route has answered.
    pub fn send_event(&self, stream: StreamId, event: &str, id: Option<String>, data: String) {
        self.0.emit(Emit::Event { stream, event: event.to_owned(), id, data }.encode());
    }
}
