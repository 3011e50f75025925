//! Making, reading, saving, editing, renaming and deleting documents.

mod create;
mod edit;
mod include;
mod rename;
mod revisions;
mod save;
mod settings;
mod trash;

pub use crate::transaction::outside::scan::{Scan, find, scan};
pub use crate::transaction::outside::snapshot::{open, snapshot, touched};
pub use create::{NewDocument, create};
pub use edit::{
    Answer, BrokenLink, EditOutcome, EditReport, EditRequest, EditResult, EditScope, Edits, KnownLinks, Newer, edit,
    edit_in,
};
pub use include::{By, include_file, list_files, not_included, set_includes};
pub use rename::rename;
pub use revisions::size;
pub use save::{convert, restore, save, save_together};
pub use settings::{accept_folder, make_folder, set_suggestions_only, share};
pub use trash::{Trashed, delete, delete_for_good, remove_from_trash, restore_from_trash, trash};
pub(crate) use trash::{delete_in, former_path, restore_in};
