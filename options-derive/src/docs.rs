//! Doc comments as help text. The runtime takes the indentation off.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Attribute, Expr, Meta};

use crate::tokens::string_literal;

pub(crate) enum Docs {
    Text(String),
    /// A constant expression, for help that only the compiler can expand.
    Code(TokenStream),
}

impl Docs {
    /// The value of a `help` key, or else the doc comment.
    pub(crate) fn read(help: Option<&Expr>, attrs: &[Attribute]) -> Self {
        if let Some(help) = help {
            return string_literal(help).map_or_else(|| Self::Code(help.to_token_stream()), Self::Text);
        }
        let lines = attrs.iter().filter_map(|attr| match &attr.meta {
            Meta::NameValue(doc) if doc.path.is_ident("doc") => Some(&doc.value),
            _ => None,
        });
        match lines.clone().map(string_literal).collect::<Option<Vec<String>>>() {
            Some(lines) => Self::Text(lines.join("\n")),
            None => Self::Code(quote!(::core::concat!(#(#lines, "\n"),*))),
        }
    }
}

impl ToTokens for Docs {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        match self {
            Self::Text(text) => text.to_tokens(tokens),
            Self::Code(code) => code.to_tokens(tokens),
        }
    }
}
