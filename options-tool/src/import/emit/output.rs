//! Collects the code that prettyplease prints.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

/// `#[name(keys)]`, or nothing if there are no keys.
///
/// prettyplease lays out an attribute's list token by token, as in `1..= 64`. So it is given the list as an
/// expression, `#[call = name(keys)]`, and [`Output`] takes the `call = ` off again.
pub(super) fn attribute(name: &str, keys: impl IntoIterator<Item = TokenStream>) -> Option<TokenStream> {
    let (name, mut keys) = (format_ident!("{name}"), keys.into_iter().peekable());
    keys.peek().is_some().then(|| quote!(#[call = #name(#(#keys),*)]))
}

/// The module's source.
///
/// Fields and variants are printed one at a time, because a syntax tree is a hundred times the size of its text.
pub(super) struct Output(pub(super) String);

/// What goes between two fields or variants.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spacing {
    Dense,
    EmptyLine,
}

impl Output {
    pub(super) fn item(&mut self, item: TokenStream) {
        self.0.push('\n');
        self.push(unparse(item).lines());
    }

    /// `head` is all that comes before the braces.
    pub(super) fn structure(&mut self, head: TokenStream, fields: impl Iterator<Item = TokenStream>) {
        self.with_members(head, fields.map(|field| quote!(struct Wrapper { #field })), Spacing::EmptyLine);
    }

    /// `head` is all that comes before the braces.
    pub(super) fn enumeration(
        &mut self,
        head: TokenStream,
        variants: impl Iterator<Item = TokenStream>,
        spacing: Spacing,
    ) {
        self.with_members(head, variants.map(|variant| quote!(enum Wrapper { #variant })), spacing);
    }

    /// Each member comes in an item of its own, whose first and last lines are dropped.
    fn with_members(&mut self, head: TokenStream, wrappers: impl Iterator<Item = TokenStream>, spacing: Spacing) {
        self.item(quote!(#head {}));
        self.0.truncate(self.0.len() - "}\n".len());
        for (index, wrapper) in wrappers.enumerate() {
            if index == 0 || spacing == Spacing::EmptyLine {
                self.0.push('\n');
            }
            self.push(unparse(wrapper).trim_end_matches("}\n").lines().skip(1));
        }
        self.0.push_str("}\n");
    }

    /// Text from a file is inside a doc comment or a one-line literal, so it never starts a line as an attribute does.
    fn push<'a>(&mut self, lines: impl Iterator<Item = &'a str>) {
        for line in lines {
            let (indent, text) = line.split_at(line.len() - line.trim_start().len());
            match text.strip_prefix("#[call = ") {
                Some(call) => self.0.extend([indent, "#[", call, "\n"]),
                None => self.0.extend([line, "\n"]),
            }
        }
    }
}

fn unparse(item: TokenStream) -> String {
    prettyplease::unparse(&syn::parse2(item).expect("names are identifiers, and all other text is in literals"))
}
