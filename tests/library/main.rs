//! The library through its public interface, mostly against the plain judge in `reference/`.

mod cases;
mod geometry;
#[path = "../../reference/mod.rs"]
mod reference;

mod adjudication;
mod browsing;
mod bulk_verdicts;
mod every_position;
mod exhaustive;
mod forced_by_hand;
mod forced_wins;
#[path = "../../fuzz/checks.rs"]
mod fuzz_checks;
mod games;
mod layers;
mod lost_positions;
mod mangled;
mod matches;
mod opening_tree;
mod playing;
mod positions;
mod quick_readers;
mod ratings;
mod round_trips;
mod rule_cases;
mod sampling;
mod scanning;
mod search;
mod statistics;
mod threats;
mod threats_by_hand;
mod tournament;
mod won_by;
mod workbench;
mod writing;
