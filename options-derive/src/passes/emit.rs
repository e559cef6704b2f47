//! The descriptors, the table of names, the two matches, and the assertions that need the language.

use darling::util::Override;
use options_table::index::{hash, pack_names};
use proc_macro2::{Literal, TokenStream};
use quote::{quote, quote_spanned};
use syn::DeriveInput;
use syn::spanned::Spanned;

use super::model::{Pass, Registry};
use crate::tokens::{blame, optional};

pub(super) fn implementation(registry: &Registry<'_>) -> TokenStream {
    let descriptors = registry.passes.iter().map(descriptor);
    let variants = registry.passes.iter().map(|pass| &pass.variant.ident);
    let values = registry.passes.iter().map(|pass| {
        let ident = &pass.variant.ident;
        match pass.parameters {
            Some(ty) => quote_spanned!(blame(ty.span())=> Self::#ident(__private::passes::parameters::<#ty>(__fill))),
            None => quote!(Self::#ident),
        }
    });
    let indices: Vec<usize> = (0..registry.passes.len()).collect();
    let ident = &registry.input.ident;
    let passes = quote! {
        static PASSES: __private::passes::OnceCell<__private::passes::Passes<#ident>> =
            __private::passes::OnceCell::new();
        PASSES.get_or_init(__private::passes::registry)
    };
    let index = quote!(match *self { #(Self::#variants { .. } => #indices,)* });
    let build = quote!(match __index { #(#indices => #values,)* _ => __private::unreachable() });
    let constants = [quote!(__LANGUAGE), quote!(#(#descriptors),*), name_table(registry)];
    impl_block(registry.input, constants, [passes, index, build])
}

/// Keeps one mistake from causing others wherever the enum is used.
pub(super) fn stub(input: &DeriveInput) -> TokenStream {
    let bodies = std::array::from_fn(|_| quote!(__private::unreachable()));
    let (language, names) = (quote!(__private::passes::Language::LLVM), quote!(__private::passes::NameTable::EMPTY));
    impl_block(input, [language, TokenStream::new(), names], bodies)
}

fn impl_block(
    input: &DeriveInput,
    [language, descriptors, names]: [TokenStream; 3],
    [passes, index, build]: [TokenStream; 3],
) -> TokenStream {
    let ident = &input.ident;
    let mut generics = input.generics.clone();
    if !generics.params.is_empty() {
        generics.make_where_clause().predicates.push(syn::parse_quote!(Self: 'static));
    }
    let (impl_generics, type_generics, where_clause) = generics.split_for_impl();
    quote! {
        #[automatically_derived]
        impl #impl_generics __private::passes::PassRegistry for #ident #type_generics #where_clause {
            const LANGUAGE: __private::passes::Language = #language;
            const DESCRIPTORS: &'static [__private::passes::PassDescriptor] = &[#descriptors];
            const __NAMES: __private::passes::NameTable = #names;

            fn passes() -> &'static __private::passes::Passes<Self> {
                #passes
            }

            fn __index(&self) -> ::core::primitive::usize {
                #index
            }

            fn __build(__index: ::core::primitive::usize, __fill: &mut __private::passes::Fill<'_>) -> Self {
                #build
            }
        }
    }
}

fn name_table(registry: &Registry<'_>) -> TokenStream {
    let names = || registry.passes.iter().map(|pass| pass.name.text.as_bytes());
    let buckets = Literal::byte_string(&pack_names(&names().map(hash).zip(0..).collect::<Vec<_>>()));
    let longest = names().map(<[u8]>::len).max().unwrap_or(0);
    quote!(__private::passes::NameTable { buckets: #buckets.as_chunks().0, longest: #longest })
}

fn descriptor(pass: &Pass<'_>) -> TokenStream {
    let Pass { attrs, name, level, help, .. } = pass;
    let name = &name.text;
    let kind = match attrs.alias {
        Some(_) => quote!(Alias),
        None if attrs.alias_analysis.is_present() => quote!(AliasAnalysis),
        None if attrs.analysis.is_present() => quote!(Analysis),
        None => quote!(Pass),
    };
    let schema = optional(
        pass.parameters.map(|ty| quote_spanned!(blame(ty.span())=> <#ty as __private::CompilerOptions>::schema)),
    );
    let needs = optional(attrs.needs.as_ref().map(|needs| &needs.value));
    let definition = optional(attrs.alias.as_ref().and_then(|alias| match &alias.value {
        Override::Explicit(code) => Some(&code.0),
        Override::Inherit => None,
    }));
    let (is_required, is_default) = (attrs.required.is_present(), attrs.default.is_present());
    quote! {
        __private::passes::descriptor(__private::passes::Declaration {
            name: #name,
            docs: #help,
            level: #level,
            kind: __private::passes::PassKind::#kind,
            schema: #schema,
            needs: #needs,
            definition: #definition,
            is_required: #is_required,
            is_default: #is_default,
        })
    }
}

/// They are emitted after an error too, so that one build reports all it can.
pub(super) fn assertions(registry: &Registry<'_>) -> TokenStream {
    if !registry.has_sound_attrs {
        return TokenStream::new();
    }
    let mut calls = Vec::new();
    let written_levels = registry.passes.iter().filter_map(|pass| pass.attrs.level.as_ref());
    for level in registry.attrs.level.iter().chain(written_levels) {
        calls.push(quote_spanned!(blame(level.span())=> __private::passes::check_level(&__LANGUAGE, #level)));
    }
    for Pass { attrs, name, level, .. } in &registry.passes {
        let text = &name.text;
        if attrs.name.is_some() || text.is_empty() {
            calls.push(quote_spanned!(blame(name.span)=> __private::passes::check_name(#text)));
        }
        if let (Some(needs), Some(level)) = (attrs.needs.as_ref().map(|needs| &needs.value), level) {
            calls
                .push(quote_spanned!(blame(needs.span())=> __private::passes::check_need(&__LANGUAGE, #level, #needs)));
        }
    }
    for (first, second) in registry.namesakes().into_iter().filter(|(first, second)| !first.has_level_of(second)) {
        if let (Some(one), Some(other)) = (&first.level, &second.level) {
            let (span, clash) = (blame(second.name.span), first.clash());
            calls.push(quote_spanned!(span=> __private::passes::check_apart(&__LANGUAGE, #one, #other, #clash)));
        }
    }
    let language = language(registry);
    quote! {
        const __LANGUAGE: __private::passes::Language = #language;
        #(const _: () = #calls;)*
    }
}

fn language(registry: &Registry<'_>) -> TokenStream {
    match (&registry.attrs.language, &registry.attrs.levels) {
        (Some(language), _) => {
            let expression = &language.value.0;
            quote!(#expression)
        }
        (None, Some(key)) => {
            let levels = &key.value.0;
            let containers = levels.iter().zip(levels.iter().skip(1)).map(|(outer, inner)| {
                let help = format!("Runs on each {}.", inner.value());
                quote!(__private::passes::Container::new(#inner, #outer, #inner).with_help(#help))
            });
            quote_spanned! {blame(key.span)=>
                __private::passes::Language::new(&[#(__private::passes::Level::new(#levels)),*], &[#(#containers),*])
            }
        }
        (None, None) => quote!(__private::passes::Language::LLVM),
    }
}
