//! The modules under `fixtures/`, which a test keeps equal to the importer's output.

use std::fs;
use std::path::{Path, PathBuf};

use options_tool::import::Importer;

/// Modules that the crate exports.
pub mod public {
    /// From `awkward.yaml`.
    pub mod awkward {
        include!("fixtures/awkward.rs");
    }

    /// From `vm.yaml` and its plug-in.
    pub mod vm {
        // The code around an `include!` has imports of its own.
        pub use options_core::{CompilerOptions, Compound};

        include!("fixtures/vm.rs");
    }
}

#[allow(unreachable_pub)]
pub(crate) mod jit {
    include!("fixtures/jit.rs");
}

#[allow(unreachable_pub)]
pub(crate) mod logger {
    include!("fixtures/logger.rs");
}

#[allow(unreachable_pub)]
pub(crate) mod trace {
    include!("fixtures/trace.rs");
}

pub(crate) fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/import/fixtures").join(name)
}

#[test]
fn the_modules_are_what_the_importer_writes() {
    let modules = [
        ("awkward.rs", Importer::new(path("awkward.yaml"))),
        ("jit.rs", Importer::new(path("jit.yaml")).hyphen_values("jit-assembler-flag")),
        ("logger.rs", Importer::new(path("logger.yaml"))),
        ("trace.rs", Importer::new(path("trace.yaml"))),
        ("vm.rs", Importer::new(path("vm.yaml")).plugin(path("vm-plugin.yaml"))),
    ];
    for (name, importer) in modules {
        let module = importer.import().unwrap();
        if std::env::var_os("UPDATE_FIXTURES").is_some() {
            fs::write(path(name), module.code()).unwrap();
        }
        assert_eq!(
            fs::read_to_string(path(name)).unwrap(),
            module.code(),
            "set UPDATE_FIXTURES=1 to write {name} again"
        );
    }
}

#[test]
fn the_manual_shows_what_its_yaml_becomes() {
    let manual = include_str!("../../docs/importing.md");
    let block = |language: &str| manual.split(&format!("```{language}\n")).nth(1).unwrap().split("```").next().unwrap();
    assert_eq!(crate::import(block("yaml")).unwrap().code(), block("rust"));
}

/// Rustdoc ignores these examples, because they need generated files beside them.
#[test]
fn the_manuals_programs_compile_and_run() {
    let manual = include_str!("../../docs/importing.md");
    let blocks = |language: &str| -> Vec<&str> {
        manual.split(&format!("```{language}\n")).skip(1).map(|rest| rest.split("```").next().unwrap()).collect()
    };
    let [program, included, launcher] = blocks("rust,ignore")[..] else { panic!("the manual has changed") };
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("importing");
    std::fs::create_dir_all(&folder).unwrap();
    let write = |name: &str, text: &str| {
        std::fs::write(folder.join(name), text).unwrap();
        folder.join(name)
    };
    write("options.rs", crate::import(blocks("yaml")[0]).unwrap().code());
    write(
        "logger.rs",
        crate::import("options: [{name: log-level, type: int, default: 1, description: Detail}]").unwrap().code(),
    );

    let cases = trybuild::TestCases::new();
    cases.pass(write("program.rs", program));
    let included = included.replace(r#"env!("OUT_DIR")"#, r#"".""#);
    cases.pass(write("included.rs", &program.replace("mod options;", &included)));
    let modules = "#[path = \"options.rs\"] mod runtime; mod logger;";
    cases.pass(write(
        "launcher.rs",
        &format!("{modules}\n{launcher}fn main() {{ assert_eq!(Launcher::default().runtime.workers, 2); }}"),
    ));
}
