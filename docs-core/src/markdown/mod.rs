//! What the core knows of Markdown, as pure functions: headings (parsed by comrak) and block structure.

pub(crate) mod blocks;
pub(crate) mod front_matter;
mod headings;

pub use self::blocks::paragraph_around;
pub use self::headings::{Heading, TITLE_WINDOW, first_heading, label, outline, with_heading};
