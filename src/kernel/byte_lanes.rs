//! The operations on bytes, for the kernels that work on moves.

/// A vector as bytes. Every type of [`Lanes`](super::lanes::Lanes) is one, and is safe for the same reason.
pub(super) trait ByteLanes: Copy {
    /// The number of bytes, which divides 64 and is a multiple of eight.
    const BYTES: usize;

    /// The first bytes of a slice that has enough.
    fn read(bytes: &[u8]) -> Self;
    /// Writes them there.
    fn write(self, bytes: &mut [u8]);
    /// The same four bytes over and over.
    fn repeat(four: [u8; 4]) -> Self;
    /// Each byte wraps around by itself.
    fn add_bytes(self, other: Self) -> Self;
    /// Likewise.
    fn sub_bytes(self, other: Self) -> Self;
    /// Each byte stops at 255.
    fn saturating_add_bytes(self, other: Self) -> Self;
    /// 255 in each byte that is equal, and 0 in the others.
    fn equal_bytes(self, other: Self) -> Self;
    /// For each byte, `table[byte % 16]` if it is below 128, and else 0.
    fn look_up(self, table: [u8; 16]) -> Self;
    /// Rearranges every four bytes: each becomes the one that `places` names, or 0 for [`NONE`].
    fn pick(self, places: [u8; 4]) -> Self;
    /// The top bit of each byte.
    fn top_bits(self) -> u64;

    /// A bit for each byte that is not zero.
    #[inline(always)]
    fn nonzero_bytes(self) -> u64 {
        self.equal_bytes(Self::repeat([0; 4])).top_bits() ^ u64::MAX >> (64 - Self::BYTES)
    }
}

/// No place, for [`ByteLanes::pick`].
pub(super) const NONE: u8 = 0x80;

/// Added to a byte with saturation, this lets [`ByteLanes::look_up`] give 0 for all but the first 16 values.
pub(super) const ONLY_FIRST_16: u8 = 0x70;

/// The `places` of [`ByteLanes::pick`] as a shuffle of 16 bytes.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[inline(always)]
pub(super) fn shuffle_of(places: [u8; 4]) -> [u8; 16] {
    let four = u32::from_le_bytes(places);
    bytemuck::cast([four, four + 0x0404_0404, four + 0x0808_0808, four + 0x0c0c_0c0c])
}
