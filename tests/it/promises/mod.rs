//! The promises about keys, changes and functions, on random declarations. Those must be compiled, so they are a
//! program of their own, whose checks are in `properties.rs`.

mod random;

use std::fmt::Write;

use self::random::{FIELDS, Random};

fn literal(random: &mut Random, field: &str) -> String {
    match field {
        "set" => random.pick(&["[Letter::A]", "[Letter::B, Letter::C]", "[Letter::A, Letter::C]"]).to_owned(),
        "list" => random.pick(&[r#"["p"]"#, r#"["p", "q"]"#]).to_owned(),
        "m" | "n" => random.below(3).to_string(),
        _ => random.one_in(2).to_string(),
    }
}

/// A rule only sets fields that come later in a shuffled order, so there is no cycle.
fn declaration(random: &mut Random, name: &str) -> String {
    let mut order = FIELDS.to_vec();
    (1..order.len()).for_each(|index| order.swap(index, random.below(index + 1)));
    let (mut presets, mut fields) = (String::new(), String::new());
    for (index, &field) in order.iter().enumerate() {
        let assignments = |random: &mut Random| {
            let targets: Vec<&str> = order[index + 1..].iter().copied().filter(|_| random.one_in(2)).collect();
            let settings = targets.iter().map(|target| format!("{target} = {}", literal(random, target)));
            Some(settings.collect::<Vec<_>>().join(", ")).filter(|_| !targets.is_empty())
        };
        let field_type = match field {
            "set" => "FlagSet<Letter>",
            "list" => "Vec<String>",
            "m" | "n" => "u8",
            _ => "bool",
        };
        for _ in 0..random.below(if field_type == "u8" { 4 } else { 2 }) {
            if let Some(settings) = assignments(random) {
                write!(presets, ", preset({field} = {} => {settings})", literal(random, field)).unwrap();
            }
        }
        let mut keys = vec![format!("default = {}", literal(random, field))];
        let other = order[(index + 1 + random.below(order.len() - 1)) % order.len()];
        keys.extend(random.one_in(4).then(|| "untracked".to_owned()));
        keys.extend((!random.one_in(3)).then(|| "per_function".to_owned()));
        keys.extend(random.one_in(20).then(|| "experimental".to_owned()));
        keys.extend(random.one_in(4).then(|| format!("{}({other})", random.pick(&["requires", "conflicts_with"]))));
        if field_type == "bool" && random.one_in(3) {
            keys.extend(assignments(random).map(|settings| format!("implies({settings})")));
        }
        writeln!(fields, "    #[option({})] {field}: {field_type},", keys.join(", ")).unwrap();
    }
    format!(
        "#[derive(Clone, CompilerOptions)]\n#[options(env_prefix = \"P_\"{presets})]\nstruct {name} {{\n{fields}}}\n\
         impl Tunable for {name} {{ fn tune(&mut self, by: u8) {{ self.n = by; self.a ^= by == 2; }} }}\n"
    )
}

#[test]
fn the_promises_hold_on_random_declarations() {
    let (folder, random) = (concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/promises"), &mut Random(2027));
    let names: Vec<String> = (0..40).map(|number| format!("Options{number}")).collect();
    let mut source = format!("#[path = {:?}] mod random;\n", format!("{folder}/random.rs"));
    writeln!(source, "include!({:?});", format!("{folder}/properties.rs")).unwrap();
    source.extend(names.iter().map(|name| declaration(random, name)));
    writeln!(source, "fn main() {{ check_all(&[check::<{}>]); }}", names.join(">, check::<")).unwrap();

    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("promises.rs");
    std::fs::write(&path, source).unwrap();
    trybuild::TestCases::new().pass(path);
}
