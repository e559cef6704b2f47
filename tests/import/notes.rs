//! Nothing is left out or changed in silence.

use insta::assert_snapshot;
use options_tool::import::Importer;

use crate::{fixtures, import, notes_of};

#[test]
fn what_is_ignored_is_noted() {
    let yaml = "\
license: MIT
module: { name: m, owner: me }
options:
- &shared { name: a, type: bool, colour: red }
- { <<: *shared, name: b, range: 0-1, delimiter: ',', possible_values: [true], recommended_values: [0, 1] }
- { name: c, type: int, default: 1, default: 2, recommended_values: [9, 1], tags: [new] }
- { name: d, type: std::string, default: none, possible_values: [a] }
- { name: e, type: std::string, possible_values: [] }
- { name: f, type: void, deprecated: true }
- { name: g, lang: [l], sub_options: [{ name: h, type: bool, lang: [l] }, { name: i, deprecated: true }] }
- { name: help, type: bool, deprecated: false }
- { name: j, type: bool, deprecated: use b }
events:
- { name: e, level: 1, fields: [{ name: f, type: bool, unit: ms }] }
- { name: f, enable: false, fields: [{ name: f, type: int, enum: [a] }] }
tags: { old: text }
";
    let module = import(yaml).unwrap();
    assert!(module.code().contains("#[option(default = 2, tags(new))]\n    pub c: i32,"));
    assert_snapshot!(notes_of(&module).join("\n"));
}

#[test]
fn keys_of_the_schema_need_no_note() {
    assert_eq!(Importer::new(fixtures::path("jit.yaml")).import().unwrap().notes(), []);
}

#[test]
fn a_target_takes_its_own_default_and_an_unknown_one_is_noted() {
    let for_target = |target| Importer::new(fixtures::path("vm.yaml")).target(target).import().unwrap();
    let (known, unknown) = (for_target("arm32"), for_target("arm23"));
    assert!(known.code().contains("#[option(default = 268_435_456)]\n    pub heap_limit"));
    assert!(unknown.code().contains("#[option(default = 8_589_934_592)]\n    pub heap_limit"));
    assert_eq!(unknown.notes()[0].message(), "no option has a default for the target `arm23`");
    assert_eq!(unknown.notes()[1..], *known.notes());
}
