//! Positions as the rows of a table.

use super::{
    columns::{Column, Columns},
    key::{Hashes, Key},
    picks::{Pick, PickedGame, Picks, Piece},
    sampling::Sampling,
};
use crate::{
    board::{Colour, Point, Size, Symmetry},
    game::Game,
    record::{Entry, Record, SideResult},
    row::{Cell, Cells, Row, items, serialize_as_row},
    rules::{LineBoard, Makes, Move, Rule},
    tactics::Solution,
};

/// The position before one move: the row that `fivescan positions` prints. What its [`Columns`] lack is empty or `None`.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct PositionRow<'a> {
    /// The [source](Record::source) of its game.
    pub source: &'a str,
    /// The [index](Record::index) of its game.
    pub index: u64,
    /// How many moves have been played. In a sample without an order of moves, it is the number of stones.
    pub ply: usize,
    /// The move, which also has the side to move.
    pub played: Move,
    /// The result for that side, unless the game has none or a disputed one.
    pub result: Option<SideResult>,
    /// What it shares with every position that is the same.
    pub key: Option<Key>,
    /// Where the side to move wins at once. All lists of points are in reading order.
    pub wins: Vec<Point>,
    /// Where the other side would.
    pub threats: Vec<Point>,
    /// The points that are forbidden to the side to move.
    pub forbidden: Vec<Point>,
    /// What the move made.
    pub makes: Option<Makes>,
    /// Black's stones and White's.
    pub stones: [Vec<Point>; 2],
    /// The time that the move took.
    pub milliseconds: Option<u32>,
    /// The engine's score for it, from its own side.
    pub evaluation: Option<i32>,
    /// The shortest VCF of the side to move.
    pub vcf: Option<Solution>,
    /// If [symmetries](Sampling::symmetries) were asked for, the one that all its points are turned by. It is a sum of 1 to
    /// mirror left and right, 2 to mirror top and bottom, and 4 to exchange columns and ranks after that.
    pub symmetry: Option<usize>,
    columns: Columns,
}

impl PositionRow<'_> {
    /// A row that only serves to show the columns of a table, as to [`RowWriter::like`](crate::rows::RowWriter::like).
    pub fn example(columns: &Columns, sampling: &Sampling) -> Self {
        Self {
            source: "",
            index: 0,
            ply: 0,
            played: Move::pass(Colour::Black),
            result: None,
            key: None,
            wins: Vec::new(),
            threats: Vec::new(),
            forbidden: Vec::new(),
            makes: None,
            stones: Default::default(),
            milliseconds: None,
            evaluation: None,
            vcf: None,
            symmetry: sampling.symmetries.map(|_| 0),
            columns: *columns,
        }
    }

    fn turned(&self, size: Size, turn: Symmetry) -> Self {
        let mut row =
            Self { played: self.played.turned(size, turn), symmetry: Some(turn.number()), ..self.clone() };
        let turn_all =
            |points: &mut [Point]| points.iter_mut().for_each(|point| *point = turn.apply(size, *point));
        for points in [&mut row.wins, &mut row.threats, &mut row.forbidden].into_iter().chain(&mut row.stones)
        {
            turn_all(points);
            points.sort_unstable();
        }
        if let Some(Solution::Win { line, .. }) = &mut row.vcf {
            turn_all(line);
        }
        row
    }
}

impl Row for PositionRow<'_> {
    #[inline]
    fn cells(row: Option<&Self>, cells: &mut impl Cells) {
        let has = |column| row.map_or_else(Columns::default, |row| row.columns).has(column);
        cells.put("source", Cell::Text(row.map(|row| row.source)));
        cells.put("index", Cell::LargeNumber(row.map(|row| row.index)));
        cells.put("ply", Cell::Number(row.map(|row| row.ply)));
        cells.put("to_move", Cell::Word(row.map(|row| row.played.colour().name())));
        cells.put("move", Cell::Word(row.map(|row| row.played.name())));
        cells.put("result", Cell::Word(row.and_then(|row| row.result).map(SideResult::name)));
        if has(Column::Key) {
            let digits = row.and_then(|row| row.key).map(Key::digits);
            cells.put("key", Cell::Text(digits.as_ref().and_then(|digits| str::from_utf8(digits).ok())));
        }
        if has(Column::Wins) {
            put_points(cells, "wins", row.map(|row| &row.wins));
        }
        if has(Column::Threats) {
            put_points(cells, "threats", row.map(|row| &row.threats));
        }
        if has(Column::Forbidden) {
            put_points(cells, "forbidden", row.map(|row| &row.forbidden));
        }
        if has(Column::Makes) {
            cells.put("makes", Cell::Word(row.and_then(|row| row.makes).map(Makes::name)));
        }
        let Some(row) = row else { return };
        if has(Column::Stones) {
            put_points(cells, "black_stones", Some(&row.stones[Colour::Black as usize]));
            put_points(cells, "white_stones", Some(&row.stones[Colour::White as usize]));
        }
        if has(Column::Time) {
            cells.put("milliseconds", Cell::LargeNumber(row.milliseconds.map(u64::from)));
        }
        if has(Column::Evaluation) {
            cells.put("evaluation", Cell::SignedNumber(row.evaluation));
        }
        if has(Column::Vcf) {
            cells.nest("vcf", row.vcf.as_ref());
        }
        if row.symmetry.is_some() {
            cells.put("symmetry", Cell::Number(row.symmetry));
        }
    }
}

#[inline(always)]
fn put_points(cells: &mut impl Cells, name: &'static str, points: Option<&Vec<Point>>) {
    cells.put(name, Cell::Points(items(&mut points.map(|points| points.iter().copied()))));
}

serialize_as_row!(PositionRow<'_>);

/// Gives `each` the row of every position of `piece`. They have the columns of `example`, and `solve` finds a VCF.
pub(crate) fn visit_rows(
    piece: &Piece,
    example: &PositionRow<'static>,
    solve: &dyn Fn(&Game) -> Solution,
    each: &mut dyn FnMut(&PositionRow),
) {
    let mut replay = Replay::new();
    for (games, picks) in piece.runs() {
        replay.game = None;
        for same_position in picks.chunk_by(|a, b| (a.game, a.at) == (b.game, b.at)) {
            let row = replay.row(games, same_position[0], example, solve);
            for &pick in same_position {
                match row.symmetry {
                    Some(_) => each(&row.turned(games.game(pick).size, pick.turn)),
                    None => each(&row),
                }
            }
        }
    }
}

/// A game up to some move. It goes on from there if the next position comes later in the same game.
struct Replay {
    game: Option<u32>,
    placed: usize,
    board: LineBoard,
    hashes: Hashes,
}

impl Replay {
    fn new() -> Self {
        let size = Size::STANDARD;
        Self { game: None, placed: 0, board: LineBoard::new(size), hashes: Hashes::of(size, &[]) }
    }

    fn go_to(&mut self, game: PickedGame, pick: Pick) {
        if self.game != Some(pick.game) || self.placed > pick.at.into() {
            (self.game, self.placed, self.hashes) = (Some(pick.game), 0, Hashes::of(game.size, &[]));
            self.board.reset(game.size);
        }
        for &stone in &game.stones[self.placed..pick.at.into()] {
            if self.board.play(stone) {
                self.hashes.add(stone);
            }
        }
        self.placed = pick.at.into();
    }

    /// The row as the game was played, whatever the pick's symmetry.
    fn row<'a>(
        &mut self,
        games: &'a Picks,
        pick: Pick,
        example: &PositionRow<'static>,
        solve: &dyn Fn(&Game) -> Solution,
    ) -> PositionRow<'a> {
        let (game, record) = (games.game(pick), games.record(pick));
        self.go_to(game, pick);
        let played = game.stones[usize::from(pick.at)];
        let has = |column| example.columns.has(column);
        let mut row = PositionRow {
            source: record.source(),
            index: record.index(),
            ply: usize::from(pick.at - game.setup),
            played,
            result: game.result.map(|result| SideResult::of(result, played.colour())),
            key: has(Column::Key).then(|| self.hashes.key(played.colour())),
            forbidden: game.forbidden(pick.at).collect(),
            ..example.clone()
        };
        row.forbidden.sort_unstable();
        if has(Column::Stones) {
            for stone in &game.stones[..pick.at.into()] {
                row.stones[stone.colour() as usize].extend(stone.point());
            }
            row.stones.iter_mut().for_each(|points| points.sort_unstable());
        }
        if example.columns.need_annotations() {
            add_annotations(&record, &mut row);
        }
        if let Some(rule) = record.rule() {
            self.add_tactics(rule, solve, &mut row);
        }
        row
    }

    fn add_tactics(&mut self, rule: Rule, solve: &dyn Fn(&Game) -> Solution, row: &mut PositionRow) {
        let (board, columns, mover) = (&mut self.board, row.columns, row.played.colour());
        if columns.has(Column::Wins) {
            row.wins = board.winning_points(mover, rule);
        }
        if columns.has(Column::Threats) {
            row.threats = board.winning_points(mover.other(), rule);
        }
        row.makes = columns.has(Column::Makes).then(|| board.makes(row.played.target(), mover, rule));
        row.vcf =
            columns.has(Column::Vcf).then(|| solve(&Game::from_position(board.to_board(), rule, mover)));
    }
}

/// A move without an evaluation of its own has the score of its candidate.
fn add_annotations(record: &Record, row: &mut PositionRow) {
    let number = 1 + if record.is_sample() { record.moves().len() } else { row.ply };
    for (_, entry) in record.raw.entries.iter().filter(|&(ply, _)| ply == number) {
        match entry {
            Entry::Milliseconds(time) if row.columns.has(Column::Time) => row.milliseconds = Some(time),
            _ if !row.columns.has(Column::Evaluation) => {}
            Entry::Evaluation(score) => row.evaluation = Some(score),
            Entry::Candidate(candidate) if candidate.point == row.played.point() => {
                row.evaluation = row.evaluation.or(candidate.score.map(i32::from));
            }
            _ => {}
        }
    }
}
