//! The engine against a plain, slow model of the rules.

use options_core::{CompilerOptions, Layer, Resolved};
use proptest::prelude::*;

use crate::support::{Folder, seeded};

#[derive(Clone, CompilerOptions)]
#[options(preset(e = 1 => f = 1, g = true), preset(g = true => f = 2))]
struct Inner {
    e: u8,
    f: u8,
    #[option(implies(h = true))]
    g: bool,
    h: bool,
}

#[derive(Clone, CompilerOptions)]
#[options(env_prefix = "M_", preset(inner.f = 2 => d = true), preset(a = 0 => b = true, inner.e = 1))]
#[options(preset(a = 2 => inner.f = 0, c = true), preset(b = true => inner.f = 1))]
struct Outer {
    #[option(default = 1)]
    a: u8,
    #[option(requires(inner.h))]
    b: bool,
    #[option(implies(inner.h = false, inner.e = 2))]
    c: bool,
    #[option(conflicts_with(inner.e))]
    d: bool,
    #[option(flatten)]
    inner: Inner,
}

const NAMES: &str = "abcdefgh";
const BOOLEANS: &str = "bcdgh";
/// Trigger, its value, target, its value. Weakest first.
const PRESETS: [(char, u8, char, u8); 9] = [
    ('e', 1, 'f', 1),
    ('e', 1, 'g', 1),
    ('g', 1, 'f', 2),
    ('f', 2, 'd', 1),
    ('a', 0, 'b', 1),
    ('a', 0, 'e', 1),
    ('a', 2, 'f', 0),
    ('a', 2, 'c', 1),
    ('b', 1, 'f', 1),
];
const IMPLIES: [(char, char, u8); 3] = [('g', 'h', 1), ('c', 'h', 0), ('c', 'e', 2)];

type Setting = (Layer, char, u8);

/// An option's value and layer, or `None` if two `implies` disagree.
fn decide(name: char, settings: &[Setting]) -> Option<(u8, Layer)> {
    let explicit = |name| settings.iter().filter(|setting| setting.1 == name).max_by_key(|setting| setting.0);
    if let Some(&(layer, _, value)) = explicit(name) {
        return Some((value, layer));
    }
    let gives_way = match name {
        'b' => explicit('h').is_some_and(|setting| setting.2 == 0),
        'd' => explicit('e').is_some(),
        'e' => explicit('d').is_some_and(|setting| setting.2 == 1),
        _ => false,
    };
    if gives_way {
        return Some((0, Layer::Default));
    }
    let holds = |trigger, value| decide(trigger, settings).is_some_and(|decided| decided.0 == value);
    let implied: Vec<u8> =
        IMPLIES.iter().filter(|rule| rule.1 == name && holds(rule.0, 1)).map(|rule| rule.2).collect();
    if let Some(&first) = implied.first() {
        return implied.iter().all(|&value| value == first).then_some((first, Layer::Implied));
    }
    let preset = PRESETS.iter().rfind(|rule| rule.2 == name && holds(rule.0, rule.1));
    Some(preset.map_or((u8::from(name == 'a'), Layer::Default), |rule| (rule.3, Layer::Implied)))
}

fn model(settings: &[Setting]) -> Option<Vec<(u8, Layer)>> {
    let decided: Vec<(u8, Layer)> = NAMES.chars().map(|name| decide(name, settings)).collect::<Option<_>>()?;
    let of = |name| decided[NAMES.find(name).unwrap()];
    let is_active = |name| if BOOLEANS.contains(name) { of(name).0 == 1 } else { of(name).1 != Layer::Default };
    let is_chosen = |name| is_active(name) && of(name).1 != Layer::Default;
    let is_broken = is_chosen('b') && !is_active('h') || is_chosen('d') && is_chosen('e');
    (!is_broken).then_some(decided)
}

fn observe(options: &Resolved<Outer>) -> Vec<(u8, Layer)> {
    let Outer { a, b, c, d, inner: Inner { e, f, g, h } } = **options;
    let values = [a, b.into(), c.into(), d.into(), e, f, g.into(), h.into()];
    values
        .into_iter()
        .zip(NAMES.chars())
        .map(|(value, name)| (value, options.origin(&name.to_string()).unwrap().layer()))
        .collect()
}

fn settings() -> impl Strategy<Value = Vec<Setting>> {
    let layers = prop::sample::select(vec![Layer::File, Layer::Environment, Layer::CommandLine, Layer::Code]);
    let setting = (layers, prop::sample::select(NAMES.chars().collect::<Vec<_>>()), 0..3_u8);
    prop::collection::vec(
        setting.prop_map(|(layer, name, value)| (layer, name, if BOOLEANS.contains(name) { value % 2 } else { value })),
        0..7,
    )
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn the_engine_agrees_with_the_model(settings in settings()) {
        let within = |wanted| settings.iter().filter(move |setting| setting.0 == wanted);
        let arguments = |layer| within(layer).map(|(_, name, value)| format!("--{name}={value}"));
        let folder = Folder::new();
        let mut parser = Outer::parser()
            .args(arguments(Layer::CommandLine))
            .env_from(within(Layer::Environment).map(|(_, name, value)| (format!("M_{}", name.to_uppercase()), value.to_string())));
        for (index, (_, name, value)) in within(Layer::File).enumerate() {
            parser = parser.file(folder.write(&index.to_string(), format!("{name} = '{value}'")));
        }

        let lower: Vec<Setting> = settings.iter().copied().filter(|setting| setting.0 != Layer::Code).collect();
        let resolved = parser.resolve().ok();
        prop_assert_eq!(resolved.as_ref().map(observe), model(&lower));
        if let Some(resolved) = resolved {
            prop_assert_eq!(resolved.with(arguments(Layer::Code)).ok().as_ref().map(observe), model(&settings));
        }
    }
}
