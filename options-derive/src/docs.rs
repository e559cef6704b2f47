//! Doc comments as help text. The runtime takes the indentation off.

mod blocks;
mod links;
mod syntax;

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
    /// The value of a `help` key as it is, or else the doc comment with its links and escapes as plain text.
    pub(crate) fn read(help: Option<&Expr>, attrs: &[Attribute]) -> Self {
        if let Some(help) = help {
            return string_literal(help).map_or_else(|| Self::Code(help.to_token_stream()), Self::Text);
        }
        let lines = attrs.iter().filter_map(|attr| match &attr.meta {
            Meta::NameValue(doc) if doc.path.is_ident("doc") => Some(&doc.value),
            _ => None,
        });
        // Runs of literal lines, and between them macro calls such as `include_str!`.
        let mut parts = Vec::new();
        for line in lines {
            match (string_literal(line), parts.last_mut()) {
                (Some(line), Some(Self::Text(text))) => text.extend(["\n", &line]),
                (Some(line), _) => parts.push(Self::Text(line)),
                (None, _) => parts.push(Self::Code(line.to_token_stream())),
            }
        }
        for part in &mut parts {
            if let Self::Text(text) = part
                && text.contains(['[', '<', '\\'])
            {
                *text = links::to_plain(text);
            }
        }
        match &mut *parts {
            [] => Self::Text(String::new()),
            [Self::Text(text)] => Self::Text(std::mem::take(text)),
            _ => Self::Code(quote!(::core::concat!(#(#parts, "\n"),*))),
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
