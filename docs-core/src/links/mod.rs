//! Links between the files of a folder: where they lead, which lead to a document, and moves that break none.
//!
//! [`Address`], [`Paths`] and [`Relocation`] are pure. [`LinkIndex`] holds the links of every document.

mod address;
mod broken;
mod index;
mod move_back;
mod moves;
mod not_included;
mod relink;
mod repair;
mod resolve;
mod targets;

pub use address::Address;
pub(crate) use broken::{Broken, Renamed};
pub use index::{Backlink, LinkIndex};
pub(crate) use move_back::MoveBack;
pub(crate) use moves::carry_changes;
pub use moves::{MoveOptions, MoveRefusal, Repairs, move_directory, move_document};
pub use relink::relink;
pub use repair::{Relocation, Repaired, Unlinkable};
pub use resolve::Paths;
pub use targets::{OtherFiles, Target, targets};
