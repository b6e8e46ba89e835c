//! A record as named fields of text, which is how JSON, CSV, Parquet and the RenjuNet database hold it.

use super::{
    notation::read_moves,
    spellings::{result_of, rule_of, whole_number},
};
use crate::{
    board::Colour,
    error::{Result, bail},
    record::{Detail, Draft, RawRecord},
    rules::{Move, Outcome, Rule},
};

/// A column of a table, or a key of a JSON object.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Field {
    Size,
    Rows,
    Cols,
    Rule,
    ToMove,
    BlackStones,
    WhiteStones,
    Moves,
    Result,
    BlackPlayer,
    WhitePlayer,
    Event,
    Date,
}

impl Field {
    pub const COUNT: usize = Self::Date as usize + 1;

    pub fn named(name: &str) -> Option<Self> {
        Some(match name.trim().to_lowercase().replace([' ', '-'], "_").as_str() {
            "size" | "board_size" | "boardsize" => Self::Size,
            "rows" => Self::Rows,
            "cols" | "columns" => Self::Cols,
            "rule" | "rules" => Self::Rule,
            "to_move" => Self::ToMove,
            "black_stones" => Self::BlackStones,
            "white_stones" => Self::WhiteStones,
            "moves" => Self::Moves,
            "result" | "recorded" => Self::Result,
            "black" | "black_player" => Self::BlackPlayer,
            "white" | "white_player" => Self::WhitePlayer,
            "event" | "tournament" => Self::Event,
            "date" => Self::Date,
            _ => return None,
        })
    }
}

/// One record's values, in the order of [`Field`]. A missing one is `None`.
#[derive(Default)]
pub(super) struct Fields<'a>(pub [Option<&'a str>; Field::COUNT]);

impl<'a> Fields<'a> {
    /// Whether the record has the field, even if it is empty.
    pub fn has(&self, field: Field) -> bool {
        self.0[field as usize].is_some()
    }

    /// The value of a field, unless it is missing or blank.
    fn get(&self, field: Field) -> Option<&'a str> {
        self.0[field as usize].map(str::trim).filter(|value| !value.is_empty())
    }

    pub fn fill(&self, draft: &mut Draft) -> Result<()> {
        self.read_size(draft)?;
        if let Some(rule) = self.get(Field::Rule) {
            draft.flags.set_rule(rule_of(rule)?);
        }
        if let Some(result) = self.get(Field::Result) {
            draft.flags.set_recorded(result_of(result)?);
        }
        // The side to move and the set-up stones come before the moves, as they decide who plays first.
        if let Some(colour) = self.get(Field::ToMove) {
            draft.flags.set_to_move(Some(colour.parse()?));
        }
        self.read_stones(Field::BlackStones, Colour::Black, draft)?;
        self.read_stones(Field::WhiteStones, Colour::White, draft)?;
        draft.flags.set_game(self.is_game(draft));
        if let Some(moves) = self.get(Field::Moves) {
            read_moves(moves.as_bytes(), draft)?;
        }
        draft.set_text(Detail::BlackPlayer, self.get(Field::BlackPlayer).unwrap_or(""));
        draft.set_text(Detail::WhitePlayer, self.get(Field::WhitePlayer).unwrap_or(""));
        draft.set_text(Detail::Event, self.get(Field::Event).unwrap_or(""));
        draft.set_text(Detail::Date, self.get(Field::Date).unwrap_or(""));
        Ok(())
    }

    fn read_size(&self, draft: &mut Draft) -> Result<()> {
        match (self.get(Field::Rows), self.get(Field::Cols)) {
            (Some(rows), Some(cols)) => {
                draft.set_size(format!("{}x{}", whole_number(rows), whole_number(cols)).parse()?);
            }
            (None, None) => {
                if let Some(size) = self.get(Field::Size) {
                    draft.set_size(whole_number(size).parse()?);
                }
            }
            _ => bail!("this record has only one of `rows` and `cols`"),
        }
        Ok(())
    }

    fn read_stones(&self, field: Field, colour: Colour, draft: &mut Draft) -> Result<()> {
        let Some(points) = self.get(field) else { return Ok(()) };
        let first = draft.moves.len();
        read_moves(points.as_bytes(), draft)
            .map_err(|error| error.within(format_args!("{colour} stones")))?;
        for stone in &mut draft.moves[first..] {
            let Some(point) = stone.point() else { bail!("a pass is not a stone") };
            *stone = Move::set_up(colour, point);
        }
        Ok(())
    }

    /// Stones without moves are a position. `draft` has the stones, but no moves yet.
    fn is_game(&self, draft: &Draft) -> bool {
        let lists_stones = self.has(Field::BlackStones) || self.has(Field::WhiteStones);
        let is_empty_game = self.has(Field::Moves) && draft.moves.is_empty();
        self.get(Field::Moves).is_some() || !lists_stones || is_empty_game
    }
}

/// What starts a field in a packed record. No byte of UTF-8 has this value.
const FIELD_MARK: u8 = 0xff;

/// Adds a field to an unparsed record for [`parse_packed`]. Text that is appended to `raw` next extends its value.
///
/// This is for readers whose library has split the fields already, which still leave parsing the values to
/// other threads.
pub(super) fn pack(raw: &mut Vec<u8>, field: Field, value: &str) {
    raw.extend([FIELD_MARK, field as u8]);
    raw.extend(value.as_bytes());
}

/// The parser of what [`pack`] makes.
pub(super) fn parse_packed(raw: &[u8], draft: &mut Draft) -> Result<()> {
    let mut fields = Fields::default();
    for (&field, value) in raw.split(|&byte| byte == FIELD_MARK).filter_map(<[u8]>::split_first) {
        fields.0[usize::from(field)] = str::from_utf8(value).ok();
    }
    fields.fill(draft)
}

/// The names and values of what JSON and CSV write besides the board. A missing value is empty.
pub(super) fn details<'a>(record: &RawRecord<'a>) -> [(&'static str, &'a str); 7] {
    [
        ("rule", record.flags.rule().map_or("", Rule::name)),
        ("to_move", record.flags.to_move().map_or("", Colour::name)),
        ("recorded", record.flags.recorded().map_or("", Outcome::name)),
        ("black_player", record.text(Detail::BlackPlayer)),
        ("white_player", record.text(Detail::WhitePlayer)),
        ("event", record.text(Detail::Event)),
        ("date", record.text(Detail::Date)),
    ]
}

/// The stones of one colour.
pub(super) fn stones_of(stones: &[Move], colour: Colour) -> impl Iterator<Item = Move> {
    stones.iter().copied().filter(move |stone| stone.colour() == colour)
}
