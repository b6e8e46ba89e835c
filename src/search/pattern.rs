//! A small diagram, anywhere on the board, in any orientation, at any ply.

use crate::{
    board::{Colour, Size, Symmetry, ones},
    error::{Error, Result, bail, quoted},
    record::RawRecord,
    rules::split_setup,
};

/// One orientation of a pattern: rows and columns from its top left.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Variant {
    rows: usize,
    cols: usize,
    stones: Vec<(usize, usize, Colour)>,
    empty: Vec<(usize, usize)>,
}

pub(crate) struct Pattern(Vec<Variant>);

impl Pattern {
    /// Reads rows split by `/` or line ends. With `either_colour`, the colours may also be swapped.
    pub fn new(text: &str, either_colour: bool) -> Result<Self> {
        let mut rows: Vec<Vec<char>> = Vec::new();
        for (number, line) in (1..).zip(
            text.trim_start_matches('\u{feff}')
                .split(['/', '\n', '\r', ';'])
                .filter(|line| !line.trim().is_empty()),
        ) {
            let cell = |(column, c): (usize, char)| match c {
                'x' | 'X' | '1' => Ok('x'),
                'o' | 'O' | '2' => Ok('o'),
                '.' | '0' | '-' | '_' | '+' => Ok('.'),
                '?' | '*' => Ok('?'),
                _ => bail!(
                    "row {number}, cell {column}: {} is not x, o, . for empty or ? for anything",
                    quoted(c.to_string())
                ),
            };
            let row = (1..)
                .zip(line.chars().filter(|&c| !c.is_whitespace() && c != ','))
                .map(cell)
                .collect::<Result<Vec<_>>>()?;
            if rows.first().is_some_and(|first| first.len() != row.len()) {
                let cells = if row.len() == 1 { "cell" } else { "cells" };
                bail!("row {number} has {} {cells}, but the rows above have {}", row.len(), rows[0].len());
            }
            rows.push(row);
        }
        if !rows.iter().flatten().any(|cell| matches!(cell, 'x' | 'o')) {
            return Err(Error::invalid("it needs at least one stone, x or o"));
        }
        // Turned within a square, and then moved back to the corner.
        let size = Size::new(rows.len(), rows[0].len())?;
        let square = Size::new(size.rows().max(size.cols()), size.rows().max(size.cols()))?;
        let variant = |turn: Symmetry, black: Colour| {
            let place =
                |row, col| square.row_col(turn.apply(square, square.at(row, col))).unwrap_or_default();
            let (a, b) = (place(0, 0), place(size.rows() - 1, size.cols() - 1));
            let mut variant = Variant {
                rows: a.0.abs_diff(b.0) + 1,
                cols: a.1.abs_diff(b.1) + 1,
                stones: Vec::new(),
                empty: Vec::new(),
            };
            for (n, cell) in rows.iter().flatten().enumerate() {
                let (row, col) = place(n / size.cols(), n % size.cols());
                let (row, col) = (row - a.0.min(b.0), col - a.1.min(b.1));
                match cell {
                    'x' => variant.stones.push((row, col, black)),
                    'o' => variant.stones.push((row, col, black.other())),
                    '.' => variant.empty.push((row, col)),
                    _ => {}
                }
            }
            variant.stones.sort_unstable();
            variant.empty.sort_unstable();
            variant
        };
        let colours = &Colour::ALL[..1 + usize::from(either_colour)];
        let mut variants: Vec<_> = colours
            .iter()
            .flat_map(|&black| Symmetry::all(square).map(move |turn| (turn, black)))
            .map(|(turn, black)| variant(turn, black))
            .collect();
        variants.sort_unstable();
        variants.dedup();
        Ok(Self(variants))
    }

    /// The first ply at which the pattern is on the board; 0 in a position that has it.
    pub fn first_ply(&self, record: &RawRecord) -> Option<usize> {
        let size = record.size();
        let mut rows = [[0_u64; 64]; 2];
        for (rows, &colour) in rows.iter_mut().zip(Colour::ALL) {
            (0..size.rows()).for_each(|row| rows[row] = record.stones.row(colour, row));
        }
        // The ply at which each point was taken, worked out only once the final board has the stones.
        let (mut taken_at, mut first) = (None, None::<usize>);
        for variant in
            self.0.iter().filter(|variant| variant.rows <= size.rows() && variant.cols <= size.cols())
        {
            let tops = size.rows() - variant.rows + 1;
            let mut lefts = [u64::MAX >> (63 - (size.cols() - variant.cols)); 64];
            for &(row, col, colour) in &variant.stones {
                lefts[..tops]
                    .iter_mut()
                    .zip(&rows[colour as usize][row..])
                    .for_each(|(lefts, stones)| *lefts &= stones >> col);
            }
            for (top, left) in
                (0..tops).flat_map(|top| ones(lefts[top]).map(move |left| (top, left as usize)))
            {
                let taken_at = taken_at.get_or_insert_with(|| plies_of_points(record));
                let when = |row: usize, col: usize| taken_at[(top + row) * size.cols() + left + col];
                let complete = variant.stones.iter().map(|&(row, col, _)| when(row, col)).max().unwrap_or(0);
                if variant.empty.iter().all(|&(row, col)| when(row, col) > complete) {
                    first = Some(first.map_or(complete, |first| first.min(complete)));
                }
            }
        }
        first
    }
}

fn plies_of_points(record: &RawRecord) -> Vec<usize> {
    let (size, mut plies) = (record.size(), vec![usize::MAX; record.size().area()]);
    let setup = record.setup().into_iter().map(|stone| (0, stone));
    for (ply, stone) in setup
        .chain((1..).zip(split_setup(record.moves).1.iter().copied()))
        .filter(|(_, stone)| size.contains(stone.target()))
    {
        let cell = &mut plies[size.cell(stone.target())];
        *cell = ply.min(*cell);
    }
    plies
}
