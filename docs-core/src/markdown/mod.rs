//! What the core knows of Markdown, as pure functions: headings and links (with comrak), and block structure.

mod anchors;
pub(crate) mod blocks;
mod front_matter;
mod headings;
pub(crate) mod layout;
mod links;
pub(crate) mod meaning;
mod verbatim;

pub use self::anchors::{Anchors, slug};
pub use self::blocks::paragraph_around;
pub(crate) use self::front_matter::body_start;
pub use self::headings::{Heading, TITLE_WINDOW, first_heading, label, outline, with_heading};
pub use self::links::{Link, LinkForm, links};
pub(crate) use self::verbatim::verbatim;
