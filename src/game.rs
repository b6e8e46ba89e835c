//! One game: its moves, and all that follows from them.

use std::fmt;

use crate::{
    board::{Board, Colour, Point, Size},
    error::{Error, ErrorKind, Result, bail},
    rules::{
        By, Move, Outcome, Rule, Verdict, as_setup, forbidden_points, judge_board, notation, replay,
        side_to_move, split_setup, with_line_board,
    },
};

/// A game under one rule, from an empty board or from a position.
///
/// ```
/// use fivescan::{By, Colour, Game, Outcome, Rule, Size};
///
/// let mut game = Game::parse("h8 a1 h9 a3 i10 a5 j10 a7", Size::STANDARD, Rule::Renju)?;
/// assert_eq!(game.to_move(), Colour::Black);
/// assert_eq!(game.forbidden_points(), [("h10".parse()?, By::DoubleThree)]);
///
/// let verdict = game.play("h10".parse()?)?;
/// assert_eq!(verdict.outcome, Outcome::White);
/// assert_eq!(game.to_string(), "h8 a1 h9 a3 i10 a5 j10 a7 h10");
/// # Ok::<(), fivescan::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Game {
    pub(crate) rule: Rule,
    pub(crate) is_rule_named: bool,
    /// The set-up stones, then the moves.
    pub(crate) stones: Vec<Move>,
    /// Who moves first, if that is stated.
    pub(crate) first: Option<Colour>,
    /// The board after the last move.
    pub(crate) board: Board,
    pub(crate) verdict: Verdict,
}

impl Game {
    /// A game on an empty board, with Black to move.
    pub fn new(size: Size, rule: Rule) -> Self {
        Self {
            rule,
            is_rule_named: true,
            stones: Vec::new(),
            first: None,
            board: Board::new(size),
            verdict: Verdict::UNFINISHED,
        }
    }

    /// A game that starts from the stones on `board`. Unless `to_move` says otherwise, it is White's turn if
    /// Black has more stones, and Black's if not.
    pub fn from_position(board: Board, rule: Rule, to_move: impl Into<Option<Colour>>) -> Self {
        let stones = as_setup(board.stones()).collect();
        let verdict = judge_board(&board, rule);
        Self { rule, is_rule_named: true, stones, first: to_move.into(), board, verdict }
    }

    /// The game of these set-up stones and moves, taken as a record's are.
    pub(crate) fn from_stones(size: Size, rule: Rule, stones: Vec<Move>, first: Option<Colour>) -> Self {
        let mut board = Board::new(size);
        stones.iter().for_each(|&stone| place_if_free(&mut board, stone));
        let verdict = with_line_board(|board| replay(board, size, &stones, rule));
        Self { rule, is_rule_named: true, stones, first, board, verdict }
    }

    /// Reads moves such as `h8 i9`, `h8i9` or `1. h8, i9`, and takes them as a record does: an illegal move
    /// loses the game, and moves after the end are kept.
    ///
    /// `--` is a pass, and `b:` or `w:` before a move gives its colour. Stones before a `|` are set up and not
    /// played. This is also how a game prints.
    ///
    /// # Errors
    /// If the text is no list of moves, has over 10,000, or sets a stone up off the board or on another.
    pub fn parse(text: &str, size: Size, rule: Rule) -> Result<Self> {
        let (setup_text, moves_text) = text.split_once('|').unwrap_or(("", text));
        let mut setup = Vec::new();
        notation::read_moves(setup_text.as_bytes(), Colour::Black, &mut setup)?;
        let mut board = Board::new(size);
        for stone in setup {
            let point = stone.point().ok_or_else(|| Error::invalid("a pass is not a stone"))?;
            board.place(point, stone.colour())?;
        }

        let mut game = Self::from_position(board, rule, None);
        let mut moves = Vec::new();
        let due = notation::read_moves(moves_text.as_bytes(), game.to_move(), &mut moves)?;
        if moves.is_empty() && due != game.to_move() {
            game.first = Some(due);
        }
        for next in moves {
            game.append(next)?;
        }
        game.verdict = with_line_board(|board| replay(board, size, &game.stones, rule));
        Ok(game)
    }

    /// Puts a stone of the side to move on `point`, and returns the verdict after it. A forbidden point can be
    /// played, and loses the game.
    ///
    /// # Errors
    /// Of the kind [`ErrorKind::IllegalMove`], if the point is taken or off the board, or the game is over.
    /// The game then stays as it was.
    pub fn play(&mut self, point: Point) -> Result<Verdict> {
        self.check_not_over()?;
        let next = Move::play(self.to_move(), point);
        let verdict = self.verdict_after(next);
        if verdict.by == Some(By::Illegal) {
            let fault = if self.size().contains(point) { "is taken" } else { "is off the board" };
            bail!(IllegalMove, "{point} {fault}");
        }
        self.append(next)?;
        self.verdict = verdict;
        Ok(verdict)
    }

    /// Hands the turn to the other side.
    ///
    /// # Errors
    /// If the game is over.
    pub fn pass(&mut self) -> Result<()> {
        self.check_not_over()?;
        self.append(Move::pass(self.to_move()))
    }

    fn check_not_over(&self) -> Result<()> {
        if self.is_over() {
            bail!(IllegalMove, "the game is over");
        }
        Ok(())
    }

    /// The verdict that one more stone would bring about in a game that is not over.
    fn verdict_after(&self, next: Move) -> Verdict {
        let stones = self.board.stones();
        let ending = with_line_board(|board| {
            board.load(stones);
            board.verdict_of_move(next.target(), next.colour(), self.rule)
        });
        let fills_board = stones.count(Colour::Black) + stones.count(Colour::White) + 1 == self.size().area();
        let otherwise = if fills_board { Verdict::new(Outcome::Draw, None) } else { Verdict::UNFINISHED };
        ending.unwrap_or(otherwise).at(self.moves().len() + 1)
    }

    /// Adds a move without judging it.
    fn append(&mut self, next: Move) -> Result<()> {
        if self.stones.len() >= Move::MOST {
            let cause = format!("this game has more than the limit of {} moves", Move::MOST);
            return Err(Error::new(ErrorKind::Limit, cause));
        }
        self.stones.push(next);
        place_if_free(&mut self.board, next);
        Ok(())
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.board.size()
    }

    /// The rule that it is played by.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// It is false only for the game of a [record without a rule](crate::Record::rule). That goes by freestyle, and
    /// is written without a rule.
    pub fn is_rule_named(&self) -> bool {
        self.is_rule_named
    }

    /// Who has won, how, and on which move.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// Whether the board has decided the game.
    pub fn is_over(&self) -> bool {
        self.verdict.by.is_some()
    }

    /// The moves, without the stones that it started from.
    pub fn moves(&self) -> &[Move] {
        split_setup(&self.stones).1
    }

    /// Whose turn it is after the last move.
    pub fn to_move(&self) -> Colour {
        side_to_move(&self.stones, self.first)
    }

    /// The board after the last move.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The board after `ply` moves, or after all if there are fewer. At 0 it has the stones that the game
    /// started from.
    pub fn board_at(&self, ply: usize) -> Board {
        let (setup, moves) = split_setup(&self.stones);
        let mut board = Board::new(self.size());
        for &stone in setup.iter().chain(moves.iter().take(ply)) {
            place_if_free(&mut board, stone);
        }
        board
    }

    /// The game as it stood after `ply` moves, or after all if there are fewer.
    #[must_use]
    pub fn until(&self, ply: usize) -> Self {
        let (setup, moves) = split_setup(&self.stones);
        let first =
            if ply == 0 { moves.first().map(|first| first.colour()).or(self.first) } else { self.first };
        let stones = self.stones[..setup.len() + ply.min(moves.len())].into();
        Self { is_rule_named: self.is_rule_named, ..Self::from_stones(self.size(), self.rule, stones, first) }
    }

    /// The position after `ply` moves, as a new game with the same side to move.
    #[must_use]
    pub fn position_at(&self, ply: usize) -> Self {
        let to_move = self.moves().get(ply).map_or_else(|| self.to_move(), |next| next.colour());
        Self {
            is_rule_named: self.is_rule_named,
            ..Self::from_position(self.board_at(ply), self.rule, to_move)
        }
    }

    /// The points that are forbidden to Black after the last move, in reading order, each with its foul. Only
    /// renju has any.
    pub fn forbidden_points(&self) -> Vec<(Point, By)> {
        if self.rule.restricts(Colour::Black) { forbidden_points(&self.board) } else { Vec::new() }
    }

    /// The points on which the side to move would make a winning run, in reading order. A game that is over has none.
    pub fn winning_points(&self) -> Vec<Point> {
        if self.is_over() {
            return Vec::new();
        }
        with_line_board(|board| {
            board.load(self.board.stones());
            board.winning_points(self.to_move(), self.rule)
        })
    }

    /// The stones that ended the game, row by row: the winning run, or the threes, the fours or the overline of a foul.
    /// An illegal move on the board is a row by itself.
    ///
    /// ```
    /// use fivescan::{Game, Rule, Size};
    ///
    /// let game = Game::parse("h8 a1 h9 a3 i10 a5 j10 a7 h10", Size::STANDARD, Rule::Renju)?;
    /// assert_eq!(game.deciding_rows().iter().map(Vec::len).collect::<Vec<_>>(), [3, 3]);
    /// # Ok::<(), fivescan::Error>(())
    /// ```
    pub fn deciding_rows(&self) -> Vec<Vec<Point>> {
        let moves = self.moves_to_end();
        let last = moves.last().and_then(|last| last.point()).filter(|&point| self.size().contains(point));
        match (self.verdict.line, self.verdict.by, last) {
            (Some(line), ..) => vec![line.points().collect()],
            (_, Some(By::Illegal), Some(last)) => vec![vec![last]],
            (_, Some(By::Overline | By::DoubleFour | By::DoubleThree), Some(last)) => {
                with_line_board(|board| {
                    board.load(self.board_at(moves.len() - 1).stones());
                    board.foul_rows(last)
                })
            }
            _ => Vec::new(),
        }
    }

    /// The moves up to and including the one that ended the game.
    pub(crate) fn moves_to_end(&self) -> &[Move] {
        let moves = self.moves();
        if self.is_over() { &moves[..self.verdict.ply.unwrap_or(0) as usize] } else { moves }
    }
}

/// A pass, and a move that is off the board or on a taken point, put no stone down.
fn place_if_free(board: &mut Board, stone: Move) {
    let point = stone.target();
    if board.size().contains(point) && board.get(point).is_none() {
        board.place(point, stone.colour()).ok();
    }
}

/// The text that [`Game::parse`] reads.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (setup, moves) = split_setup(&self.stones);
        let mut words: Vec<String> =
            setup.iter().map(|stone| format!("{}{stone}", notation::side_prefix(stone.colour()))).collect();
        if !setup.is_empty() {
            words.push("|".into());
        }
        let due = side_to_move(setup, None);
        if !moves.is_empty() {
            let mut text = Vec::new();
            notation::write_moves(moves, due, b" ", &mut text);
            words.push(String::from_utf8_lossy(&text).into_owned());
        } else if self.to_move() != due {
            words.push(notation::side_prefix(self.to_move()).into());
        }
        f.pad(&words.join(" "))
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Game({}, {}, \"{self}\")", self.size(), self.rule)
    }
}
