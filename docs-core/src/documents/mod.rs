//! Making, reading, saving, editing, renaming and deleting documents.

mod create;
mod edit;
mod rename;
mod revisions;
mod save;
mod settings;

pub use crate::transaction::outside::scan::{find, scan};
pub use crate::transaction::outside::snapshot::{open, snapshot};
pub use create::{NewDocument, create};
pub use edit::{Answer, EditOutcome, Edits, Newer, edit};
pub use rename::{delete, rename};
pub use revisions::size;
pub use save::{convert, restore, save};
pub use settings::{accept_folder, make_folder, set_suggestions_only, share};
