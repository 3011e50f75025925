//! Tells an address that a colleague changed from one that a program rewrote.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use percent_encoding::percent_decode_str;

use crate::hash;
use crate::word::model::Document;

/// How many names of a path, from its end, can be those of an exported link.
const DEPTH: usize = 32;

/// An address without what a save in Word or LibreOffice spells in other ways.
struct Address {
    /// With the scheme. A file has none.
    host: Option<String>,
    /// Of a file, without the steps up that it starts with.
    path: Vec<String>,
    fragment: String,
}

impl Address {
    fn parse(address: &str) -> Self {
        let address = percent_decode_str(address).decode_utf8_lossy().replace('\\', "/");
        let (place, fragment) = address.split_once('#').unwrap_or((&address, ""));
        let (place, fragment) = (place.trim_end_matches(['/', '.', '?']), fragment.to_owned());
        if let Some((scheme, rest)) = place.split_once("://").filter(|it| !it.0.eq_ignore_ascii_case("file")) {
            let (host, path) = rest.split_at(rest.find(['/', '?']).unwrap_or(rest.len()));
            let host = Some(format!("{scheme}:{host}").to_lowercase());
            return Self { host, path: vec![path.trim_start_matches('/').to_owned()], fragment };
        }
        let mut path = Vec::new();
        for name in place.split('/') {
            match name {
                "" | "." => {}
                ".." => drop(path.pop()),
                name => path.push(name.to_owned()),
            }
        }
        Self { host: None, path, fragment }
    }

    /// Of the same address without its first folders.
    fn key(&self, skipped: usize) -> u64 {
        hash((&self.host, &self.path[skipped..], &self.fragment))
    }
}

/// Equal for all spellings of an address.
pub fn key(address: &str) -> u64 {
    Address::parse(address).key(0)
}

/// A program rewrites a relative address for the folder that it saves in, which puts folders before it. Such an
/// address gets its exported spelling again.
pub fn restore(exported: &Document, returned: &mut Cow<Document>) {
    fn links(document: &Document) -> impl Iterator<Item = &Arc<str>> {
        document.paragraphs.iter().flat_map(|it| &it.spans).filter_map(|span| span.format.link.as_ref())
    }
    let known: HashMap<_, _> = links(exported).map(|link| (key(link), link)).collect();
    // Word makes it absolute, if anything.
    let may_be_rewritten =
        |link: &&Arc<str>| returned.from_libreoffice || link.starts_with(['/', '\\', '.']) || link.contains(':');
    let rewritten = links(returned).filter(may_be_rewritten).filter_map(|link| {
        let address = Some(Address::parse(link)).filter(|it| it.host.is_none() && !known.contains_key(&it.key(0)))?;
        let mut skipped = address.path.len().saturating_sub(DEPTH)..address.path.len();
        Some((link.clone(), *skipped.find_map(|skipped| known.get(&address.key(skipped)))?))
    });
    let rewritten: HashMap<_, _> = rewritten.collect();
    if rewritten.is_empty() {
        return;
    }
    let spans = returned.to_mut().paragraphs.iter_mut().flat_map(|it| &mut it.spans);
    for link in spans.filter_map(|span| span.format.link.as_mut()) {
        if let Some(exported) = rewritten.get(link) {
            *link = Arc::clone(exported);
        }
    }
}
