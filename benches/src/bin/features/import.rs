//! From YAML to Rust.

use options_tool::import::Importer;

use crate::declared::SEED;
use crate::probe::Probe;
use crate::registry::{self, CHOICES, Declaration, Kind};
use crate::scratch_file;

pub fn cases(probe: &Probe) {
    for count in [150, 1500, 15_000] {
        probe.case(&format!("import/{count} options"), || {
            let options: String = registry::declarations(count, SEED).iter().map(yaml).collect();
            let importer =
                Importer::new(scratch_file("options.yaml", &format!("module:\n  name: cc\noptions:\n{options}")));
            move || importer.import().unwrap()
        });
    }
}

fn yaml(Declaration { name, kind, help, default, .. }: &Declaration) -> String {
    let (type_name, default) = match kind {
        Kind::Boolean => ("bool", "false".to_owned()),
        Kind::Integer => ("uint32_t", default.clone()),
        Kind::Text => ("std::string", default.clone()),
        Kind::Choice => ("std::string", format!("{default}\n  possible_values: {CHOICES:?}")),
        Kind::Float => ("double", default.clone()),
        Kind::List => ("arg_list_t", "[]".to_owned()),
    };
    format!("- name: {name}\n  type: {type_name}\n  default: {default}\n  description: {help}\n")
}
