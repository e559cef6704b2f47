//! How a table's rows are packed.
//!
//! Rows are bytes, and all their text is one literal, because rustc spends nothing on a long literal and the loader has
//! no pointers to relocate in it.

/// The bytes in a packed [`Row`].
pub const ROW_SIZE: usize = 19;

/// What a row's name is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RowKind {
    /// The name of an option.
    #[default]
    Name,
    /// Another name of an option.
    Alias,
    /// The name of a positional. Files and code can use it, but no argument does, and it takes no prefix.
    Positional,
    /// A name that an option once had. It works, with a warning.
    Renamed,
    /// A name that is gone, and gives a warning. The row's help is the note.
    Ignored,
    /// A name that is gone, and gives an error. The row's help is the note.
    Removed,
}

/// One name. A struct's options come first, in declaration order, and then its other names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Row {
    /// Where the name starts in the table's text. The field's name and the help follow it.
    pub text: u32,
    /// The bytes of help.
    pub help_len: u32,
    /// The bytes in the name.
    pub name_len: u16,
    /// The bytes in the field's name.
    pub field_len: u16,
    /// The row of the option that this name stands for.
    pub option: u16,
    /// The place of the option's field among the fields of its type.
    pub slot: u16,
    /// The place of the option's attributes among the table's.
    pub attributes: u16,
    /// What the name is.
    pub kind: RowKind,
}

impl Row {
    /// Appends the packed row.
    pub fn encode(self, out: &mut Vec<u8>) {
        let Self { text, help_len, name_len, field_len, option, slot, attributes, kind } = self;
        out.extend([text, help_len].into_iter().flat_map(u32::to_le_bytes));
        out.extend([name_len, field_len, option, slot, attributes].into_iter().flat_map(u16::to_le_bytes));
        out.push(kind as u8);
    }

    /// Unpacks a row.
    #[inline]
    pub const fn decode(b: &[u8; ROW_SIZE]) -> Self {
        Self {
            text: Self::decode_text(b),
            help_len: u32::from_le_bytes([b[4], b[5], b[6], b[7]]),
            name_len: u16::from_le_bytes([b[8], b[9]]),
            field_len: u16::from_le_bytes([b[10], b[11]]),
            option: u16::from_le_bytes([b[12], b[13]]),
            slot: u16::from_le_bytes([b[14], b[15]]),
            attributes: u16::from_le_bytes([b[16], b[17]]),
            kind: Self::decode_kind(b),
        }
    }

    /// Unpacks only [`text`](Self::text). A constant that walks every row cannot afford all of each.
    #[inline]
    pub const fn decode_text(b: &[u8; ROW_SIZE]) -> u32 {
        u32::from_le_bytes([b[0], b[1], b[2], b[3]])
    }

    /// Unpacks only [`kind`](Self::kind).
    #[inline]
    pub const fn decode_kind(b: &[u8; ROW_SIZE]) -> RowKind {
        match b[18] {
            0 => RowKind::Name,
            1 => RowKind::Alias,
            2 => RowKind::Positional,
            3 => RowKind::Renamed,
            4 => RowKind::Ignored,
            _ => RowKind::Removed,
        }
    }
}
