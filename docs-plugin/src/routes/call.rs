//! A request: its folder, its ids and its fields, each checked as it is asked for.

use crate::app::App;
use crate::chat_files::ChatFiles;
use crate::folders::no_folder;
use crate::refusal::Failure;
use crate::wire::Reason;
use docs_core::{DocumentId, Visit, weighty};
use docs_host_api::Request;
use serde_json::{Map, Value};
use std::sync::Arc;

pub struct Call {
    pub app: Arc<App>,
    pub request: Request,
    files: Option<ChatFiles>,
}

impl Call {
    pub async fn new(app: &Arc<App>, request: Request) -> Result<Self, Failure> {
        let files = match request.params.get("folder") {
            Some(id) => Some(app.folders.by_id(app, id).await?),
            None => None,
        };
        Ok(Self { app: app.clone(), request, files })
    }

    pub fn files(&self) -> Result<&ChatFiles, Failure> {
        self.files.as_ref().ok_or_else(no_folder)
    }

    pub async fn enter(&self) -> Result<Visit<'_>, Failure> {
        Ok(self.files()?.enter().await?)
    }

    /// Enters the folder and looks at the document's file, which need not be there.
    pub async fn look_at(&self, id: DocumentId) -> Result<Visit<'_>, Failure> {
        let mut visit = self.enter().await?;
        visit.look_at(id).await?;
        Ok(visit)
    }

    pub fn param(&self, name: &str) -> &str {
        self.request.params.get(name).map_or("", String::as_str)
    }

    pub fn query(&self, name: &str) -> Option<&str> {
        self.request.query.get(name).map(String::as_str)
    }

    /// A number in the query that is at least `least`.
    pub fn query_number(&self, name: &str, least: u32) -> Result<Option<u32>, Failure> {
        self.query(name).map(|digits| number(name, digits, least)).transpose()
    }

    pub fn id(&self) -> Result<DocumentId, Failure> {
        DocumentId::parse(self.param("id"))
            .ok_or_else(|| Failure::said(404, Reason::NoDocument, "That is no document's id."))
    }

    /// The fields, once the id has shown to be well formed.
    pub fn document_fields(&self) -> Result<Fields, Failure> {
        self.id().and_then(|_| self.fields())
    }

    pub fn fields(&self) -> Result<Fields, Failure> {
        let body = &self.request.body;
        if body.is_empty() {
            return Ok(Fields(Map::new()));
        }
        let parsed = weighty(body.len() / 8, || serde_json::from_slice(body));
        parsed.map(Fields).map_err(|error| {
            Failure::invalid(format!("The request is not a JSON object of whole Unicode characters: {error}"))
        })
    }
}

/// A request's body. A field that is `null` counts as absent.
pub struct Fields(Map<String, Value>);

impl Fields {
    fn take(&mut self, name: &str) -> Option<Value> {
        self.0.remove(name).filter(|value| !value.is_null())
    }

    pub fn optional_text(&mut self, name: &str) -> Result<Option<String>, Failure> {
        match self.take(name) {
            Some(Value::String(text)) => Ok(Some(text)),
            Some(_) => Err(wrong(name, "text")),
            None => Ok(None),
        }
    }

    pub fn text(&mut self, name: &str) -> Result<String, Failure> {
        self.optional_text(name)?.ok_or_else(|| wrong(name, "text"))
    }

    pub fn optional_number(&mut self, name: &str, least: u32) -> Result<Option<u32>, Failure> {
        let digits = self.take(name).map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned));
        digits.map(|digits| number(name, &digits, least)).transpose()
    }

    pub fn revision(&mut self, name: &str) -> Result<u32, Failure> {
        self.optional_number(name, 1)?.map_or_else(|| number(name, "", 1), Ok)
    }

    pub fn flag(&mut self, name: &str) -> Result<Option<bool>, Failure> {
        self.take(name).map(|value| value.as_bool().ok_or_else(|| wrong(name, "true or false"))).transpose()
    }
}

fn wrong(name: &str, wanted: &str) -> Failure {
    Failure::invalid(format!("{name} has to be {wanted}."))
}

pub fn number(name: &str, digits: &str, least: u32) -> Result<u32, Failure> {
    let well_formed = digits.len() <= 9 && digits.bytes().all(|byte| byte.is_ascii_digit());
    let number = digits.parse().ok().filter(|number| well_formed && *number >= least);
    number
        .ok_or_else(|| Failure::said(400, Reason::Invalid, format!("{name} has to be a whole number from {least} on.")))
}
