pub(crate) fn expand_statistics(_: &syn::DeriveInput) -> proc_macro2::TokenStream {
    todo!()
}

pub(crate) fn expand_events(_: &syn::DeriveInput) -> proc_macro2::TokenStream {
    todo!()
}
