//! Word files that come back: how they are read, and what they bring.

mod edits;
mod fuzz;
mod kit;
mod seeded;
