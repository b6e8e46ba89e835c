//! What `psq` and its forerunner `rec` share: a file holds one game, with a move such as `8,8,0` on each line.

use std::io::Read;

use crate::{
    board::{Colour, Size},
    error::{Error, Result, quoted},
    formats::{
        feed::Feed,
        parser::Parser,
        text::{LONGEST, Text, too_long},
    },
    record::{Draft, Entry, RuleChoice, Termination},
    rules::{By, LineBoard, Move, Outcome, Rule, replay},
};

pub(super) const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// A line that is not blank, trimmed.
#[derive(Clone, Copy, Default)]
pub(super) struct Line<'a> {
    /// From 0.
    pub number: u64,
    pub text: &'a str,
}

impl Line<'_> {
    /// An error that quotes the line and goes on with `fault`.
    pub fn error(self, fault: &str) -> Error {
        Error::invalid(format!("{} {fault}", quoted(self.text))).at_line(self.number)
    }

    pub fn not_a_move(self) -> Error {
        self.error("is not a move such as 8,8,0")
    }
}

/// The lines that are not blank, without the empty cells that a spreadsheet adds at their ends.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    (0..)
        .zip(text.lines())
        .map(|(number, line)| Line { number, text: line.trim().trim_end_matches([',', ';']) })
        .filter(|line| !line.text.is_empty())
}

pub(super) struct TimedMove {
    pub x: i64,
    pub y: i64,
    pub milliseconds: Option<i64>,
}

impl TimedMove {
    /// The move on a line of two or more numbers.
    pub fn read(line: &str) -> Option<Self> {
        let separators: &[char] = if line.contains(SEPARATORS) { &SEPARATORS } else { &[' '] };
        let mut numbers = line.split(separators).map(|part| part.trim().trim_matches('"').parse::<i64>());
        let x = numbers.next()?.ok()?;
        let y = numbers.next()?.ok()?;
        let milliseconds = match numbers.next() {
            Some(number) => Some(number.ok()?),
            None => None,
        };
        numbers.all(|number| number.is_ok()).then_some(Self { x, y, milliseconds })
    }
}

/// What is written for a move whose time is not known, as 0 would make it part of the opening.
pub(super) const UNKNOWN_TIME: i64 = 1;

/// Gives a draft the time of each of its moves. The leading ones that took none are the set opening.
pub(super) fn add_times(times: &[Option<i64>], draft: &mut Draft) {
    let opening = times.iter().take_while(|&&time| time == Some(0)).count();
    // An editor writes 0 for every move.
    if opening == times.len() {
        return;
    }
    draft.facts.book_plies = opening.try_into().unwrap_or(u16::MAX);
    if times[opening..].iter().all(|&time| time == Some(UNKNOWN_TIME)) {
        return;
    }
    for (ply, time) in (1..).zip(times).skip(opening) {
        if let Some(Ok(time)) = time.map(u32::try_from) {
            draft.entries.push(ply, Entry::Milliseconds(time));
        }
    }
}

// Piskvork's end codes.
pub(super) const NOT_ENDED: i8 = -1;
const ENDED_ON_THE_BOARD: i8 = 0;
const ENDED_ON_TIME: i8 = 15;
const ENDED_BY_ERROR: i8 = -2;
pub(super) const END_CODES: [i8; 4] = [NOT_ENDED, ENDED_ON_THE_BOARD, ENDED_ON_TIME, ENDED_BY_ERROR];

/// What an end code says of a game. Two of the codes stand for several endings, which only the board tells apart.
pub(super) fn termination_of(
    code: i8,
    size: Size,
    moves: &[Move],
    rule: Option<Rule>,
) -> Option<Termination> {
    let verdict_under = |rule| replay(&mut LineBoard::new(size), size, moves, rule);
    // The code says that the last move ended the game, so without a rule those speak under which it does.
    let on_board = || {
        if let Some(rule) = rule {
            return verdict_under(rule).by.map(By::termination);
        }
        let verdicts = Rule::ALL.iter().copied().map(verdict_under);
        let at_the_end = verdicts.filter(|verdict| verdict.ply == Some(moves.len() as u32));
        let mut endings = at_the_end.filter_map(|verdict| verdict.by.map(By::termination));
        let first = endings.next()?;
        endings.all(|other| other == first).then_some(first)
    };
    Some(match code {
        NOT_ENDED => return None,
        ENDED_ON_TIME => Termination::Time,
        ENDED_BY_ERROR if on_board() == Some(Termination::Illegal) => Termination::Illegal,
        ENDED_BY_ERROR => Termination::Crash,
        ENDED_ON_THE_BOARD => {
            on_board().or(is_called_a_draw(size, moves).then_some(Termination::Adjudication))?
        }
        _ => Termination::Other,
    })
}

/// Piskvork stops a game when so few points are left. On an emptier board its code says nothing, as every game that is
/// saved while it runs has that too.
fn is_called_a_draw(size: Size, moves: &[Move]) -> bool {
    const POINTS_LEFT: usize = 25;
    !moves.is_empty() && moves.len() + POINTS_LEFT == size.area()
}

/// The result that a termination of [`termination_of`] stands for. The move that came late or was wrong is not written.
pub(super) fn implied_result(termination: Option<Termination>, moves: &[Move]) -> Option<Outcome> {
    match termination? {
        Termination::Time | Termination::Crash => Some(Colour::after(moves.len()).other().into()),
        Termination::Adjudication => Some(Outcome::Draw),
        _ => None,
    }
}

/// Gives a draft, which has its moves and any rule of its own, the termination of an end code, and any result
/// that follows from it.
pub(super) fn add_end_code(code: i8, rules: RuleChoice, draft: &mut Draft) {
    draft.facts.set_termination(termination_of(code, draft.size, &draft.moves, rules.of(draft.flags)));
    draft.flags.set_recorded(implied_result(draft.facts.termination(), &draft.moves));
    if !END_CODES.contains(&code) {
        draft.entries.push_tag("end_code", &code.to_string());
    }
}

/// A player is named by the file of its program; this is that name without the extension.
pub(super) fn player_name(program: &str) -> &str {
    let Some((stem, extension)) = program.rsplit_once('.') else { return program };
    let is_program = extension.eq_ignore_ascii_case("zip") || extension.eq_ignore_ascii_case("exe");
    if is_program { stem } else { program }
}

/// Gives `feed` all of the text as one record.
pub(super) fn read_one_game(text: &mut Text, parser: Parser, feed: &mut dyn Feed) -> Result<()> {
    let mut raw = Vec::new();
    text.take(LONGEST as u64 + 1).read_to_end(&mut raw)?;
    if raw.len() > LONGEST {
        return Err(too_long("game"));
    }
    feed.parse_with(parser);
    feed.record(Some(1), &raw)
}
