//! The native part of the Python package. It converts arguments and results, and holds no rule.

mod arrays;
mod arrow;
mod convert;
mod game;
mod jobs;
mod positions;
mod reading;
mod record;
mod solver;
mod stats;
mod stream;
mod tree;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        arrays::{forbidden_cells, judge_cells},
        game::{Game, Solution, Verdict},
        jobs::{RecordWriter, check_record_file, convert, dedupe, finish_explore, judge, partial_explore},
        positions::{PositionStream, check_positions, position_table},
        reading::settings,
        record::Record,
        solver::{Solver, analyze, merge_review_totals, review},
        stats::{finish_stats, head_to_head, merge_stats, openings, partial_stats},
        stream::{PlaneStream, RecordStream},
        tree::{compare, opening_tree},
    };
}
