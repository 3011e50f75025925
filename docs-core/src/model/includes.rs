//! Which paths outside `documents` the person has made documents of.

use super::path::ancestors;
use crate::{DOCUMENTS, DocumentPath};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::ops::Bound;
use ts_rs::TS;

/// Files and directories; the empty path is the whole folder. Of the rules above a file, the nearest decides.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Includes {
    /// What is included.
    pub paths: BTreeSet<String>,
    /// What is excluded below those, or below `documents`.
    #[serde(default)]
    pub except: BTreeSet<String>,
}

impl Includes {
    /// Whether the rules reach `path` without passing anything that a walk leaves out.
    pub(crate) fn covers(&self, path: &DocumentPath, is_left_out: impl Fn(&str) -> bool) -> bool {
        let decision = |path: &str| match path {
            _ if self.except.contains(path) => Some(false),
            _ if path == DOCUMENTS || self.paths.contains(path) => Some(true),
            _ => is_left_out(path).then_some(false),
        };
        (path.is_top_level() && path.is_markdown()) || ancestors(path).find_map(decision) == Some(true)
    }

    /// Whether the person has taken `path` out, itself or with its directory.
    pub(crate) fn excludes(&self, path: &str) -> bool {
        let rule = ancestors(path).find(|path| self.except.contains(*path) || self.paths.contains(*path));
        rule.is_some_and(|rule| self.except.contains(rule))
    }

    /// The included paths below a directory.
    pub(crate) fn below(&self, directory: &str) -> impl Iterator<Item = &str> {
        let prefix = if directory.is_empty() { String::new() } else { format!("{directory}/") };
        let after = self.paths.range((Bound::Excluded(prefix.clone()), Bound::Unbounded));
        after.map_while(move |path| path.strip_prefix(&prefix))
    }

    pub(crate) fn add(&mut self, path: &str) {
        self.except.remove(path);
        self.paths.insert(path.to_owned());
    }
}
