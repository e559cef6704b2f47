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
    // The last byte hardly reaches the high bits, and those choose the bucket.
    fnv.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 16
}

/// A bucket that holds no field. A used one holds a field's key, and its row in the low 16 bits.
const NO_FIELD: u64 = u64::MAX;

/// Packs a hash table from the name of each row's field. A third of it is free.
pub fn pack_fields(fields: &[&str]) -> Vec<u8> {
    let mut buckets = vec![NO_FIELD; fields.len() * 3 / 2 + 1];
    for (field, row) in fields.iter().zip(0..) {
        let key = field_key(field);
        let mut index = first_bucket(key, buckets.len());
        while buckets[index] != NO_FIELD {
            index = (index + 1) % buckets.len();
        }
        buckets[index] = key << 16 | row;
    }
    buckets.into_iter().flat_map(u64::to_le_bytes).collect()
}

/// The row of the field with this key.
#[inline]
pub const fn row_of_field(buckets: &[[u8; 8]], key: u64) -> Option<usize> {
    let mut index = first_bucket(key, buckets.len());
    while index < buckets.len() {
        match u64::from_le_bytes(buckets[index]) {
            NO_FIELD => break,
            bucket if bucket >> 16 == key => return Some(bucket as u16 as usize),
            _ => index = if index + 1 == buckets.len() { 0 } else { index + 1 },
        }
    }
    None
}

#[inline]
const fn first_bucket(key: u64, count: usize) -> usize {
    (((key >> 16) * count as u64) >> 32) as usize
}

#[cfg(test)]
mod tests {
    use super::{field_key, pack_fields, row_of_field};

    #[test]
    fn a_field_is_found_by_its_key_alone() {
        let names: Vec<String> = (0..300).map(|number| format!("field_{number}")).collect();
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        for count in 0..names.len() {
            let packed = pack_fields(&names[..count]);
            for (row, name) in names.iter().enumerate() {
                assert_eq!(row_of_field(packed.as_chunks().0, field_key(name)), (row < count).then_some(row));
            }
        }
    }

    #[test]
    fn fields_that_differ_only_in_a_number_do_not_crowd_together() {
        let names: Vec<String> = (0..1500).map(|number| format!("o{number}")).collect();
        let packed = pack_fields(&names.iter().map(String::as_str).collect::<Vec<_>>());
        let runs = packed.as_chunks().0.split(|&bucket| u64::from_le_bytes(bucket) == super::NO_FIELD);
        assert!(runs.map(<[_]>::len).max() < Some(100));
    }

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
