//! The two indices over a table's rows: by the name that users type, and by the name of the field.

/// A bucket that holds no name. A used one holds the high half of a name's hash, and its row in the low half.
const FREE: u32 = u32::MAX;
const ROW: u32 = 0xffff;

/// Hashes a name.
///
/// A table holds each name by its own hash, by that of its [`folded`](crate::name::folded) form, and by that of its
/// variable's, also folded. For most names the three are one.
#[inline(always)]
pub fn hash(name: &[u8]) -> u32 {
    // Each step multiplies two words and folds the halves of the product, as wyhash does.
    let mix = |state: u64, first: u64, second: u64| {
        let product = u128::from(first ^ 0x9e37_79b9_7f4a_7c15) * u128::from(second ^ state);
        product as u64 ^ (product >> 64) as u64
    };
    let mix_block = |state: u64, block: &[u8; 16]| {
        let block = u128::from_le_bytes(*block);
        mix(state, block as u64, (block >> 64) as u64)
    };
    let state = 0xc2b2_ae3d_27d4_eb4f ^ name.len() as u64;
    // Blocks and words may overlap. Three blocks are all of a name of up to 48 bytes, and enough of a longer one.
    let middle = name[name.len().saturating_sub(16) / 2..].first_chunk();
    let state = if let (Some(first), Some(middle), Some(last)) = (name.first_chunk(), middle, name.last_chunk()) {
        // No product waits for another.
        mix_block(state, first) ^ mix_block(state.rotate_left(21), middle) ^ mix_block(state.rotate_left(42), last)
    } else if let (Some(first), Some(last)) = (name.first_chunk(), name.last_chunk()) {
        mix(state, u64::from_le_bytes(*first), u64::from_le_bytes(*last))
    } else {
        mix(state, name.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)), 0)
    };
    (state >> 16) as u32
}

/// Packs a hash table from the hash and row of each name.
///
/// It is at most a third full, because a name is looked for in each flattened struct in turn, and so is often absent.
pub fn pack_names(names: &[(u32, u16)]) -> Vec<u8> {
    let mut buckets = vec![FREE; (names.len() * 3).next_power_of_two()];
    let mask = buckets.len() - 1;
    for &(hash, row) in names {
        let mut index = hash as usize & mask;
        while buckets[index] != FREE {
            index = (index + 1) & mask;
        }
        buckets[index] = hash & !ROW | u32::from(row);
    }
    buckets.into_iter().flat_map(u32::to_le_bytes).collect()
}

/// The rows whose name may have this hash.
#[inline]
pub fn rows_with_hash(buckets: &[[u8; 4]], hash: u32) -> impl Iterator<Item = usize> {
    let mask = buckets.len().wrapping_sub(1);
    (hash as usize & mask..)
        .map_while(move |index| Some(u32::from_le_bytes(*buckets.get(index & mask)?)).filter(|&bucket| bucket != FREE))
        .filter(move |bucket| bucket ^ hash <= ROW)
        .map(|bucket| (bucket & ROW) as usize)
}

/// A number of 48 bits that stands for the name of a field.
///
/// Rules name fields in other structs, and a constant is too slow to compare thousands of names byte by byte.
pub fn field_key(field: &str) -> u64 {
    let fnv = field
        .bytes()
        .fold(0xcbf2_9ce4_8422_2325_u64, |state, byte| (state ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    (fnv ^ fnv << 32) >> 16
}

/// Packs a sorted list from the name of each row's field.
pub fn pack_fields<'a>(fields: impl Iterator<Item = &'a str>) -> Vec<u8> {
    let mut entries: Vec<u64> = fields.zip(0..).map(|(field, row)| field_key(field) << 16 | row).collect();
    entries.sort_unstable();
    entries.into_iter().flat_map(u64::to_le_bytes).collect()
}

/// The row of the field with this key.
pub const fn row_of_field(entries: &[[u8; 8]], key: u64) -> Option<usize> {
    let (mut low, mut high) = (0, entries.len());
    while low < high {
        let middle = (low + high) / 2;
        let entry = u64::from_le_bytes(entries[middle]);
        if entry >> 16 == key {
            return Some(entry as u16 as usize);
        }
        if entry >> 16 < key { low = middle + 1 } else { high = middle }
    }
    None
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_byte_counts_up_to_three_blocks() {
        let name = b"some-long-name-of-an-option-that-fills-3-blocks!";
        for (end, changed) in (1..=name.len()).flat_map(|end| (0..end).map(move |changed| (end, changed))) {
            let mut other = name[..end].to_vec();
            other[changed] = b'?';
            assert_ne!(super::hash(&name[..end]), super::hash(&other));
        }
    }
}
