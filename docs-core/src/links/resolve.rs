//! Which file an address names, as on GitHub and in Obsidian. Paths are from the chat's folder.

use super::Address;
use crate::markdown::LinkForm;
use std::collections::HashMap;
use unicode_normalization::UnicodeNormalization;

const EXTENSIONS: [&str; 2] = [".md", ".markdown"];

/// A set of files, by their `key`.
#[derive(Clone, Debug, Default)]
pub struct Paths(HashMap<String, Vec<String>>);

impl<S: AsRef<str>> FromIterator<S> for Paths {
    fn from_iter<I: IntoIterator<Item = S>>(paths: I) -> Self {
        let mut all = Self::default();
        paths.into_iter().for_each(|path| all.insert(path.as_ref()));
        all
    }
}

impl Paths {
    /// Adds a file that it does not have.
    pub fn insert(&mut self, path: &str) {
        self.0.entry(key(path)).or_default().push(path.to_owned());
    }

    /// Takes a file out. Says whether it was there.
    pub fn remove(&mut self, path: &str) -> bool {
        let key = key(path);
        let mut paths = self.0.remove(&key).unwrap_or_default();
        let was_there = paths.extract_if(.., |it| it == path).count() > 0;
        self.0.extend((!paths.is_empty()).then_some((key, paths)));
        was_there
    }

    /// The file that an address in the document `from` names. Its very spelling wins over another case or normal form.
    pub fn resolve<'a>(&'a self, from: &'a str, address: &Address) -> Option<&'a str> {
        if address.path.is_empty() {
            return Some(from);
        }
        let is_name = is_name(address);
        let wanted = if is_name { address.path.to_owned() } else { literal_path(from, address) };
        let candidates = self.0.get(&key(&wanted))?;
        let matching = |spell: fn(&str) -> String| {
            let wanted = spell(&wanted);
            let is_match = |path: &str| match path.strip_suffix(&wanted) {
                Some(above) => above.is_empty() || (is_name && above.ends_with('/')),
                None => false,
            };
            let matches = candidates.iter().filter(|path| {
                let path = spell(path);
                is_match(&path) || is_match(without_extension(&path))
            });
            Some(matches.map(String::as_str).collect::<Vec<_>>()).filter(|matches| !matches.is_empty())
        };
        nearest(matching(str::to_owned).or_else(|| matching(folded))?, from, wanted.matches('/').count())
    }
}

/// Obsidian's order: the whole path, then those below the linking document's directory, then the least deep.
fn nearest<'a>(matches: Vec<&'a str>, from: &str, wanted_depth: usize) -> Option<&'a str> {
    let here = &from[..from.rfind('/').map_or(0, |at| at + 1)];
    let rank = |path: &str| {
        let depth = path.matches('/').count();
        (depth != wanted_depth, !path.starts_with(here), depth)
    };
    let best = matches.iter().map(|path| rank(path)).min()?;
    let mut nearest = matches.into_iter().filter(|path| rank(path) == best);
    nearest.next().filter(|_| nearest.next().is_none())
}

/// Whether it is a wiki link that is looked for in the whole folder.
pub fn is_name(address: &Address) -> bool {
    address.form == LinkForm::Wiki && !["/", "./", "../"].iter().any(|start| address.path.starts_with(start))
}

/// The path that an address spells, whatever is there. It starts with `..` if it leaves the folder.
pub fn literal_path(from: &str, address: &Address) -> String {
    let path = address.decode(address.path);
    let mut parts = if path.starts_with('/') { Vec::new() } else { directories(from) };
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            part => parts.push(part),
        }
    }
    parts.join("/")
}

/// The directories on the way to a file.
pub fn directories(path: &str) -> Vec<&str> {
    path.rsplit_once('/').map_or_else(Vec::new, |(directory, _)| directory.split('/').collect())
}

/// What all addresses of a file have in common: its name in lower case and NFC, without `.md`.
pub fn key(path: &str) -> String {
    without_extension(&folded(path.rsplit('/').next().unwrap_or(path))).trim_end_matches(".md").to_owned()
}

fn folded(name: &str) -> String {
    if name.is_ascii() { name.to_ascii_lowercase() } else { name.to_lowercase().nfc().collect() }
}

/// A Markdown file's path without its extension, and any other as it is.
pub fn without_extension(path: &str) -> &str {
    let dot = path.rfind('.').filter(|at| EXTENSIONS.iter().any(|it| path[*at..].eq_ignore_ascii_case(it)));
    &path[..dot.unwrap_or(path.len())]
}
