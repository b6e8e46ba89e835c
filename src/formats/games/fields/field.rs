//! The names of the fields.

use crate::{formats::options::ReadOptions, record::TableTag};

/// A column of a table, or a key of a JSON object.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Field {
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

    // These names are used for other things too. A value that does not fit its field is a tag.
    Board,
    Winner,
    Termination,
    BookPlies,
    Sample,
    Tags,
    Annotations,
}

impl Field {
    pub const COUNT: usize = Self::Annotations as usize + 1;

    #[inline]
    pub fn named(name: &str) -> Option<Self> {
        Self::named_exactly(name)
            .or_else(|| Self::named_exactly(&name.trim().to_lowercase().replace([' ', '-'], "_")))
    }

    #[inline]
    fn named_exactly(name: &str) -> Option<Self> {
        Some(match name {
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
            "board" => Self::Board,
            "winner" => Self::Winner,
            "termination" => Self::Termination,
            "book_plies" => Self::BookPlies,
            "sample" => Self::Sample,
            "tags" => Self::Tags,
            "annotations" => Self::Annotations,
            _ => return None,
        })
    }

    pub fn may_be_a_tag(self) -> bool {
        self as usize >= Self::Board as usize
    }

    /// `black` is a player's name, unless it is a list.
    pub fn as_list(self) -> Self {
        match self {
            Self::BlackPlayer => Self::BlackStones,
            Self::WhitePlayer => Self::WhiteStones,
            other => other,
        }
    }
}

/// What a column of a table is read as.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Column {
    Field(Field),
    Tag(String),
    /// The job has no use for it, or `convert` has worked it out from the other columns.
    Unread,
}

/// Sets of columns that `convert` writes. A table that has all of a set is taken to be from there, and those that are
/// no fields to have been worked out.
const DERIVED: [&[&str]; 2] = [
    &["source", "index", "outcome", "by", "ply", "plies", "line", "findings"],
    &["book_plies", "annotations", "opening", "iso_date"],
];

fn is_skipped(field: Option<Field>, name: &str, options: ReadOptions) -> bool {
    options.skips_annotations
        && match field {
            Some(Field::Annotations) => true,
            Some(Field::Tags) => !options.keeps_table_tags,
            Some(_) => false,
            None => !options.keeps_table_tags || TableTag::named(name).is_none(),
        }
}

impl Column {
    /// The columns of a table with these names.
    pub fn all(names: &[&str], options: ReadOptions) -> Vec<Self> {
        let is_complete = |set: &&[&str]| set.iter().all(|name| names.contains(name));
        let derived: Vec<&str> = DERIVED.into_iter().filter(is_complete).flatten().copied().collect();
        let mut is_taken = [false; Field::COUNT];
        let column = |(number, &name): (usize, &&str)| match Field::named(name) {
            field if is_skipped(field, name, options) => Self::Unread,
            Some(field)
                if !std::mem::replace(&mut is_taken[field as usize], true) || !field.may_be_a_tag() =>
            {
                Self::Field(field)
            }
            _ if derived.contains(&name) => Self::Unread,
            _ if name.trim().is_empty() => Self::Tag(format!("column {number}")),
            _ => Self::Tag(name.trim().into()),
        };
        (1..).zip(names).map(column).collect()
    }
}
