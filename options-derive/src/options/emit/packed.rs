//! The parts of a table that are byte strings: rows, text and the indices over them.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use options_table::layout::{BUCKET_ROW, Digest, FREE_BUCKET, ROW_SIZE, Row, flag, hash, hash_alike};

#[derive(Default)]
pub(super) struct Packed<'m> {
    text: String,
    rows: Vec<u8>,
    digests: Vec<u8>,
    notable: Vec<u8>,
    /// The hash and row of each name that an argument can have.
    hashes: Vec<(u32, u16)>,
    fields: Vec<(&'m str, u16)>,
}

impl<'m> Packed<'m> {
    pub(super) fn add_option(&mut self, row: Row, name: &str, field: &'m str, help: &str, is_notable: bool) {
        self.fields.push((field, row.option));
        if is_notable {
            self.notable.extend_from_slice(&row.option.to_le_bytes());
        }
        self.add_name(row, name, field, help);
    }

    pub(super) fn add_name(&mut self, row: Row, name: &str, field: &str, help: &str) {
        if row.flags & flag::UNNAMED == 0 {
            let index = (self.rows.len() / ROW_SIZE) as u16;
            self.hashes.push((hash(name.as_bytes()), index));
            if name.contains('_') {
                self.hashes.push((hash_alike(name.as_bytes()), index));
            }
        }
        let (name_len, field_len, help_len) = (name.len() as u16, field.len() as u16, help.len() as u32);
        Row { text: self.text.len() as u32, name_len, field_len, help_len, ..row }.encode(&mut self.rows);
        self.text.extend([name, field, help]);
        self.digests.extend_from_slice(&Digest::EMPTY.then(name.as_bytes()).sum.to_le_bytes());
    }

    /// Open addressing, at most a third full: a name is looked for in each flattened struct in turn.
    fn buckets(&self) -> Vec<u8> {
        let mut buckets = vec![FREE_BUCKET; (self.hashes.len() * 3).next_power_of_two()];
        let mask = buckets.len() - 1;
        for &(hash, row) in &self.hashes {
            let mut index = hash as usize & mask;
            while buckets[index] != FREE_BUCKET {
                index = (index + 1) & mask;
            }
            buckets[index] = hash & !BUCKET_ROW | u32::from(row);
        }
        buckets.into_iter().flat_map(u32::to_le_bytes).collect()
    }

    pub(super) fn into_fields(mut self) -> TokenStream {
        self.fields.sort_unstable();
        let by_field: Vec<u8> = self.fields.iter().flat_map(|(_, row)| row.to_le_bytes()).collect();
        let [rows, buckets, digests, notable, by_field] =
            [&self.rows, &self.buckets(), &self.digests, &self.notable, &by_field]
                .map(|bytes| Literal::byte_string(bytes));
        let text = &self.text;
        quote! {
            text: #text,
            rows: #rows.as_chunks().0,
            buckets: #buckets.as_chunks().0,
            digests: #digests.as_chunks().0,
            notable: #notable.as_chunks().0,
            by_field: #by_field.as_chunks().0,
        }
    }
}
