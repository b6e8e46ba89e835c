//! A small diagram, anywhere on the board, in any orientation, at any ply.

use std::{io::Read, str::FromStr};

use crate::{
    board::{Colour, Point, Size, Symmetry, ones},
    error::{Error, Result, bail, quoted},
    formats::decoded,
    record::{RawRecord, Record},
};

/// A shape of stones and empty points, to be found anywhere on the board, turned or mirrored, after any move.
///
/// It is read from rows split by `/` or by line ends, such as `.xx./?oo?`: `x` is a black stone, `o` a white
/// one, `.` an empty point, and `?` anything.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Pattern {
    /// Its different orientations.
    variants: Vec<Variant>,
}

/// One orientation of a pattern. Places are a row and a column, from its top left.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Variant {
    rows: usize,
    cols: usize,
    stones: Vec<(usize, usize, Colour)>,
    empty: Vec<(usize, usize)>,
}

/// When and where a record shows a pattern.
struct Sighting<'a> {
    ply: usize,
    variant: &'a Variant,
    top: usize,
    left: usize,
}

#[derive(Clone, Copy)]
enum Cell {
    Stone(Colour),
    Empty,
    Anything,
}

/// One of its orientations.
impl std::fmt::Display for Pattern {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let variant = &self.variants[0];
        let mut rows = vec![vec!["?"; variant.cols]; variant.rows];
        variant.empty.iter().for_each(|&(row, col)| rows[row][col] = ".");
        for &(row, col, colour) in &variant.stones {
            rows[row][col] = if colour == Colour::Black { "x" } else { "o" };
        }
        f.write_str(&rows.iter().map(|row| row.concat()).collect::<Vec<_>>().join("/"))
    }
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let rows = read_rows(text)?;
        if !rows.iter().flatten().any(|cell| matches!(cell, Cell::Stone(_))) {
            bail!("it needs at least one stone, x or o");
        }
        let size = Size::new(rows.len(), rows[0].len())?;
        let side = size.rows().max(size.cols());
        let square = Size::new(side, side)?;
        Ok(Self::of(Symmetry::all(square).map(|symmetry| Variant::of(&rows, square, symmetry)).collect()))
    }
}

fn read_rows(text: &str) -> Result<Vec<Vec<Cell>>> {
    let lines = text.trim_start_matches('\u{feff}').split(['/', '\n', '\r', ';']);
    let mut rows: Vec<Vec<Cell>> = Vec::new();
    for (number, line) in (1..).zip(lines.filter(|line| !line.trim().is_empty())) {
        let mut row = Vec::new();
        for (column, symbol) in (1..).zip(line.chars().filter(|&c| !c.is_whitespace() && c != ',')) {
            row.push(match symbol {
                'x' | 'X' | '1' => Cell::Stone(Colour::Black),
                'o' | 'O' | '2' => Cell::Stone(Colour::White),
                '.' | '0' | '-' | '_' | '+' => Cell::Empty,
                '?' | '*' => Cell::Anything,
                _ => bail!(
                    "row {number}, cell {column}: {} is not x, o, . for empty or ? for anything",
                    quoted(symbol.to_string())
                ),
            });
        }
        if rows.first().is_some_and(|first| first.len() != row.len()) {
            let cells = if row.len() == 1 { "cell" } else { "cells" };
            bail!("row {number} has {} {cells}, but the rows above have {}", row.len(), rows[0].len());
        }
        rows.push(row);
    }
    Ok(rows)
}

impl Variant {
    /// The rows are turned within a `square` that holds them, and then moved back to its top left corner.
    fn of(rows: &[Vec<Cell>], square: Size, symmetry: Symmetry) -> Self {
        let turned =
            |row, col| square.row_col(symmetry.apply(square, square.at(row, col))).unwrap_or_default();
        let (first_row, first_col) = turned(0, 0);
        let (last_row, last_col) = turned(rows.len() - 1, rows[0].len() - 1);
        let mut variant = Self {
            rows: first_row.abs_diff(last_row) + 1,
            cols: first_col.abs_diff(last_col) + 1,
            stones: Vec::new(),
            empty: Vec::new(),
        };
        for (row, cells) in rows.iter().enumerate() {
            for (col, cell) in cells.iter().enumerate() {
                let (row, col) = turned(row, col);
                let row = row - first_row.min(last_row);
                let col = col - first_col.min(last_col);
                match *cell {
                    Cell::Stone(colour) => variant.stones.push((row, col, colour)),
                    Cell::Empty => variant.empty.push((row, col)),
                    Cell::Anything => {}
                }
            }
        }
        variant.stones.sort_unstable();
        variant.empty.sort_unstable();
        variant
    }

    fn with_colours_swapped(&self) -> Self {
        let stones = self.stones.iter().map(|&(row, col, colour)| (row, col, colour.other())).collect();
        Self { stones, ..self.clone() }
    }

    /// For each row that the variant's top can be in, the columns for its left edge that put all its stones on
    /// stones of the board.
    #[inline]
    fn placements(&self, size: Size, board_rows: &[[u64; 64]; 2]) -> impl Iterator<Item = (usize, usize)> {
        let tops = size.rows() - self.rows + 1;
        let mut lefts_by_top = [u64::MAX >> (63 - (size.cols() - self.cols)); 64];
        for &(row, col, colour) in &self.stones {
            for (lefts, stones) in lefts_by_top[..tops].iter_mut().zip(&board_rows[colour as usize][row..]) {
                *lefts &= stones >> col;
            }
        }
        (0..tops).flat_map(move |top| ones(lefts_by_top[top]).map(move |left| (top, left as usize)))
    }
}

impl Pattern {
    fn of(mut variants: Vec<Variant>) -> Self {
        variants.sort_unstable();
        variants.dedup();
        Self { variants }
    }

    /// Reads a pattern from a file in UTF-8 or UTF-16.
    ///
    /// # Errors
    /// If the text is no pattern, or is longer than 1 MiB.
    pub fn read(mut file: impl Read) -> Result<Self> {
        const LONGEST: usize = 1 << 20;
        let mut text = String::new();
        if decoded(&mut file).take(LONGEST as u64).read_to_string(&mut text)? == LONGEST {
            bail!(Limit, "this file is longer than the limit of 1 MiB");
        }
        text.parse()
    }

    /// The same pattern, to be found also with its colours swapped.
    #[must_use]
    pub fn in_either_colour(self) -> Self {
        let swapped: Vec<Variant> = self.variants.iter().map(Variant::with_colours_swapped).collect();
        Self::of([self.variants, swapped].concat())
    }

    /// The first ply at which `record` shows the pattern, and the points of its stones and of its empty points then.
    pub fn first_in(&self, record: &Record) -> Option<(usize, Vec<Point>)> {
        let Sighting { ply, variant, top, left } = self.first_sighting(&record.raw)?;
        let places =
            variant.stones.iter().map(|&(row, col, _)| (row, col)).chain(variant.empty.iter().copied());
        Some((ply, places.map(|(row, col)| record.size().at(top + row, left + col)).collect()))
    }

    /// The first ply at which the pattern is on the board; 0 in a position that has it.
    pub(super) fn first_ply(&self, record: &RawRecord) -> Option<usize> {
        self.first_sighting(record).map(|sighting| sighting.ply)
    }

    fn first_sighting(&self, record: &RawRecord) -> Option<Sighting<'_>> {
        let size = record.size();
        let mut board_rows = [[0_u64; 64]; 2];
        for (rows, &colour) in board_rows.iter_mut().zip(Colour::ALL) {
            for (row, stones) in rows.iter_mut().enumerate().take(size.rows()) {
                *stones = record.stones.row(colour, row);
            }
        }
        // This is worked out only once the final board has the pattern's stones, which is rare.
        let mut plies_by_cell = None;
        let mut first: Option<Sighting> = None;
        for variant in
            self.variants.iter().filter(|variant| variant.rows <= size.rows() && variant.cols <= size.cols())
        {
            for (top, left) in variant.placements(size, &board_rows) {
                let plies_by_cell = plies_by_cell.get_or_insert_with(|| plies_of_cells(record));
                let ply_of = |row: usize, col: usize| plies_by_cell[(top + row) * size.cols() + left + col];
                let completed =
                    variant.stones.iter().map(|&(row, col, _)| ply_of(row, col)).max().unwrap_or(0);
                if first.as_ref().is_none_or(|first| completed < first.ply)
                    && variant.empty.iter().all(|&(row, col)| ply_of(row, col) > completed)
                {
                    first = Some(Sighting { ply: completed, variant, top, left });
                }
            }
        }
        first
    }
}

/// For each point in reading order, the ply that took it: 0 for a set-up stone, and `usize::MAX` if none did.
fn plies_of_cells(record: &RawRecord) -> Vec<usize> {
    let size = record.size();
    let mut plies = vec![usize::MAX; size.area()];
    let setup = record.setup().into_iter().map(|stone| (0, stone));
    for (ply, stone) in setup.chain((1..).zip(record.played().iter().copied())) {
        if size.contains(stone.target()) {
            let first = &mut plies[size.cell(stone.target())];
            *first = ply.min(*first);
        }
    }
    plies
}
