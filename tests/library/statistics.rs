//! The statistics against a recount with the plain judge.

use std::collections::BTreeMap;

use fastrand::Rng;
use fivescan::{
    Colour, Filter, Kernel, Move, Outcome, Point, Rule, Size,
    stats::{GroupBy, Settings, Tally},
};
use serde_json::{Value, json};

use crate::{
    cases::{Case, generated_games, generated_positions, packed, scan},
    geometry::{DIRECTIONS, image, in_turn, points, random_colour, random_point, size, step, symmetries},
};

fn as_json(tally: &Tally) -> Value {
    json!(tally.statistics(usize::MAX, &Default::default()).unwrap())
}

fn least_image(size: Size, points: &[Point]) -> Vec<Point> {
    let turned = |symmetry| points.iter().map(|&point| image(size, symmetry, point)).collect();
    symmetries(size).map(turned).min().unwrap()
}

/// Counts by their paths in the JSON, without the zeros.
#[derive(Default)]
struct Counts(BTreeMap<String, u64>);

impl Counts {
    fn add(&mut self, path: impl Into<String>) {
        *self.0.entry(path.into()).or_default() += 1;
    }

    fn add_heat(&mut self, size: Size, layer: &str, point: Point) {
        let (row, col) = size.row_col(point).unwrap();
        self.add(format!("heatmaps/{size}/{layer}/{row}/{col}"));
    }

    fn recount(&mut self, case: &Case, rule: Rule) {
        let size = case.size;
        let ruling = case.ruling(rule);
        let decided =
            Some(ruling.outcome).filter(|outcome| !matches!(outcome, Outcome::Both | Outcome::Unfinished));
        let is_disputed = case.recorded.zip(decided).is_some_and(|(recorded, decided)| recorded != decided);
        let result =
            if is_disputed { "disputed" } else { case.recorded.or(decided).map_or("unknown", Outcome::name) };
        self.add("records");
        self.add(if case.moves.is_some() { "games" } else { "positions" });
        self.add(format!("outcomes/{}", ruling.outcome));
        self.add(format!("results/{result}"));
        self.add(format!("heatmaps/{size}/boards"));
        if let Some(by) = ruling.by {
            self.add(format!("endings/{by}"));
        }
        let mut blacks_lead = 0;
        for stone in case.setup.iter().chain(case.played()) {
            self.add_heat(size, stone.colour().name(), stone.point().unwrap());
            blacks_lead += if stone.colour() == Colour::Black { 1 } else { -1 };
        }
        if let Some(line) = &ruling.line {
            let direction =
                DIRECTIONS.into_iter().position(|way| step(size, line[0], way, 1) == Some(line[1])).unwrap();
            self.add(format!("lines/directions/{}", ["across", "down-right", "up-right", "down"][direction]));
            self.add(format!("lines/lengths/{}", line.len()));
            line.iter().for_each(|&point| self.add_heat(size, "winning", point));
        }
        let findings = [
            ("both-five", ruling.outcome == Outcome::Both),
            ("impossible-count", case.moves.is_none() && blacks_lead != 0 && blacks_lead != 1),
            ("played-on", ruling.ply.is_some_and(|ply| (ply as usize) < case.played().len())),
            ("result-mismatch", is_disputed),
        ];
        let found: Vec<_> = findings.into_iter().filter(|&(_, is_found)| is_found).collect();
        found.iter().for_each(|(name, _)| self.add(format!("findings/{name}")));
        if !found.is_empty() {
            self.add("records_with_findings");
        }
        if case.moves.is_some() {
            self.recount_game(case, result);
        }
    }

    fn recount_game(&mut self, case: &Case, result: &str) {
        let played: Vec<Point> = case.played().iter().flat_map(|stone| stone.point()).collect();
        self.add(format!("lengths/histogram/{}", played.len()));
        self.add_heat(case.size, "first", played[0]);
        self.add(format!("opening/{}/{:?}/{result}", case.size, least_image(case.size, &played[..3])));
        let [black, white] = case.players.as_ref().unwrap();
        for (colour, name, opponent) in [("black", black, white), ("white", white, black)] {
            self.add(format!("players/{name}/games"));
            let score = match result {
                "disputed" => continue,
                "draw" => "draws",
                winner if winner == colour => "wins",
                _ => "losses",
            };
            self.add(format!("players/{name}/{score}"));
            self.add(format!("players/{name}/as_{colour}/{score}"));
            self.add(format!("met/{name}/{opponent}/{score}"));
        }
    }

    /// Takes every count within `value`.
    fn take(&mut self, path: String, value: &Value) {
        match value {
            Value::Object(fields) => {
                fields.iter().for_each(|(name, value)| self.take(format!("{path}/{name}"), value))
            }
            Value::Array(items) => {
                (0..).zip(items).for_each(|(place, value)| self.take(format!("{path}/{place}"), value))
            }
            _ => self.0.extend(value.as_u64().filter(|&count| count > 0).map(|count| (path, count))),
        }
    }

    fn take_fields(&mut self, prefix: &str, value: &Value, fields: &str) {
        for field in fields.split(' ') {
            self.take(format!("{prefix}{field}"), value.pointer(&format!("/{field}")).unwrap());
        }
    }

    /// The counts of a tally, under the paths that [`Self::recount`] uses.
    fn of(tally: &Tally) -> Self {
        let statistics = tally.statistics(usize::MAX, &Default::default()).unwrap();
        let mut counts = Self::default();
        let totals = "records games positions outcomes results endings findings records_with_findings lines lengths/histogram";
        counts.take_fields("", &json!(statistics), totals);
        for map in &statistics.heatmaps {
            counts.take_fields(
                &format!("heatmaps/{}/", map.size),
                &json!(map),
                "boards black white first winning",
            );
        }
        for player in &statistics.players {
            counts.take_fields(
                &format!("players/{}/", player.name),
                &json!(player),
                "games wins losses draws as_black as_white",
            );
        }
        for met in &statistics.cross_table {
            counts.take(format!("met/{}/{}", met.player, met.opponent), &json!(met.score));
        }
        for opening in &statistics.openings.common {
            let moves = least_image(opening.size, &opening.moves);
            counts.take(format!("opening/{}/{moves:?}", opening.size), &json!(opening.results));
        }
        counts
    }

    #[track_caller]
    fn assert_equal(&self, tally: &Tally, context: &str) {
        let found = Self::of(tally);
        for path in self.0.keys().chain(found.0.keys()) {
            assert_eq!(found.0.get(path), self.0.get(path), "{path} {context}");
        }
    }
}

#[track_caller]
fn assert_recounted(cases: &[Case], rule: Rule) -> BTreeMap<String, u64> {
    let mut expected = Counts::default();
    cases.iter().for_each(|case| expected.recount(case, rule));
    let file = packed(cases);
    // Grouping takes positions off the vector path.
    for (kernel, by) in
        Kernel::available().map(|kernel| (kernel, None)).chain([(Kernel::best(), Some(GroupBy::Size))])
    {
        let tally = scan(&file).rule(rule).kernel(kernel).tally(&Settings::default().by(by)).unwrap();
        expected.assert_equal(&tally, &format!("under {rule} on {kernel}, by {by:?}"));
    }
    expected.0
}

#[test]
fn the_counts_of_games_and_their_boards_equal_a_plain_recount() {
    for (&rule, size) in Rule::ALL.iter().cycle().zip(["15", "19", "15", "6x9", "20x7", "5", "33x40"]) {
        for generated in [generated_games, generated_positions] {
            assert_eq!(assert_recounted(&generated(203, size, rule), rule)["records"], 203);
            // Under another rule than their own, games are played on and their results are wrong.
            assert_recounted(&generated(203, size, Rule::Standard), rule);
        }
    }
}

#[test]
fn a_filter_leaves_the_counts_of_the_records_that_pass() {
    let cases = ["15", "6x9"].map(|size| generated_games(300, size, Rule::Renju)).concat();
    let mut expected = Counts::default();
    let passing = cases.iter().filter(|case| case.players.as_ref().unwrap().contains(&"bot-c".into()));
    passing.for_each(|case| expected.recount(case, Rule::Renju));
    let tally =
        scan(&packed(&cases)).filter(Filter::new().player("BOT-C")).tally(&Settings::default()).unwrap();
    expected.assert_equal(&tally, "of one player");
    assert!((50..200).contains(&tally.records()));
}

/// Scattered stones, under runs that often share a line or a stone, or touch end to end.
fn position_with_runs(size: Size, random: &mut Rng) -> Case {
    let mut stones = BTreeMap::new();
    let percent = [0, 20, 50, 100][random.usize(..4)];
    for point in size.points() {
        stones.extend((random.u8(..100) < percent).then(|| (point, random_colour(random))));
    }
    let mut first = random_point(size, random);
    let mut direction = DIRECTIONS[random.usize(..4)];
    for _ in 0..random.usize(1..4) {
        let colour = random_colour(random);
        stones.extend(
            (0..random.i32(4..9)).map_while(|steps| Some((step(size, first, direction, steps)?, colour))),
        );
        first = step(size, first, direction, random.i32(0..9)).unwrap_or(random_point(size, random));
        if random.bool() {
            direction = DIRECTIONS[random.usize(..4)];
        }
    }
    Case::position(size, stones.into_iter().map(|(point, colour)| Move::play(colour, point)).collect())
}

#[test]
fn boards_with_overlines_and_several_fives_equal_a_plain_recount() {
    let mut random = Rng::with_seed(3);
    let sizes = ["15", "19", "5", "1x30", "30x1", "7x12", "31", "9x63"].map(size);
    let cases: Vec<_> =
        sizes.iter().cycle().take(1300).map(|&size| position_with_runs(size, &mut random)).collect();
    for &rule in Rule::ALL {
        let counts = assert_recounted(&cases, rule);
        assert!(counts["outcomes/both"] > 10 && counts["outcomes/draw"] > 0);
        assert_eq!(counts.contains_key("lines/lengths/7"), !matches!(rule, Rule::Standard | Rule::Caro));
    }
}

#[test]
fn the_examples_are_the_first_records_with_findings_or_the_only_record() {
    let mut random = Rng::with_seed(4);
    let cases: Vec<_> = ["15", "7"]
        .map(size)
        .iter()
        .cycle()
        .take(60)
        .map(|&size| position_with_runs(size, &mut random))
        .collect();
    let examples = |file: &[u8]| -> Vec<u64> {
        let tally = scan(file).rule(Rule::Freestyle).tally(&Settings::default().examples(40)).unwrap();
        tally.examples().iter().map(|example| example.record().index()).collect()
    };
    let file = packed(&cases);
    let mut flawed = Vec::new();
    scan(&file)
        .rule(Rule::Freestyle)
        .for_each(|record| flawed.extend(record.has_findings().then(|| record.index())))
        .unwrap();
    assert!((41..60).contains(&flawed.len()), "{flawed:?}");
    assert_eq!(examples(&file), flawed[..40]);
    assert_eq!(examples(&packed(&[Case::position(Size::STANDARD, in_turn("h8"))])), [0]);
}

#[test]
fn the_parts_merge_into_the_whole_in_any_order() {
    let parts = [
        generated_games(300, "15", Rule::Renju),
        generated_games(200, "9x12", Rule::Renju),
        generated_positions(100, "15", Rule::Renju),
        generated_games(7, "15", Rule::Renju),
    ];
    for by in GroupBy::ALL.iter().copied().map(Some).chain([None]) {
        let settings = Settings::default().by(by).opening_plies(4).unwrap();
        let tally_of = |cases: &[Case]| scan(&packed(cases)).tally(&settings).unwrap();
        let mut merged = tally_of(&[]);
        let mut saved = String::new();
        for part in parts.iter().rev().map(|cases| tally_of(cases)) {
            merged.merge(&part).unwrap();
            saved += &part.to_json();
        }
        let whole = as_json(&tally_of(&parts.concat()));
        assert_eq!(whole["records"], 607);
        assert!(
            as_json(&merged) == whole && as_json(&Tally::read(saved.as_bytes()).unwrap()) == whole,
            "by {by:?}"
        );
    }
}

#[test]
fn every_start_near_the_centre_is_one_of_the_26_openings_under_every_symmetry() {
    let size = Size::STANDARD;
    let near = |reach: usize| {
        (7 - reach..=7 + reach)
            .flat_map(move |row| (7 - reach..=7 + reach).flat_map(move |col| size.point(row, col)))
    };
    let starts: Vec<String> =
        near(2).flat_map(|second| near(3).map(move |third| format!("h8 {second} {third}"))).collect();
    let file = packed(&starts.iter().map(|start| Case::game(size, in_turn(start))).collect::<Vec<_>>());

    let named = scan(&file).statistics().unwrap().openings.renju;
    for opening in &named[..26] {
        let is_image =
            |start: &&String| least_image(size, &points(start)) == least_image(size, &opening.moves);
        let expected: Vec<&String> = starts.iter().filter(is_image).collect();
        let mut found = Vec::new();
        let filter = Filter::new().with("opening", opening.name.unwrap()).unwrap();
        scan(&file).filter(filter).for_each(|record| found.push(&starts[record.index() as usize])).unwrap();
        assert_eq!((opening.games as usize, found), (expected.len(), expected));
    }
    assert_eq!(named[26].games as usize, starts.len() - 8 * 23);
    for (name, code, moves) in
        [("Kagetsu", "D4", "h8 h9 i9"), ("Hogetsu", "I7", "h8 i9 i7"), ("Suisei", "I13", "h8 i9 f6")]
    {
        let opening = named.iter().find(|opening| opening.name == Some(name)).unwrap();
        assert_eq!((opening.code.as_deref(), &opening.moves), (Some(code), &points(moves)));
    }
}
