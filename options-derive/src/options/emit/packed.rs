//! The parts of a table that are byte strings: rows, text and the indices over them.

use options_table::name::{fold, folded, variable_byte};
use options_table::{Digest, ROW_SIZE, Row, RowKind, index};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

#[derive(Default)]
pub(super) struct Packed<'m> {
    text: String,
    rows: Vec<u8>,
    digests: Vec<u8>,
    planned: Vec<u8>,
    /// The hash and row of each name that an argument can have.
    hashes: Vec<(u32, u16)>,
    fields: Vec<&'m str>,
}

impl<'m> Packed<'m> {
    pub(super) fn add_option(&mut self, row: Row, name: &str, field: &'m str, help: &str, is_planned: bool) {
        self.fields.push(field);
        if is_planned {
            self.planned.extend_from_slice(&row.option.to_le_bytes());
        }
        self.add_name(row, name, field, help);
    }

    pub(super) fn add_name(&mut self, row: Row, name: &str, field: &str, help: &str) {
        if row.kind != RowKind::Positional {
            let as_variable: Vec<u8> = name.bytes().map(|byte| fold(variable_byte(byte))).collect();
            let mut hashes =
                vec![index::hash(name.as_bytes()), index::hash(folded(name).as_bytes()), index::hash(&as_variable)];
            hashes.dedup();
            let number = (self.rows.len() / ROW_SIZE) as u16;
            self.hashes.extend(hashes.into_iter().map(|hash| (hash, number)));
        }
        let (name_len, field_len, help_len) = (name.len() as u16, field.len() as u16, help.len() as u32);
        Row { text: self.text.len() as u32, name_len, field_len, help_len, ..row }.encode(&mut self.rows);
        self.text.extend([name, field, help]);
        self.digests.extend_from_slice(&Digest::EMPTY.then(name.as_bytes()).sum.to_le_bytes());
    }

    pub(super) fn into_fields(self) -> TokenStream {
        let Self { text, rows, digests, planned, hashes, fields } = self;
        let [rows, by_name, by_field, digests, planned] =
            [rows, index::pack_names(&hashes), index::pack_fields(&fields), digests, planned]
                .map(|bytes| Literal::byte_string(&bytes));
        quote! {
            text: #text,
            rows: #rows.as_chunks().0,
            by_name: #by_name.as_chunks().0,
            by_field: #by_field.as_chunks().0,
            digests: #digests.as_chunks().0,
            planned: #planned.as_chunks().0,
        }
    }
}
