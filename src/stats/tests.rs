//! The figures against a recount with the plain judge, and the ratings against cases with known answers.

use std::collections::BTreeMap;

use fastrand::Rng;
use serde_json::{Value, json};

use super::{
    Key, RenjuOpening, Results, Settings, Tally,
    ratings::{Meeting, fit},
};
use crate::{
    Colour, Kernel, Outcome, Point, Rule, Size,
    record::{Detail, Judge, OwnedBatch, RawRecord},
    rules::{Move, plain::Plain},
    testing::{batch_of, generated, image, in_turn, points, turns},
};

fn tally(batches: &[OwnedBatch], judge: &Judge, settings: Settings) -> Tally {
    let mut tally = Tally::default();
    batches.iter().for_each(|batch| tally.add(judge, settings, &batch.lend()).unwrap());
    tally
}

fn figures(tally: &Tally, settings: Settings) -> Value {
    json!(tally.figures(settings, usize::MAX))
}

/// Counts by their paths in the JSON, without the zeros.
type Counted = BTreeMap<String, u64>;

fn least_image(size: Size, points: &[Point]) -> Vec<Point> {
    turns(size).map(|turn| points.iter().map(|&point| image(size, turn, point)).collect()).min().unwrap()
}

fn recount(record: &RawRecord, rule: Rule, counted: &mut Counted) {
    let mut count = |path: String| *counted.entry(path).or_default() += 1;
    let (size, board, is_game) = (record.size(), Plain::of(record.stones), record.flags.is_game());
    let verdict =
        if is_game { Plain::judge_game(size, record.moves, rule) } else { board.judge_position(rule) };
    let decided =
        Some(verdict.outcome).filter(|outcome| !matches!(outcome, Outcome::Both | Outcome::Unfinished));
    let result = record.flags.recorded().or(decided).map_or("unknown", Outcome::name);
    let heat = |layer: &str, point| {
        let (row, col) = size.row_col(point).unwrap();
        format!("heatmaps/{size}/{layer}/{row}/{col}")
    };
    count("records".into());
    count(if is_game { "games" } else { "positions" }.into());
    count(format!("outcomes/{}", verdict.outcome));
    count(format!("results/{result}"));
    count(format!("heatmaps/{size}/boards"));
    verdict.by.inspect(|by| count(format!("endings/{by}")));
    let mut lead = 0;
    for (point, colour) in size.points().filter_map(|point| Some((point, board.get(point)?))) {
        count(heat(colour.name(), point));
        lead += if colour == Colour::Black { 1 } else { -1 };
    }
    if let Some(line) = verdict.line {
        count(format!("lines/directions/{}", line.direction));
        count(format!("lines/lengths/{}", line.length));
        line.points().for_each(|point| count(heat("winning", point)));
    }
    let findings = [
        ("both-five", verdict.outcome == Outcome::Both),
        ("impossible-count", !is_game && lead != 0 && lead != 1),
        ("played-on", verdict.ply.is_some_and(|ply| (ply as usize) < record.moves.len())),
        ("result-mismatch", decided.is_some_and(|decided| decided.name() != result)),
    ];
    findings.iter().filter(|pair| pair.1).for_each(|(code, _)| count(format!("findings/{code}")));
    if findings.iter().any(|pair| pair.1) {
        count("records_with_findings".into());
    }
    if !is_game {
        return;
    }
    let played: Vec<Point> = record.moves.iter().map(|stone| stone.target()).collect();
    count(format!("lengths/histogram/{}", played.len()));
    count(heat("first", played[0]));
    count(format!("opening/{size}/{:?}/{result}", least_image(size, &played[..3])));
    let names = [Detail::BlackPlayer, Detail::WhitePlayer].map(|which| record.text(which));
    for (side, &colour) in Colour::ALL.iter().enumerate() {
        let (name, opponent) = (names[side], names[1 - side]);
        let score = [("draw", "draws"), (colour.name(), "wins")]
            .iter()
            .find(|pair| pair.0 == result)
            .map_or("losses", |pair| pair.1);
        count(format!("players/{name}/games"));
        count(format!("players/{name}/{score}"));
        count(format!("players/{name}/as_{colour}/{score}"));
        count(format!("met/{name}/{opponent}/{score}"));
    }
}

/// The counts of the figures, under the paths that [`recount`] uses.
fn counts_of(figures: &Value) -> Counted {
    let mut counted = Counted::new();
    fn walk(path: String, value: &Value, counted: &mut Counted) {
        match value {
            Value::Object(fields) => {
                fields.iter().for_each(|(name, value)| walk(format!("{path}/{name}"), value, counted))
            }
            Value::Array(items) => {
                items.iter().enumerate().for_each(|(n, value)| walk(format!("{path}/{n}"), value, counted))
            }
            _ => counted.extend(value.as_u64().filter(|&count| count > 0).map(|count| (path, count))),
        }
    }
    let mut take = |prefix: String, value: &Value, fields: &str| {
        for field in fields.split(' ') {
            walk(format!("{prefix}{field}"), value.pointer(&format!("/{field}")).unwrap(), &mut counted);
        }
    };
    let list = |path| figures.pointer(path).unwrap().as_array().unwrap();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    take(String::new(), figures, "records games positions outcomes results endings findings");
    take(String::new(), figures, "records_with_findings lines lengths/histogram");
    for map in list("/heatmaps") {
        take(format!("heatmaps/{}/", text(&map["size"])), map, "boards black white first winning");
    }
    for player in list("/players") {
        take(
            format!("players/{}/", text(&player["name"])),
            player,
            "games wins losses draws as_black as_white",
        );
    }
    for met in list("/cross_table") {
        take(format!("met/{}/{}/", text(&met["player"]), text(&met["opponent"])), met, "wins losses draws");
    }
    for opening in list("/openings/common") {
        let size: Size = text(&opening["size"]).parse().unwrap();
        let moves: Vec<_> =
            opening["moves"].as_array().unwrap().iter().flat_map(|name| points(&text(name))).collect();
        take(
            format!("opening/{size}/{:?}/", least_image(size, &moves)),
            &opening["results"],
            "black white draw unknown",
        );
    }
    counted
}

#[track_caller]
fn assert_recounted(batches: &[OwnedBatch], rule: Rule) -> Counted {
    let mut expected = Counted::new();
    for records in batches.iter().map(|batch| batch.lend().records().unwrap()) {
        (0..records.len).for_each(|number| recount(&records.get(number), rule, &mut expected));
    }
    // Grouping takes positions off the vector path.
    for (kernel, by) in
        Kernel::available().map(|kernel| (kernel, None)).chain([(Kernel::best(), Some(Key::Size))])
    {
        let settings = Settings { by, ..Settings::default() };
        let found = counts_of(&figures(&tally(batches, &Judge::new(Some(rule), kernel), settings), settings));
        for path in expected.keys().chain(found.keys()) {
            assert_eq!(found.get(path), expected.get(path), "{path} under {rule} on {kernel}, by {by:?}");
        }
    }
    expected
}

#[test]
fn the_counts_of_games_and_their_boards_equal_a_plain_recount() {
    for (&rule, size) in Rule::ALL.iter().cycle().zip(["15", "19", "15", "6x9", "20x7", "5", "33x40"]) {
        for positions in [false, true] {
            // Under another rule than their own, games are played on and their results are wrong.
            let batches: Vec<_> = [rule, Rule::Standard]
                .iter()
                .flat_map(|&rule| generated(203, size, rule, positions))
                .collect();
            assert_eq!(assert_recounted(&batches, rule)["records"], 406);
        }
    }
}

#[test]
fn boards_with_overlines_and_several_fives_equal_a_plain_recount() {
    let mut random = Rng::with_seed(3);
    let mut board = |size: Size| {
        let (mut cells, density) = (BTreeMap::new(), [0, 20, 50, 100][random.usize(..4)]);
        let anywhere = |random: &mut Rng| size.at(random.usize(..size.rows()), random.usize(..size.cols()));
        for point in size.points() {
            cells.extend((random.u8(..100) < density).then(|| (point, Colour::ALL[random.usize(..2)])));
        }
        // Runs that often share a line or a stone, and touch end to end.
        let mut first = anywhere(&mut random);
        let mut direction = crate::Direction::ALL[random.usize(..4)];
        for _ in 0..random.usize(1..4) {
            let (colour, length) = (Colour::ALL[random.usize(..2)], random.i32(4..9));
            let run = (0..length).map(|steps| first.step(direction, steps));
            cells.extend(run.take_while(|&point| size.contains(point)).map(|point| (point, colour)));
            first = Some(first.step(direction, random.i32(0..9)))
                .filter(|&next| size.contains(next))
                .unwrap_or(anywhere(&mut random));
            direction = if random.bool() { direction } else { crate::Direction::ALL[random.usize(..4)] };
        }
        (size, cells.into_iter().map(|(point, colour)| Move::set_up(colour, point)).collect())
    };
    let sizes = [(15, 15), (19, 19), (5, 5), (1, 30), (30, 1), (7, 12), (31, 31), (9, 63)]
        .map(|(rows, cols)| Size::of(rows, cols));
    let mut batches: Vec<_> = sizes.iter().map(|&size| batch_of((0..150).map(|_| board(size)))).collect();
    batches.push(batch_of(sizes.iter().cycle().take(100).map(|&size| board(size))));
    for &rule in Rule::ALL {
        let counted = assert_recounted(&batches, rule);
        assert!(counted["outcomes/both"] > 10 && counted["outcomes/draw"] > 0);
        assert_eq!(counted.contains_key("lines/lengths/7"), !matches!(rule, Rule::Standard | Rule::Caro));
    }
}

#[test]
fn the_parts_merge_into_the_whole_in_any_order() {
    let parts = [(300, "15", false), (200, "9x12", false), (100, "15", true), (7, "15", false)];
    let batches: Vec<_> = parts
        .iter()
        .flat_map(|&(count, size, positions)| generated(count, size, Rule::Renju, positions))
        .collect();
    let judge = Judge::new(None, Kernel::best());
    for by in Key::ALL.iter().copied().map(Some).chain([None]) {
        let settings = Settings { by, opening_plies: 4, ..Settings::default() };
        let (mut merged, mut read, mut read_settings) = (Tally::default(), Tally::default(), None);
        for part in batches.chunks(1).rev().map(|part| tally(part, &judge, settings)) {
            merged.merge(&part);
            read.merge_partials(&mut read_settings, part.to_partial(settings).as_bytes()).unwrap();
        }
        let whole = figures(&tally(&batches, &judge, settings), settings);
        assert!(whole["records"] == 607 && read_settings == Some(settings));
        assert!(figures(&merged, settings) == whole && figures(&read, settings) == whole, "by {by:?}");
    }
}

#[test]
fn every_start_near_the_centre_is_one_of_the_26_openings_under_every_symmetry() {
    let (size, centre) = (Size::STANDARD, points("h8")[0]);
    let near = |reach| {
        size.points().filter(move |point| {
            point.col.abs_diff(centre.col).max(point.rank.abs_diff(centre.rank)) <= reach
        })
    };
    let starts: Vec<_> =
        near(2).flat_map(|second| near(3).map(move |third| [centre, second, third])).collect();
    let batch = batch_of(starts.iter().map(|&start| (size, in_turn(start))));
    let (records, mut named) = (batch.lend().records().unwrap(), 0);
    for (number, start) in starts.iter().enumerate() {
        let expected = RenjuOpening::all()
            .find(|opening| least_image(size, &opening.points()) == least_image(size, start));
        assert_eq!(RenjuOpening::of(&records.get(number)), expected, "{start:?}");
        named += usize::from(expected.is_some());
    }
    assert_eq!(named, 8 * 23);
    for (name, code, moves) in
        [("Kagetsu", "D4", "h8 h9 i9"), ("Hogetsu", "I7", "h8 i9 i7"), ("Suisei", "I13", "h8 i9 f6")]
    {
        let opening: RenjuOpening = name.parse().unwrap();
        assert_eq!((opening.code(), opening.points()), (code.into(), points(moves)));
    }
}

#[test]
fn the_interval_of_a_score_is_wilsons() {
    let score = Results([7, 1, 2, 5]).black_score().unwrap();
    assert_eq!(
        [score.score, score.low, score.high].map(|share| (share * 1e4).round()),
        [8000.0, 4902.0, 9433.0]
    );
    assert_eq!(Results([0, 0, 0, 5]).black_score(), None);
}

fn met(players: [usize; 2], wins: u64, losses: u64) -> Meeting {
    Meeting { players, wins, losses, draws: 0 }
}

#[test]
fn a_perfect_score_is_finite_and_each_pool_has_its_own_mean() {
    let ratings = fit(5, &[met([0, 3], 1_000_000, 0), met([1, 4], 3, 3)]);
    // With the pair's two extra draws, the odds are 1,000,002 to 2.
    let half = 200.0 * 500_001_f64.log10();
    for (player, elo, pool) in [(0, 1600.0 + half, 0), (3, 1600.0 - half, 0), (1, 1600.0, 1), (4, 1600.0, 1)]
    {
        let rating = ratings[player].unwrap();
        assert!(
            (rating.elo - elo).abs() < 0.01 && rating.margin.is_finite() && rating.pool == pool,
            "{rating:?}"
        );
    }
    assert!(ratings[2].is_none());
}

#[test]
fn fifty_thousand_players_get_the_ratings_that_explain_their_scores() {
    let (players, mut random) = (50_000, Rng::with_seed(1));
    let meetings: Vec<_> = (0..3 * players)
        .map(|n| {
            met([n % players, (n + random.usize(1..players)) % players], random.u64(1..5), random.u64(..3))
        })
        .collect();
    let elo: Vec<f64> = fit(players, &meetings).iter().map(|rating| rating.unwrap().elo).collect();
    let (mut totals, mut surplus) = (vec![0.0; players], vec![0.0; players]);
    for meeting in &meetings {
        meeting.players.iter().for_each(|&player| totals[player] += (meeting.wins + meeting.losses) as f64);
    }
    // At the maximum of the likelihood, everyone has just the wins that the ratings expect.
    for &Meeting { players: [a, b], wins, losses, .. } in &meetings {
        let games = (wins + losses) as f64;
        let extra = games / totals[a] + games / totals[b];
        let more =
            wins as f64 + extra - (games + 2.0 * extra) / (1.0 + 10_f64.powf((elo[b] - elo[a]) / 400.0));
        surplus[a] += more;
        surplus[b] -= more;
    }
    assert!(surplus.iter().all(|surplus| surplus.abs() < 1e-4));
    assert!((elo.iter().sum::<f64>() / players as f64 - 1600.0).abs() < 1e-6);
}
