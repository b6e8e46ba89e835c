//! Work on many boards at once, written once over [`Lanes`] and run on the best instruction set that
//! the CPU has. Apart from mapping a file and setting up the process, all `unsafe` code is here.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod cells;
mod checksum;
mod count;
mod heat;
mod lanes;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
mod runs;
mod shape;
mod subsets;
#[cfg(test)]
mod tests;
mod wins;

pub(crate) use checksum::checksum;
pub(crate) use runs::{Winning, first_stones};
pub(crate) use wins::Wins;

use self::{lanes::Lanes, shape::Shape};
use crate::{
    board::Size,
    error::{Result, bail},
    names::named,
};

named! {
    /// An instruction set to judge with. All give the same results.
    #[non_exhaustive]
    pub enum Kernel ("kernel") {
        /// Eight boards at a time, on x86-64 with AVX-512F and BW.
        Avx512 = "avx512",
        /// Four boards at a time, on x86-64 with AVX2.
        Avx2 = "avx2",
        /// Two boards at a time, on 64-bit Arm.
        Neon = "neon",
        /// One board at a time, anywhere.
        Portable = "portable",
    }
}

/// A job for a kernel. `run` must be `#[inline(always)]`, as must all that it calls with a `V`, so that
/// the whole job is compiled inside the entry point that enables the instruction set. For the same
/// reason it must not use a `V` in a closure.
trait Task {
    type Output;
    fn run<V: Lanes>(self) -> Self::Output;
}

/// A job that is compiled apart for each of the common board sizes.
trait ShapedTask {
    type Output;
    fn run<V: Lanes, const N: usize, const SLOT: i32>(self, shape: Shape<N, SLOT>) -> Self::Output;
}

impl<T: ShapedTask, const N: usize, const SLOT: i32> Task for (T, Shape<N, SLOT>) {
    type Output = T::Output;

    #[inline(always)]
    fn run<V: Lanes>(self) -> T::Output {
        self.0.run::<V, N, SLOT>(self.1)
    }
}

impl Kernel {
    /// The kernels that this CPU can run, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|kernel| kernel.is_available())
    }

    pub(crate) fn best() -> Self {
        Self::available().next().unwrap_or(Self::Portable)
    }

    fn is_available(self) -> bool {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => avx512::is_available(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => avx2::is_available(),
            Self::Neon => cfg!(target_arch = "aarch64"),
            other => other == Self::Portable,
        }
    }

    pub(crate) fn check(self) -> Result<()> {
        if !self.is_available() {
            let names: Vec<_> = Self::available().map(Self::name).collect();
            bail!("this CPU cannot run the {self} kernel; it has {}", names.join(", "));
        }
        Ok(())
    }

    fn run<T: Task>(self, task: T) -> T::Output {
        match self {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: the guard has found every feature that the entry point enables.
            Self::Avx512 if avx512::is_available() => unsafe { avx512::run(task) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            Self::Avx2 if avx2::is_available() => unsafe { avx2::run(task) },
            #[cfg(target_arch = "aarch64")]
            Self::Neon => neon::run(task),
            _ => portable::run(task),
        }
    }

    fn run_shaped<T: ShapedTask>(self, size: Size, task: T) -> T::Output {
        shape::with_shape!(size, |shape| self.run((task, shape)))
    }
}
