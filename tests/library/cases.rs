//! Records as the tests themselves describe them.
//!
//! The plain judge is given a [`Case`] directly, and the library gets it as text. So a fault in reading or in
//! packing a record cannot reach both.

use fivescan::{
    Board, Colour, Format, Game, Generator, Kernel, Move, Outcome, Puzzle, Puzzles, Questions, Record, Rule,
    Scan, Size, Solver, Writer,
};
use serde_json::json;

use crate::reference::{Plain, Ruling, judge_game};

#[derive(Debug, Clone, PartialEq)]
pub struct Case {
    pub size: Size,
    pub rule: Option<Rule>,
    /// The stones that are there before play.
    pub setup: Vec<Move>,
    /// `None` in a position.
    pub moves: Option<Vec<Move>>,
    pub players: Option<[String; 2]>,
    pub recorded: Option<Outcome>,
}

impl Case {
    pub fn position(size: Size, setup: Vec<Move>) -> Self {
        Self { size, rule: None, setup, moves: None, players: None, recorded: None }
    }

    pub fn game(size: Size, moves: Vec<Move>) -> Self {
        Self { moves: Some(moves), ..Self::position(size, Vec::new()) }
    }

    pub fn played(&self) -> &[Move] {
        self.moves.as_deref().unwrap_or_default()
    }

    /// The board after `ply` moves, or after all if there are fewer.
    pub fn plain_at(&self, ply: usize) -> Plain {
        let mut board = Plain::new(self.size);
        for stone in self.setup.iter().chain(self.played().iter().take(ply)) {
            if let Some(point) = stone.point().filter(|&point| board.is_free(point)) {
                board.set(point, Some(stone.colour()));
            }
        }
        board
    }

    /// The set-up stones as the library holds them.
    pub fn board(&self) -> Board {
        let mut board = Board::new(self.size);
        self.setup.iter().for_each(|stone| board.place(stone.point().unwrap(), stone.colour()).unwrap());
        board
    }

    pub fn ruling(&self, rule: Rule) -> Ruling {
        judge_game(self.plain_at(0), self.played(), rule)
    }

    fn json_line(&self) -> String {
        let mut fields = json!({ "rows": self.size.rows(), "cols": self.size.cols(), "rule": self.rule, "result": self.recorded });
        if self.moves.is_none() || !self.setup.is_empty() {
            for (name, colour) in [("black_stones", Colour::Black), ("white_stones", Colour::White)] {
                fields[name] =
                    self.setup.iter().filter(|stone| stone.colour() == colour).map(Move::to_string).collect();
            }
        }
        if let Some(moves) = &self.moves {
            fields["moves"] = with_colours(moves).into();
        }
        if let Some([black, white]) = &self.players {
            fields["black_player"] = black[..].into();
            fields["white_player"] = white[..].into();
        }
        fields.to_string() + "\n"
    }
}

/// `b:h8 w:i9`.
pub fn with_colours(moves: &[Move]) -> String {
    moves.iter().map(|stone| format!("{}:{stone} ", &stone.colour().name()[..1])).collect()
}

/// The cases as a record file.
pub fn packed(cases: &[Case]) -> Vec<u8> {
    let text: String = cases.iter().map(Case::json_line).collect();
    written(&Scan::from_bytes("cases.jsonl", text.as_bytes()).threads(1), Format::Five)
}

pub fn written(scan: &Scan, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = Writer::new(&mut bytes, format).unwrap();
    scan.write(&mut writer).unwrap();
    writer.finish().unwrap();
    bytes
}

pub fn scan(record_file: &[u8]) -> Scan<'_> {
    Scan::from_bytes("cases.five", record_file).threads(1)
}

/// The bots' games as a record file.
pub fn generated_file(generator: Generator) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = Writer::new(&mut bytes, Format::Five).unwrap();
    generator.write(&mut writer, |_| {}).unwrap();
    writer.finish().unwrap();
    bytes
}

pub fn generated_games(count: u64, size: &str, rule: Rule) -> Vec<Case> {
    let size = size.parse().unwrap();
    let file = generated_file(Generator::new(count).size(size).rule(rule).seed(1).threads(1));
    let mut cases = Vec::new();
    let add = |record: fivescan::Record| {
        let players = [Colour::Black, Colour::White].map(|colour| record.player(colour).unwrap().to_owned());
        let game = Case::game(size, record.moves().to_vec());
        cases.push(Case { rule: Some(rule), players: Some(players), recorded: record.recorded(), ..game });
    };
    scan(&file).for_each(add).unwrap();
    cases
}

/// The final boards of [`generated_games`].
pub fn generated_positions(count: u64, size: &str, rule: Rule) -> Vec<Case> {
    let final_board =
        |game: Case| Case { rule: Some(rule), ..Case::position(game.size, game.moves.unwrap()) };
    generated_games(count, size, rule).into_iter().map(final_board).collect()
}

/// The plain judge's rulings under `rule` or else the cases' own, once every kernel has given the same, record by
/// record and as totals.
pub fn agreed(cases: &[Case], rule: impl Into<Option<Rule>>) -> Vec<Ruling> {
    agreed_in(&packed(cases), cases, rule.into())
}

/// As [`agreed`], for cases that have been [`packed`].
pub fn agreed_in(file: &[u8], cases: &[Case], rule: Option<Rule>) -> Vec<Ruling> {
    let expected: Vec<Ruling> = cases.iter().map(|case| case.ruling(rule.or(case.rule).unwrap())).collect();
    for kernel in Kernel::available() {
        let scan = rule.into_iter().fold(scan(file), Scan::rule).kernel(kernel);
        let mut unmet = cases.iter().zip(&expected);
        scan.for_each(|record| {
            let (case, ruling) = unmet.next().unwrap();
            assert_eq!(&Ruling::from(record.verdict()), ruling, "{kernel}, {:?}: {case:?}", record.rule());
        })
        .unwrap();
        assert!(unmet.next().is_none());
        let summary = scan.summary().unwrap();
        for &outcome in Outcome::ALL {
            let count = expected.iter().filter(|ruling| ruling.outcome == outcome).count();
            assert_eq!(summary.count(outcome), count as u64, "{kernel}, {rule:?}, {}", cases[0].size);
        }
    }
    expected
}

/// The puzzles of a game up to `ply`, without those of missed wins.
pub fn puzzles(solver: &mut Solver, game: &Game, ply: Option<usize>, wanted: Puzzles) -> Vec<Puzzle> {
    let questions = Questions { ply, puzzles: Some(wanted), ..Questions::default() };
    solver.analyze(&Record::new(game), &questions).unwrap().puzzles.unwrap().puzzles
}
