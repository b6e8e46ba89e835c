//! What the properties of a main line mean.

use std::borrow::Cow;

use memchr::memchr;

use super::{
    annotations::Node,
    game_info::{self, date_text, result_text},
    names,
    points::{bare_move, read_move, read_point},
    properties::{MOVE_LENGTH, Property, Token, TokenReader, for_each_token, split_main_line, walk_tokens},
};
use crate::{
    board::{Colour, Point, Size},
    error::{Error, Hint, Remark, Result, bail, quoted},
    formats::{
        games::spellings::{is_unknown_rule, rule_of},
        options::ReadOptions,
    },
    record::{Detail, Draft},
    rules::{Move, Rule},
};

/// `raw` is a tree from after its `(;`. It may end with its main line.
pub(super) fn parse(raw: &[u8], options: ReadOptions, draft: &mut Draft) -> Result<()> {
    let given_size = draft.given_size();
    let mut game = GameParser::new(raw, draft);
    walk_tokens(game.main_line, &mut game, GameParser::play_bare_moves)?;
    // Points count from the top, so those that were read before the size have to be read again.
    if let Some(size) = game.late_size {
        draft.start(given_size);
        draft.set_size(size);
        game = GameParser { has_size: true, ..GameParser::new(raw, draft) };
        walk_tokens(game.main_line, &mut game, GameParser::play_bare_moves)?;
    }
    game.finish(options)
}

/// Reads `15`, or `20:15` for columns and rows.
fn size_in(property: Property) -> Result<Size> {
    let text = property.simple_text();
    if let Ok(side) = text.parse() {
        return Size::new(side, side);
    }
    let transposed: Size = text.replace(':', "x").parse()?;
    Size::new(transposed.cols(), transposed.rows())
}

struct GameParser<'a, 'd> {
    draft: &'d mut Draft,
    main_line: &'a [u8],
    /// For each `(` of the main line that is still to come, the other branches there. The next is the last.
    variations: Vec<&'a [u8]>,
    node: Node<'a>,
    has_branched: bool,
    has_size: bool,
    /// The size, if it is stated only after some point.
    late_size: Option<Size>,
    /// How many points have been filled or cleared. A few bytes can name thousands, so this has a limit.
    points_set_up: usize,
    /// Whether the stones alone do not tell how the board was set up; `None` until that matters.
    pins_setup: Option<bool>,
    waiting: Waiting<'a>,
}

/// The values whose meaning depends on one another.
#[derive(Default)]
struct Waiting<'a> {
    result: Option<Cow<'a, str>>,
    ending: Option<Cow<'a, str>>,
    termination: Option<Cow<'a, str>>,
    rule: Option<Cow<'a, str>>,
    name: Option<Cow<'a, str>>,
    written_date: Option<Cow<'a, str>>,
    has_komi: bool,
}

impl<'a> TokenReader<'a> for GameParser<'a, '_> {
    #[inline]
    fn read(&mut self, token: Token<'a>) -> Result<()> {
        match token {
            Token::Node => self.node.finish(self.draft),
            Token::Value(Property { word: b"B", value }) => self.play(Colour::Black, value)?,
            Token::Value(Property { word: b"W", value }) => self.play(Colour::White, value)?,
            Token::Value(Property { word: b"FF" | b"CA", .. } | Property { word: b"GM", value: b"4" }) => {}
            Token::Value(property) => self.read_property(property)?,
            Token::Open => self.branch(),
            Token::Close => {}
        }
        Ok(())
    }
}

impl<'a, 'd> GameParser<'a, 'd> {
    #[inline]
    fn new(raw: &'a [u8], draft: &'d mut Draft) -> Self {
        let (main_line, variations) = split_main_line(raw);
        Self {
            draft,
            main_line,
            variations,
            node: Node::root(),
            has_branched: false,
            has_size: false,
            late_size: None,
            points_set_up: 0,
            pins_setup: None,
            waiting: Waiting::default(),
        }
    }

    /// Plays the nodes at the start of `text` that are only a move on the board, and returns their length.
    #[inline(never)]
    fn play_bare_moves(&mut self, text: &'a [u8]) -> usize {
        let size = self.draft.size;
        if bare_move(text, size).is_none() {
            return 0;
        }
        self.node.finish(self.draft);
        let mut rest = text;
        // A vector of its own stays in registers.
        let mut moves = std::mem::take(&mut self.draft.moves);
        while let Some(stone) = bare_move(rest, size) {
            moves.push(stone);
            rest = &rest[MOVE_LENGTH..];
        }
        self.node.mover = moves.last().map(|stone| stone.colour());
        self.draft.moves = moves;
        text.len() - rest.len()
    }

    fn read_size(&mut self, property: Property) -> Result<()> {
        if self.draft.moves.is_empty() && self.points_set_up == 0 {
            if !self.has_size || self.node.is_root {
                self.draft.set_size(size_in(property)?);
            }
        } else if !self.has_size {
            self.late_size = Some(size_in(property)?);
        }
        self.has_size = true;
        Ok(())
    }

    /// The entry belongs after those of the node that has just ended, so it waits in that node.
    fn branch(&mut self) {
        if let Some(others) = self.variations.pop().filter(|others| !others.is_empty()) {
            self.has_branched = true;
            self.node.branches.push(others);
        }
    }

    fn read_property(&mut self, property: Property<'a>) -> Result<()> {
        let name = property.name();
        match &*name {
            "B" => return self.play(Colour::Black, property.value),
            "W" => return self.play(Colour::White, property.value),
            "FF" | "CA" => return Ok(()),
            "SZ" => return self.read_size(property),
            _ => {}
        }
        // The other lines of the tree must not inherit what is said of this one.
        if self.has_branched && (names::is_game_info(&name) || (name == "TE" && self.node.mover.is_none())) {
            self.node.details.push(property);
        }
        let is_used_up = if names::is_of_board(&name) {
            self.read_board(&name, property)?
        } else {
            self.read_detail(&name, property)
        };
        if !is_used_up {
            self.node.properties.push(property);
        }
        Ok(())
    }

    /// Returns whether the writer will give the property again without being told.
    fn read_board(&mut self, name: &str, property: Property) -> Result<bool> {
        let colour = match name {
            "GM" => return check_game_type(property),
            // After a move, this is a note of whose turn it is there.
            "PL" if self.draft.plies() > 0 => return Ok(false),
            "PL" => {
                let is_white = property.simple_text().starts_with(['W', 'w', '2']);
                self.draft.flags.set_to_move(Some(if is_white { Colour::White } else { Colour::Black }));
                return Ok(self.node.is_root);
            }
            "AB" => Some(Colour::Black),
            "AW" => Some(Colour::White),
            _ => None,
        };
        self.set_up(colour, property.value)?;
        Ok(self.draft.entries.are_skipped
            || !*self.pins_setup.get_or_insert_with(|| has_setup_in_steps(self.main_line)))
    }

    /// Likewise.
    fn read_detail(&mut self, name: &str, property: Property<'a>) -> bool {
        let detail = match name {
            "PB" => Detail::BlackPlayer,
            "PW" => Detail::WhitePlayer,
            "EV" => Detail::Event,
            "DT" => Detail::Date,
            _ => return self.keep_waiting(name, property),
        };
        let text = property.simple_text();
        if text.is_empty() && !self.has_branched {
            self.node.details.push(property);
        }
        self.draft.set_text(detail, &text);
        true
    }

    fn keep_waiting(&mut self, name: &str, property: Property<'a>) -> bool {
        let place = match name {
            "RE" => &mut self.waiting.result,
            "RU" => &mut self.waiting.rule,
            "GN" => &mut self.waiting.name,
            "END" => &mut self.waiting.termination,
            "DATE" => &mut self.waiting.written_date,
            // On a move, `TE` marks it as a good one.
            "TE" if self.node.mover.is_none() => &mut self.waiting.ending,
            "KM" => {
                self.waiting.has_komi = property.simple_text().parse().is_ok_and(|komi: f64| komi != 0.0);
                return false;
            }
            _ => return false,
        };
        *place = Some(property.simple_text());
        !matches!(name, "TE" | "GN")
    }

    #[inline]
    fn play(&mut self, colour: Colour, value: &[u8]) -> Result<()> {
        let stone = read_move(colour, value, self.draft.size)?;
        self.draft.moves.push(stone);
        self.node.mover = Some(colour);
        Ok(())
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

    fn finish(mut self, options: ReadOptions) -> Result<()> {
        self.node.finish(self.draft);
        self.settle_rule(options)?;
        self.settle_result();
        if let Some(written) = self.waiting.written_date.take() {
            // An editor that changes `DT` knows nothing of `DATE`.
            if date_text(&written, None) == self.draft.texts[Detail::Date as usize] {
                self.draft.set_text(Detail::Date, &written);
            } else {
                self.draft.entries.push_tag("DATE", &written);
            }
        }
        let is_position = self.draft.moves.last().is_some_and(|last| last.is_setup());
        self.draft.flags.set_game(!is_position);
        Ok(())
    }

    fn settle_rule(&mut self, options: ReadOptions) -> Result<()> {
        let Some(text) = self.waiting.rule.take() else {
            self.draft.flags.set_rule(self.waiting.name.as_deref().and_then(game_info::rule_in_name));
            return Ok(());
        };
        let rule = match rule_of(&text) {
            Err(_) if is_unknown_rule(&text) => None,
            known => Some(known?),
        };
        if rule.is_none() && !options.rules.is_given() {
            // Many programs write `GM[1]`, which is Go, for five in a row too. So it takes more to tell them apart.
            if self.waiting.has_komi && game_info::is_rule_of_go(&text) {
                let cause = "this is a game of Go, with komi and a Go rule set, not five in a row";
                return Err(Error::invalid(cause).with_hint(Hint::NotGo));
            }
            self.remark("passed over an SGF rule (RU) that is none of fivescan's");
        }
        self.draft.flags.set_rule(rule.flatten());
        if rule.flatten().map(Rule::name) != Some(&text) {
            self.draft.entries.push_tag("RU", &text);
        }
        Ok(())
    }

    fn settle_result(&mut self) {
        let Waiting { result, ending, termination, .. } = &self.waiting;
        let implied = game_info::termination_of(result.as_deref(), ending.as_deref());
        let termination = match termination.as_deref() {
            None => implied,
            Some("") => None,
            Some(text) => text.parse().ok().or_else(|| {
                self.draft.entries.push_tag("END", text);
                implied
            }),
        };
        self.draft.facts.set_termination(termination);
        let Some(text) = self.waiting.result.take() else { return };
        let result = game_info::read_result(&text);
        if result.is_none() {
            self.remark("passed over an SGF result (RE) that names no winner in a known way");
        }
        self.draft.flags.set_recorded(result.flatten());
        if result.flatten().map(|result| result_text(result, termination)) != Some(&text) {
            self.draft.entries.push_tag("RE", &text);
        }
    }

    fn remark(&mut self, text: &'static str) {
        self.draft.remarks.push(Remark::new(text));
    }
}

/// Whether stones are removed, or are added anywhere but in the root.
fn has_setup_in_steps(main_line: &[u8]) -> bool {
    let mut is_root = true;
    let mut has_steps = false;
    let scanned = for_each_token(main_line, |token| {
        match token {
            Token::Node => is_root = false,
            Token::Value(property) => {
                let name = property.name();
                has_steps |= name == "AE" || (!is_root && names::is_setup(&name));
            }
            Token::Open | Token::Close => {}
        }
        Ok(())
    });
    scanned.is_ok() && has_steps
}

/// 4 is the number of gomoku and renju, but programs write 1 and 5 too. Returns whether it is 4.
fn check_game_type(property: Property) -> Result<bool> {
    let number = property.simple_text();
    if !matches!(&*number, "1" | "4" | "5" | "") {
        bail!("GM[{}] is another game than five in a row", quoted(property.value));
    }
    Ok(number == "4")
}
