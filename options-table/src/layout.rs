// How a struct's table is packed. Rows are bytes, and text is one literal, because rustc spends
// nothing on a long literal and the loader has no pointers to relocate in it.

use crate::name::variable_byte;

/// Bits of [`Row::flags`].
pub mod flag {
    pub const POSITIONAL: u16 = 1 << 0;
    pub const REMAINDER: u16 = 1 << 1;
    pub const HAS_DEFAULT: u16 = 1 << 2;
    pub const HYPHEN_VALUES: u16 = 1 << 3;
    pub const UNTRACKED: u16 = 1 << 4;
    pub const PER_FUNCTION: u16 = 1 << 5;
    pub const EXPERIMENTAL: u16 = 1 << 6;
    pub const DEPRECATED: u16 = 1 << 7;
    pub const EXPERT: u16 = 1 << 8;
    pub const DEBUG: u16 = 1 << 9;
    /// The row is a name that is gone, and its help is the note.
    pub const REMOVED: u16 = 1 << 10;
    pub const VALIDATED: u16 = 1 << 11;
    pub const BARE_WORD: u16 = 1 << 12;
    pub const OMIT_FALSE: u16 = 1 << 13;
    /// The option has limits and a default that is no literal, so only a run can check it.
    pub const UNPROVEN_DEFAULT: u16 = 1 << 14;
    /// The option has a range or possible values.
    pub const LIMITED: u16 = 1 << 15;

    pub const UNNAMED: u16 = POSITIONAL | REMAINDER;
    pub const INHERITED: u16 = UNTRACKED | PER_FUNCTION | EXPERIMENTAL | DEPRECATED | EXPERT | DEBUG;
}

pub const ROW_SIZE: usize = 22;

/// One name. The options come first, in declaration order, then aliases and removed names.
#[derive(Clone, Copy, Default)]
pub struct Row {
    /// Where the name starts in the table's text. The field's name and the help follow it.
    pub text: u32,
    pub help_len: u32,
    pub name_len: u16,
    pub field_len: u16,
    /// The row of the option that this name stands for.
    pub option: u16,
    pub value_type: u16,
    /// The field's place among those of its type.
    pub slot: u16,
    pub extra: u16,
    pub flags: u16,
}

impl Row {
    pub fn encode(self, out: &mut Vec<u8>) {
        let Self { text, help_len, name_len, field_len, option, value_type, slot, extra, flags } = self;
        out.extend_from_slice(&text.to_le_bytes());
        out.extend_from_slice(&help_len.to_le_bytes());
        for number in [name_len, field_len, option, value_type, slot, extra, flags] {
            out.extend_from_slice(&number.to_le_bytes());
        }
    }

    #[inline]
    pub const fn decode(b: &[u8; ROW_SIZE]) -> Self {
        Self {
            text: Self::decode_text(b),
            help_len: u32::from_le_bytes([b[4], b[5], b[6], b[7]]),
            name_len: u16::from_le_bytes([b[8], b[9]]),
            field_len: u16::from_le_bytes([b[10], b[11]]),
            option: u16::from_le_bytes([b[12], b[13]]),
            value_type: u16::from_le_bytes([b[14], b[15]]),
            slot: u16::from_le_bytes([b[16], b[17]]),
            extra: u16::from_le_bytes([b[18], b[19]]),
            flags: Self::decode_flags(b),
        }
    }

    // A constant that walks every row cannot afford to decode all of each.

    #[inline]
    pub const fn decode_text(b: &[u8; ROW_SIZE]) -> u32 {
        u32::from_le_bytes([b[0], b[1], b[2], b[3]])
    }

    #[inline]
    pub const fn decode_flags(b: &[u8; ROW_SIZE]) -> u16 {
        b[20] as u16 | (b[21] as u16) << 8
    }
}

/// Marks a bucket of the hash table as free. A used one holds the hash's high half and a row.
pub const FREE_BUCKET: u32 = u32::MAX;
pub const BUCKET_ROW: u32 = 0xffff;

/// Hashes a name, in any letter case.
#[inline(always)]
pub fn hash(name: &[u8]) -> u32 {
    const LOWER_CASE: u64 = 0x2020_2020_2020_2020;
    // Each step multiplies two words and folds the halves of the product, as wyhash does.
    let mix = |state: u64, first: u64, second: u64| {
        let product =
            u128::from((first | LOWER_CASE) ^ 0x9e37_79b9_7f4a_7c15) * u128::from((second | LOWER_CASE) ^ state);
        product as u64 ^ (product >> 64) as u64
    };
    let mix_block = |state: u64, block: &[u8; 16]| {
        let block = u128::from_le_bytes(*block);
        mix(state, block as u64, (block >> 64) as u64)
    };
    let mut state = 0xc2b2_ae3d_27d4_eb4f ^ name.len() as u64;
    let state = if let (Some((first, mut rest)), Some(last)) = (name.split_first_chunk(), name.last_chunk()) {
        state = mix_block(state, first);
        while let (Some((block, after)), 17..) = (rest.split_first_chunk(), rest.len()) {
            (state, rest) = (mix_block(state, block), after);
        }
        mix_block(state, last)
    } else if let (Some(first), Some(last)) = (name.first_chunk(), name.last_chunk()) {
        mix(state, u64::from_le_bytes(*first), u64::from_le_bytes(*last))
    } else {
        mix(state, name.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)), 0)
    };
    (state >> 16) as u32
}

/// The hash that a name shares with all that differ from it only in letter case and `_` against `-`.
///
/// A table lists a name under both its hashes, so that the exact search need not look for `_`.
pub fn hash_alike(name: &[u8]) -> u32 {
    if name.iter().fold(false, |has_any, &byte| has_any | (byte == b'_')) {
        hash(&name.iter().map(|&byte| if byte == b'_' { b'-' } else { byte }).collect::<Vec<u8>>())
    } else {
        hash(name)
    }
}

/// A polynomial hash of a name as its variable spells it.
///
/// It composes with a prefix in constant time, which lets a constant find clashes among
/// thousands of flattened names without reading their text.
#[derive(Clone, Copy)]
pub struct Digest {
    pub sum: u64,
    pub scale: u64,
}

impl Digest {
    pub const EMPTY: Self = Self { sum: 0, scale: 1 };

    pub const fn then(mut self, text: &[u8]) -> Self {
        let mut index = 0;
        while index < text.len() {
            self.sum = self.sum.wrapping_add(self.scale.wrapping_mul(variable_byte(text[index]) as u64));
            self.scale = self.scale.wrapping_mul(0x9e37_79b9_7f4a_7c15);
            index += 1;
        }
        self
    }
}
