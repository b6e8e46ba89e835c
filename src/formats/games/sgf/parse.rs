//! What the properties of a main line mean.

use memchr::{memchr, memmem};

use super::{
    points::{OLD_PASS, longer_side, read_point},
    properties::{for_each_value, unescape},
};
use crate::{
    board::{Colour, Point, Size},
    error::{Remark, Result, bail, quoted},
    formats::games::spellings::{result_of, rule_of},
    record::{Detail, Draft},
    rules::{Move, Outcome},
};

const GO_RULE_SETS: [&str; 7] = ["japanese", "chinese", "korean", "aga", "goe", "ing", "nz"];

pub(super) fn parse(raw: &[u8], draft: &mut Draft) -> Result<()> {
    // Points count from the top, so the size must be known first, wherever it stands.
    for_each_value(
        part_with_size(raw),
        |name, value| if name == b"SZ" { read_size(value, draft) } else { Ok(()) },
    )?;
    let mut game = GameParser { draft, points_set_up: 0, has_komi: false, has_go_rules: false };
    for_each_value(raw, |name, value| game.read(name, value))?;
    // Many programs write `GM[1]`, which is Go, for five in a row too. So it takes more to tell the two apart.
    if game.has_komi && game.has_go_rules {
        bail!("this is a game of Go, with komi and a Go rule set, not five in a row");
    }
    let is_position = draft.moves.last().is_some_and(|last| last.is_setup());
    draft.flags.set_game(!is_position);
    Ok(())
}

/// The part before the first move if the size is there, as it nearly always is. Otherwise all of `raw`.
fn part_with_size(raw: &[u8]) -> &[u8] {
    let first_move = [b";B[", b";W["].iter().filter_map(|start| memmem::find(raw, *start)).min();
    let root = &raw[..first_move.unwrap_or(raw.len())];
    if root.windows(3).any(|text| text.eq_ignore_ascii_case(b"SZ[")) { root } else { raw }
}

/// Reads `15`, or `20:15` for columns and rows.
fn read_size(value: &[u8], draft: &mut Draft) -> Result<()> {
    let transposed: Size = unescape(value).replace(':', "x").parse()?;
    draft.set_size(Size::new(transposed.cols(), transposed.rows())?);
    Ok(())
}

struct GameParser<'a> {
    draft: &'a mut Draft,
    /// How many points have been filled or cleared. A few bytes can name thousands, so this has a limit.
    points_set_up: usize,
    has_komi: bool,
    has_go_rules: bool,
}

impl GameParser<'_> {
    #[inline]
    fn read(&mut self, name: &[u8], value: &[u8]) -> Result<()> {
        match name {
            b"B" => self.play(Colour::Black, value),
            b"W" => self.play(Colour::White, value),
            b"AB" => self.set_up(Some(Colour::Black), value),
            b"AW" => self.set_up(Some(Colour::White), value),
            b"AE" => self.set_up(None, value),
            _ => self.read_detail(name, value),
        }
    }

    fn read_detail(&mut self, name: &[u8], value: &[u8]) -> Result<()> {
        match name {
            b"PB" => self.draft.set_text(Detail::BlackPlayer, &unescape(value)),
            b"PW" => self.draft.set_text(Detail::WhitePlayer, &unescape(value)),
            b"EV" => self.draft.set_text(Detail::Event, &unescape(value)),
            b"DT" => self.draft.set_text(Detail::Date, &unescape(value)),
            b"PL" => self.read_side_to_move(&unescape(value)),
            b"RE" => self.read_result(&unescape(value)),
            b"RU" => self.read_rule(&unescape(value)),
            b"KM" => self.has_komi = unescape(value).parse().is_ok_and(|komi: f64| komi != 0.0),
            b"GM" => check_game_type(value)?,
            _ => {}
        }
        Ok(())
    }

    #[inline]
    fn play(&mut self, colour: Colour, value: &[u8]) -> Result<()> {
        let stone = if self.is_pass(value) {
            Move::pass(colour)
        } else {
            Move::play(colour, read_point(value, self.draft.size)?)
        };
        self.draft.moves.push(stone);
        Ok(())
    }

    fn is_pass(&self, value: &[u8]) -> bool {
        // If nobody has stated the size, `tt` may well be a point of a larger board.
        let is_old_pass =
            value == OLD_PASS && longer_side(self.draft.size) <= 19 && !self.draft.size_is_assumed;
        is_old_pass || value.trim_ascii().is_empty()
    }

    /// Fills a point, or a rectangle such as `aa:cc`, with `colour`. `None` clears it.
    fn set_up(&mut self, colour: Option<Colour>, value: &[u8]) -> Result<()> {
        if value.trim_ascii().is_empty() {
            return Ok(());
        }
        let moves = &mut self.draft.moves;
        if moves.last().is_some_and(|last| !last.is_setup()) {
            bail!("stones are added or removed after play has begun, which no game allows");
        }
        let colon = memchr(b':', value);
        let corner = read_point(&value[..colon.unwrap_or(value.len())], self.draft.size)?;
        let opposite = match colon {
            Some(colon) => read_point(&value[colon + 1..], self.draft.size)?,
            None => corner,
        };
        let ranks = corner.rank.min(opposite.rank)..=corner.rank.max(opposite.rank);
        let cols = corner.col.min(opposite.col)..=corner.col.max(opposite.col);
        self.points_set_up += ranks.len() * cols.len();
        if self.points_set_up > Move::MOST {
            bail!(Limit, "this game sets up or clears more than the limit of {} points", Move::MOST);
        }
        let is_inside = |point: Point| ranks.contains(&point.rank) && cols.contains(&point.col);
        moves.retain(|stone| !is_inside(stone.target()));
        if let Some(colour) = colour {
            for rank in ranks {
                moves.extend(cols.clone().map(|col| Move::set_up(colour, Point { col, rank })));
            }
        }
        Ok(())
    }

    fn read_side_to_move(&mut self, text: &str) {
        let colour = if text.starts_with(['W', 'w', '2']) { Colour::White } else { Colour::Black };
        self.draft.flags.set_to_move(Some(colour));
    }

    fn read_result(&mut self, text: &str) {
        if text == "0" {
            self.draft.flags.set_recorded(Some(Outcome::Draw));
        } else if let Ok(result) = result_of(text) {
            self.draft.flags.set_recorded(result);
        } else {
            self.remark("passed over an SGF result (RE) that names no winner in a known way");
        }
    }

    fn read_rule(&mut self, text: &str) {
        if let Ok(rule) = rule_of(text) {
            self.draft.flags.set_rule(rule);
        } else {
            self.has_go_rules = GO_RULE_SETS.contains(&text.to_lowercase().as_str());
            self.remark("passed over an SGF rule (RU) that is none of fivescan's");
        }
    }

    fn remark(&mut self, text: &'static str) {
        self.draft.remarks.push(Remark::new(text));
    }
}

/// 4 is the number of gomoku and renju, but programs write 1 and 5 too.
fn check_game_type(value: &[u8]) -> Result<()> {
    if !matches!(unescape(value).as_str(), "1" | "4" | "5" | "") {
        bail!("GM[{}] is another game than five in a row", quoted(value));
    }
    Ok(())
}
