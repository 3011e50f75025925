//! Turns the protocol's types into messages and back.

use abi_stable::std_types::RVec;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::sync::oneshot;

use crate::abi::{Completion, Message, Reply};

/// Why a call across the boundary has no answer.
#[derive(Debug, thiserror::Error)]
pub enum BoundaryError {
    /// The head is not the JSON of the expected type.
    #[error("a message could not be read: {0}")]
    Head(#[from] serde_json::Error),
    /// The head describes another number of byte parts than came with it.
    #[error("a message has {found} byte parts where its head describes {expected}")]
    Parts {
        /// What the head describes.
        expected: usize,
        /// What came.
        found: usize,
    },
    /// The other side's own words: it panicked, has stopped or could not read the call.
    #[error("{0}")]
    Failed(String),
}

/// A type that crosses the boundary. Its byte fields are left out of the JSON and travel as the message's parts.
pub trait Payload: Serialize + DeserializeOwned {
    /// The byte fields, in the order of the parts.
    fn byte_fields(&mut self) -> Vec<&mut Vec<u8>> {
        Vec::new()
    }

    /// Makes the message.
    fn encode(mut self) -> Message {
        let parts = self.byte_fields().into_iter().map(|bytes| RVec::from(std::mem::take(bytes))).collect();
        let head = serde_json::to_vec(&self).expect("the protocol's maps all have string keys");
        Message { head: head.into(), parts }
    }

    /// Reads a message.
    fn decode(message: Message) -> Result<Self, BoundaryError> {
        let mut value: Self = serde_json::from_slice(&message.head)?;
        let fields = value.byte_fields();
        if fields.len() != message.parts.len() {
            return Err(BoundaryError::Parts { expected: fields.len(), found: message.parts.len() });
        }
        for (field, part) in fields.into_iter().zip(message.parts) {
            *field = part.into_vec();
        }
        Ok(value)
    }
}

impl Payload for () {}

pub(crate) fn decode_reply<T: Payload>(reply: Reply) -> Result<T, BoundaryError> {
    T::decode(reply.into_result().map_err(|why| BoundaryError::Failed(why.into()))?)
}

/// Hands `send` a completion and waits for its reply.
pub(crate) async fn ask<T: Payload>(send: impl FnOnce(Completion)) -> Result<T, BoundaryError> {
    let (sender, receiver) = oneshot::channel();
    send(Completion::new(move |reply| drop(sender.send(reply))));
    decode_reply(receiver.await.expect("a completion replies even when it is dropped"))
}
