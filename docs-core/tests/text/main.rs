//! The rules about text. `DOCS_CORPUS` names a folder of real Markdown files for the seeded tests. `DOCS_LONG=1` runs
//! all rounds at full sizes, and `DOCS_ROUNDS` multiplies the rounds.

mod authors;
mod clashes;
mod dialect;
mod edits;
mod files;
mod fuzz;
mod groups;
mod hostile;
mod kit;
mod links;
mod markdown_edits;
mod merge;
mod merge_against_git;
mod passages;
mod passages_at_random;
mod review;
mod titles;
mod word_model;
