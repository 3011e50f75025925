//! Exported names that have changed. Each forwards to its successor.

/// Re-exported by `text::title`.
pub(crate) mod title {
    use crate::markdown;
    use std::ops::Range;

    /// Now [`markdown::TITLE_WINDOW`].
    #[deprecated = "use `markdown::TITLE_WINDOW`"]
    pub const TITLE_WINDOW: usize = markdown::TITLE_WINDOW;

    /// Now [`markdown::Heading`].
    #[deprecated = "use `markdown::Heading`"]
    pub type Heading = markdown::Heading;

    /// Now [`markdown::with_heading`].
    #[deprecated = "use `markdown::with_heading`"]
    pub fn with_heading(title: &str, text: &str) -> String {
        markdown::with_heading(title, text)
    }

    /// Now [`markdown::outline`].
    #[deprecated = "use `markdown::outline`"]
    pub fn outline(text: &str) -> Vec<markdown::Heading> {
        markdown::outline(text)
    }

    /// Now [`markdown::paragraph_around`].
    #[deprecated = "use `markdown::paragraph_around`"]
    pub fn paragraph_around(text: &str, range: Range<usize>) -> Range<usize> {
        markdown::paragraph_around(text, range)
    }
}

/// Re-exported by `text::passage`.
pub(crate) mod passage {
    use crate::text::passage::{self, DeletedContext, Passage};

    /// Now [`DeletedContext`].
    #[deprecated = "use `DeletedContext`"]
    pub type Home = DeletedContext;

    /// Now [`passage::map`].
    #[deprecated = "use `passage::map`"]
    pub fn follow(before: &str, after: &str, passages: &mut [Passage]) {
        passage::map(before, after, passages);
    }
}
