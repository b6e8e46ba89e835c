//! `psq` of Piskvork and Gomocup: one game a file.
//!
//! ```text
//! Piskvorky 15x15, 11:11, 0    the header: width x height, a cursor, and 1 if the second player began
//! 8,8,0                        the moves: x and y from 1 at the top left, and milliseconds
//! 9,7,312
//! north.zip                    the trailer, any part of which may be missing: two players,
//! south.zip
//! -1                           an end code,
//! 1,Renju                      and a digit for the result, with the league
//! ```

mod write;

use std::sync::Arc;

use super::{
    codec::{Codec, Encoder, FileInfo, Reader, no_header},
    move_lines::{
        Line, NOT_ENDED, SEPARATORS, TimedMove, add_end_code, add_times, lines, player_name, read_one_game,
    },
};
use crate::{
    board::{Colour, Size},
    error::{Error, Remark, Result, bail},
    formats::{feed::Feed, text::Text},
    record::{Detail, Draft, RuleChoice},
    rules::{Outcome, Rule},
};

pub(super) const CODEC: Codec = Codec {
    magic: None,
    reader: Reader::Text { looks_like, read },
    encoder: Some(Encoder { header: no_header, write: write::write, losses: write::losses }),
};

const PLAYERS: [Detail; 2] = [Detail::BlackPlayer, Detail::WhitePlayer];
/// The tag that keeps the league, such as `Freestyle1`, where that says more than the rule.
const LEAGUE: &str = "league";
/// What stands in place of the digit when there is no result.
const NO_RESULT: &str = "-1";

fn result_of_digit(digit: &str) -> Option<Outcome> {
    match digit {
        "0" => Some(Outcome::Draw),
        "1" => Some(Outcome::Black),
        "2" => Some(Outcome::White),
        _ => None,
    }
}

/// What follows the first word of a header; `None` for any other line.
fn settings_in(line: &str) -> Option<&str> {
    const FIRST_WORD: &str = "piskvorky";
    let (word, settings) = line.split_at_checked(FIRST_WORD.len())?;
    word.eq_ignore_ascii_case(FIRST_WORD).then_some(settings)
}

fn looks_like(head: &str, _: &FileInfo) -> bool {
    let settings = lines(head).next().and_then(|line| settings_in(line.text));
    settings.is_some_and(|settings| settings.trim_start().starts_with(|c: char| c.is_ascii_digit()))
}

fn read(text: &mut Text, input: &FileInfo, feed: &mut dyn Feed) -> Result<()> {
    let named_result = result_in_name(input.name);
    let rules = input.options.rules;
    read_one_game(text, Arc::new(move |raw, draft| parse(raw, named_result, rules, draft)), feed)
}

/// Gomocup names a game `round_a_b_D.psq`, where D is the winner's colour.
fn result_in_name(path: &str) -> Option<Outcome> {
    let stem = path.rsplit(['/', '\\']).next()?.strip_suffix(".psq")?;
    let parts: Vec<&str> = stem.split('_').collect();
    let [_, _, _, digit] = parts[..] else { return None };
    if parts.iter().all(|part| part.parse::<u32>().is_ok()) { result_of_digit(digit) } else { None }
}

fn parse(raw: &[u8], named_result: Option<Outcome>, rules: RuleChoice, draft: &mut Draft) -> Result<()> {
    let text = String::from_utf8_lossy(raw);
    let mut lines = lines(&text).peekable();
    let first_line = lines.next().unwrap_or_default();
    let header = Header::read(first_line.text).map_err(|error| error.at_line(first_line.number))?;
    draft.set_size(header.size);

    let mut times = Vec::new();
    while let Some(TimedMove { x, y, milliseconds }) =
        lines.peek().and_then(|line| TimedMove::read(line.text))
    {
        lines.next();
        draft.play(draft.size.move_at(y.saturating_sub(1), x.saturating_sub(1)));
        times.push(milliseconds);
    }
    add_times(&times, draft);

    let mut trailer = Trailer::default();
    for line in lines {
        trailer.read_line(line, draft)?;
    }
    trailer.name_players(&header, draft)?;
    add_end_code(trailer.end_code.unwrap_or(NOT_ENDED), rules, draft);

    if named_result.is_none() && !trailer.has_result_line {
        return Ok(());
    }
    // The trailer's digit counts the engines from the one that moved first after the opening.
    let inferred = match Colour::after(times.iter().take_while(|&&time| time == Some(0)).count()) {
        Colour::Black => trailer.result,
        Colour::White => trailer.result.map(Outcome::swapped),
    };
    draft.flags.set_recorded(named_result.or(inferred));
    if named_result.is_none() && matches!(inferred, Some(Outcome::Black | Outcome::White)) {
        draft.flags.set_inferred();
    }
    Ok(())
}

struct Header {
    size: Size,
    second_player_began: bool,
}

impl Header {
    fn read(line: &str) -> Result<Self> {
        let Some(settings) = settings_in(line) else {
            bail!("a psq file starts with a line such as `Piskvorky 15x15, 11:11, 0`");
        };
        let settings: Vec<&str> = settings.split(SEPARATORS).map(str::trim).collect();
        // A size is parsed as rows by columns, but the header has the width first.
        let transposed: Size = settings[0].parse()?;
        Ok(Self {
            size: Size::new(transposed.cols(), transposed.rows())?,
            second_player_began: matches!(settings[..], [_, _, .., "1"]),
        })
    }
}

/// The lines after the moves, as far as they have been read.
#[derive(Default)]
struct Trailer<'a> {
    players: Vec<Line<'a>>,
    end_code: Option<i8>,
    has_result_line: bool,
    /// What the digit would mean if there were no set opening.
    result: Option<Outcome>,
}

impl<'a> Trailer<'a> {
    fn read_line(&mut self, line: Line<'a>, draft: &mut Draft) -> Result<()> {
        if settings_in(line.text).is_some() {
            return Err(line.error("starts a second game, but a psq file holds one"));
        }
        if let Some((number, rest)) = split_leading_number(line.text) {
            if !self.is_result_and_league(number, rest) {
                return Err(self.misplaced_number(line));
            }
            self.has_result_line = true;
            self.result = result_of_digit(number);
            draft.flags.set_rule(rule_of_league(rest));
            let league = rest.trim();
            if draft.flags.rule().is_none_or(|rule| !league.eq_ignore_ascii_case(rule.name())) {
                draft.entries.push_tag(LEAGUE, league);
            }
        } else if self.end_code.is_some() {
            draft.remarks.push(Remark::new("passed over lines after the end of a psq game"));
        } else if self.is_end_code(line.text) {
            self.end_code = line.text.parse().ok();
        } else if self.players.len() < 2 {
            self.players.push(line);
        } else {
            let broken_move = self.broken_move_above(line);
            return Err(broken_move.unwrap_or_else(|| line.error("is not a move, a player or an end code")));
        }
        Ok(())
    }

    fn is_result_and_league(&self, digit: &str, league: &str) -> bool {
        let is_digit = digit == NO_RESULT || result_of_digit(digit).is_some();
        let is_word = league.trim().starts_with(char::is_alphabetic);
        // Straight after the moves, a line with an unknown league is more likely a broken move.
        let is_expected = self.end_code.is_some() || self.players.len() == 2;
        is_digit && is_word && (is_expected || rule_of_league(league).is_some())
    }

    fn is_end_code(&self, line: &str) -> bool {
        let Ok(code) = line.parse::<i8>() else { return false };
        match self.players.len() {
            // Straight after the moves, any other number is a move that was cut short.
            0 => code <= 0 || code == 15,
            1 => false,
            _ => true,
        }
    }

    /// The error for a line that starts with a number and is no result.
    fn misplaced_number(&self, line: Line) -> Error {
        if TimedMove::read(line.text).is_none() {
            return line.not_a_move();
        }
        let broken_move = self.broken_move_above(line);
        broken_move.unwrap_or_else(|| line.error("is a move, but the list of moves has ended above it"))
    }

    /// If `line` is a move, then what passed for a player above it was a broken move.
    fn broken_move_above(&self, line: Line) -> Option<Error> {
        let first = self.players.first()?;
        (self.end_code.is_none() && TimedMove::read(line.text).is_some()).then(|| first.not_a_move())
    }

    fn name_players(&mut self, header: &Header, draft: &mut Draft) -> Result<()> {
        if let [lone] = self.players[..] {
            return Err(lone.error("is neither a move nor one of two players"));
        }
        if header.second_player_began {
            self.players.reverse();
        }
        for (line, player) in self.players.iter().zip(PLAYERS) {
            draft.set_text(player, player_name(line.text));
        }
        Ok(())
    }
}

/// The number before a line's first separator, and what follows that separator.
fn split_leading_number(line: &str) -> Option<(&str, &str)> {
    let (first, rest) = line.split_once(SEPARATORS)?;
    let first = first.trim();
    first.parse::<i64>().is_ok().then_some((first, rest))
}

fn rule_of_league(league: &str) -> Option<Rule> {
    let league = league.trim().to_lowercase().replace("fastgame", "freestyle");
    // From the end, so that `caro6` is not taken for `caro`.
    Rule::ALL.iter().copied().rfind(|rule| league.starts_with(rule.name()))
}
