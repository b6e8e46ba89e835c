//! Appending and testing texts of a few bytes, whose lengths vary at random.
//!
//! A loop over such a text, or a call to copy it, ends on a branch that the CPU cannot foresee. Here the text is taken as
//! two pieces of a fixed length, which may overlap.

/// Appends the first `length` of `bytes`.
#[inline(always)]
fn append_part<const N: usize>(out: &mut Vec<u8>, bytes: [u8; N], length: usize) {
    let end = out.len() + length;
    out.extend_from_slice(&bytes);
    out.truncate(end);
}

/// The first and the last `N` bytes, if those are all.
#[inline(always)]
fn ends_of<const N: usize>(text: &[u8]) -> Option<[[u8; N]; 2]> {
    Some([*text.first_chunk()?, *text.last_chunk()?]).filter(|_| text.len() <= 2 * N)
}

#[inline(always)]
pub(crate) fn append(out: &mut Vec<u8>, text: &[u8]) {
    if let Some([first, last]) = ends_of::<4>(text) {
        append_part(out, first, text.len() - 4);
        out.extend_from_slice(&last);
    } else if let Some([first, last]) = ends_of::<8>(text) {
        append_part(out, first, text.len() - 8);
        out.extend_from_slice(&last);
    } else {
        out.extend_from_slice(text);
    }
}

#[inline(always)]
pub(crate) fn append_number(out: &mut Vec<u8>, number: u64) {
    if number < 100 {
        let digits = u16::from_le_bytes([number as u8 / 10, number as u8 % 10]) | u16::from_le_bytes(*b"00");
        let is_single = usize::from(number < 10);
        append_part(out, (digits >> (8 * is_single)).to_le_bytes(), 2 - is_single);
    } else {
        append(out, itoa::Buffer::new().format(number).as_bytes());
    }
}

/// Whether any byte passes `test`.
#[inline(always)]
pub(crate) fn has_byte(text: &[u8], test: impl Fn(u8) -> bool + Copy) -> bool {
    // A fold, unlike `any`, has no early exit, and so is compiled to vector instructions.
    let among = |bytes: [u8; 16]| bytes.into_iter().fold(false, |any, byte| any | test(byte));
    if let Some(ends) = ends_of::<4>(text) {
        among(bytemuck::cast([ends; 2]))
    } else if let Some(ends) = ends_of::<8>(text) {
        among(bytemuck::cast(ends))
    } else if let Some(&last) = text.last_chunk() {
        among(last) || text.as_chunks().0.iter().any(|&bytes| among(bytes))
    } else {
        text.iter().any(|&byte| test(byte))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_of_any_length_is_appended_whole_and_searched_everywhere() {
        for length in 0..50 {
            let text: Vec<u8> = (0..length).collect();
            let mut out = vec![b'>'];
            append(&mut out, &text);
            assert_eq!(out, [b">", &text[..]].concat());
            assert!((0..=length).all(|wanted| has_byte(&text, |byte| byte == wanted) == (wanted < length)));
        }
    }

    #[test]
    fn numbers_have_their_usual_digits() {
        for number in (0..1100).chain([u64::MAX]) {
            let mut out = Vec::new();
            append_number(&mut out, number);
            assert_eq!(out, number.to_string().as_bytes());
        }
    }
}
