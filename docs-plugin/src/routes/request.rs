//! A request: its folder, its path's parameters, its query and its body.

use crate::service::{ChatFolder, Failure, Service};
use crate::wire::Reason;
use docs_core::{DocumentId, RevisionNumber, block_if_large};
use docs_host_api::Request;
use serde::Deserialize;
use serde::de::{DeserializeOwned, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use std::fmt::Display;
use std::sync::Arc;

pub struct Call<'a> {
    pub service: &'a Arc<Service>,
    pub request: Request,
    folder: Option<ChatFolder>,
}

impl<'a> Call<'a> {
    pub async fn new(service: &'a Arc<Service>, request: Request) -> Result<Self, Failure> {
        let folder = match request.params.get("folder") {
            Some(id) => Some(service.folder_by_id(id).await?),
            None => None,
        };
        Ok(Self { service, request, folder })
    }

    /// The folder that `:folder` names.
    pub fn folder(&self) -> Result<&ChatFolder, Failure> {
        self.folder.as_ref().ok_or_else(Failure::no_folder)
    }

    /// The document that `:id` names.
    pub fn id(&self) -> Result<DocumentId, Failure> {
        DocumentId::parse(self.param("id"))
            .ok_or_else(|| Failure::new(404, Reason::NoDocument, "That is no document's id."))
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

    /// The body, which has to be a JSON object. None at all reads as `{}`.
    pub fn body<T: DeserializeOwned>(&self) -> Result<T, Failure> {
        let body = if self.request.body.is_empty() { b"{}" } else { self.request.body.trim_ascii_start() };
        if !body.starts_with(b"{") {
            return Err(invalid("it is not a JSON object"));
        }
        block_if_large(body.len() / 8, || {
            let mut json = serde_json::Deserializer::from_slice(body);
            let parsed = serde_path_to_error::deserialize(&mut json).map_err(invalid)?;
            json.end().map(|()| parsed).map_err(invalid)
        })
    }
}

fn invalid(why: impl Display) -> Failure {
    Failure::malformed("The request does not fit", why)
}

pub fn number(name: &str, digits: &str, least: u32) -> Result<u32, Failure> {
    let well_formed = digits.len() <= 9 && digits.bytes().all(|byte| byte.is_ascii_digit());
    digits.parse().ok().filter(|number| well_formed && *number >= least).ok_or_else(|| no_number(name, least))
}

fn no_number(name: &str, least: u32) -> Failure {
    Failure::new(400, Reason::Invalid, format!("{name} has to be a whole number from {least} on."))
}

/// A field that the handler checks itself: a number, which may come as a string of digits, or one whose wrong type is
/// no reason to refuse. An array or an object is skipped unread.
#[derive(Deserialize)]
#[serde(transparent)]
pub struct Loose(Option<Scalar>);

impl Loose {
    /// The text, if it is one.
    pub fn text(self) -> Option<String> {
        if let Some(Scalar(Value::String(text))) = self.0 { Some(text) } else { None }
    }

    pub fn flag(self, name: &str) -> Result<bool, Failure> {
        let flag = self.0.map_or(Some(false), |given| given.0.as_bool());
        flag.ok_or_else(|| Failure::invalid(format!("{name} has to be true or false.")))
    }

    /// The value as it would be written in a query.
    pub fn written(self) -> Option<String> {
        self.0.map(|Scalar(value)| value.as_str().map_or_else(|| value.to_string(), str::to_owned))
    }

    pub fn number(self, name: &str, least: u32) -> Result<Option<u32>, Failure> {
        self.written().map(|digits| number(name, &digits, least)).transpose()
    }

    pub fn optional_revision(self, name: &str) -> Result<Option<RevisionNumber>, Failure> {
        Ok(self.number(name, 1)?.map(RevisionNumber))
    }

    pub fn revision(self, name: &str) -> Result<RevisionNumber, Failure> {
        self.optional_revision(name)?.ok_or_else(|| no_number(name, 1))
    }
}

/// A JSON value, with `null` in the place of an array or an object.
struct Scalar(Value);

impl<'de> Deserialize<'de> for Scalar {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Scalar(Value::Null))
    }
}

macro_rules! visit_scalars {
    ($($method:ident $type:ty),*) => {$(
        fn $method<E>(self, value: $type) -> Result<Self, E> {
            Ok(Self(value.into()))
        }
    )*};
}

impl<'de> Visitor<'de> for Scalar {
    type Value = Self;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("a JSON value")
    }

    visit_scalars!(visit_bool bool, visit_u64 u64, visit_i64 i64, visit_f64 f64, visit_str &str);

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self, A::Error> {
        IgnoredAny.visit_seq(items).map(|_| self)
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<Self, A::Error> {
        IgnoredAny.visit_map(entries).map(|_| self)
    }
}
