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

#[cfg(test)]
mod tests {
    const ENUM_KEYS: [&str; 6] = ["", "level = 1", "level = \"a\"", "levels()", "levels(\"a\"), language = X", "crate"];
    const VARIANT_KEYS: [&str; 10] = [
        "name = \"\"",
        "name = \"b\"",
        "level = \"b\"",
        "needs = \"\"",
        "alias",
        "alias(x)",
        "alias = 1",
        "analysis = true",
        "alias_analysis, default",
        "help = x!()",
    ];
    const FIELDS: [&str; 4] = ["", "()", "(T)", "{ t: T }"];

    #[test]
    fn any_mix_of_keys_gives_an_impl_that_parses() {
        let pairs = VARIANT_KEYS.iter().flat_map(|first| VARIANT_KEYS.map(|second| format!("{first}, {second}")));
        let shapes = || ENUM_KEYS.iter().flat_map(|shared| FIELDS.map(|fields| (shared, fields)));
        for (keys, (shared, fields)) in pairs.flat_map(|keys| std::iter::repeat(keys).zip(shapes())) {
            let source = format!("#[passes({shared})] enum E {{ #[pass({keys})] A{fields}, B }}");
            let output = super::expand(&syn::parse_str(&source).unwrap());
            assert!(output.to_string().contains("PassRegistry for E"), "for {source}");
            assert!(syn::parse2::<syn::File>(output).is_ok(), "for {source}");
        }
    }
}
