//! The store, history, merge, passages and comments of Documents.

mod durable;
pub mod fault;
pub mod history;
pub mod place;
pub mod text;
