//! Searching and comparing texts of a few bytes, whose lengths vary at random.
//!
//! A loop over such a text, or a call into the C library, ends on a branch that the CPU cannot foresee. Here the text is
//! taken as two pieces of a fixed length, which may overlap.

/// The first and the last `N` bytes, if those are all.
#[inline(always)]
pub(crate) fn ends_of<const N: usize>(text: &[u8]) -> Option<[[u8; N]; 2]> {
    Some([*text.first_chunk()?, *text.last_chunk()?]).filter(|_| text.len() <= 2 * N)
}

#[inline(always)]
pub(crate) fn are_equal(a: &[u8], b: &[u8]) -> bool {
    if a.len() != b.len() {
        false
    } else if let Some(ends) = ends_of::<4>(a) {
        Some(ends) == ends_of(b)
    } else if let Some(ends) = ends_of::<8>(a) {
        Some(ends) == ends_of(b)
    } else {
        a == b
    }
}

/// The place of the first `byte`, which is mostly among the first 16.
#[inline(always)]
pub(crate) fn find(byte: u8, text: &[u8]) -> Option<usize> {
    const EACH: u128 = u128::MAX / 255;
    if let Some(&first) = text.first_chunk() {
        // Taking one from a zero sets its top bit. A borrow can set more of them, but only further on.
        let differ = u128::from_le_bytes(first) ^ (EACH * u128::from(byte));
        let zeros = differ.wrapping_sub(EACH) & !differ & EACH << 7;
        if zeros != 0 {
            return Some(zeros.trailing_zeros() as usize / 8);
        }
    }
    memchr::memchr(byte, text)
}

/// Whether any byte passes `test`.
#[inline(always)]
pub(crate) fn has_byte(text: &[u8], test: impl Fn(u8) -> bool + Copy) -> bool {
    if let Some(ends) = ends_of::<4>(text) {
        is_among(bytemuck::cast([ends; 2]), test)
    } else if let Some(ends) = ends_of::<8>(text) {
        is_among(bytemuck::cast(ends), test)
    } else {
        has_byte_in_other(text, test)
    }
}

#[inline(never)]
fn has_byte_in_other(text: &[u8], test: impl Fn(u8) -> bool + Copy) -> bool {
    let Some(&last) = text.last_chunk() else { return text.iter().any(|&byte| test(byte)) };
    is_among(last, test) || text.as_chunks().0.iter().any(|&bytes| is_among(bytes, test))
}

/// Without an early exit, this is compiled to a few vector instructions.
#[inline(always)]
fn is_among(mut bytes: [u8; 16], test: impl Fn(u8) -> bool) -> bool {
    for byte in &mut bytes {
        *byte = u8::from(test(*byte)).wrapping_neg();
    }
    u128::from_le_bytes(bytes) != 0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_of_any_length_is_compared_and_searched_everywhere() {
        for length in 0..50 {
            let text: Vec<u8> = (0..length).collect();
            let longer = [b">", &text[..]].concat();
            assert!((0..=length).all(|byte| find(byte, &text) == (byte < length).then_some(byte.into())));
            assert!(are_equal(&text, &longer[1..]) && !are_equal(&text, &longer));
            for changed in 0..length {
                let other: Vec<u8> = text.iter().map(|&byte| byte + u8::from(byte == changed)).collect();
                assert!(!are_equal(&text, &other));
            }
            assert!((0..=length).all(|wanted| has_byte(&text, |byte| byte == wanted) == (wanted < length)));
        }
    }
}
