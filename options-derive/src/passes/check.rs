//! The rules that need no knowledge of the language.

use darling::util::Flag;
use options_table::name::MOST_IN_A_STRUCT;
use syn::spanned::Spanned;

use super::attr::VariantAttrs;
use super::model::{Pass, Registry};
use crate::key::Errors;

pub(super) fn check(registry: &Registry<'_>, errors: &mut Errors) {
    no_generics(registry, errors);
    one_language(registry, errors);
    fits_a_table(registry, errors);
    for pass in &registry.passes {
        if registry.has_sound_attrs {
            has_level(pass, errors);
        }
        keys_fit_kind(pass, errors);
    }
    for (first, second) in registry.namesakes() {
        if first.has_level_of(second) {
            errors.at(second.name.span, first.clash());
        }
    }
}

fn no_generics(registry: &Registry<'_>, errors: &mut Errors) {
    if let Some(parameter) = registry.input.generics.params.first() {
        errors.at(parameter.span(), "a registry cannot be generic; join several at run time with `Passes::add`");
    }
}

fn one_language(registry: &Registry<'_>, errors: &mut Errors) {
    if let (Some(_), Some(levels)) = (&registry.attrs.language, &registry.attrs.levels) {
        errors.at(levels.span, "`language` brings its own levels; remove one of the two");
    }
}

fn fits_a_table(registry: &Registry<'_>, errors: &mut Errors) {
    if let Some(pass) = registry.passes.get(MOST_IN_A_STRUCT) {
        let advice = "join several at run time with `Passes::add`";
        errors.at(pass.variant.ident.span(), format!("an enum can have at most {MOST_IN_A_STRUCT} passes; {advice}"));
    }
}

fn has_level(pass: &Pass<'_>, errors: &mut Errors) {
    if pass.level.is_none() {
        let advice = "add `#[pass(level = \"...\")]`, or `#[passes(level = \"...\")]` to the enum";
        errors.at(pass.variant.ident.span(), format!("this has no level; {advice}"));
    }
}

fn keys_fit_kind(pass: &Pass<'_>, errors: &mut Errors) {
    let VariantAttrs { name: _, help: _, level: _, needs, required, alias, analysis, alias_analysis, default } =
        &pass.attrs;
    let word = |flag: &Flag| flag.is_present().then(|| flag.span());
    let kinds = [
        ("alias", alias.as_ref().map(|key| key.span)),
        ("alias_analysis", word(alias_analysis)),
        ("analysis", word(analysis)),
    ];
    let mut kinds = kinds.into_iter().filter_map(|(key, span)| Some((key, span?)));
    let kind = kinds.next().map(|(key, _)| key);
    if let Some(kind) = kind {
        for (key, span) in kinds.chain(word(required).map(|span| ("required", span))) {
            errors.at(span, format!("`{key}` does not go with `{kind}`; remove it"));
        }
    }
    if let Some(span) = word(default).filter(|_| !alias_analysis.is_present()) {
        errors.at(span, "`default` goes with `alias_analysis`");
    }
    if let Some(needs) = needs.as_ref().filter(|_| pass.is_analysis()) {
        errors.at(needs.span, "an analysis cannot need a container; remove `needs`");
    }
    match pass.parameters {
        Some(parameters) if pass.is_analysis() => {
            errors.at(parameters.span(), "an analysis takes no parameters; remove the field");
        }
        Some(parameters) if alias.as_ref().is_some_and(|alias| alias.value.is_explicit()) => {
            let advice = "write `alias` alone, and define it with `Pipeline::expand`";
            errors.at(parameters.span(), format!("a fixed definition cannot use parameters; {advice}"));
        }
        _ => {}
    }
}
