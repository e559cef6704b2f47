//! Searching and comparing short texts. Every argument passes here, and is too short for a library call to pay.

/// Where the byte first is. A block at the end may overlap the one before.
#[inline(always)]
pub(crate) fn position(text: &[u8], wanted: u8) -> Option<usize> {
    if let Some(last) = text.last_chunk::<16>() {
        let blocks = text.as_chunks().0;
        let (start, block) = match blocks.iter().position(|block| has(block, wanted)) {
            Some(index) => (index * 16, &blocks[index]),
            None if has(last, wanted) => (text.len() - 16, last),
            None => return None,
        };
        Some(start + in_two_words(block, wanted)?)
    } else if text.len() >= 8 {
        in_two_words(text, wanted)
    } else {
        text.iter().position(|&byte| byte == wanted)
    }
}

/// With no early exit, this is one vector comparison.
#[inline(always)]
fn has(block: &[u8; 16], wanted: u8) -> bool {
    block.iter().fold(false, |found, &byte| found | (byte == wanted))
}

#[inline(always)]
fn in_two_words(text: &[u8], wanted: u8) -> Option<usize> {
    match in_word(text.first_chunk()?, wanted) {
        None => Some(text.len() - 8 + in_word(text.last_chunk()?, wanted)?),
        found => found,
    }
}

/// Subtracting one from each byte sets a high bit in the first that was zero, and in none before it.
#[inline(always)]
fn in_word(word: &[u8; 8], wanted: u8) -> Option<usize> {
    const ONES: u64 = u64::MAX / 0xff;
    let differences = u64::from_le_bytes(*word) ^ (ONES * u64::from(wanted));
    let zeros = differences.wrapping_sub(ONES) & !differences & (ONES << 7);
    (zeros != 0).then(|| zeros.trailing_zeros() as usize / 8)
}

/// `==`, without the call that costs more than comparing a name does.
#[inline(always)]
pub(crate) fn equal(a: &[u8], b: &[u8]) -> bool {
    #[inline(always)]
    fn ends_equal<const WIDTH: usize>(a: &[u8], b: &[u8]) -> bool {
        a.first_chunk::<WIDTH>() == b.first_chunk() && a.last_chunk::<WIDTH>() == b.last_chunk()
    }
    match a.len() {
        length if length != b.len() => false,
        4..8 => ends_equal::<4>(a, b),
        8..16 => ends_equal::<8>(a, b),
        16..32 => ends_equal::<16>(a, b),
        32..64 => ends_equal::<32>(a, b),
        _ => a == b,
    }
}

/// Splits at the first `separator`, which belongs to neither part.
pub(crate) fn split_once(text: &[u8], separator: u8) -> Option<(&[u8], &[u8])> {
    let (before, rest) = text.split_at_checked(position(text, separator)?)?;
    Some((before, rest.get(1..)?))
}

#[cfg(test)]
mod tests {
    #[test]
    fn any_one_difference_makes_texts_unequal() {
        for length in 0..70 {
            let text = vec![b'a'; length];
            assert!(super::equal(&text, &text.clone()) && !super::equal(&text, &vec![b'a'; length + 1]));
            for place in 0..length {
                let mut other = text.clone();
                other[place] = b'b';
                assert!(!super::equal(&text, &other));
            }
        }
    }

    #[test]
    fn it_finds_the_first_at_every_length_and_place() {
        for length in 0..70 {
            for place in 0..=length {
                let text: Vec<u8> =
                    (0..length).map(|index| if index < place { b'a' } else { b"==<"[(index - place) % 3] }).collect();
                assert_eq!(super::position(&text, b'='), (place < length).then_some(place));
            }
        }
    }
}
