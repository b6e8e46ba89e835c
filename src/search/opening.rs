//! How a game begins.

use std::{fmt, str::FromStr};

use crate::{
    board::Colour,
    error::{Error, ErrorKind, Hint, Result},
    record::{Play, RawRecord},
    rules::{
        FirstMoves, Move, RenjuOpening,
        notation::{moves_text, read_moves},
    },
};

/// The start of a game, under any symmetry of its board.
///
/// It is read from the name or the code of a renju opening, such as `Kagetsu` or `D4`; from `other`, which is
/// any game without such an opening; or from up to 16 moves, such as `h8 i9 j8`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Opening(Kind);

#[derive(Debug, Clone, PartialEq, Eq)]
enum Kind {
    /// One of the 26, or none of them.
    Renju(Option<RenjuOpening>),
    Moves(Vec<Move>),
}

impl Opening {
    pub(super) fn begins(&self, record: &RawRecord) -> bool {
        let size = record.size();
        match &self.0 {
            Kind::Renju(opening) => {
                record.flags.is_game()
                    && record.play() == Play::Played
                    && RenjuOpening::of(size, record.moves) == *opening
            }
            Kind::Moves(moves) => {
                let wanted = FirstMoves::of(size, moves, moves.len());
                wanted.is_some() && wanted == FirstMoves::of(size, record.moves, moves.len())
            }
        }
    }
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::Renju(opening) => f.write_str(opening.map_or("other", RenjuOpening::name)),
            Kind::Moves(moves) => f.write_str(&moves_text(moves)),
        }
    }
}

impl FromStr for Opening {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.eq_ignore_ascii_case("other") {
            return Ok(Self(Kind::Renju(None)));
        }
        // A code such as D4 is also a move, and the code comes first.
        let not_named = match text.parse() {
            Ok(named) => return Ok(Self(Kind::Renju(Some(named)))),
            Err(error) => error,
        };
        let mut moves = Vec::new();
        if read_moves(text.as_bytes(), Colour::Black, &mut moves).is_err() || moves.is_empty() {
            return Err(not_named);
        }
        if moves.len() > FirstMoves::LONGEST {
            let cause = format!("an opening has at most {} moves", FirstMoves::LONGEST);
            return Err(Error::new(ErrorKind::Limit, cause).with_hint(Hint::Position));
        }
        Ok(Self(Kind::Moves(moves)))
    }
}
