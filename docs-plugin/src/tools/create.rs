//! `doc_create`

use super::context::{Context, given};
use super::{Outcome, Tool};
use crate::service::wording::named;
use docs_core::{DocumentPath, NewDocument, RevisionNumber, Writer, documents};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

#[derive(Deserialize, JsonSchema)]
pub struct Create {
    /// Names the file, and becomes the heading if the Markdown has none
    title: String,
    markdown: Option<String>,
    /// Where in the folder, such as docs/setup.md. Default: in documents/
    path: Option<String>,
    /// project (default): every chat in this folder sees it. chat: only this one
    scope: Option<Whose>,
}

#[derive(PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Whose {
    Project,
    Chat,
}

impl Tool for Create {
    const NAME: &str = "doc_create";
    const LABEL: &str = "Create a document";
    const DESCRIPTION: &str = "Make a new Markdown document, which the person can open, edit and comment on. \
        Never replaces one.";
    const SNIPPET: &str = "Make a Markdown document to work on with the person";

    async fn run(self, context: &Context<'_>) -> Outcome {
        let own_chat = (self.scope == Some(Whose::Chat)).then(|| context.chat.to_owned());
        let whose = if own_chat.is_some() { "this chat's own" } else { "the project's" };
        let path = given(&self.path).map(|path| DocumentPath::of_document(context.relative(path))).transpose()?;
        let new = NewDocument::from_title(
            &self.title,
            &self.markdown.unwrap_or_default(),
            Writer::Agent(context.chat.to_owned()),
        )?;
        let mut store = context.folder.lock().await?;
        let id = documents::create(&mut store, &new.owned_by(own_chat).at(path)).await?;
        context.readings.note_since(context.chat, id, RevisionNumber::EMPTY, RevisionNumber::FIRST);
        let document = store.document(id)?;
        Ok((
            format!("Created {}, id {id}, revision 1, {whose}.", named(document)),
            context.about("create", document, json!({})),
        ))
    }
}
