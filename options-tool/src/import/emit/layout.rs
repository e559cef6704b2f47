//! Prints tokens through prettyplease, with the two things that it has no way to say.
//!
//! Each is a marker in the tokens that is taken off the start of a printed line. Text from a file is always inside a
//! doc comment or a one-line literal, so it never starts a line and cannot pass for a marker.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

/// An empty line before the next item or member. prettyplease prints this attribute as `//`.
pub(super) fn empty_line() -> TokenStream {
    quote!(#[comment = ""])
}

/// `#[name(keys)]`, or nothing if there are no keys.
///
/// prettyplease lays out an attribute's list token by token, as in `1..= 64`, so it is given the list as a call.
pub(super) fn attribute(name: &str, keys: impl IntoIterator<Item = TokenStream>) -> Option<TokenStream> {
    let (name, mut keys) = (format_ident!("{name}"), keys.into_iter().peekable());
    keys.peek().is_some().then(|| quote!(#[call = #name(#(#keys),*)]))
}

/// Appends an item to the code, after an empty line.
pub(super) fn print(item: TokenStream, code: &mut String) {
    let file = syn::parse2(item).expect("names are identifiers, and all other text is in literals");
    code.push('\n');
    for line in prettyplease::unparse(&file).lines() {
        let text = line.trim_start_matches(' ');
        match text.strip_prefix("#[call = ") {
            Some(call) => code.extend([&line[..line.len() - text.len()], "#[", call]),
            None if text == "//" => {}
            None => code.push_str(line),
        }
        code.push('\n');
    }
}
