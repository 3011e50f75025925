//! Repairing the links to a heading that was renamed.

use super::moves::{carry_changes, refresh};
use super::{Address, LinkIndex, Repaired, Repairs};
use crate::markdown::{Anchors, LinkForm, outline, slug};
use crate::text::edit::{Renames, Replacement};
use crate::transaction::retrying;
use crate::{CoreResult, DocumentId, LockedStore, RevisionNumber, Transaction, Writer};
use std::collections::BTreeMap;

/// How many revisions are looked through to learn which of several headings with the same words was renamed.
const LOOK_BACK: usize = 20;

/// Repairs the links to the heading that had the words `from` and now has `to`. `None` if no heading has those.
///
/// Links to other headings are repaired too where that changes their slugs' numbers.
pub async fn relink(
    index: &mut LinkIndex,
    store: &mut LockedStore<'_>,
    id: DocumentId,
    [from, to]: [&str; 2],
    is_dry_run: bool,
) -> CoreResult<Option<Repairs>> {
    retrying!(async {
        refresh(index, store).await?;
        let Some(renames) = anchors(store, id, from, to).await? else { return Ok(None) };
        let target = store.document(id)?.path();
        let sources: BTreeMap<_, _> = index.sources([&*target]).into_iter().chain([(target.clone(), id)]).collect();
        let (mut transaction, mut repairs) = (Transaction::default(), Repairs::default());
        for (path, source) in sources {
            let old = store.content(source).await?;
            let changes = index.links(source).iter().filter_map(|link| {
                let address =
                    Address::of(old.text(), link).filter(|it| index.paths.resolve(&path, it) == Some(&target))?;
                let fragment = address.fragment?;
                let new = new_fragment(&address, fragment, &renames).filter(|new| new != fragment)?;
                Some(Replacement { range: link.address.end - fragment.len()..link.address.end, text: new })
            });
            let repaired = Repaired::of(old.text(), &changes.collect::<Vec<_>>());
            let content = repairs.count(&path, old, repaired.as_ref());
            carry_changes(store, &mut transaction, source, repaired, &content).await?;
            transaction.write(store, source, content, Writer::User).await?;
        }
        if !is_dry_run {
            transaction.commit(store).await?;
        }
        Ok(Some(repairs))
    })
}

/// The document's headings before the renaming and after it.
async fn anchors(store: &mut LockedStore<'_>, id: DocumentId, from: &str, to: &str) -> CoreResult<Option<Renames>> {
    let after = outline(crate::documents::open(store, id).await?.text());
    let candidates: Vec<_> = (0..after.len()).filter(|at| slug(&after[*at].text) == slug(to.trim())).collect();
    let Some(mut renamed) = candidates.first().copied() else { return Ok(None) };
    for number in (1..store.document(id)?.revision).rev().take(if candidates.len() > 1 { LOOK_BACK } else { 0 }) {
        let old = outline(store.content_at(id, RevisionNumber(number)).await?.text());
        if let Some(at) =
            candidates.iter().find(|at| old.get(**at).is_some_and(|it| slug(&it.text) == slug(from.trim())))
        {
            renamed = *at;
            break;
        }
    }
    let mut before = after.clone();
    before[renamed].text = from.trim().to_owned();
    let successors = (0..after.len()).map(Some).collect();
    Ok(Some(Renames { before: Anchors::of_outline(before), after: Anchors::of_outline(after), successors }))
}

/// The fragment that leads where this one did, which may be itself. `None` if its heading is gone.
pub(super) fn new_fragment(address: &Address, fragment: &str, renames: &Renames) -> Option<String> {
    let parts: Option<Vec<_>> = fragment.split('#').map(|part| new_part(address, part, renames)).collect();
    Some(parts?.join("#"))
}

/// A slug stays a slug, and a heading's words stay words if they name it.
fn new_part(address: &Address, written: &str, Renames { before, after, successors }: &Renames) -> Option<String> {
    let old = address.decode(written);
    let Some(was) = before.heading(&old) else { return Some(written.to_owned()) };
    let Some(index) = successors[was] else { return after.has(&old).then(|| written.to_owned()) };
    let ((old_heading, old_slug), (heading, slug)) = (&before.headings[was], &after.headings[index]);
    // GitHub takes nothing but the very slug, so one that we would still understand has to change too.
    if after.heading(&old) == Some(index) && (old != *old_slug || old == *slug) {
        return Some(written.to_owned());
    }
    let was_words = match address.form {
        LinkForm::Wiki => old != *old_slug || old == old_heading.text,
        _ => old.contains(' '),
    };
    let words = heading
        .text
        .split(['#', '|', '[', ']', '^', '`', ' '])
        .filter(|it| !it.is_empty())
        .collect::<Vec<_>>()
        .join(" ");
    Some(address.encode(if was_words && after.heading(&words) == Some(index) { &words } else { slug }))
}
