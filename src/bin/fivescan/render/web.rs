//! The files of the served page and of the report, which are in the binary.
//!
//! A module imports another as `fivescan/common/dom.js`. An import map says where that is: at the server, or in the
//! report itself.

/// Each with its path under `web`.
pub type Files = &'static [(&'static str, &'static str)];

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../web/", $name)))),*]
    };
}

pub const COMMON_STYLE: Files =
    files!["common/theme.css", "common/tables.css", "common/board.css", "common/bench.css"];

pub const COMMON_MODULES: Files = files![
    "common/board.js",
    "common/charts.js",
    "common/cross.js",
    "common/dom.js",
    "common/habits.js",
    "common/list.js",
    "common/names.js",
    "common/notation.js",
    "common/overview.js",
    "common/page.js",
    "common/parts.js",
    "common/player.js",
    "common/replay.js",
    "common/selection.js",
    "common/standings.js",
    "common/table.js",
    "common/tree.js",
    "common/words.js"
];

pub const REPORT_MODULES: Files = files!["report/games.js", "report/main.js"];

pub const SERVED_STYLE: Files = files!["served/app.css"];

pub const SERVED: Files = files![
    "served/index.html",
    "served/icon.svg",
    "served/api.js",
    "served/downloads.js",
    "served/explorer.js",
    "served/files.js",
    "served/filters.js",
    "served/folders.js",
    "served/game.js",
    "served/games.js",
    "served/lines.js",
    "served/main.js",
    "served/openings.js",
    "served/pattern.js",
    "served/practice.js",
    "served/puzzles.js",
    "served/review.js",
    "served/solver.js",
    "served/standings.js",
    "served/stones.js"
];

/// The rules of all these sheets, as one.
pub fn style(sheets: &[Files]) -> String {
    sheets.iter().copied().flatten().map(|&(_, rules)| rules).collect()
}
