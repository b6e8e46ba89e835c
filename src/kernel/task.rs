//! The jobs that a kernel runs.

use super::{lanes::Lanes, shape::Shape};

/// A job for a kernel. `run` must be `#[inline(always)]`, as must all that it calls with a `V`, so that
/// the whole job is compiled inside the entry point that enables the instruction set. For the same
/// reason it must not use a `V` in a closure.
pub(super) trait Task {
    type Output;
    fn run<V: Lanes>(self) -> Self::Output;
}

/// A job that is compiled apart for each of the common board sizes. The rules of [`Task`] hold for it too.
pub(super) trait ShapedTask {
    type Output;
    fn run<V: Lanes, const N: usize, const SLOT: i32>(self, shape: Shape<N, SLOT>) -> Self::Output;
}

/// A [`ShapedTask`] whose shape has been chosen, which makes it a plain [`Task`].
pub(super) struct WithShape<T, const N: usize, const SLOT: i32> {
    pub task: T,
    pub shape: Shape<N, SLOT>,
}

impl<T: ShapedTask, const N: usize, const SLOT: i32> Task for WithShape<T, N, SLOT> {
    type Output = T::Output;

    #[inline(always)]
    fn run<V: Lanes>(self) -> T::Output {
        self.task.run::<V, N, SLOT>(self.shape)
    }
}
