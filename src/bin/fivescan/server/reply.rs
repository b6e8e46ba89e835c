//! Responses, and the headers that all of them have.

use std::io;

use bytes::Bytes;
use fivescan::{ErrorKind, Hint};
use http_body_util::{Either, Full, channel::Channel};
use hyper::{
    Response, StatusCode,
    header::{self, HeaderName, HeaderValue},
};
use serde_json::json;

use crate::failure::Failure;

pub type Body = Either<Full<Bytes>, Channel<Bytes, io::Error>>;
pub type Answer = Result<Response<Body>, Refusal>;

/// The hash is that of the import map in `index.html`.
const POLICY: &str = "default-src 'none'; script-src 'self' 'sha256-slMQT+kr400xOFW71UDU8ZvMsX9BVAC8TTCckyKHZIQ='; \
                      style-src 'self'; connect-src 'self'; img-src 'self'; base-uri 'none'; form-action 'none'; \
                      frame-ancestors 'none'";

pub struct Refusal {
    status: StatusCode,
    cause: String,
    /// Whether the answer waits for the rule of the records that name none.
    needs_rule: bool,
}

impl Refusal {
    pub fn new(status: StatusCode, cause: impl Into<String>) -> Self {
        Self { status, cause: cause.into(), needs_rule: false }
    }

    pub fn bad(cause: impl Into<String>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, cause)
    }

    pub fn internal(cause: impl ToString) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, cause.to_string())
    }
}

pub fn asks_for_rule(error: &fivescan::Error) -> bool {
    matches!(error.hint(), Some(Hint::Rule(_)))
}

/// An error with its hint, which on the page names no flag.
pub fn in_plain_words(error: &fivescan::Error) -> String {
    error.hint().map_or_else(|| error.to_string(), |hint| format!("{error}; {hint}"))
}

impl From<fivescan::Error> for Refusal {
    fn from(error: fivescan::Error) -> Self {
        match error.kind() {
            ErrorKind::Io | ErrorKind::Damaged => Self::internal(error),
            _ if asks_for_rule(&error) => Self { needs_rule: true, ..Self::bad(error.to_string()) },
            _ => Self::bad(in_plain_words(&error)),
        }
    }
}

impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Self {
        Self::bad(failure.to_string())
    }
}

pub fn of_type(content_type: &'static str, body: Body) -> Response<Body> {
    let mut response = Response::new(body);
    response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static(content_type));
    response
}

pub fn whole(content_type: &'static str, content: impl Into<Bytes>) -> Response<Body> {
    of_type(content_type, Either::Left(Full::new(content.into())))
}

pub fn json(value: &impl serde::Serialize) -> Answer {
    Ok(whole("application/json", serde_json::to_vec(value).map_err(Refusal::internal)?))
}

/// Has the browser save the response. `disposition` gives the file's name.
pub fn to_save(mut response: Response<Body>, disposition: &'static str) -> Answer {
    response.headers_mut().insert(header::CONTENT_DISPOSITION, HeaderValue::from_static(disposition));
    Ok(response)
}

pub fn finish(answer: Answer) -> Response<Body> {
    let mut response = answer.unwrap_or_else(|refusal| {
        let body = json!({ "error": refusal.cause, "needs_rule": refusal.needs_rule });
        let mut response = whole("application/json", body.to_string());
        *response.status_mut() = refusal.status;
        response
    });
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
        (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
