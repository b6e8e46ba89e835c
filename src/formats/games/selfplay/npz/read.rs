//! From the arrays to samples.

use std::{
    fs::File,
    io::{self, BufReader, Seek},
    sync::Arc,
};

use super::{
    ARRAYS, Array, SOFT_TARGETS, float_at, katagomo,
    layout::{Layout, Program},
    place_of,
};
use crate::{
    board::{Colour, Point, Size},
    error::{Error, Result, bail},
    formats::{
        feed::Feed,
        games::{binary::read_exactly, codec::FileInfo, npy_header::ArrayHeader},
        unpack::{Expansion, Member, ObservedReader, Zip},
        whole::Whole,
    },
    record::{Candidate, Draft},
    rules::{Move, Outcome, Rule},
};

pub(super) fn read(whole: Whole, input: &FileInfo, feed: &mut dyn Feed) -> Result<()> {
    let mut files = unpack(whole, input, feed)?;
    let mut headers = Vec::new();
    for file in &mut files {
        headers.push(ArrayHeader::read(file)?);
    }
    let layout = Layout::of(&headers)?;
    feed.parse_with(Arc::new(move |raw, draft| parse(raw, layout, draft)));
    let mut raw = Vec::new();
    for _ in 0..layout.samples {
        raw.clear();
        for ((array, file), bytes) in ARRAYS.iter().zip(&mut files).zip(layout.row_bytes) {
            let start = raw.len();
            raw.resize(start + bytes, 0);
            read_exactly(file, &mut raw[start..], array.name)?;
        }
        feed.record(None, &raw)?;
    }
    Ok(())
}

/// The arrays are read side by side, so each is first copied to a nameless temporary file.
fn unpack(whole: Whole, input: &FileInfo, feed: &mut dyn Feed) -> Result<Vec<BufReader<File>>> {
    let expansion = Expansion::default();
    expansion.set_packed(whole.length()?);
    let mut files: [Option<File>; 4] = Default::default();
    Zip::open(whole)?.for_each(&mut |member| {
        match member {
            Member::File { name, content } => match place_of(name) {
                Some(place) => {
                    let file = files[place].insert(tempfile::tempfile()?);
                    io::copy(&mut ObservedReader::new(content, |bytes| expansion.add_unpacked(bytes)), file)?;
                    file.rewind()?;
                }
                None => {
                    input.remark("passed over further arrays beside the four that make the samples", feed)
                }
            },
            Member::Unreadable { error, .. } => return Err(error),
            Member::Special => {}
        }
        Ok(())
    })?;
    let opened = |(array, file): (&Array, Option<File>)| {
        file.map(BufReader::new)
            .ok_or_else(|| Error::invalid(format!("this file has no array `{}`", array.name)))
    };
    ARRAYS.iter().zip(files).map(opened).collect()
}

fn parse(raw: &[u8], layout: Layout, draft: &mut Draft) -> Result<()> {
    let [planes, inputs, targets, weights] = layout.split(raw);
    let planes = Planes::of(planes, layout)?;
    let stones = |plane| planes.size.points().filter(move |&point| planes.has(plane, planes.cell(point)));
    let (rule, mover) = match layout.program {
        Program::Rapfi => (None, float_at(inputs, 0)),
        Program::KataGomo => (Some(katagomo::rule(inputs)?), float_at(inputs, katagomo::MOVER)),
    };
    let mover = match mover {
        -1.0 => Colour::Black,
        1.0 => Colour::White,
        0.0 if rule.is_some_and(|rule| rule != Rule::Renju) => {
            katagomo::mover_by_count(stones(OWN).count(), stones(OPPONENTS).count())?
        }
        _ => bail!("its side to move is {mover}, and not -1 or 1"),
    };
    draft.set_size(planes.size);
    draft.flags.set_game(false);
    draft.flags.set_rule(rule);
    draft.flags.set_to_move(Some(mover));
    for (plane, colour) in [(OWN, mover), (OPPONENTS, mover.other())] {
        draft.moves.extend(stones(plane).map(|point| Move::set_up(colour, point)));
    }
    match [0, 1, 2].map(|column| float_at(targets, column)) {
        [1.0, 0.0, 0.0] => draft.flags.set_recorded(Some(mover.into())),
        [0.0, 1.0, 0.0] => draft.flags.set_recorded(Some(mover.other().into())),
        [0.0, 0.0, 1.0] => draft.flags.set_recorded(Some(Outcome::Draw)),
        [win, loss, draw] => draft.entries.push_tag(SOFT_TARGETS, &format!("{win} {loss} {draw}")),
    }
    draft.make_sample(candidates(weights, planes, layout)?);
    Ok(())
}

/// The moves that have a weight, from the heaviest.
fn candidates(weights: &[u8], planes: Planes, layout: Layout) -> Result<Vec<Candidate>> {
    let points = planes.size.points().map(|point| (Some(point), planes.cell(point)));
    let mut candidates = Vec::new();
    for (point, cell) in points.chain([(None, layout.largest.area())]) {
        let weight = u16::from_le_bytes([weights[2 * cell], weights[2 * cell + 1]]);
        if layout.program == Program::KataGomo && weight.cast_signed() < 0 {
            bail!("a move has the weight {}", weight.cast_signed());
        }
        candidates.extend((weight > 0).then(|| Candidate { weight: Some(weight), ..Candidate::at(point) }));
    }
    candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.weight));
    Ok(candidates)
}

// The first planes.
const BOARD: usize = 0;
const OWN: usize = 1;
const OPPONENTS: usize = 2;

/// A sample's planes of bits. Its board may be smaller than the file's largest: Rapfi then uses the first cells, and
/// KataGomo those in the top left corner.
#[derive(Clone, Copy)]
struct Planes<'a> {
    bits: &'a [u8],
    bytes_in_plane: usize,
    size: Size,
    /// The cells from the start of one row to that of the next.
    pitch: usize,
}

impl<'a> Planes<'a> {
    fn of(bits: &'a [u8], Layout { program, largest, .. }: Layout) -> Result<Self> {
        let all =
            Self { bits, bytes_in_plane: largest.area().div_ceil(8), size: largest, pitch: largest.cols() };
        let points = (0..largest.area()).filter(|&cell| all.has(BOARD, cell)).count();
        let (cols, pitch) = match program {
            Program::Rapfi => (points.isqrt(), points.isqrt()),
            Program::KataGomo => ((0..all.pitch).take_while(|&cell| all.has(BOARD, cell)).count(), all.pitch),
        };
        let rows = if program == Program::Rapfi { cols } else { points.checked_div(cols).unwrap_or(0) };
        if let Ok(size) = Size::new(rows, cols)
            && size.area() == points
            && rows <= largest.rows()
        {
            let planes = Self { size, pitch, ..all };
            if size.points().all(|point| planes.has(BOARD, planes.cell(point))) {
                return Ok(planes);
            }
        }
        bail!("its first plane does not mark a board")
    }

    fn cell(self, point: Point) -> usize {
        self.size.row(point) * self.pitch + usize::from(point.col)
    }

    fn has(self, plane: usize, cell: usize) -> bool {
        self.bits[plane * self.bytes_in_plane + cell / 8] << (cell % 8) & 0x80 != 0
    }
}
