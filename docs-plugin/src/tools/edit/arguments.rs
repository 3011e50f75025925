//! The arguments of `doc_edit`, and which of them go together.

use crate::service::Failure;
use crate::tools::context::{given, thread_id, without_secret};
use docs_core::documents::EditRequest;
use docs_core::text::edit::{Mixed, Operation, Side, Target};
use docs_core::{Answer, DocumentId, DocumentPath, Newer};
use schemars::JsonSchema;
use serde::Deserialize;

pub const MOST_EDITS: usize = 50;

#[derive(Deserialize, JsonSchema)]
pub struct Edit {
    /// The document's id or path. If every edit has all, also a directory (docs/) or *, which skips code, math and URLs
    id: String,
    /// The revision that you last saw. Required, except with a directory, * or an insert with no target
    expected_revision: Option<u32>,
    #[schemars(length(min = 1, max = MOST_EDITS))]
    edits: Vec<One>,
    /// If the document has changed since, merge with that. Only a clash is refused
    allow_newer: Option<bool>,
    /// The thread that this answers. Only its passage, and links to it, can change. Replaces its open suggestion
    thread: Option<String>,
    /// Needed with thread: tell the person what you changed
    reply: Option<String>,
    /// With thread: also resolve it
    resolve: Option<bool>,
    /// With thread: the passage's whole paragraph can change
    widen: Option<bool>,
    /// Pass true when you rename a heading by quote: repairs the addresses of links to it in all documents, not their words
    links: Option<bool>,
    /// Change nothing, and offer each edit for the person to accept or reject
    suggest: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
struct One {
    /// Exact Markdown that stands once
    quote: Option<String>,
    /// With quote: the target runs on to the end of the next place of these words. Saves quoting a long passage
    through: Option<String>,
    /// A heading's words: the target is all under it, subsections and link definitions too. The heading stays unless replacement opens with one
    section: Option<String>,
    /// Put replacement there and keep the target. Blank lines are added beside a section or the document, not a quote
    insert: Option<Beside>,
    /// The new text. Empty to delete
    replacement: Option<String>,
    /// With section: move it, comments and all, to before this heading
    move_before: Option<String>,
    /// With section: move it to after this heading's whole section
    move_after: Option<String>,
    /// Every occurrence of quote, also within longer words. Case counts
    all: Option<bool>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Beside {
    Before,
    After,
}

impl Edit {
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The directory that `id` names, if it names no document. The slash can be left out where nothing else is meant.
    pub fn directory(&self) -> Option<&str> {
        let id = self.id.trim();
        let is_document = id.is_empty() || DocumentId::parse(id).is_some() || DocumentPath::join("", id).is_markdown();
        let is_meant = self.expected_revision.is_none() && self.edits.iter().all(|edit| edit.all == Some(true));
        (id.ends_with(['/', '*']) || (is_meant && !is_document)).then_some(id)
    }

    pub fn request(&self, chat: &str) -> Result<EditRequest, Failure> {
        if !(1..=MOST_EDITS).contains(&self.edits.len()) {
            return Err(Failure::invalid(format!("edits has to hold 1 to {MOST_EDITS} edits.")));
        }
        if self.expected_revision == Some(0) {
            return Err(Failure::invalid("Revisions count from 1."));
        }
        let (operations, answer) = (self.operations()?, self.answer()?);
        let is_untargeted = |it: &Operation| matches!(it, Operation::Insert { target: Target::Document, .. });
        let wrong = match self.directory() {
            Some(_) if !operations.iter().all(|it| it.every().is_some()) => {
                Some("With a directory or *, every edit needs a quote and all: true.")
            }
            Some(_) if self.expected_revision.is_some() || answer.is_some() => {
                Some("With a directory or *, leave out expected_revision and thread.")
            }
            None if self.expected_revision.is_none() && !operations.iter().all(is_untargeted) => Some(
                "Give expected_revision, as doc_read or doc_list shows it. Only an insert with no target needs none.",
            ),
            _ => None,
        };
        wrong.map_or(Ok(()), |sentence| Err(Failure::invalid(sentence)))?;
        Ok(EditRequest {
            chat: chat.to_owned(),
            base: self.expected_revision,
            newer: if self.allow_newer == Some(true) { Newer::Merge } else { Newer::Refuse },
            operations,
            widen: self.widen == Some(true) && answer.is_some(),
            answer,
            suggest: self.suggest == Some(true),
            repairs_links: self.links == Some(true),
        })
    }

    /// Names every edit that is wrong.
    fn operations(&self) -> Result<Vec<Operation>, Failure> {
        let all: Vec<_> = self.edits.iter().map(One::operation).collect();
        let wrong =
            all.iter().zip(1..).filter_map(|(it, number)| Some(format!("\nEdit {number}: {}", it.as_ref().err()?)));
        match wrong.collect::<String>() {
            wrong if wrong.is_empty() => Ok(all.into_iter().flatten().collect()),
            wrong => Err(Failure::invalid(format!("Nothing was changed.{wrong}"))),
        }
    }

    fn answer(&self) -> Result<Option<Answer>, Failure> {
        let resolve = self.resolve == Some(true);
        match (given(&self.thread), given(&self.reply)) {
            (Some(thread), Some(reply)) => {
                Ok(Some(Answer { reply: without_secret(reply)?.to_owned(), thread: thread_id(thread).ok(), resolve }))
            }
            (None, None) if !resolve => Ok(None),
            (Some(_), None) => Err(Failure::invalid("With thread, give a reply that says what you changed.")),
            (None, _) => Err(Failure::invalid("reply and resolve need a thread.")),
        }
    }
}

impl One {
    fn operation(&self) -> Result<Operation, &'static str> {
        let [quote, through] = [&self.quote, &self.through].map(|words| words.as_deref().unwrap_or_default());
        let target = Target::of(quote, through, given(&self.section).unwrap_or_default(), self.all == Some(true))
            .map_err(|mixed| match mixed {
                Mixed::TwoTargets => {
                    "It has two targets. Give quote or section, not both. A quote is looked for in the whole document."
                }
                Mixed::ThroughAlone => "through needs a quote where the stretch starts.",
                Mixed::AllWithoutQuote => "all goes with a quote alone, without through or section.",
            })?;
        let (side, heading) = match (given(&self.move_before), given(&self.move_after)) {
            (Some(_), Some(_)) => return Err("Give move_before or move_after, not both."),
            (Some(heading), None) => (Side::Before, heading.to_owned()),
            (None, Some(heading)) => (Side::After, heading.to_owned()),
            (None, None) => return self.writing(target),
        };
        match target {
            _ if self.insert.is_some() || given(&self.replacement).is_some() => {
                Err("A move takes no replacement or insert. Change the words in another call.")
            }
            Target::Section(section) => Ok(Operation::Move { section, side, heading }),
            _ => Err("Only a section can be moved. Give its heading in section."),
        }
    }

    fn writing(&self, target: Target) -> Result<Operation, &'static str> {
        let side = self.insert.map(|beside| match beside {
            Beside::Before => Side::Before,
            Beside::After => Side::After,
        });
        let is_block = matches!(target, Target::Section(_) | Target::Document);
        match (side, self.replacement.clone()) {
            (None, _) if target == Target::Document => {
                Err("It has no target. Give a quote or a section, or insert to add at the start or the end.")
            }
            (None, Some(text)) => Ok(Operation::Replace { target, text }),
            (None, None) => Err("It has no replacement. An empty one deletes."),
            (Some(side), Some(text)) if !(if is_block { text.trim() } else { &text }).is_empty() => {
                Ok(Operation::Insert { target, side, text })
            }
            (Some(_), _) => Err("Give the text to insert in replacement."),
        }
    }
}
