//! `#[derive(PassRegistry)]`: attributes, model, checks, output.

mod attr;
mod check;
mod emit;
mod model;

use proc_macro2::TokenStream;
use syn::DeriveInput;

use self::model::Registry;
use crate::key::Errors;
use crate::tokens::in_private_scope;

pub(crate) fn expand(input: &DeriveInput) -> TokenStream {
    let mut errors = Errors::default();
    let registry = Registry::read(input, &mut errors);
    check::check(&registry, &mut errors);
    let implementation = if errors.count() == 0 { emit::implementation(&registry) } else { emit::stub(input) };
    let items = [implementation, emit::assertions(&registry)].into_iter().collect();
    let mut output = in_private_scope(input, registry.attrs.runtime.as_ref(), items);
    output.extend(errors.into_tokens());
    output
}
