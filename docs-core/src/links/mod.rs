//! Links between the files of a folder: where they lead, and moves that break none.

mod address;
mod repair;
mod resolve;

pub use address::Address;
pub use repair::{Relocation, Repaired, Unlinkable};
pub use resolve::Paths;
