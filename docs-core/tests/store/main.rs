//! The store on a real disk, with real git as the judge of what it writes.
#![allow(clippy::disallowed_methods)]

mod crashes;
mod history;
mod history_crashes;
mod history_trees;
mod kit;
mod place;
mod review;
mod texts;
mod transactions;
mod writers;
