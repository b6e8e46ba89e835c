//! The report: one HTML file that needs no network. It holds its data, and the same modules as the served page.
//!
//! Every list has a cap, and the page says where one was reached. Together they keep it under 3 MB.

mod figures;
mod games;
mod text;

use fivescan::stats::{Statistics, Tally};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use quick_xml::escape::escape;
use serde_json::{Map, json};

use self::{
    games::Games,
    text::{embedded, short},
};
use super::{
    stats,
    web::{self, COMMON_MODULES, COMMON_STYLE, REPORT_MODULES},
};

/// The most games with findings.
pub const MOST_FLAWED: usize = 100;
const FLAWED_BYTES: usize = 300_000;
/// The most other games. They get the bytes that the rest of the page leaves.
pub const MOST_LISTED: usize = 8000;
const PAGE_BYTES: usize = 2_950_000;
pub const MOST_OPENINGS: usize = 12;
pub const MOST_ERRORS: usize = 10;
/// The figures as text, for a browser without scripts.
const PLAIN_TEXT_CHARS: usize = 20_000;

/// `errors` are the first messages about what was unreadable.
pub fn page(title: &str, statistics: Statistics, tally: &Tally, errors: &[String]) -> String {
    let title = short(title, 200);
    let plain_text = plain_text(&statistics);
    let mut data = json!({
        "title": title,
        "version": env!("CARGO_PKG_VERSION"),
        "statistics": figures::fitted(statistics, tally),
        "errors": errors.iter().map(|error| short(error, 300)).collect::<Vec<_>>(),
    });
    let mut games = Games::default();
    games.add(tally.examples(), FLAWED_BYTES);
    data["most_flawed"] = games.len().into();
    data["games"] = games.to_json();
    let room = PAGE_BYTES.saturating_sub(document(&title, &plain_text, &embedded(&data)).len());
    games.add(tally.first_records(), room);
    data["games"] = games.to_json();
    document(&title, &plain_text, &embedded(&data))
}

fn plain_text(statistics: &Statistics) -> String {
    let mut text = stats::text(statistics);
    if let Some((end, _)) = text.char_indices().nth(PLAIN_TEXT_CHARS) {
        text.replace_range(end.., "…");
    }
    text
}

/// Has each module as a `data:` address.
fn import_map() -> String {
    const NOT_IN_ADDRESS: &AsciiSet = &CONTROLS.add(b'%').add(b'#');
    let import = |&(name, code): &(&str, &str)| {
        let address = format!("data:text/javascript,{}", utf8_percent_encode(code, NOT_IN_ADDRESS));
        (format!("fivescan/{name}"), address.into())
    };
    embedded(
        &json!({ "imports": COMMON_MODULES.iter().chain(REPORT_MODULES).map(import).collect::<Map<_, _>>() }),
    )
}

fn document(title: &str, plain_text: &str, data: &str) -> String {
    format!(
        include_str!("page.html"),
        title = escape(title),
        style = web::style(&[COMMON_STYLE]),
        import_map = import_map(),
        data = data,
        plain_text = escape(plain_text),
    )
}
