//! From the values of the fields to a record.

use super::{
    Field,
    annotations::{read_annotations, read_tags},
    folder::{FolderColumn, columns_in},
};
use crate::{
    board::{Colour, Size},
    error::{Remark, Result, bail},
    formats::{
        games::{
            codec::FileInfo,
            grid,
            notation::read_moves,
            spellings::{
                is_unknown, result_of, rule_of, termination_in, termination_of_result, whole_number,
            },
        },
        options::Pairs,
    },
    record::{Detail, Draft, Termination, spelled_out, trimmed},
    rules::{
        Move, Outcome, Rule,
        even_list::{JSON_GAPS, read_even_list},
    },
};

/// What holds for every record of a file.
pub(crate) struct Setting {
    pairs: Option<Pairs>,
    folder_columns: Vec<FolderColumn>,
}

impl Setting {
    pub fn of(input: &FileInfo) -> Self {
        Self { pairs: input.options.pairs, folder_columns: columns_in(input.source) }
    }
}

/// One record's values.
#[derive(Default)]
pub(crate) struct Fields<'a> {
    /// In the order of [`Field`]. A missing one is `None`.
    pub values: [Option<&'a str>; Field::COUNT],
    /// All its other columns.
    pub tags: Vec<(&'a str, &'a str)>,
    /// Whether a value that starts with a quote is the items of a JSON list, unchecked.
    pub has_json_lists: bool,
}

impl<'a> Fields<'a> {
    /// Whether the record has the field, even if it is empty.
    pub fn has(&self, field: Field) -> bool {
        self.values[field as usize].is_some()
    }

    /// The value of a field, unless it is missing or blank.
    #[inline]
    fn get(&self, field: Field) -> Option<&'a str> {
        self.values[field as usize].map(trimmed).filter(|value| !value.is_empty())
    }

    pub fn fill(mut self, setting: &'a Setting, draft: &mut Draft) -> Result<()> {
        self.add_folder_columns(&setting.folder_columns);
        self.read_size(draft)?;
        if let Some(rule) = self.get(Field::Rule) {
            draft.flags.set_rule(rule_of(rule)?);
            keep_long_rule_name(rule, draft);
        }
        if let Some(result) = self.get(Field::Result) {
            draft.flags.set_recorded(result_of(result)?);
            draft.facts.set_termination(termination_of_result(result));
        }
        self.read_board(setting.pairs, draft)?;
        draft.set_text(Detail::BlackPlayer, self.get(Field::BlackPlayer).unwrap_or(""));
        draft.set_text(Detail::WhitePlayer, self.get(Field::WhitePlayer).unwrap_or(""));
        draft.set_text(Detail::Event, self.get(Field::Event).unwrap_or(""));
        let date = self.get(Field::Date).unwrap_or("");
        draft.set_text(Detail::Date, spelled_out(date).as_deref().unwrap_or(date));
        self.read_extras(draft);
        Ok(())
    }

    fn add_folder_columns(&mut self, columns: &'a [FolderColumn]) {
        for FolderColumn { name, value, field } in columns {
            match field {
                Some(field) if self.get(*field).is_none() => self.values[*field as usize] = Some(value),
                None if self.tags.iter().all(|(tag, _)| tag != name) => self.tags.push((name, value)),
                _ => {}
            }
        }
    }

    fn read_board(&self, pairs: Option<Pairs>, draft: &mut Draft) -> Result<()> {
        // The side to move and the set-up stones come before the moves, as they decide who plays first.
        if let Some(colour) = self.get(Field::ToMove) {
            draft.flags.set_to_move(Some(colour.parse()?));
        }
        if let Some(board) = self.get(Field::Board) {
            if ![Field::Moves, Field::BlackStones, Field::WhiteStones]
                .into_iter()
                .any(|field| self.has(field))
            {
                // Spaces at its ends may be empty points.
                return grid::parse_value(self.values[Field::Board as usize].unwrap_or(board), draft)
                    .map_err(|error| error.without_line().within("`board`"));
            }
            draft.entries.push_tag("board", board);
        }
        self.read_stones(Field::BlackStones, Colour::Black, pairs, draft)?;
        self.read_stones(Field::WhiteStones, Colour::White, pairs, draft)?;
        draft.flags.set_game(self.is_game(draft));
        self.get(Field::Moves).map_or(Ok(()), |moves| self.read_points(moves, pairs, draft))
    }

    #[inline]
    fn read_points(&self, text: &str, pairs: Option<Pairs>, draft: &mut Draft) -> Result<()> {
        let Some(items) = text.strip_prefix('"').filter(|_| self.has_json_lists) else {
            return read_moves(text.as_bytes(), pairs, draft);
        };
        let read =
            |items: &str| read_even_list(items.as_bytes(), &JSON_GAPS, draft.to_move(), &mut draft.moves);
        if items.strip_suffix('"').and_then(read).is_none() {
            bail!("this is no plain list of points");
        }
        Ok(())
    }

    fn read_extras(&self, draft: &mut Draft) {
        /// Returns whether the record now has all that the value says.
        type Read = fn(&str, &mut Draft) -> bool;
        const EXTRAS: [(Field, &str, Read); 6] = [
            (Field::Winner, "winner", read_winner),
            (Field::Termination, "termination", read_termination),
            (Field::BookPlies, "book_plies", read_book_plies),
            (Field::Sample, "sample", read_sample),
            (Field::Tags, "tags", read_tags),
            (Field::Annotations, "annotations", read_annotations),
        ];
        for (field, name, read) in EXTRAS {
            if let Some(value) = self.get(field)
                && !read(value, draft)
            {
                draft.entries.push_tag(name, value);
            }
        }
        for (name, value) in self.tags.iter().filter(|(_, value)| !value.trim().is_empty()) {
            draft.entries.push_tag(name, value);
        }
    }

    fn read_size(&self, draft: &mut Draft) -> Result<()> {
        match (self.get(Field::Rows), self.get(Field::Cols)) {
            (Some(rows), Some(cols)) => {
                draft.set_size(match (rows.parse(), cols.parse()) {
                    (Ok(rows), Ok(cols)) => Size::new(rows, cols)?,
                    _ => format!("{}x{}", whole_number(rows), whole_number(cols)).parse()?,
                });
            }
            (None, None) => {
                if let Some(size) = self.get(Field::Size) {
                    draft.set_size(
                        size.parse()
                            .map_or_else(|_| whole_number(size).parse(), |side| Size::new(side, side))?,
                    );
                }
            }
            _ => bail!("this record has only one of `rows` and `cols`"),
        }
        Ok(())
    }

    fn read_stones(
        &self,
        field: Field,
        colour: Colour,
        pairs: Option<Pairs>,
        draft: &mut Draft,
    ) -> Result<()> {
        let Some(points) = self.get(field) else { return Ok(()) };
        let first = draft.moves.len();
        self.read_points(points, pairs, draft)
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

/// A name such as `Soosyrv-8` says more than which rule judges the game.
fn keep_long_rule_name(text: &str, draft: &mut Draft) {
    let is_long = |rule: Rule| !text.eq_ignore_ascii_case(rule.name()) && text.parse::<f32>().is_err();
    if draft.flags.rule().is_some_and(is_long) {
        draft.entries.push_tag("rule_name", text);
    }
}

/// A winner is a player's name, or a colour. A name comes first, as somebody may be called White.
fn read_winner(text: &str, draft: &mut Draft) -> bool {
    let is_player =
        |colour| draft.texts[Detail::player(colour) as usize].to_lowercase() == text.to_lowercase();
    let result = match (is_player(Colour::Black), is_player(Colour::White), text) {
        (true, false, _) | (false, false, "x" | "X") => Ok(Some(Outcome::Black)),
        (false, true, _) | (false, false, "o" | "O") => Ok(Some(Outcome::White)),
        _ => result_of(text),
    };
    match (draft.flags.recorded(), result) {
        (None, Ok(result)) => {
            draft.flags.set_recorded(result);
            true
        }
        (None, Err(_)) => {
            draft.remarks.push(Remark::new(
                "took no result from a `winner` that is neither a colour nor one of the players",
            ));
            false
        }
        (Some(stated), Ok(Some(result))) if stated != result => {
            draft.flags.set_recorded(None);
            draft.entries.push_tag("stated_result", stated.name());
            draft.remarks.push(Remark::new("took no result where `result` and `winner` differ"));
            false
        }
        (Some(_), result) => result.is_ok(),
    }
}

fn read_termination(text: &str, draft: &mut Draft) -> bool {
    if is_unknown(&text.to_lowercase()) {
        return true;
    }
    let termination = termination_in(text).unwrap_or(Termination::Other);
    draft.facts.set_termination(Some(termination));
    text.eq_ignore_ascii_case(termination.name())
}

fn read_book_plies(text: &str, draft: &mut Draft) -> bool {
    let plies = whole_number(text).parse().ok().filter(|&plies| usize::from(plies) <= draft.plies());
    draft.facts.book_plies = plies.unwrap_or(0);
    plies.is_some()
}

fn read_sample(text: &str, draft: &mut Draft) -> bool {
    let is_sample = text.eq_ignore_ascii_case("true");
    if is_sample {
        draft.facts.set_sample();
    }
    is_sample || text.eq_ignore_ascii_case("false")
}
