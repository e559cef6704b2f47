//! The registry in the forms that drivers have, and with the names of earlier releases.

use crate::registry::{Declaration, Kind, Random};
use crate::{declare, fields};

pub fn structs(size: &str, options: &[Declaration], seed: u64) -> String {
    let booleans: Vec<_> = options.iter().filter(|option| option.kind == Kind::Boolean).collect();
    let some = &booleans[..options.len() * 2 / 15];

    let spelled = fields(options, |option| {
        format!("spelling = \"-X{}{}\"", option.name, if option.kind == Kind::Boolean { "" } else { "=" })
    });
    let shorthand = |(one, other): (&&Declaration, &&Declaration)| {
        format!(", shorthand(\"-Y{}\" => {} = true, {} = false)", one.name, one.field, other.field)
    };
    let shorthands: String = some.iter().zip(booleans.iter().rev()).map(shorthand).collect();

    let renamed = fields(options, |option| format!("renamed_from = \"old-{}\"", option.name));
    let removed =
        |option: &&Declaration| format!("removed(name = \"gone-{}\", note = \"gone\", ignored),", option.name);

    let gcc = r#"syntax = "gcc""#;
    let unknown = format!("#[option(flatten)] known: {size},\n#[option(unknown)] others: Vec<String>,\n");
    [
        declare(&format!("{size}Family"), gcc, &format!("#[option(family, short = 'f')] flags: {size}Llvm,\n")),
        declare(&format!("{size}Spelled"), &format!("{gcc}{shorthands}"), &spelled),
        declare(&format!("{size}Ordered"), gcc, &format!("#[option(ordered)] inputs: Vec<{size}Input>,\n")),
        variants(&format!("{size}Input"), some),
        declare(&format!("{size}Features"), gcc, &features(&booleans, seed)),
        declare(&format!("{size}Unknown"), "", &unknown),
        declare(&format!("{size}Renamed"), &some.iter().map(removed).collect::<String>(), &renamed),
    ]
    .concat()
}

fn variants(name: &str, options: &[&Declaration]) -> String {
    let variant =
        |(index, option): (usize, &&Declaration)| format!("#[option(name = {:?})] V{index}(u32),\n", option.name);
    let variants: String = options.iter().enumerate().map(variant).collect();
    format!(
        "#[derive(Clone, options_core::OrderedOptions)]\n\
         pub enum {name} {{\n#[option(positional)] File(String),\n{variants}}}\n"
    )
}

/// Each depends on an earlier one, which makes a tree.
fn features(booleans: &[&Declaration], seed: u64) -> String {
    let mut random = Random(seed);
    let field = |(index, option): (usize, &&Declaration)| match index {
        0 => format!("{}: bool,\n", option.field),
        _ => format!("#[option(depends_on({}))] {}: bool,\n", random.pick(&booleans[..index]).field, option.field),
    };
    booleans.iter().enumerate().map(field).collect()
}
