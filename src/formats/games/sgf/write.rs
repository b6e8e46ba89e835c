//! A record as a tree.

use super::{
    annotations::{BOOK_COMMENT, evaluation_in, reads_as_book_or_time, seen_by},
    game_info::{game_properties, initial},
    names,
    points::{WIDEST, letters_of, letters_off_the_board, longer_side},
    properties::{Properties, group_by_name, round_brackets, write_value},
};
use crate::{
    board::{Colour, Point, Size},
    error::{Result, bail},
    formats::{
        games::fields::stones_of,
        loss::{Loss, Losses},
        text::escape,
    },
    record::{Detail, Entry, RawRecord},
    rules::Move,
};

pub(super) fn write(record: &RawRecord, out: &mut Vec<u8>) -> Result<()> {
    let size = record.size();
    if longer_side(size) > WIDEST {
        bail!(Refused, "sgf cannot hold a board over {WIDEST}x{WIDEST}; use jsonl");
    }
    if letters_off_the_board(size).is_none() && has_move_without_letters(record) {
        bail!(Refused, "sgf cannot hold a move off a {size} board; use jsonl");
    }
    let entries: Vec<_> =
        record.entries.iter().filter(|(_, entry)| !matches!(entry, Entry::Tag(..))).collect();
    if !entries.iter().all(|&(_, entry)| is_sound(entry)) {
        bail!(Refused, "the variations of this record are damaged");
    }
    let mut tree = TreeWriter::start(record, &entries, out);
    let mut entries = &entries[..];
    tree.add_entries(0, &mut entries);
    for (ply, &stone) in (1..).zip(record.played()) {
        tree.add_move(ply, stone);
        tree.add_entries(ply, &mut entries);
    }
    tree.finish();
    Ok(())
}

/// Whether what is copied as it is stays within its place. A record file from elsewhere may hold anything.
fn is_sound(entry: Entry) -> bool {
    match entry {
        Entry::Variations(text) => {
            // A closing bracket after the text must be the first that has no partner.
            let closed = [text.as_bytes(), b")"].concat();
            let mut depth = 0;
            let unmatched = round_brackets(&closed).find(|&at| {
                depth += if closed[at] == b'(' { 1 } else { -1 };
                depth < 0
            });
            unmatched == Some(text.len())
        }
        Entry::Pinned(name, _) => names::is_of_board(name) || names::is_game_info(name) || name == "TE",
        _ => true,
    }
}

pub(super) fn losses(record: &RawRecord) -> Losses {
    let details = &record.texts[..Detail::Source as usize];
    let changes_text = details.iter().any(|text| text.contains(['\n', '\t']))
        || details.iter().copied().chain(record.entries.texts()).any(escape::is_tidied_when_read);
    let has_no_move = |ply: usize| ply == 0 || ply > record.played().len();
    let has_stray = |is_meant: fn(Entry) -> bool| {
        record.entries.iter().any(|(ply, entry)| is_meant(entry) && has_no_move(ply))
    };
    Losses::of(record)
        .only(&[Loss::Candidates, Loss::Sample])
        .with(Loss::OffBoardPoint, has_move_without_letters(record))
        .with(Loss::Spelling, changes_text)
        .with(Loss::Comments, record.has_notes_beyond_moves())
        .with(Loss::Times, has_stray(|entry| matches!(entry, Entry::Milliseconds(_))))
        .with(Loss::Evaluations, has_stray(|entry| matches!(entry, Entry::Evaluation(_))))
}

fn has_move_without_letters(record: &RawRecord) -> bool {
    let size = record.size();
    let mut points = record.moves.iter().filter_map(|stone| stone.point());
    points.any(|point| !size.contains(point) && letters_of(point, size).is_none())
}

struct TreeWriter<'a, 'o> {
    record: &'a RawRecord<'a>,
    out: &'o mut Vec<u8>,
    /// What the current node still has to be given.
    node: Properties<'a>,
    is_root: bool,
    mover: Option<Colour>,
    is_book_move: bool,
    milliseconds: Option<u32>,
    /// The properties of the game that stand in some other node than the root.
    pinned: Properties<'a>,
    /// For each bracket that is open, the other branches that follow it.
    variations: Vec<&'a str>,
    /// Whether the current ply has had its comment.
    is_commented: bool,
}

impl<'a, 'o> TreeWriter<'a, 'o> {
    fn start(record: &'a RawRecord<'a>, entries: &[(usize, Entry<'a>)], out: &'o mut Vec<u8>) -> Self {
        let pins = entries.iter().filter_map(|(_, entry)| match *entry {
            Entry::Pinned(name, value) => Some((name, value)),
            _ => None,
        });
        let game_type = pins.clone().find(|&(name, _)| name == "GM").map_or("4", |(_, number)| number);
        let size = record.size();
        out.extend(b"(;FF[4]GM");
        write_value(game_type, out);
        out.extend(b"CA[UTF-8]SZ");
        if size.rows() == size.cols() {
            write_value(itoa::Buffer::new().format(size.rows()), out);
        } else {
            write_value(&format!("{}:{}", size.cols(), size.rows()), out);
        }
        let mut pinned_names: Vec<&str> = pins.map(|(name, _)| name).collect();
        pinned_names.sort_unstable();
        pinned_names.dedup();
        let (pinned, mut node): (Properties, Properties) =
            game_properties(record).into_iter().partition(|(name, _)| pinned_names.contains(name));
        if !pinned_names.into_iter().any(names::is_setup) {
            let setup = record.setup();
            for (name, colour) in [("AB", Colour::Black), ("AW", Colour::White)] {
                let letters = stones_of(&setup, colour).filter_map(|stone| letters(stone, size));
                node.extend(
                    letters.map(|letters| (name, letters.map(char::from).iter().collect::<String>().into())),
                );
            }
        }
        Self {
            record,
            out,
            node,
            is_root: true,
            mover: None,
            is_book_move: false,
            milliseconds: None,
            pinned,
            variations: Vec::new(),
            is_commented: false,
        }
    }

    fn start_node(&mut self) {
        self.finish_node();
        self.out.push(b';');
    }

    #[inline]
    fn add_move(&mut self, ply: usize, stone: Move) {
        self.start_node();
        let colour = initial(stone.colour()).as_bytes()[0];
        match letters(stone, self.record.size()) {
            Some([col, row]) => self.out.extend([colour, b'[', col, row, b']']),
            None => self.out.extend([colour, b'[', b']']),
        }
        self.mover = Some(stone.colour());
        self.is_book_move = ply <= self.record.facts.book_plies.into();
        self.is_commented = false;
    }

    /// Takes the entries of `ply` off the front of `entries`.
    #[inline]
    fn add_entries(&mut self, ply: usize, entries: &mut &[(usize, Entry<'a>)]) {
        while let Some((&(its_ply, entry), rest)) = entries.split_first()
            && its_ply <= ply
        {
            *entries = rest;
            self.add_entry(ply, entry);
        }
    }

    fn add_entry(&mut self, ply: usize, entry: Entry<'a>) {
        if self.out.ends_with(b"(") && !matches!(entry, Entry::Node | Entry::Variations(_)) {
            self.start_node();
        }
        match entry {
            Entry::Node => self.start_node(),
            Entry::Variations(text) => {
                self.finish_node();
                self.out.push(b'(');
                self.variations.push(text);
            }
            Entry::Comment(text) => {
                self.is_commented = true;
                self.node.push(("C", text.into()));
            }
            Entry::Mark(name, value) if self.reads_as_mark(ply, name, value) => {
                self.node.push((name, value.into()))
            }
            Entry::Mark(name, value) => self.node.push(("MARK", names::composed(name, value).into())),
            Entry::Milliseconds(time) => self.milliseconds = Some(time).filter(|_| ply > 0),
            Entry::Evaluation(score) => {
                self.node
                    .extend(self.mover.map(|mover| ("V", seen_by(mover, score.into()).to_string().into())));
            }
            Entry::Pinned(name, value) => self.add_pinned(name, value),
            Entry::Tag(..) | Entry::Candidate(_) => {}
        }
    }

    fn add_pinned(&mut self, name: &'a str, value: &'a str) {
        let before = self.node.len();
        self.node.extend(self.pinned.extract_if(.., |(known, _)| *known == name));
        let is_blank_detail = self.node.len() == before && value.trim().is_empty() && name != "GM";
        if names::is_setup(name) || is_blank_detail {
            self.node.push((name, value.into()));
        }
    }

    /// Whether the mark can stand under its own name in the current node.
    fn reads_as_mark(&self, ply: usize, name: &str, value: &str) -> bool {
        match name {
            "C" => {
                self.is_commented && self.mover.is_none() && !self.node.iter().any(|(name, _)| *name == "C")
            }
            "V" => self.mover.is_none_or(|mover| evaluation_in(value, mover).is_none()),
            "PL" => ply > 0,
            "TE" => self.mover.is_some(),
            _ => {
                names::is_free(name)
                    && !names::is_game_info(name)
                    && (!self.is_root || names::is_of_node(name))
            }
        }
    }

    #[inline]
    fn finish_node(&mut self) {
        if !self.node.is_empty() || self.is_book_move || self.milliseconds.is_some() {
            self.add_book_and_time();
            self.write_properties();
        }
        self.is_root = false;
        self.mover = None;
        self.is_book_move = false;
    }

    /// They are the comment, as c-gomoku-cli writes them, if the move has no other and only one of the two.
    fn add_book_and_time(&mut self) {
        let time = self.milliseconds.take();
        let comment = self.node.iter().find(|(name, _)| *name == "C").map(|(_, text)| text);
        let is_misleading =
            self.mover.is_some() && comment.is_some_and(|comment| reads_as_book_or_time(comment));
        let is_free = comment.is_none() && self.mover.is_some();
        match (self.is_book_move, time) {
            (true, None) if is_free => self.node.push(("C", BOOK_COMMENT.into())),
            (false, Some(time)) if is_free => self.node.push(("C", format!("{time}ms").into())),
            (false, None) if is_misleading => self.node.push(("MS", "".into())),
            _ => {
                self.node.extend(self.is_book_move.then(|| ("BK", "".into())));
                self.node.extend(time.map(|time| ("MS", time.to_string().into())));
            }
        }
    }

    /// A name may stand only once in a node, with all its values.
    fn write_properties(&mut self) {
        group_by_name(&mut self.node);
        let mut last = "";
        for (name, value) in self.node.drain(..) {
            if name != last {
                self.out.extend(name.as_bytes());
            }
            last = name;
            write_value(&value, self.out);
        }
    }

    fn finish(mut self) {
        if self.out.ends_with(b"(") {
            self.start_node();
        }
        self.finish_node();
        for others in self.variations.into_iter().rev() {
            self.out.push(b')');
            self.out.extend(others.as_bytes());
        }
        self.out.extend(b")\n");
    }
}

/// `None` for a pass. A move that has no letters becomes another move off the board.
fn letters(stone: Move, size: Size) -> Option<[u8; 2]> {
    letters_of(stone.point()?, size).or_else(|| letters_off_the_board(size))
}

/// A node with only a move and a comment, for a variation that is made and not read.
pub(crate) fn write_sgf_node(stone: Move, comment: Option<&str>, size: Size, out: &mut Vec<u8>) {
    out.extend([b';', initial(stone.colour()).as_bytes()[0], b'[']);
    out.extend(stone.point().and_then(|point| letters_of(point, size)).into_iter().flatten());
    out.push(b']');
    if let Some(comment) = comment {
        out.push(b'C');
        write_value(comment, out);
    }
}

/// The value of an `LB`; `None` if the point has no letters.
pub(crate) fn sgf_label(point: Point, text: &str, size: Size) -> Option<String> {
    letters_of(point, size).map(|[col, row]| format!("{}{}:{text}", char::from(col), char::from(row)))
}
