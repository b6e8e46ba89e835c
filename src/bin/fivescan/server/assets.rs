//! The page, which is in the binary.

use fivescan::Topic;
use hyper::StatusCode;

use super::reply::{self, Answer, Refusal};

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../web/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = files![
    "index.html",
    "icon.svg",
    "theme.css",
    "board.css",
    "app.css",
    "api.js",
    "board.js",
    "dom.js",
    "explorer.js",
    "files.js",
    "filters.js",
    "game.js",
    "games.js",
    "main.js",
    "notation.js",
    "pattern.js",
    "puzzles.js",
    "replay.js",
    "review.js",
    "route.js",
    "standings.js",
];

const SCRIPT: &str = "text/javascript; charset=utf-8";

/// The module `settings.js`, which tells the page of the library's filters.
fn settings_script() -> String {
    let filters = Topic::Filters.settings().into_iter().map(|filter| (filter.name, filter.choices));
    format!("export const FILTERS = new Map({});\n", serde_json::json!(filters.collect::<Vec<_>>()))
}

pub fn find(path: &str) -> Answer {
    if path == "/settings.js" {
        return Ok(reply::whole(SCRIPT, settings_script()));
    }
    let wanted = if path == "/" { "index.html" } else { path.strip_prefix('/').unwrap_or(path) };
    let Some(&(name, content)) = FILES.iter().find(|(name, _)| *name == wanted) else {
        return Err(Refusal::new(StatusCode::NOT_FOUND, "there is no such route"));
    };
    let content_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => SCRIPT,
    };
    Ok(reply::whole(content_type, content))
}
