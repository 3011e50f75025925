//! Runs: what one writer changed in one go, in any number of documents.

use crate::strings::one_line;
use crate::text::offsets::cut;
use crate::text::secret;
use crate::{Author, DocumentId, DocumentPath, RevisionNumber, RunId, Via, limits};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// What sort of work a run was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum RunKind {
    /// An agent's turn, or its work until it fell quiet.
    Turn,
    /// A move or a renamed heading, with the repair of the links.
    Move,
    /// What came in from another kind of file.
    Import,
    /// Another run taken back.
    Undo,
    /// A burst of outside changes.
    #[serde(other)]
    Outside,
}

/// What each commit says of the run that it belongs to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunOrigin {
    /// The run's id.
    pub id: RunId,
    /// What sort of work it is.
    pub kind: RunKind,
    /// The words that asked for it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub prompt: Option<String>,
    /// The run that it takes back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub undoes: Option<RunId>,
    /// The files that it moved and that are no documents, each with its old and its new path.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<(DocumentPath, DocumentPath)>,
}

impl RunOrigin {
    /// A new run. The history keeps everything, so the prompt ends before anything that looks like a secret.
    pub(crate) fn new(kind: RunKind, prompt: Option<&str>) -> Self {
        let prompt = prompt.and_then(|prompt| {
            let start = cut(prompt.trim_start(), 4 * limits::PROMPT_UNITS);
            let safe = &start[..secret::find(start).map_or(start.len(), |found| found.range.start)];
            let line = one_line(safe);
            let shown = cut(&line, limits::PROMPT_UNITS);
            let is_whole = shown.len() == line.len() && safe.len() >= prompt.trim().len();
            (!shown.is_empty()).then(|| if is_whole { shown.to_owned() } else { format!("{shown}…") })
        });
        Self { id: RunId::random(), kind, prompt, undoes: None, files: Vec::new() }
    }
}

/// A run as the index has it.
#[derive(Clone, Debug, Deserialize)]
pub struct Run {
    /// Its id, and why it was made.
    pub origin: RunOrigin,
    /// Who made it.
    pub author: Author,
    /// The chat, for an agent's run.
    pub chat: Option<String>,
    /// The name of an outside agent or a colleague.
    pub name: Option<String>,
    /// What made it, for outside changes.
    pub via: Option<Via>,
    /// When it made its first revision.
    pub at: String,
    /// It was taken back, and that still stands.
    pub undone: bool,
    /// What it changed, in the order in which it began to.
    pub documents: Vec<RunDocument>,
}

/// A run's work in one document. Other writers' revisions may lie between its own.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct RunDocument {
    /// The document.
    pub id: DocumentId,
    /// The revision before the run's first, which is [`RevisionNumber::EMPTY`] if it made the document.
    pub from: RevisionNumber,
    /// The run's last revision.
    pub to: RevisionNumber,
}

/// A name as it is recorded: one line, within the limit, and never blank.
pub fn writer_name(raw: &str) -> String {
    let line = one_line(cut(raw.trim_start(), 4 * limits::NAME_UNITS));
    Some(cut(&line, limits::NAME_UNITS).trim_end()).filter(|name| !name.is_empty()).unwrap_or("Unknown").to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_one_short_line() {
        assert_eq!(writer_name(" Reviewer\r\n\u{2028}A\0"), "Reviewer A");
        assert_eq!(writer_name("\n"), "Unknown");
        assert_eq!(writer_name(&"🍎".repeat(500)), "🍎".repeat(limits::NAME_UNITS / 2));
    }

    #[test]
    fn a_prompt_is_one_short_line_without_a_secret() {
        let kept = |prompt: &str| RunOrigin::new(RunKind::Turn, Some(prompt)).prompt;
        assert_eq!(kept(" Say\n\nbooth. \n").as_deref(), Some("Say booth."));
        assert_eq!(kept(" \n"), None);
        assert_eq!(kept(&"a".repeat(9000)), Some("a".repeat(limits::PROMPT_UNITS) + "…"));
        assert_eq!(kept(&format!("Use ghp_{} for it", "aB3dE6gH9".repeat(4))).as_deref(), Some("Use…"));
    }
}
