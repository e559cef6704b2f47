//! The expressions in attributes: as typed values, and as the constants that checks compare.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, ExprRange, Lit, RangeLimits, UnOp};

use crate::tokens::{blame, optional, ungroup};

/// The expression, with string literals and arrays turned into whatever type is expected.
pub(super) fn typed(expr: &Expr) -> TokenStream {
    match ungroup(expr) {
        Expr::Lit(literal) if matches!(literal.lit, Lit::Str(_)) => {
            quote_spanned!(blame(literal.span())=> __private::FromText::from_text(#literal))
        }
        Expr::Array(array) => {
            let items = array.elems.iter().map(typed);
            quote_spanned!(blame(array.span())=> __private::FromItems::from_items([#(#items),*]))
        }
        Expr::Tuple(tuple) => {
            let items = tuple.elems.iter().map(typed);
            quote_spanned!(blame(tuple.span())=> (#(#items,)*))
        }
        Expr::Call(call) if is_converted(expr) => {
            let (some, inner) = (&call.func, call.args.iter().map(typed));
            quote!(#some(#(#inner),*))
        }
        _ => expr.to_token_stream(),
    }
}

/// Whether [`typed`] leaves it to the place to say what type the expression has.
pub(super) fn is_converted(expr: &Expr) -> bool {
    match ungroup(expr) {
        Expr::Lit(literal) => matches!(literal.lit, Lit::Str(_)),
        other => matches!(other, Expr::Array(_)) || inside_some(other).is_some_and(is_converted),
    }
}

/// The value of `true` or `false`.
pub(super) fn boolean(expr: &Expr) -> Option<bool> {
    if let Expr::Lit(syn::ExprLit { lit: Lit::Bool(literal), .. }) = ungroup(expr) { Some(literal.value) } else { None }
}

fn inside_some(expr: &Expr) -> Option<&Expr> {
    match expr {
        Expr::Call(call) if is_path(&call.func, "Some") && call.args.len() == 1 => call.args.first(),
        _ => None,
    }
}

fn is_path(expr: &Expr, name: &str) -> bool {
    matches!(ungroup(expr), Expr::Path(path) if path.path.is_ident(name))
}

pub(super) enum Literal {
    Text(String),
    Integer { negative: bool, magnitude: u128 },
    Float(f64),
}

impl Literal {
    pub(super) fn read(expr: &Expr) -> Option<Self> {
        match ungroup(expr) {
            Expr::Lit(literal) => match &literal.lit {
                Lit::Str(text) => Some(Self::Text(text.value())),
                Lit::Int(integer) => {
                    let digits = integer.base10_digits();
                    let magnitude = digits.trim_start_matches('-').parse().ok()?;
                    Some(Self::Integer { negative: digits.starts_with('-'), magnitude })
                }
                Lit::Float(float) => float.base10_parse().ok().filter(|x: &f64| x.is_finite()).map(Self::Float),
                _ => None,
            },
            Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => match Self::read(&unary.expr)? {
                Self::Integer { negative, magnitude } => Some(Self::Integer { negative: !negative, magnitude }),
                Self::Float(float) => Some(Self::Float(-float)),
                Self::Text(_) => None,
            },
            _ => None,
        }
    }

    /// The literals in a value, if it is made of nothing else.
    pub(super) fn read_all(expr: &Expr) -> Option<Vec<Self>> {
        match ungroup(expr) {
            Expr::Array(array) => array.elems.iter().map(Self::read).collect(),
            other if is_path(other, "None") => Some(Vec::new()),
            other => inside_some(other).map_or_else(|| Self::read(other).map(|literal| vec![literal]), Self::read_all),
        }
    }

    fn number(&self) -> Option<TokenStream> {
        match self {
            Self::Text(_) => None,
            Self::Integer { negative, magnitude } => Some(quote!(__private::integer(#negative, #magnitude))),
            Self::Float(float) => Some(quote!(__private::float(#float))),
        }
    }
}

impl ToTokens for Literal {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(match (self, self.number()) {
            (Self::Text(text), _) => quote!(__private::Constant::Text(#text)),
            (_, number) => quote!(__private::Constant::Number(#number)),
        });
    }
}

pub(super) fn range(range: &ExprRange) -> TokenStream {
    let start = optional(range.start.as_deref().map(bound));
    let end = optional(range.end.as_deref().map(bound));
    let excludes_end = matches!(range.limits, RangeLimits::HalfOpen(_)) && range.end.is_some();
    quote!(__private::range(#start, #end, #excludes_end))
}

fn bound(expr: &Expr) -> TokenStream {
    if let Some(number) = Literal::read(expr).and_then(|literal| literal.number()) {
        return number;
    }
    // Left alone, `1 << 40` would be an `i32`.
    let widened = is_untyped_integer(expr).then(|| quote!(: ::core::primitive::i128));
    quote_spanned! {blame(expr.span())=> {
        let __bound #widened = #expr;
        __private::cast(
            __bound as ::core::primitive::f64,
            __bound as ::core::primitive::i128,
            __bound as ::core::primitive::u128,
        )
    }}
}

fn is_untyped_integer(expr: &Expr) -> bool {
    match ungroup(expr) {
        Expr::Lit(literal) => matches!(&literal.lit, Lit::Int(integer) if integer.suffix().is_empty()),
        Expr::Unary(unary) => matches!(unary.op, UnOp::Neg(_)) && is_untyped_integer(&unary.expr),
        Expr::Binary(binary) => is_untyped_integer(&binary.left) && is_untyped_integer(&binary.right),
        _ => false,
    }
}
