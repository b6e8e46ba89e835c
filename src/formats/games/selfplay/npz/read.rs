//! From the arrays to samples.

use std::{
    fs::File,
    io::{self, BufReader, Seek},
    sync::Arc,
};

use super::{ARRAYS, Array, SOFT_TARGETS, place_of};
use crate::{
    board::{Colour, Size},
    error::{Error, Result, bail},
    formats::{
        feed::Feed,
        games::{binary::read_exactly, codec::FileInfo, npy_header::ArrayHeader},
        unpack::{Expansion, Member, ObservedReader, Zip},
        whole::Whole,
    },
    record::{Candidate, Draft},
    rules::{Move, Outcome},
};

pub(super) fn read(whole: Whole, input: &FileInfo, feed: &mut dyn Feed) -> Result<()> {
    let mut files = unpack(whole, input, feed)?;
    let mut headers = Vec::new();
    for file in &mut files {
        headers.push(ArrayHeader::read(file)?);
    }
    let &[samples, _, moves @ (2..)] = &headers[3].shape[..] else {
        bail!("`{}` has the wrong shape", ARRAYS[3].name)
    };
    let area = moves - 1;
    Size::new(area.isqrt(), area.isqrt())?;
    for (array, header) in ARRAYS.iter().zip(&headers) {
        let expected = array.header(samples, area);
        // A byte has no order, and programs spell that in several ways.
        let is_type = header.cell_type == expected.cell_type
            || (array.cell_bytes == 1 && header.cell_type.ends_with("u1"));
        if !is_type || header.shape != expected.shape {
            bail!(Unsupported, "`{}` is {header}, but Rapfi's would be {expected}", array.name);
        }
    }
    feed.parse_with(Arc::new(move |raw, draft| parse(raw, area, draft)));
    let mut raw = Vec::new();
    for _ in 0..samples {
        raw.clear();
        for (array, file) in ARRAYS.iter().zip(&mut files) {
            let start = raw.len();
            raw.resize(start + array.row_bytes(area), 0);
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
                None => input.remark("passed over further arrays beside Rapfi's four", feed),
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

/// `area` is that of the file's largest board. A smaller one takes the first bits and weights.
fn parse(raw: &[u8], area: usize, draft: &mut Draft) -> Result<()> {
    let (planes, rest) = raw.split_at(ARRAYS[0].row_bytes(area));
    let (numbers, weights) = rest.split_at(4 * size_of::<f32>());
    let [mover, win, loss, draw]: [f32; 4] = bytemuck::pod_read_unaligned(numbers);
    let has =
        |plane: usize, cell: usize| planes[plane * area.div_ceil(8) + cell / 8] << (cell % 8) & 0x80 != 0;
    let points = (0..area).take_while(|&cell| has(0, cell)).count();
    let size = Size::new(points.isqrt(), points.isqrt())?;
    if size.area() != points || (points..area).any(|cell| has(0, cell)) {
        bail!("its first plane does not mark a square board");
    }
    let mover = match mover {
        -1.0 => Colour::Black,
        1.0 => Colour::White,
        _ => bail!("its side to move is {mover}, and not -1 or 1"),
    };
    draft.set_size(size);
    draft.flags.set_game(false);
    draft.flags.set_to_move(Some(mover));
    for (plane, colour) in [(1, mover), (2, mover.other())] {
        let stones = size.points().filter(|&point| has(plane, size.cell(point)));
        draft.moves.extend(stones.map(|point| Move::set_up(colour, point)));
    }
    match [win, loss, draw] {
        [1.0, 0.0, 0.0] => draft.flags.set_recorded(Some(mover.into())),
        [0.0, 1.0, 0.0] => draft.flags.set_recorded(Some(mover.other().into())),
        [0.0, 0.0, 1.0] => draft.flags.set_recorded(Some(Outcome::Draw)),
        _ => draft.entries.push_tag(SOFT_TARGETS, &format!("{win} {loss} {draw}")),
    }
    let weight_of = |cell: usize| u16::from_le_bytes([weights[2 * cell], weights[2 * cell + 1]]);
    let moves = size
        .points()
        .map(|point| (Some(point), weight_of(size.cell(point))))
        .chain([(None, weight_of(area))]);
    let weighed = moves.filter(|&(_, weight)| weight > 0);
    let mut candidates: Vec<_> =
        weighed.map(|(point, weight)| Candidate { weight: Some(weight), ..Candidate::at(point) }).collect();
    candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.weight));
    draft.make_sample(candidates);
    Ok(())
}
