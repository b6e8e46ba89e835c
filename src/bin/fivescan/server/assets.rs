//! The routes of the page's own files.

use fivescan::{Format, Rule, Topic};
use hyper::StatusCode;
use serde_json::json;

use super::reply::{self, Answer, Refusal};
use crate::render::web::{self, COMMON_MODULES, COMMON_STYLE, SERVED, SERVED_STYLE};

const SCRIPT: &str = "text/javascript; charset=utf-8";

/// The module that tells the page of the library's lists.
fn settings_script() -> String {
    let filters: Vec<_> =
        Topic::Filters.settings().into_iter().map(|filter| (filter.name, filter.choices)).collect();
    let rules: Vec<_> = Rule::ALL.iter().map(|rule| rule.name()).collect();
    let formats: Vec<_> = Format::ALL.iter().map(|format| format.name()).collect();
    format!(
        "export const FILTERS = new Map({});\nexport const RULES = {};\nexport const FORMATS = {};\n",
        json!(filters),
        json!(rules),
        json!(formats)
    )
}

pub fn find(path: &str) -> Answer {
    let wanted = match path.strip_prefix('/').unwrap_or(path) {
        "served/settings.js" => return Ok(reply::whole(SCRIPT, settings_script())),
        "style.css" => {
            return Ok(reply::whole("text/css; charset=utf-8", web::style(&[COMMON_STYLE, SERVED_STYLE])));
        }
        "" => "served/index.html",
        other => other,
    };
    let Some(&(name, content)) = SERVED.iter().chain(COMMON_MODULES).find(|(name, _)| *name == wanted) else {
        return Err(Refusal::new(StatusCode::NOT_FOUND, "there is no such route"));
    };
    let content_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => SCRIPT,
    };
    Ok(reply::whole(content_type, content))
}
