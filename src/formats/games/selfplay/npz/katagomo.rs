//! What KataGomo's arrays have that Rapfi's lack. Its further planes and columns are hints for the network.

use std::ops::Range;

use super::{ARRAYS, float_at};
use crate::{
    board::Colour,
    error::{Result, bail},
    formats::games::npy_header::ArrayHeader,
    rules::Rule,
};

// Columns of the global inputs.
const IS_STANDARD: usize = 3;
const IS_RENJU: usize = 4;
/// As Rapfi's only column, but 0 unless the rule is renju.
pub(super) const MOVER: usize = 5;

/// The columns of the global inputs in the older networks, and in the newer ones.
const FEW_INPUTS: usize = 19;
const MANY_INPUTS: usize = 39;

/// The settings under which a game ends otherwise, with their columns among the many inputs.
const OTHER_GAMES: [(&str, Range<usize>); 3] =
    [("firstpasswin", 17..18), ("vcnrule", 20..30), ("maxmoves", 30..31)];

/// What the headers must be, given the one that the global `inputs` have.
pub(super) fn headers(samples: usize, area: usize, inputs: &ArrayHeader) -> [ArrayHeader; 4] {
    let inputs = if inputs.shape.get(1) == Some(&FEW_INPUTS) { FEW_INPUTS } else { MANY_INPUTS };
    let header = |cell_type, row: &[usize]| ArrayHeader::new(cell_type, [&[samples], row].concat());
    [
        header(ARRAYS[0].cell_type, &[22, area.div_ceil(8)]),
        header(ARRAYS[1].cell_type, &[inputs]),
        header(ARRAYS[2].cell_type, &[64]),
        // The second row has the weights of the reply.
        header("<i2", &[2, area + 1]),
    ]
}

/// The rule in a row of global inputs.
pub(super) fn rule(inputs: &[u8]) -> Result<Rule> {
    if inputs.len() == MANY_INPUTS * size_of::<f32>() {
        for (setting, mut columns) in OTHER_GAMES {
            if columns.any(|column| float_at(inputs, column) != 0.0) {
                bail!(Unsupported, "this sample is from another game, as KataGomo's `{setting}` was set");
            }
        }
    }
    match [IS_STANDARD, IS_RENJU].map(|column| float_at(inputs, column)) {
        [0.0, 0.0] => Ok(Rule::Freestyle),
        [1.0, 0.0] => Ok(Rule::Standard),
        [0.0, 1.0] => Ok(Rule::Renju),
        [standard, renju] => bail!("its inputs for the rule are {standard} and {renju}, which name none"),
    }
}

/// Who moves, if nobody has passed.
pub(super) fn mover_by_count(own_stones: usize, opponents: usize) -> Result<Colour> {
    match opponents.checked_sub(own_stones) {
        Some(0) => Ok(Colour::Black),
        Some(1) => Ok(Colour::White),
        _ => bail!(
            "it does not state the colours, and after a pass the mover's {own_stones} stones and the opponent's {opponents} do not show them"
        ),
    }
}
