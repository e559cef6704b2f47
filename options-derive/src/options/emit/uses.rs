//! Which of the runtime's optional parts a struct's own keys need.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use crate::options::model::{Field, Model, Role, Rule};

pub(super) fn emit(model @ Model { attrs, rules, .. }: &Model<'_>) -> TokenStream {
    let any_field = |test: fn(&Field<'_>) -> bool| model.fields().iter().any(test);
    let has_forms = rules.iter().any(|rule| matches!(rule, Rule::Shorthand(_)))
        || attrs.syntax.as_ref().is_some_and(|syntax| syntax.0 == "GCC")
        || any_field(|field| matches!(field.role, Role::Compound | Role::Family | Role::Ordered))
        || any_field(|field| !field.attrs.spelling.is_empty() || field.attrs.unknown.is_present());
    let has_variables =
        attrs.env_prefix.is_some() || attrs.flags_env.is_some() || any_field(|it| it.attrs.env.is_some());
    // An override that was written for such a name must go on working.
    let has_ignored_names = model.removed.iter().any(|&(.., is_ignored)| is_ignored);
    let kinds = [
        ("RULES", !rules.is_empty()),
        ("FEATURES", rules.iter().any(|rule| matches!(rule, Rule::Depends { .. }))),
        ("FORMS", has_forms),
        ("VARIABLES", has_variables),
        ("OVERRIDES", has_ignored_names || any_field(|field| field.attrs.per_function.is_present())),
        ("OUTPUTS", any_field(|field| field.attrs.output.is_some())),
    ];
    let used = kinds.into_iter().filter(|&(_, is_used)| is_used).map(|(kind, _)| format_ident!("{kind}"));
    quote!(__private::Uses::NONE #(.and(__private::Uses::#used))*)
}
