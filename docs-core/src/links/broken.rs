//! The links that an edit of headings breaks.

use super::relink::new_fragment;
use super::{Address, LinkIndex};
use crate::markdown::{self, Link};
use crate::text::edit::{Renames, Replacement};
use crate::{DocumentId, DocumentPath};
use std::collections::{BTreeMap, HashSet};

/// The documents whose headings change, by path.
pub(crate) struct Renamed<'a>(pub BTreeMap<&'a str, (DocumentId, &'a Renames)>);

/// A link that no longer leads to its heading.
pub(crate) struct Broken {
    pub link: Link,
    /// The document that it leads to.
    pub target: DocumentId,
    /// Its new fragment, unless the heading is gone.
    pub repair: Option<Replacement>,
}

impl Renamed<'_> {
    /// The documents that may link to these headings, by path.
    pub fn sources(&self, index: &LinkIndex) -> BTreeMap<DocumentPath, DocumentId> {
        let own = self.0.iter().map(|(path, (id, _))| (DocumentPath::join("", path), *id));
        index.sources(self.0.keys().copied()).into_iter().chain(own).collect()
    }

    /// The broken links in `text`, which the document at `path` is about to have in place of `earlier`. An address
    /// that is new in it was written for the new headings.
    pub fn broken(&self, index: &LinkIndex, path: &str, earlier: &str, text: &str) -> Vec<Broken> {
        let known: HashSet<_> = markdown::links(earlier).into_iter().map(|link| &earlier[link.address]).collect();
        let broken = |link: Link| {
            let address = Address::of(text, &link).filter(|_| known.contains(&text[link.address.clone()]))?;
            let (fragment, &(target, renames)) = (address.fragment?, self.0.get(index.paths.resolve(path, &address)?)?);
            let range = link.address.end - fragment.len()..link.address.end;
            let repair = new_fragment(&address, fragment, renames).map(|text| Replacement { range, text });
            repair.as_ref().is_none_or(|repair| repair.text != fragment).then_some(Broken { link, target, repair })
        };
        markdown::links(text).into_iter().filter_map(broken).collect()
    }
}
