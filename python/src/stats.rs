//! Statistics, matches and openings, which go to Python as JSON.

use std::{ops::ControlFlow, path::PathBuf};

use fivescan::{
    Format, Writer,
    stats::{MatchSettings, RatingSettings, Settings, Sprt, StandingsOrder, Statistics, Tally, TieBreak},
};
use pyo3::prelude::*;

use crate::{
    convert::{parse, parse_optional, raise, to_json},
    reading::{Reading, Warned},
};

#[pyfunction]
pub fn partial_stats(
    py: Python,
    reading: Reading,
    by: Vec<String>,
    opening_plies: usize,
    extras: (bool, bool),
) -> PyResult<Warned<String>> {
    let (times, how_won) = extras;
    let mut settings = Settings::default().opening_plies(opening_plies).map_err(raise)?;
    for key in &by {
        settings = settings.by(Some(parse(key)?));
    }
    if times {
        settings = settings.times();
    }
    if how_won {
        settings = settings.how_won();
    }
    reading.run(py, |scan| Ok(scan.tally(&settings)?.to_json()))
}

fn merged(parts: &[String]) -> PyResult<Tally> {
    Tally::read(parts.concat().as_bytes()).map_err(raise)
}

/// Saved tallies as one.
#[pyfunction]
pub fn merge_stats(py: Python, parts: Vec<String>) -> PyResult<String> {
    py.detach(|| Ok(merged(&parts)?.to_json()))
}

/// The fields of `fivescan.Ratings`.
#[derive(FromPyObject)]
pub struct Ratings {
    anchors: std::collections::BTreeMap<String, f64>,
    first_move_advantage: bool,
    min_games: u64,
    order: Option<String>,
    tie_breaks: Vec<String>,
}

/// The statistics of saved tallies.
#[pyfunction]
pub fn finish_stats(py: Python, parts: Vec<String>, ratings: Ratings) -> PyResult<String> {
    let tie_breaks: Vec<TieBreak> =
        ratings.tie_breaks.iter().map(|name| parse(name)).collect::<PyResult<_>>()?;
    let order: Option<StandingsOrder> = parse_optional(ratings.order.as_deref())?;
    let mut settings =
        RatingSettings::default().min_games(ratings.min_games).tie_breaks(tie_breaks).order(order);
    for (name, &elo) in &ratings.anchors {
        settings = settings.anchor(name, elo).map_err(raise)?;
    }
    if ratings.first_move_advantage {
        settings = settings.first_move_advantage();
    }
    py.detach(|| {
        let whole = merged(&parts)?;
        whole.check_complete().map_err(raise)?;
        to_json(&whole.statistics(Statistics::COMMON_OPENINGS, &settings).map_err(raise)?)
    })
}

/// `test` is the two bounds, the model, alpha and beta.
#[pyfunction]
pub fn head_to_head(
    py: Python,
    reading: Reading,
    sides: (Option<String>, Option<String>),
    opening_plies: Option<usize>,
    test: Option<(f64, f64, String, f64, f64)>,
    follow: bool,
) -> PyResult<Warned<String>> {
    let mut settings = MatchSettings::default().opening_plies(opening_plies);
    if let Some(name) = &sides.0 {
        settings = settings.player(name);
    }
    if let Some(name) = &sides.1 {
        settings = settings.opponent(name);
    }
    if let Some((low, high, model, alpha, beta)) = test {
        let sprt = Sprt::new(low, high, parse(&model)?).and_then(|sprt| sprt.error_rates(alpha, beta));
        settings = settings.sprt(sprt.map_err(raise)?);
    }
    let mut interrupt = None;
    let result = reading.run(py, |scan| {
        if !follow {
            return scan.head_to_head(&settings);
        }
        scan.follow_match(&settings, |_| {
            interrupt = Python::attach(|py| py.check_signals()).err();
            if interrupt.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    });
    let (result, messages) = interrupt.map_or(result, Err)?;
    Ok((to_json(&result)?, messages))
}

/// `balanced` is the margin and the fewest games.
#[pyfunction]
pub fn openings(
    py: Python,
    reading: Reading,
    opening_plies: Option<usize>,
    balanced: Option<(f64, u64)>,
    book: Option<PathBuf>,
    to: Option<&str>,
) -> PyResult<Warned<String>> {
    let format: Option<Format> = parse_optional(to)?;
    let (all, messages) = reading.run(py, |scan| {
        let mut all = scan.book_openings(opening_plies)?;
        all.openings
            .retain(|opening| balanced.is_none_or(|(margin, games)| opening.is_balanced(margin, games)));
        if let Some(path) = &book {
            scan.check_output(path)?;
            let mut writer = Writer::create(path, format.map_or_else(|| Format::for_book(path), Ok)?)?;
            all.openings.iter().try_for_each(|opening| writer.write(&opening.to_record().record()))?;
            writer.finish()?;
        }
        Ok(all)
    })?;
    Ok((to_json(&all.openings)?, messages))
}
