//! `#[derive(CompilerOptions)]`: attributes, then a model, then checks, then output.

mod attr;
mod check;
mod emit;
mod literal;
mod model;

use proc_macro2::TokenStream;
use syn::DeriveInput;

use crate::key::Errors;

/// Whatever is sound in a faulty declaration is still emitted, so that its uses compile and the
/// checks that only the compiler can make are reported in the same build.
pub(crate) fn expand(input: &DeriveInput) -> TokenStream {
    let mut errors = Errors::default();
    let mut model = model::Model::read(input, &mut errors);
    check::all(&mut model, &mut errors);
    let mut output = errors.into_tokens();
    output.extend(emit::all(&model));
    output
}
