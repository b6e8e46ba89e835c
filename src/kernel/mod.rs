//! Work on many boards at once, written once over [`lanes::Lanes`] and run on the best instruction set that
//! the CPU has. Apart from mapping a file and setting up the process, all `unsafe` code is here.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod byte_lanes;
mod bytes;
mod cells;
mod checksum;
mod count;
mod dispatch;
mod fives;
mod fouls;
mod games;
#[cfg(test)]
mod games_tests;
mod heat;
mod lanes;
#[cfg(target_arch = "aarch64")]
mod neon;
mod placing;
mod points;
mod portable;
mod runs;
mod shape;
mod subsets;
mod task;
#[cfg(test)]
mod tests;
mod windows;
mod wins;

pub(crate) use checksum::checksum;
pub use dispatch::Kernel;
pub(crate) use games::Span;
pub(crate) use placing::Placer;
pub(crate) use points::SPARE_POINTS;
pub(crate) use runs::{Winning, first_stones};
pub(crate) use wins::Wins;
