//! Lines, words, offsets and common prefixes: the string helpers under `markdown`, `text` and `history`.

mod common;
mod lines;
pub mod offsets;
mod words;

pub(crate) use self::{common::*, lines::*, words::*};
