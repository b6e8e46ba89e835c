//! A match as text.

use fivescan::{
    printable,
    stats::{Decision, Match, TestState, TimeUse},
};

use super::{
    numbers::{counted, dashed, duration, filter_line, score, thousands},
    proofs::proofs_in_words,
    table::{cells, table},
};

fn opponents(result: &Match) -> String {
    match &result.opponents[..] {
        [only] => only.clone(),
        several => counted(several.len() as u64, "opponent"),
    }
}

/// The answer in one sentence.
pub fn verdict(result: &Match) -> String {
    let player = &result.player;
    let opponents = opponents(result);
    // Without any variance there is no interval, and only a run as unlikely as one in forty counts.
    let is_clear = match result.nelo {
        Some(_) => !(0.025..=0.975).contains(&result.los),
        None => result.elo.is_none() && result.games >= 6,
    };
    match (is_clear, result.los > 0.5) {
        (true, true) => format!("{player} is stronger than {opponents}."),
        (true, false) => format!("{player} is weaker than {opponents}."),
        (false, _) => format!("These games do not show whether {player} is stronger than {opponents}."),
    }
}

/// `+29.6 Elo (95%: -2.1 to +61.8)`.
pub fn lead(result: &Match) -> String {
    lead_of(result.elo, [result.elo_low, result.elo_high])
}

fn lead_of(elo: Option<f64>, [low, high]: [Option<f64>; 2]) -> String {
    let Some(elo) = elo else { return "no bound, as one side has every point".into() };
    let end = |end: Option<f64>, unbounded: &str| end.map_or(unbounded.into(), |end| format!("{end:+.1}"));
    format!("{elo:+.1} Elo (95%: {} to {})", end(low, "-∞"), end(high, "+∞"))
}

fn ratio(test: &TestState) -> String {
    format!("LLR {:.2} (ends at {:.2} or {:.2})", test.llr, test.llr_low, test.llr_high)
}

fn decision(test: &TestState) -> String {
    let [low, high] = [test.sprt.elo0, test.sprt.elo1];
    let model = test.sprt.model;
    match test.verdict {
        Decision::H1 => {
            format!("The test has passed (H1): the lead is {high} rather than {low} {model} Elo.")
        }
        Decision::H0 => {
            format!("The test has failed (H0): the lead is {low} rather than {high} {model} Elo.")
        }
        Decision::Continue => format!("The test of {low} against {high} {model} Elo needs more games."),
    }
}

/// One line on a match that is still running.
pub fn progress(result: &Match) -> String {
    let test = result.test.map(|test| format!(", {}", ratio(&test))).unwrap_or_default();
    format!("{}, {}: {}{test}", counted(result.games, "game"), dashed(result.total), lead(result))
}

pub fn text(result: &Match) -> String {
    let mut text = filter_line(result.filter.as_deref().unwrap_or_default());
    text += &printable(&result.test.as_ref().map_or_else(|| verdict(result), decision));
    text += &format!("\n\n{} against {}\n", printable(&result.player), printable(&opponents(result)));
    text += &table("ll", figures(result));
    text += &terminations(result);
    text += &times(result);
    if let Some(proofs) = result.proofs {
        let lead = lead_of(proofs.elo, [proofs.elo_low, proofs.elo_high]);
        text += &format!(
            "\n{}By the proofs, the score is {}, and the lead {lead}.\n",
            proofs_in_words(proofs.totals),
            dashed(proofs.total)
        );
    }
    if result.without_result > 0 {
        text += &format!("\nLeft out: {} without a result.\n", counted(result.without_result, "game"));
    }
    if result.forfeits > 0 {
        text +=
            &format!("\nLeft out: {}, with a result and no moves.\n", counted(result.forfeits, "forfeit"));
    }
    if result.disputed > 0 {
        let games = counted(result.disputed, "game");
        text += &format!(
            "\nDisputed, and left out: {games} whose moves refute the result; --trust settles that.\n"
        );
    }
    if result.contradicted > 0 {
        let results = counted(result.contradicted, "recorded result");
        text +=
            &format!("\nCounted: {results} that the board contradicts; --trust board takes the board's.\n");
    }
    text
}

fn figures(result: &Match) -> Vec<Vec<String>> {
    let total = result.total;
    let counts = format!(
        "{}: {} won, {} lost, {} drawn",
        thousands(result.games),
        total.wins,
        total.losses,
        total.draws
    );
    let mut pairs = format!(
        "{} for 0, ½, 1, 1½ and 2 points",
        result.pentanomial.map(|count| count.to_string()).join(", ")
    );
    if result.unpaired > 0 {
        let sample = if result.by_pairs { "and left out" } else { "so each game counts by itself" };
        pairs += &format!("; {} unpaired, {sample}", counted(result.unpaired, "game"));
    }
    let mut rows = vec![cells!["games", counts], cells!["pairs", pairs], cells!["lead", lead(result)]];
    rows.extend(result.nelo.map(|nelo| cells!["normalized", format!("{nelo:+.1} nElo")]));
    // Without any variance, one game would give certainty.
    if result.nelo.is_some() {
        rows.push(cells!["LOS", format!("{:.1}% likely to be the stronger", 100.0 * result.los)]);
    }
    rows.extend(result.test.map(|test| cells!["SPRT", ratio(&test)]));
    for (title, side) in [("as Black", result.as_black), ("as White", result.as_white)] {
        rows.push(cells![title, format!("{}, {}", dashed(side), score(side.score()))]);
    }
    rows
}

fn terminations(result: &Match) -> String {
    if result.terminations.is_empty() {
        return String::new();
    }
    let rows =
        result.terminations.iter().map(|(how, games)| cells![how, games.wins, games.losses, games.draws]);
    format!(
        "\nHow the games ended\n{}",
        table("l", [cells!["", "won", "lost", "drawn"]].into_iter().chain(rows))
    )
}

fn times(result: &Match) -> String {
    let sides = [(result.player.clone(), result.time.player), (opponents(result), result.time.opponent)];
    time_table(sides.into_iter().filter_map(|(name, time)| Some((name, time?))))
}

/// Nothing if there are no rows.
pub fn time_table(players: impl Iterator<Item = (String, TimeUse)>) -> String {
    let row = |(name, time): (String, TimeUse)| {
        cells![
            name,
            thousands(time.moves),
            duration(time.mean()),
            duration(time.longest_milliseconds as f64),
            duration(time.milliseconds as f64)
        ]
    };
    let rows: Vec<_> =
        [cells!["", "moves", "a move", "longest", "in all"]].into_iter().chain(players.map(row)).collect();
    if rows.len() == 1 { String::new() } else { format!("\nTime used\n{}", table("l", rows)) }
}
