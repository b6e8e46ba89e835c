//! The instruction sets, and running a task on one of them.

#[cfg(target_arch = "aarch64")]
use super::neon;
#[cfg(target_arch = "x86_64")]
use super::{avx2, avx512};
use super::{
    portable,
    shape::with_shape,
    task::{ShapedTask, Task, WithShape},
};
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

impl Kernel {
    /// The kernels that this CPU can run, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|kernel| kernel.is_available())
    }

    /// The fastest kernel that this CPU can run.
    pub fn best() -> Self {
        Self::available().next().unwrap_or(Self::Portable)
    }

    /// The best for a few instructions amid scalar code, as in a parser. On some CPUs, AVX-512 would lower the clock
    /// for all of that code.
    #[inline]
    pub(crate) fn for_parsers() -> Self {
        [Self::Avx2, Self::Neon].into_iter().find(|kernel| kernel.is_available()).unwrap_or(Self::Portable)
    }

    #[inline]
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

    /// Checks that this CPU can run the kernel.
    ///
    /// # Errors
    /// If it cannot. The message lists the kernels that it can run.
    pub fn check(self) -> Result<()> {
        if !self.is_available() {
            let names: Vec<_> = Self::available().map(Self::name).collect();
            bail!(Unsupported, "this CPU cannot run the {self} kernel; it has {}", names.join(", "));
        }
        Ok(())
    }

    /// A kernel that the CPU lacks falls back to the portable one.
    pub(super) fn run<T: Task>(self, task: T) -> T::Output {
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

    pub(super) fn run_shaped<T: ShapedTask>(self, size: Size, task: T) -> T::Output {
        with_shape!(size, |shape| self.run(WithShape { task, shape }))
    }
}
