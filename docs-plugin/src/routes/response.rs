//! Answers to requests.

use crate::service::Failure;
use docs_host_api::Response;
use serde::Serialize;

pub type Reply = Result<Response, Failure>;

pub fn bytes(status: u16, headers: &[(&str, &str)], body: Vec<u8>) -> Response {
    let headers = headers.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect();
    Response::Whole { status, headers, body }
}

pub fn json(status: u16, body: &impl Serialize) -> Response {
    let body = serde_json::to_vec(body).expect("no wire type has a map with keys that are not text");
    bytes(status, &[("Content-Type", "application/json; charset=utf-8"), ("Cache-Control", "no-store")], body)
}

pub fn ok(body: &impl Serialize) -> Reply {
    Ok(json(200, body))
}
