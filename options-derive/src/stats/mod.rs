//! `#[derive(Statistics)]` and `#[derive(Events)]`.
//!
//! Both emit their impl after a mistake too, so that uses of the enum add no errors of their own.

mod events;
mod variants;

pub(crate) use self::events::expand as expand_events;

pub(crate) fn expand_statistics(_: &syn::DeriveInput) -> proc_macro2::TokenStream {
    todo!()
}
