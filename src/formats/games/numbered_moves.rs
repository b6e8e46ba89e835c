//! Moves that are numbers: a pair for each point, or the number of its cell.

use crate::{
    error::{Error, Hint, Result, bail},
    formats::options::Pairs,
    record::Draft,
};

const BRACKETS: [char; 4] = ['[', ']', '(', ')'];

/// The numbers of a text, if it has nothing else but brackets and separators.
fn numbers_in(text: &str) -> Option<Vec<i64>> {
    let words = text.split(|c| [' ', '\t', ',', ';'].contains(&c) || BRACKETS.contains(&c));
    words.filter(|word| !word.is_empty()).map(|word| word.parse::<i16>().ok().map(i64::from)).collect()
}

/// The numbers of a text such as `[[7,7],[7,8]]`, two by two.
pub(super) fn number_pairs(text: &str) -> Option<Vec<[i64; 2]>> {
    let numbers = numbers_in(text)?;
    let (pairs @ [_, ..], []) = numbers.as_chunks() else { return None };
    Some(pairs.into())
}

pub(super) struct NumberedMoves {
    numbers: Vec<i64>,
    /// How many stand together in each bracket or word. It is empty if nothing groups them.
    groups: Vec<usize>,
}

impl NumberedMoves {
    pub fn of(text: &str) -> Option<Self> {
        let numbers = numbers_in(text).filter(|numbers| !numbers.is_empty())?;
        let sizes = |parts: Vec<&str>| -> Vec<usize> {
            parts
                .into_iter()
                .filter_map(numbers_in)
                .map(|numbers| numbers.len())
                .filter(|&size| size > 0)
                .collect()
        };
        let in_brackets = sizes(text.split(BRACKETS).collect());
        // In `7,7 7,8` spaces group the numbers, but in `7, 7, 7, 8` they do not.
        let in_words = sizes(text.split([' ', '\t', ';']).collect());
        let mut groupings = [in_brackets, in_words].into_iter().zip([1, 2]);
        let groups =
            groupings.find(|(groups, least)| groups.len() > 1 && groups.iter().all(|size| size >= least));
        Some(Self { numbers, groups: groups.map(|(groups, _)| groups).unwrap_or_default() })
    }

    pub fn play(&self, way: Option<Pairs>, draft: &mut Draft) -> Result<()> {
        let refuse = |cause: &str| Err(Error::invalid(cause).with_hint(Hint::Pairs));
        let has_groups_of = |size| self.groups.iter().all(|&own| own == size);
        if !has_groups_of(1) && !has_groups_of(2) {
            bail!("each of these moves must be two numbers, or each one");
        }
        let longer_side = draft.size.rows().max(draft.size.cols()) as i64;
        let can_be_pairs = self.numbers.len().is_multiple_of(2)
            && has_groups_of(2)
            && (!self.groups.is_empty() || self.numbers.iter().all(|&number| number <= longer_side));
        match way {
            Some(Pairs::Cell0) if has_groups_of(1) => self.play_cells(draft),
            Some(Pairs::Cell0) => refuse("these moves are pairs of numbers, and not numbers of cells"),
            _ if !can_be_pairs => refuse("these moves are no pairs, but may be numbers of cells (cell-0)"),
            None => refuse(
                "these moves are pairs of numbers, which say neither where they count from nor which is the row",
            ),
            Some(way) => {
                self.numbers.as_chunks().0.iter().for_each(|&pair| draft.play(way.point(pair, draft.size)));
                Ok(())
            }
        }
    }

    /// Another size would move every stone, so a cell off the board is an error and no lost game.
    fn play_cells(&self, draft: &mut Draft) -> Result<()> {
        let size = draft.size;
        for &cell in &self.numbers {
            if !(0..size.area() as i64).contains(&cell) {
                return Err(
                    Error::invalid(format!("a {size} board has no cell {cell}")).with_hint(Hint::Size)
                );
            }
            draft.play(size.move_at(cell / size.cols() as i64, cell % size.cols() as i64));
        }
        Ok(())
    }
}
