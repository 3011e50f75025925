//! Naming or repairing the links to the headings that edits rename.

use super::plan::{Plan, open_other};
use super::{BrokenLink, EditRequest};
use crate::links::{Broken, LinkIndex, Renamed, Repaired};
use crate::text::edit::Resolved;
use crate::text::offsets::line_of;
use crate::{CoreResult, DocumentId, LockedStore, block_if_large};
use std::collections::HashMap;

/// Gives the links that the plans break. Those that the request has repaired go into the plans instead.
///
/// While a new heading is only suggested, so are the new links to it.
pub async fn follow(
    store: &mut LockedStore<'_>,
    index: &LinkIndex,
    plans: &mut Vec<Plan>,
    request: &EditRequest,
) -> CoreResult<Vec<BrokenLink>> {
    let planned: HashMap<DocumentId, usize> = plans.iter().enumerate().map(|(at, plan)| (plan.id, at)).collect();
    let renamed = plans.iter().filter_map(|plan| Some((&*plan.path, (plan.id, plan.renames.as_ref()?))));
    let renamed = Renamed(renamed.collect());
    let is_suggested = |id: DocumentId| plans[planned[&id]].suggests;
    let (mut left, mut repaired, mut others) = (Vec::new(), Vec::new(), Vec::new());
    for (path, id) in renamed.sources(index) {
        let plan = planned.get(&id).map(|at| &plans[*at]);
        let current = match plan {
            Some(plan) => Some(plan.current.clone()),
            None => open_other(store, id, &request.chat).await?,
        };
        let Some(current) = current else { continue };
        let text = plan.filter(|plan| !plan.suggests).map_or(current.text(), |plan| &plan.merged);
        let broken = block_if_large(text.len(), || renamed.broken(index, &path, current.text(), text));
        let suggests = plan.map_or_else(|| broken.iter().all(|it| is_suggested(it.target)), |plan| plan.suggests);
        let can_repair =
            request.repairs_links && current.encoding().writable() && !plan.is_some_and(Plan::replaces_suggestion);
        let (mut repairs, mut line, mut counted) = (Vec::new(), 1, 0);
        for Broken { link, repair, target } in broken {
            line += line_of(&text[counted..], link.address.start - counted) - 1;
            counted = link.address.start;
            let is_renamed = repair.is_some();
            match repair.filter(|_| can_repair && (suggests || !is_suggested(target))) {
                Some(repair) => repairs.push(repair),
                None => {
                    left.push(BrokenLink { path: path.clone(), line, address: text[link.address].into(), is_renamed })
                }
            }
        }
        if !repairs.is_empty() {
            repaired.push((planned.get(&id).copied().unwrap_or(plans.len() + others.len()), repairs));
            if plan.is_none() {
                others.push(Plan::new(store, id, [current.clone(), current.clone()], Resolved::default(), suggests)?);
            }
        }
    }
    plans.append(&mut others);
    for (at, repairs) in repaired {
        let plan = &mut plans[at];
        if !plan.suggests
            && let Some(repaired) = Repaired::of(&plan.merged, &repairs)
        {
            plan.merged = repaired.text;
        }
        plan.repairs = repairs;
    }
    Ok(left)
}
