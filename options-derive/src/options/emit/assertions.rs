//! Calls of the runtime's constant checks, each placed at the tokens that it is about.

use std::collections::HashSet;

use options_table::name::{folded, negated};
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, Ident};

use crate::options::attr::{Assignment, Condition, FieldPath, Test};
use crate::options::literal::{self, Literal};
use crate::options::model::{Field, Kind, Model, Rule};
use crate::tokens::blame;

struct Assertions<'m> {
    this: TokenStream,
    table: TokenStream,
    calls: Vec<TokenStream>,
    /// The fields that rules have named in other structs. Each constant costs build time, so none is checked twice.
    paths: HashSet<String>,
    /// The struct's own fields that any value of their type suits.
    unlimited: HashSet<&'m Ident>,
}

pub(super) fn emit(model: &Model<'_>) -> Vec<TokenStream> {
    let ident = &model.input.ident;
    let this = if model.input.generics.params.is_empty() { quote!(#ident) } else { quote!(Self) };
    let declared = if model.is_enum { quote!(OrderedOptions) } else { quote!(Declared) };
    let table = quote!(<#this as __private::#declared>::TABLE);
    let unlimited = model.options().filter(|field| !field.is_limited()).map(|field| field.ident).collect();
    let mut assertions = Assertions { table, this, calls: Vec::new(), paths: HashSet::new(), unlimited };
    for (row, field) in (0..).zip(model.options()) {
        assertions.field(row, field);
    }
    let may_have_features =
        model.groups().next().is_some() || model.fields().iter().any(|it| it.attrs.depends_on.is_some());
    for rule in &model.rules {
        assertions.rule(rule);
        if may_have_features {
            assertions.features_agree(rule.settings());
        }
    }
    assertions.whole(model);
    assertions.calls
}

impl Assertions<'_> {
    fn call(&self, span: Span, check: &str, arguments: TokenStream) -> TokenStream {
        let span = blame(span);
        let (check, table) = (Ident::new(check, span), &self.table);
        quote_spanned!(span=> __private::check::#check(#table, #arguments))
    }

    fn assert(&mut self, span: Span, check: &str, arguments: TokenStream) {
        self.calls.push(self.call(span, check, arguments));
    }

    fn field(&mut self, row: u16, field: &Field<'_>) {
        let attrs = &*field.attrs;
        let words = [
            ("bare_word", attrs.bare_word),
            ("omit_false", attrs.omit_false),
            ("remainder", attrs.remainder),
            ("hyphen_values", attrs.hyphen_values),
            ("trailing", attrs.trailing),
            ("unknown", attrs.unknown),
            ("count", attrs.count),
            ("replaces", attrs.replaces),
            ("relative_to_file", attrs.relative_to_file),
        ];
        let keys = [
            ("variant", (field.kind == Kind::Variant).then(|| field.ty.span())),
            ("range", attrs.range.as_ref().map(|key| key.value.0.span())),
            ("recommended", attrs.recommended.as_ref().map(|key| key.value.0.span())),
            ("possible_values", attrs.possible_values.as_ref().map(|key| key.span)),
            ("delimiter", attrs.delimiter.as_ref().map(|key| key.span)),
            ("output", attrs.output.as_ref().map(|key| key.span)),
            ("implies", attrs.implies.as_ref().map(|key| key.span)),
        ];
        for (check, span) in
            keys.into_iter().chain(words.map(|(check, word)| (check, word.is_present().then(|| word.span()))))
        {
            if let Some(span) = span {
                self.assert(span, check, quote!(#row));
            }
        }
        if field.is_limited() {
            for value in [&attrs.default, &attrs.bare].into_iter().flatten().map(|key| &key.value.0) {
                if let Some(literals) = literals(value) {
                    self.assert(value.span(), "own_literals", quote!(#row, #literals));
                }
            }
        }
    }

    fn rule(&mut self, rule: &Rule) {
        for path in rule.paths().into_iter().filter(|path| path.0.len() > 1) {
            if !self.paths.insert(path.dotted()) {
                continue;
            }
            // The closure has the compiler check spelling and privacy. If it fails, the call is not evaluated.
            let (FieldPath(fields), this) = (path, &self.this);
            let call = self.call(path.span(), "path", path.keys());
            self.calls.push(quote!({
                let _ = |__options: &mut #this| { __private::Target::place(&mut __options.#fields); };
                #call
            }));
        }
        match rule {
            Rule::Preset(preset) => preset.conditions.iter().for_each(|condition| self.condition(condition)),
            Rule::Depends { option, other } => {
                let (span, option, other) = (other.span(), option.keys(), other.keys());
                self.assert(span, "depends_on", quote!(#option, #other));
            }
            _ => {}
        }
        rule.settings().iter().for_each(|Assignment { path, value }| self.rule_literals(path, value));
    }

    fn condition(&mut self, Condition { path, test }: &Condition) {
        match test {
            Test::OneOf(values) => values.iter().for_each(|value| self.rule_literals(path, value)),
            Test::Within(range) => {
                let (span, path, range) = (range.span(), path.keys(), literal::range(range));
                self.assert(span, "condition_range", quote!(#path, &#range));
            }
        }
    }

    fn rule_literals(&mut self, path: &FieldPath, value: &Expr) {
        let is_unlimited = path.0.len() == 1 && self.unlimited.contains(&path.0[0]);
        if let Some(literals) = (!is_unlimited).then(|| literals(value)).flatten() {
            let path = path.keys();
            self.assert(value.span(), "rule_literals", quote!(#path, #literals));
        }
    }

    fn features_agree(&mut self, settings: &[Assignment]) {
        let turned =
            |on: bool| settings.iter().filter(move |it| literal::boolean(&it.value) == Some(on)).map(|it| &it.path);
        if let (Some(_), Some(first_off)) = (turned(true).next(), turned(false).next()) {
            let (on, off) = (turned(true).map(FieldPath::keys), turned(false).map(FieldPath::keys));
            self.assert(first_off.span(), "features_agree", quote!(&[#(#on),*], &[#(#off),*]));
        }
    }

    /// The checks that walk the flattened structs. They cost build time, so only a struct that can fail them pays.
    fn whole(&mut self, model: &Model<'_>) {
        let span = model.input.ident.span();
        let has_groups = model.groups().next().is_some();
        let has_variables = model.attrs.env_prefix.is_some() || model.options().any(|field| field.attrs.env.is_some());
        let negation = possible_negation(model);
        if has_groups || has_variables || negation.is_some() {
            self.assert(negation.filter(|_| !has_groups && !has_variables).unwrap_or(span), "names", quote!());
        }
        if has_groups || model.options().any(|field| field.is_unnamed() || field.attrs.unknown.is_present()) {
            self.assert(span, "shorts_and_positionals", quote!());
        }
        if has_groups {
            self.assert(span, "distinct_spellings", quote!());
        }
        if let Some(rule) = model.rules.iter().find(|rule| matches!(rule, Rule::Depends { .. })) {
            self.assert(rule.paths()[0].span(), "dependency_cycles", quote!());
        }
        if let Some(rule) = model.rules.iter().find(|rule| matches!(rule, Rule::Preset(_) | Rule::Implies { .. })) {
            self.assert(if has_groups { span } else { rule.paths()[0].span() }, "cycles", quote!());
        }
        if let Some(key) = &model.attrs.response_files {
            self.assert(key.span, "response_files", quote!());
        }
    }
}

fn literals(value: &Expr) -> Option<TokenStream> {
    Literal::read_all(value).filter(|literals| !literals.is_empty()).map(|literals| quote!(&[#(#literals),*]))
}

/// Where a name is `no-` and another of the struct's names. Only the compiler knows if that one is a boolean.
fn possible_negation(model: &Model<'_>) -> Option<Span> {
    let names = || model.options().flat_map(Field::names);
    let mut negations = names()
        .chain(model.removed.iter().map(|(name, ..)| name))
        .filter_map(|name| Some((folded(str::from_utf8(negated(name.text.as_bytes())?).ok()?), name.span)))
        .peekable();
    negations.peek()?;
    let declared: HashSet<String> = names().map(|name| folded(&name.text)).collect();
    negations.find(|(positive, _)| declared.contains(positive)).map(|(_, span)| span)
}
