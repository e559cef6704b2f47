//! Rules and presets for the synthetic registry.

use crate::registry::{self, Declaration, Kind, Random};

pub const LABEL: &str = "1,000 rules, 20 presets of 100";
const RULES: usize = 1000;
const PRESETS: u64 = 20;
const PRESET_SETTINGS: usize = 100;

/// The attributes of each option. A rule names a later boolean, so there is no cycle.
pub fn on_fields(options: &[Declaration], seed: u64) -> Vec<String> {
    let mut random = Random(seed);
    let booleans: Vec<usize> = (0..options.len()).filter(|&index| options[index].kind == Kind::Boolean).collect();
    let mut attributes = vec![String::new(); options.len()];
    for rule in 0..RULES {
        let other = &options[*random.pick(&booleans[rule / 2 + 1..])].field;
        attributes[booleans[rule / 2]] += &match rule % 3 {
            0 => format!("    #[option(requires({other}))]\n"),
            1 => format!("    #[option(conflicts_with({other}))]\n"),
            _ => format!("    #[option(implies({other} = true))]\n"),
        };
    }
    attributes
}

/// The attributes of the struct. The first integer is the level, and sets the later booleans and integers.
pub fn presets(options: &[Declaration], seed: u64) -> String {
    let mut from_level = options.iter().skip_while(|option| option.kind != Kind::Integer);
    let level = &from_level.next().expect("a registry has integers").field;
    let others: Vec<_> =
        from_level.filter(|option| matches!(option.kind, Kind::Boolean | Kind::Integer)).cloned().collect();
    let preset = |number: u64| {
        let settings: Vec<_> = registry::settings(&others, PRESET_SETTINGS, seed.wrapping_add(number))
            .iter()
            .map(|(option, value)| format!("{} = {}", option.field, value.as_deref().unwrap_or("true")))
            .collect();
        format!("#[options(preset({level} = {number} => {}))]\n", settings.join(", "))
    };
    (0..PRESETS).map(preset).collect()
}
