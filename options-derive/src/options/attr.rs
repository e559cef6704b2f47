//! The keys of `#[options(...)]` and `#[option(...)]`, as written.

use darling::util::{Flag, Override};
use darling::{FromAttributes, FromMeta};
use proc_macro2::{Span, TokenStream};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{BinOp, Expr, ExprBinary, ExprRange, Ident, LitChar, LitStr, Path, Token};

use crate::key::{Code, Key, List, Parsed};
use crate::naming::{Case, one_of, unraw};
use crate::tokens::ungroup;
use options_table::index::field_key;
use quote::quote;

#[derive(Default, FromAttributes)]
#[darling(attributes(options), default)]
pub(super) struct StructAttrs {
    pub(super) prefix: Option<LitStr>,
    pub(super) rename_all: Case,
    pub(super) tags: Option<List<DescribedTag>>,
    #[darling(multiple)]
    pub(super) preset: Vec<Parsed<Preset>>,
    #[darling(multiple)]
    pub(super) shorthand: Vec<Parsed<Shorthand>>,
    #[darling(multiple)]
    pub(super) removed: Vec<Removed>,
    pub(super) validate: Option<Path>,
    #[darling(rename = "crate")]
    pub(super) runtime: Option<Path>,
    pub(super) syntax: Option<Syntax>,
    pub(super) version: Option<Code>,
    pub(super) env_prefix: Option<LitStr>,
    pub(super) flags_env: Option<LitStr>,
    pub(super) response_files: Option<Key<Override<Quoting>>>,
}

#[derive(Default, FromAttributes)]
#[darling(attributes(option), default)]
pub(super) struct FieldAttrs {
    pub(super) name: Option<Key<LitStr>>,
    #[darling(multiple)]
    pub(super) alias: Vec<Key<LitStr>>,
    #[darling(multiple)]
    pub(super) renamed_from: Vec<Key<LitStr>>,
    pub(super) short: Option<Key<LitChar>>,
    #[darling(multiple)]
    pub(super) spelling: Vec<Key<LitStr>>,
    pub(super) value_name: Option<Key<LitStr>>,
    pub(super) help: Option<Key<Code>>,
    pub(super) default: Option<Key<Code>>,
    pub(super) range: Option<Key<Range>>,
    pub(super) recommended: Option<Key<Range>>,
    pub(super) possible_values: Option<Key<List<Expr>>>,
    pub(super) delimiter: Option<Key<LitChar>>,
    pub(super) bare: Option<Key<Code>>,
    pub(super) tags: Option<Key<List<Tag>>>,
    pub(super) audience: Option<Key<Audience>>,
    pub(super) experimental: Flag,
    pub(super) deprecated: Option<Key<LitStr>>,
    pub(super) env: Option<Key<LitStr>>,
    pub(super) untracked: Flag,
    pub(super) per_function: Flag,
    pub(super) implies: Option<Key<List<Assignment>>>,
    pub(super) requires: Option<Key<List<FieldPath>>>,
    pub(super) depends_on: Option<Key<List<FieldPath>>>,
    pub(super) conflicts_with: Option<Key<List<FieldPath>>>,
    pub(super) validate: Option<Key<Path>>,
    pub(super) output: Option<Key<Override<Path>>>,
    pub(super) hyphen_values: Flag,
    pub(super) bare_word: Flag,
    pub(super) omit_false: Flag,
    pub(super) prefix: Option<Key<LitStr>>,
    pub(super) sub_options: Flag,
    pub(super) flatten: Flag,
    pub(super) positional: Flag,
    pub(super) remainder: Flag,
    pub(super) family: Flag,
    pub(super) ordered: Flag,
    pub(super) trailing: Flag,
    pub(super) unknown: Flag,
    pub(super) count: Flag,
    pub(super) replaces: Flag,
    pub(super) relative_to_file: Flag,
    pub(super) skip: Flag,
}

#[derive(FromMeta)]
pub(super) struct Removed {
    pub(super) name: LitStr,
    pub(super) note: String,
    pub(super) ignored: Flag,
}

/// The name of a constant of the runtime's `Syntax`.
pub(super) struct Syntax(pub(super) &'static str);

impl FromMeta for Syntax {
    fn from_string(text: &str) -> darling::Result<Self> {
        one_of(
            &[("gnu", "GNU"), ("ark", "ARK"), ("graal", "GRAAL"), ("llvm", "LLVM"), ("gcc", "GCC"), ("ld", "LD")],
            text,
        )
        .map(Self)
    }
}

/// The name of a variant of the runtime's `Quoting`.
pub(super) struct Quoting(pub(super) &'static str);

impl FromMeta for Quoting {
    fn from_string(text: &str) -> darling::Result<Self> {
        one_of(&[("gnu", "Gnu"), ("windows", "Windows"), ("lines", "Lines")], text).map(Self)
    }
}

/// The name of a constant of the runtime's `Inherited`.
pub(super) struct Audience(pub(super) &'static str);

impl FromMeta for Audience {
    fn from_string(text: &str) -> darling::Result<Self> {
        one_of(&[("user", "NONE"), ("expert", "EXPERT"), ("debug", "DEBUG")], text).map(Self)
    }
}

pub(super) struct Range(pub(super) ExprRange);

impl FromMeta for Range {
    fn from_expr(expr: &Expr) -> darling::Result<Self> {
        match ungroup(expr) {
            Expr::Range(range) if range.start.is_some() || range.end.is_some() => Ok(Self(range.clone())),
            _ => Err(darling::Error::custom("expected a range, such as `1..=64` or `0.0..`").with_span(expr)),
        }
    }
}

/// `perf`, or a string for a tag that is no identifier.
pub(super) struct Tag {
    pub(super) name: String,
    pub(super) span: Span,
}

impl Parse for Tag {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        if let Some(text) = input.parse::<Option<LitStr>>()? {
            return Ok(Self { name: text.value(), span: text.span() });
        }
        let ident = Ident::parse_any(input)?;
        Ok(Self { name: unraw(&ident), span: ident.span() })
    }
}

/// `perf = "text"`.
pub(super) struct DescribedTag {
    pub(super) tag: Tag,
    pub(super) description: LitStr,
}

impl Parse for DescribedTag {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let tag: Tag = input.parse()?;
        if input.parse::<Option<Token![=]>>()?.is_none() {
            return Err(syn::Error::new(tag.span, format!("describe the tag: `{} = \"...\"`", tag.name)));
        }
        Ok(Self { tag, description: input.parse()? })
    }
}

/// `licm` or `inliner.max_depth`.
#[derive(Clone)]
pub(super) struct FieldPath(pub(super) Punctuated<Ident, Token![.]>);

impl FieldPath {
    pub(super) fn first(&self) -> &Ident {
        &self.0[0]
    }

    pub(super) fn span(&self) -> Span {
        self.0[self.0.len() - 1].span()
    }

    pub(super) fn dotted(&self) -> String {
        self.0.iter().map(unraw).collect::<Vec<_>>().join(".")
    }

    /// As the runtime follows it.
    pub(super) fn keys(&self) -> TokenStream {
        let keys = self.0.iter().map(|field| field_key(&unraw(field)));
        quote!(&[#(#keys),*])
    }
}

impl From<&Ident> for FieldPath {
    fn from(ident: &Ident) -> Self {
        Self([ident.clone()].into_iter().collect())
    }
}

impl Parse for FieldPath {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        if input.peek(LitStr) {
            return Err(input.error("a rule names a field, without quotes"));
        }
        Punctuated::parse_separated_nonempty(input).map(Self)
    }
}

/// `licm = false`.
#[derive(Clone)]
pub(super) struct Assignment {
    pub(super) path: FieldPath,
    pub(super) value: Expr,
}

impl Parse for Assignment {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let path: FieldPath = input.parse()?;
        if input.peek(Token![=>]) || input.parse::<Option<Token![=]>>()?.is_none() {
            return Err(syn::Error::new(path.span(), format!("give a value: `{} = ...`", path.dotted())));
        }
        Ok(Self { path, value: input.parse()? })
    }
}

/// `opt_level = 2..=3, size = false => licm = true, inliner.max_depth = 4`.
pub(super) struct Preset {
    pub(super) conditions: Vec<Condition>,
    pub(super) settings: Vec<Assignment>,
}

impl Parse for Preset {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let conditions = Punctuated::<Condition, Token![,]>::parse_separated_nonempty(input)?.into_iter().collect();
        input.parse::<Token![=>]>()?;
        let List(settings) = input.parse()?;
        Ok(Self { conditions, settings })
    }
}

pub(super) struct Condition {
    pub(super) path: FieldPath,
    pub(super) test: Test,
}

pub(super) enum Test {
    /// `a` or `a | b`.
    OneOf(Vec<Expr>),
    Within(ExprRange),
}

impl Parse for Condition {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let Assignment { path, value } = input.parse()?;
        if let Expr::Range(_) = ungroup(&value) {
            return Ok(Self { path, test: Test::Within(Range::from_expr(&value)?.0) });
        }
        let (mut alternatives, mut rest) = (Vec::new(), &value);
        while let Expr::Binary(ExprBinary { left, op: BinOp::BitOr(_), right, .. }) = rest {
            alternatives.insert(0, (**right).clone());
            rest = left;
        }
        // Parentheses make one value of `a | b`, and would set off a lint where they are emitted.
        alternatives.insert(0, if let Expr::Paren(inner) = rest { &*inner.expr } else { rest }.clone());
        Ok(Self { path, test: Test::OneOf(alternatives) })
    }
}

/// `"-g" => debug = 2, strip = false`.
pub(super) struct Shorthand {
    pub(super) word: LitStr,
    pub(super) settings: Vec<Assignment>,
}

impl Parse for Shorthand {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let word = input.parse()?;
        input.parse::<Token![=>]>()?;
        let List(settings) = input.parse()?;
        Ok(Self { word, settings })
    }
}
