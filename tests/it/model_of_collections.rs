//! Lists, sets and compounds across all layers, against a plain, slow model.

use std::collections::BTreeSet;

use options_core::{CompilerOptions, Compound, FlagSet, Layer, OptionValue, Resolved};
use proptest::prelude::*;

use crate::support::{Folder, seeded};

#[derive(Clone, Copy, PartialEq, OptionValue)]
enum Letter {
    A,
    B,
    C,
}

#[derive(Clone, CompilerOptions)]
struct Inside {
    #[option(default = 1)]
    depth: u8,
}

#[derive(Clone, CompilerOptions)]
#[options(env_prefix = "M_", preset(fast = true => list = ["p"], part = true, part.depth = 7))]
struct Options {
    fast: bool,
    #[option(default = ["d"], delimiter = ',')]
    list: Vec<String>,
    #[option(default = [Letter::A])]
    set: FlagSet<Letter>,
    #[option(sub_options)]
    part: Compound<Inside>,
}

#[derive(Clone, Debug)]
enum Said {
    Fast(bool),
    List(Vec<&'static str>),
    /// Each item has a sign, or none.
    Set(Vec<(&'static str, char)>),
    Part(bool),
    Depth(u8),
    /// `--part:depth=N`, which only an argument can say.
    PartWithDepth(u8),
}

impl Said {
    fn name_and_text(&self) -> (&'static str, String) {
        match self {
            Self::Fast(on) => ("fast", on.to_string()),
            // A lone delimiter is no items, and unlike no text it can be the value of a variable.
            Self::List(items) => ("list", items.join(",") + ","),
            Self::Set(items) => {
                ("set", items.iter().map(|(sign, letter)| format!("{sign}{letter},")).collect::<String>() + ",")
            }
            Self::Part(on) => ("part", on.to_string()),
            Self::Depth(depth) | Self::PartWithDepth(depth) => ("part.depth", depth.to_string()),
        }
    }

    fn argument(&self) -> String {
        match (self, self.name_and_text()) {
            (Self::PartWithDepth(depth), _) => format!("--part:depth={depth}"),
            (_, (name, text)) => format!("--{name}={text}"),
        }
    }
}

#[derive(Debug, PartialEq)]
struct Outcome {
    list: (Vec<String>, Layer),
    set: (BTreeSet<char>, Layer),
    part: (bool, Layer),
    depth: (u8, Layer),
}

/// The settings are in the order that they take effect.
fn model(settings: &[(Layer, Said)]) -> Outcome {
    let is_fast = settings.iter().rev().find_map(|(_, said)| if let Said::Fast(on) = said { Some(*on) } else { None });
    let (list, part, depth, layer) =
        if is_fast == Some(true) { ("p", true, 7, Layer::Implied) } else { ("d", false, 1, Layer::Default) };
    let mut outcome = Outcome {
        list: (vec![list.to_owned()], layer),
        set: (['a'].into(), Layer::Default),
        part: (part, layer),
        depth: (depth, layer),
    };
    for &(layer, ref said) in settings {
        match said {
            Said::Fast(_) => {}
            Said::List(items) => {
                if items.is_empty() || !outcome.list.1.is_explicit() {
                    outcome.list.0.clear();
                }
                outcome.list.0.extend(items.iter().map(|&item| item.to_owned()));
                outcome.list.1 = layer;
            }
            Said::Set(items) => {
                if items.first().is_none_or(|(sign, _)| sign.is_empty() && !outcome.set.1.is_explicit()) {
                    outcome.set.0.clear();
                }
                for &(sign, letter) in items {
                    let _ = if sign == "-" { outcome.set.0.remove(&letter) } else { outcome.set.0.insert(letter) };
                }
                outcome.set.1 = layer;
            }
            Said::Part(on) => outcome.part = (*on, layer),
            Said::Depth(depth) => outcome.depth = (*depth, layer),
            Said::PartWithDepth(depth) => (outcome.part, outcome.depth) = ((true, layer), (*depth, layer)),
        }
    }
    outcome
}

fn observe(options: &Resolved<Options>) -> Outcome {
    let layer = |name| options.origin(name).unwrap().layer();
    Outcome {
        list: (options.list.clone(), layer("list")),
        set: (options.set.iter().map(|letter| ['a', 'b', 'c'][letter as usize]).collect(), layer("set")),
        part: (options.part.is_enabled(), layer("part")),
        depth: (options.part.depth, layer("part.depth")),
    }
}

fn layer(is_arguments: bool) -> impl Strategy<Value = Vec<Said>> {
    use prop::collection::vec;
    use prop::sample::select;
    let said = prop_oneof![
        any::<bool>().prop_map(Said::Fast),
        vec(select(&["x", "y"][..]), 0..3).prop_map(Said::List),
        vec((select(&["", "+", "-"][..]), select(&['a', 'b', 'c'][..])), 0..3).prop_map(Said::Set),
        any::<bool>().prop_map(Said::Part),
        (0..3_u8).prop_map(Said::Depth),
        (0..3_u8).prop_map(if is_arguments { Said::PartWithDepth } else { Said::Depth }),
    ];
    vec(said, 0..4)
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn the_engine_agrees_with_the_model(file in layer(false), variables in layer(false), line in layer(true), code in layer(true)) {
        // A variable has only its last value.
        let by_name: std::collections::BTreeMap<_, _> = variables.into_iter().map(|said| (said.name_and_text().0, said)).collect();
        let variables: Vec<Said> = by_name.into_values().collect();

        let folder = Folder::new();
        let mut parser = Options::parser().args(line.iter().map(Said::argument)).env_from(variables.iter().map(|said| {
            let (name, text) = said.name_and_text();
            (format!("M_{}", name.to_uppercase().replace('.', "_")), text)
        }));
        for (index, (name, text)) in file.iter().map(Said::name_and_text).enumerate() {
            parser = parser.file(folder.write(&index.to_string(), format!("'{name}' = '{text}'")));
        }
        let resolved = parser.resolve().unwrap();

        let layers = [(Layer::File, &file), (Layer::Environment, &variables), (Layer::CommandLine, &line), (Layer::Code, &code)];
        let all: Vec<_> = layers.iter().flat_map(|(layer, said)| said.iter().map(|said| (*layer, said.clone()))).collect();
        prop_assert_eq!(observe(&resolved), model(&all[..all.len() - code.len()]));
        prop_assert_eq!(observe(&resolved.with(code.iter().map(Said::argument)).unwrap()), model(&all));
    }
}
