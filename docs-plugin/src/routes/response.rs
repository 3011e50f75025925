//! Answers to requests.

use crate::service::Failure;
use docs_host_api::Response;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;

pub type Reply = Result<Response, Failure>;

pub fn bytes(status: u16, headers: &[(&str, &str)], body: Vec<u8>) -> Response {
    let headers = headers.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect();
    Response::Whole { status, headers, body }
}

/// A file to save under this name.
pub fn attachment(name: &str, kind: &str, body: Vec<u8>) -> Response {
    const NOT_PLAIN: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
    let plain = name.replace(|c| !matches!(c, ' '..='~') || matches!(c, '"' | '\\'), "_");
    let disposition =
        format!("attachment; filename=\"{plain}\"; filename*=UTF-8''{}", utf8_percent_encode(name, NOT_PLAIN));
    let headers = [("Content-Type", kind), ("Cache-Control", "no-store"), ("Content-Disposition", &disposition)];
    bytes(200, &headers, body)
}

pub fn json(status: u16, body: &impl Serialize) -> Response {
    let body = serde_json::to_vec(body).expect("no wire type has a map with keys that are not text");
    bytes(status, &[("Content-Type", "application/json; charset=utf-8"), ("Cache-Control", "no-store")], body)
}

pub fn ok(body: &impl Serialize) -> Reply {
    Ok(json(200, body))
}
