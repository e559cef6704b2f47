pub(crate) fn expand(_: &syn::DeriveInput) -> proc_macro2::TokenStream {
    todo!()
}
