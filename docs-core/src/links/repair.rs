//! New addresses for the links that a move would lead elsewhere, each in the style it had.

use super::Address;
use super::resolve::{Paths, directories, is_name, literal_path, without_extension};
use crate::markdown::{self, Link, LinkForm};
use crate::text::edit::{self, Replacement};
use std::collections::{HashMap, HashSet};

/// A folder's files before and after some of them move.
pub struct Relocation {
    before: Paths,
    after: Paths,
    moved: HashMap<String, String>,
}

/// A text with new addresses.
#[derive(Debug, PartialEq, Eq)]
pub struct Repaired {
    /// The whole text.
    pub text: String,
    /// How many links have changed.
    pub links: usize,
    /// What turns the old text into this one.
    pub replacements: Vec<Replacement>,
}

/// No wiki link can name this path: it has a `#`, a `|`, a bracket or a backtick, or the quotation mark that the link
/// stands in.
#[derive(Debug, PartialEq, Eq)]
pub struct Unlinkable(pub String);

impl Repaired {
    /// `None` without changes, which are in the text's order.
    pub(crate) fn of(text: &str, changes: &[Replacement]) -> Option<Self> {
        let mut all = [changes, &new_labels(text, changes)].concat();
        all.sort_by_key(|change| change.range.start);
        (!changes.is_empty()).then(|| Self { text: edit::apply(text, &all), links: changes.len(), replacements: all })
    }
}

/// Foam defines `[note]: note.md` beside `[[note]]`, so that GitHub shows a link too. That label follows the wiki link,
/// unless an ordinary reference uses it or the new one is taken.
fn new_labels(text: &str, changes: &[Replacement]) -> Vec<Replacement> {
    if changes.is_empty() || !text.contains("[[") || !text.contains("]:") {
        return Vec::new();
    }
    let links = markdown::links(text);
    let head = |link: &Link| text[link.range.start..link.address.start].trim_end_matches('<').trim_end();
    let mut definitions: HashMap<_, _> = links
        .iter()
        .filter_map(|link| Some((head(link).strip_prefix('[')?.strip_suffix("]:")?, link.range.start + 1)))
        .collect();
    let references = text.match_indices('[').filter(|(at, _)| !text[..*at].ends_with('[')).filter_map(|(at, _)| {
        let end = at + 1 + text[at + 1..].find(['[', ']'])?;
        (text[end..].starts_with(']') && !text[end + 1..].starts_with([':', '('])).then(|| &text[at + 1..end])
    });
    let (taken, referenced): (HashSet<_>, HashSet<_>) = (definitions.keys().copied().collect(), references.collect());
    let mut labels = Vec::new();
    for link in links.iter().filter(|link| link.form == LinkForm::Wiki) {
        let next = changes.get(changes.partition_point(|change| change.range.start < link.address.start));
        let Some(change) = next.filter(|change| change.range.end <= link.address.end) else { continue };
        for end in [link.range.end - "]]".len(), link.address.end] {
            let old = &text[link.address.start..end];
            let new =
                [&text[link.address.start..change.range.start], &change.text, &text[change.range.end..end]].concat();
            if let Some(at) = definitions.remove(old).filter(|_| !referenced.contains(old) && !taken.contains(&*new)) {
                labels.push(Replacement { range: at..at + old.len(), text: new });
            }
        }
    }
    labels
}

impl Relocation {
    /// `moved` has the new path of each file, and of each directory, that gets one.
    pub fn new(before: Paths, moved: HashMap<String, String>) -> Self {
        let mut after = before.clone();
        let files: Vec<_> = moved.iter().filter(|(from, _)| after.remove(from)).collect();
        files.into_iter().for_each(|(_, to)| after.insert(to));
        Self { before, after, moved }
    }

    /// Where a file is afterwards.
    pub fn new_path<'a>(&'a self, path: &'a str) -> &'a str {
        self.moved.get(path).map_or(path, String::as_str)
    }

    /// Repairs the `links` of the document at `path`. `None` if none has to change.
    ///
    /// An address is written the shortest way, unless one of the document's `earlier` texts has a spelling for that
    /// link which is right again. So moving back gives back even a `../docs/a.md` that stood in `docs`.
    pub fn repair(
        &self,
        path: &str,
        text: &str,
        links: &[Link],
        earlier: &[&str],
    ) -> Result<Option<Repaired>, Unlinkable> {
        let earlier =
            std::cell::LazyCell::new(|| earlier.iter().map(|it| (*it, markdown::links(it))).collect::<Vec<_>>());
        let (mut changes, body_start) = (Vec::new(), markdown::body_start(text));
        for (index, link) in links.iter().enumerate() {
            let Some(address) = Address::of(text, link).filter(|it| !it.path.is_empty()) else { continue };
            let spellings = || {
                let alike = earlier.iter().filter(|(_, old)| old.len() == links.len() && old[index].form == link.form);
                alike
                    .filter_map(|(text, old)| Address::of(text, &old[index]))
                    .filter(|it| !it.path.is_empty())
                    .collect()
            };
            let new = match address.form {
                LinkForm::Wiki => self.wiki_address(path, &address, spellings)?,
                _ => self.path_address(path, &address, spellings),
            };
            let range = link.address.start..link.address.start + address.path.len();
            let quote = text[..link.range.start].chars().next_back().filter(|_| link.range.start < body_start);
            if let Some(new) = new.as_ref().filter(|new| quote.is_some_and(|quote| new.contains(quote))) {
                return Err(Unlinkable(new.clone()));
            }
            changes.extend(new.filter(|new| new != address.path).map(|text| Replacement { range, text }));
        }
        Ok(Repaired::of(text, &changes))
    }

    /// A link to a missing file goes on spelling that file's path.
    fn path_address<'a>(
        &self,
        old_from: &str,
        address: &Address,
        earlier: impl Fn() -> Vec<Address<'a>>,
    ) -> Option<String> {
        let literal = literal_path(old_from, address);
        let file = self.before.resolve(old_from, address);
        let old = file.unwrap_or(&literal);
        let (from, new) = (self.new_path(old_from), self.new_path(old));
        // A link that was in the right case has to stay so, since GitHub takes no other.
        let was_exact = literal == old || literal == without_extension(old);
        let is_right = |address: &Address| {
            let literal = literal_path(from, address);
            let is_exact = literal == new || (file.is_some() && literal == without_extension(new));
            if file.is_some() {
                self.after.resolve(from, address) == Some(new) && (is_exact || !was_exact)
            } else {
                is_exact
            }
        };
        // `../b/c.md` would still be right after its document moved into `b`, but no longer the shortest way.
        let is_shortest = |from| spell(from, &literal_path(from, address), address) == address.path;
        if is_right(address) && (is_shortest(from) || !is_shortest(old_from)) {
            // It stays, unless it once named the directory that both ends now move back to.
            let is_back = |it: &Address| is_right(it) && literal_path(old_from, it) != literal;
            let known = (from != old_from && new != old).then(earlier).into_iter().flatten().find(is_back);
            return known.map(|it| it.path.to_owned());
        }
        if let Some(known) = earlier().into_iter().find(is_right) {
            return Some(known.path.to_owned());
        }
        let omits_extension = file.is_some() && without_extension(&literal) == literal;
        let short = omits_extension.then(|| spell(from, without_extension(new), address));
        short.filter(|path| is_right(&Address { path, ..*address })).or_else(|| Some(spell(from, new, address)))
    }

    fn wiki_address<'a>(
        &self,
        old_from: &str,
        address: &Address,
        earlier: impl Fn() -> Vec<Address<'a>>,
    ) -> Result<Option<String>, Unlinkable> {
        let can_be_written = |path: &str| !path.contains(['#', '|', '[', ']', '`']) && path.trim() == path;
        let Some(old) = self.before.resolve(old_from, address) else {
            // A path to a file that is no document goes on spelling that file's path.
            let (from, literal) = (self.new_path(old_from), literal_path(old_from, address));
            let stays = is_name(address) || literal_path(from, address) == literal;
            return match (!stays).then(|| spell(from, &literal, address)) {
                Some(new) if !can_be_written(&new) => Err(Unlinkable(literal)),
                new => Ok(new),
            };
        };
        let (from, new) = (self.new_path(old_from), self.new_path(old));
        let is_right = |path: &str| self.after.resolve(from, &Address { path, ..*address }) == Some(new);
        let depth = |path: &str| path.matches('/').count();
        if is_right(address.path) {
            // It stays, unless it only lost its directory to an earlier move and can now have it back.
            let is_back = |it: &Address| {
                depth(it.path) > depth(address.path) && is_right(it.path) && self.before.resolve(old_from, it).is_none()
            };
            return Ok((old != new).then(earlier).into_iter().flatten().find(is_back).map(|it| it.path.to_owned()));
        }
        let known = earlier().into_iter().map(|it| it.path.to_owned());
        let omits_extension = without_extension(address.path) == address.path;
        let written = [if omits_extension { without_extension(new) } else { new }, new].into_iter().flat_map(|new| {
            let parts: Vec<_> = new.split('/').collect();
            let tails =
                (0..parts.len().saturating_sub(depth(address.path)).max(1)).rev().map(|at| parts[at..].join("/"));
            match is_name(address) {
                true => tails.chain([format!("/{new}")]).collect(),
                false => vec![spell(from, new, address)],
            }
        });
        let found = known.chain(written).find(|path| can_be_written(path) && is_right(path));
        found.map(Some).ok_or_else(|| Unlinkable(new.to_owned()))
    }
}

/// The path to `to` in the document `from`, from the root if `like` is, and with the escapes that `like` has.
fn spell(from: &str, to: &str, like: &Address) -> String {
    let is_rooted = like.path.starts_with('/');
    let here = if is_rooted { Vec::new() } else { directories(from) };
    let names: Vec<_> = to.split('/').filter(|name| !name.is_empty()).collect();
    let shared = here.iter().zip(&names).take_while(|(a, b)| a == b).count();
    let written: HashMap<_, _> = like.path.split('/').map(|part| (like.decode(part), part)).collect();
    let encode = |name: &&str| match written.get(*name) {
        Some(part) if !part.contains(':') || like.form == LinkForm::Wiki => (*part).to_owned(),
        _ => like.encode(name),
    };
    let mut parts = vec!["..".to_owned(); here.len() - shared];
    parts.extend(names[shared..].iter().map(encode));
    if is_rooted {
        parts.insert(0, String::new());
    } else if parts
        .first()
        .is_none_or(|first| first != ".." && (like.path.starts_with("./") || like.form == LinkForm::Wiki))
    {
        parts.insert(0, ".".to_owned());
    }
    parts.join("/") + if like.path.ends_with('/') || parts == [""] { "/" } else { "" }
}
