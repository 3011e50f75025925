//! The rules about text. `DOCS_CORPUS` names a folder of real Markdown files for the seeded tests, and `DOCS_ROUNDS`
//! multiplies their length.

mod edits;
mod files;
mod fuzz;
mod hostile;
mod kit;
mod merge;
mod merge_against_git;
mod passages;
mod passages_at_random;
mod review;
mod titles;
