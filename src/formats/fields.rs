//! The values that several formats share, in the spellings that people use.

use crate::{
    board::{Colour, Point, Size},
    error::{Error, Result, bail, quoted},
    record::{Detail, Draft},
    rules::{Move, Outcome, Rule},
};

/// Adds the moves in `text` to a draft, the colours alternating: `h8i9`, `h8 i9`, `1. h8, i9`, and `--`
/// for a pass. `b:` or `w:` in front of a move gives its colour.
pub(crate) fn read_moves(text: &[u8], draft: &mut Draft) -> Result<()> {
    let (mut at, mut colour) = (0, draft.to_move());
    loop {
        at = read_plain_moves(text, at, &mut colour, &mut draft.moves);
        let rest = &text[at..];
        let mut push = |stone: Move| {
            draft.moves.push(stone);
            stone.colour().other()
        };
        at += match *rest {
            [] => return Ok(()),
            [b'-', b'-', ..] => {
                colour = push(Move::pass(colour));
                2
            }
            [b'b' | b'B', b':', ..] | [b'w' | b'W', b':', ..] => {
                colour = if rest[0] | 32 == b'b' { Colour::Black } else { Colour::White };
                2
            }
            [b' ' | b',' | b'\t' | b'\n' | b';' | b'"' | b'\'' | b'[' | b']', ..] => 1,
            _ => match (Point::read(rest), rest.iter().position(|byte| !byte.is_ascii_digit())) {
                (Some((point, length)), _) => {
                    colour = push(Move::play(colour, point));
                    length
                }
                (_, Some(digits @ 1..)) if rest[digits] == b'.' => digits + 1,
                _ if rest.get(..4).is_some_and(|word| word.eq_ignore_ascii_case(b"pass")) => {
                    colour = push(Move::pass(colour));
                    4
                }
                _ => {
                    let word = rest.split(|byte| b" ,;\t\n".contains(byte)).next().unwrap_or(rest);
                    bail!("{}, at character {}, is not a move such as h8", quoted(word), at + 1)
                }
            },
        };
    }
}

/// Reads on from `at` while moves are a letter, one or two digits, and perhaps a space or a comma: nearly
/// all of them. The lengths of moves are as good as random, so they are computed, never branched on.
#[inline]
fn read_plain_moves(text: &[u8], mut at: usize, colour: &mut Colour, moves: &mut Vec<Move>) -> usize {
    while let Some(&[letter, first, second, third]) = text.get(at..).and_then(<[u8]>::first_chunk) {
        let (col, tens, ones) =
            ((letter | 32).wrapping_sub(b'a'), first.wrapping_sub(b'0'), second.wrapping_sub(b'0'));
        let has_two = ones < 10;
        let (rank, after) = std::hint::select_unpredictable(
            has_two,
            (tens.wrapping_mul(10).wrapping_add(ones), third),
            (tens, second),
        );
        if (col >= 26) | (tens >= 10) | after.is_ascii_digit() {
            break;
        }
        moves.push(Move::play(*colour, Point { col, rank }));
        *colour = colour.other();
        at += 2 + usize::from(has_two) + usize::from((after == b' ') | (after == b','));
    }
    at
}

/// Appends moves as [`read_moves`] reads them, with a colour only where it is not the one due.
pub(super) fn write_moves(moves: &[Move], mut due: Colour, between: &[u8], out: &mut Vec<u8>) {
    super::escape::joined(out, moves, between, |stone, out| {
        if stone.colour() != due {
            out.extend([b"b:", b"w:"][stone.colour() as usize]);
        }
        stone.write(out);
        due = stone.colour().other();
    });
}

fn is_blank(value: &str) -> bool {
    matches!(
        value,
        "" | "*" | "?" | "-" | "void" | "null" | "none" | "na" | "n/a" | "nan" | "unknown" | "unfinished"
    )
}

/// A result; `None` if it is said not to be known.
pub(crate) fn result(text: &str) -> Result<Option<Outcome>> {
    let value = text
        .to_lowercase()
        .replace(char::is_whitespace, "")
        .replace([':', '–', '—', '−'], "-")
        .replace(',', ".");
    let starts = |words: &[&str]| words.iter().any(|word| value.starts_with(word));
    Ok(Some(match value.as_str() {
        value if is_blank(value) => return Ok(None),
        "1-0" | "b" | "black" | "blackwins" | "blackwon" | "黑胜" | "黑勝" | "黒勝ち" => {
            Outcome::Black
        }
        "0-1" | "w" | "white" | "whitewins" | "whitewon" | "白胜" | "白勝" | "白勝ち" => {
            Outcome::White
        }
        "1/2-1/2" | "½-½" | "0.5-0.5" | "1/2" | "½" | "0.5" | "d" | "draw" | "jigo" | "和棋" | "和" => {
            Outcome::Draw
        }
        _ if starts(&["b+"]) => Outcome::Black,
        _ if starts(&["w+"]) => Outcome::White,
        _ => bail!("{} is not a result; write 1-0, 0-1, 1/2-1/2, black, white or draw", quoted(text)),
    }))
}

/// A rule by its name or its Gomocup number.
pub(super) fn rule(text: &str) -> Result<Option<Rule>> {
    match text.trim().to_lowercase().as_str() {
        value if is_blank(value) => Ok(None),
        "free" | "free-style" | "free style" => Ok(Some(Rule::Freestyle)),
        "rif" => Ok(Some(Rule::Renju)),
        value => {
            whole(value).parse().ok().and_then(Rule::from_gomocup).map_or_else(|| text.parse(), Ok).map(Some)
        }
    }
}

/// A whole number without the `.0` that a spreadsheet or a data frame adds.
fn whole(number: &str) -> &str {
    number
        .split_once(['.', ','])
        .filter(|(_, zeros)| zeros.bytes().all(|byte| byte == b'0'))
        .map_or(number, |(whole, _)| whole)
}

/// The year, month and day of a date that starts with its year, with 0 for a part that is missing. Of any
/// other date only the year can be told.
pub(crate) fn date_of(text: &str) -> Option<[u16; 3]> {
    let mut numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let first = numbers.next()?;
    let part = |digits: Option<&str>, most: u16| {
        digits.and_then(|digits| digits.parse().ok()).filter(|&n| n <= most).unwrap_or(0)
    };
    match first.len() {
        4 => Some([first.parse().ok()?, part(numbers.next(), 12), part(numbers.next(), 31)]),
        8 => Some([first[..4].parse().ok()?, part(first.get(4..6), 12), part(first.get(6..), 31)]),
        _ => Some([numbers.find(|digits| digits.len() == 4)?.parse().ok()?, 0, 0]),
    }
}

/// A column of a table, or a key of a JSON object. Sorted, they are in the order to apply them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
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

/// One record's fields as text; a missing one is `None`.
pub(super) type Fields<'a> = [Option<&'a str>; Field::Date as usize + 1];

impl Field {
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

/// Fills a draft from named fields. Stones without moves are a position.
pub(super) fn read_fields(fields: &Fields, draft: &mut Draft) -> Result<()> {
    let get = |field: Field| fields[field as usize].map(str::trim).filter(|value| !value.is_empty());
    match (get(Field::Rows), get(Field::Cols), get(Field::Size)) {
        (Some(rows), Some(cols), _) => {
            draft.set_size(format!("{}x{}", whole(rows), whole(cols)).parse::<Size>()?)
        }
        (None, None, Some(size)) => draft.set_size(whole(size).parse()?),
        (None, None, None) => {}
        _ => bail!("this record has only one of `rows` and `cols`"),
    }
    draft.flags.set_rule(get(Field::Rule).map(rule).transpose()?.flatten());
    draft.flags.set_recorded(get(Field::Result).map(result).transpose()?.flatten());
    draft.flags.set_to_move(get(Field::ToMove).map(str::parse).transpose()?);
    for (field, colour) in [(Field::BlackStones, Colour::Black), (Field::WhiteStones, Colour::White)] {
        let before = draft.moves.len();
        read_moves(get(field).unwrap_or("").as_bytes(), draft)
            .map_err(|error| error.within(format_args!("{colour} stones")))?;
        for stone in &mut draft.moves[before..] {
            *stone =
                Move::set_up(colour, stone.point().ok_or_else(|| Error::invalid("a pass is not a stone"))?);
        }
    }
    let has_stones =
        [Field::BlackStones, Field::WhiteStones].iter().any(|&field| fields[field as usize].is_some());
    draft.flags.set_game(
        get(Field::Moves).is_some()
            || !has_stones
            || fields[Field::Moves as usize].is_some() && draft.moves.is_empty(),
    );
    read_moves(get(Field::Moves).unwrap_or("").as_bytes(), draft)?;
    for (field, text) in
        [Field::BlackPlayer, Field::WhitePlayer, Field::Event, Field::Date].into_iter().zip(Detail::ALL)
    {
        draft.set_text(text, get(field).unwrap_or(""));
    }
    Ok(())
}

/// Packs fields into one raw record for [`unpack`], for readers whose library splits the fields.
pub(super) fn pack(raw: &mut Vec<u8>, field: Field, value: &str) {
    // No byte of UTF-8 is 0xff.
    raw.extend([0xff, field as u8]);
    raw.extend(value.as_bytes());
}

/// The parser of what [`pack`] makes.
pub(super) fn unpack(raw: &[u8], draft: &mut Draft) -> Result<()> {
    let mut fields = Fields::default();
    for (&field, value) in raw.split(|&byte| byte == 0xff).filter_map(<[u8]>::split_first) {
        fields[usize::from(field)] = str::from_utf8(value).ok();
    }
    read_fields(&fields, draft)
}
