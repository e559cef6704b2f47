use std::fs;
use std::path::Path;
use std::process::Command;

/// Builds the crates of `crates/`. Each continues the one before, renames the library, and uses `stats` alone.
#[test]
fn a_chain_crosses_crates() {
    let (root, scratch) = (Path::new(env!("CARGO_MANIFEST_DIR")), Path::new(env!("CARGO_TARGET_TMPDIR")).join("chain"));
    let package = |name: &str, target: &str, rest: &str| {
        let (source, library) = (root.join(format!("tests/stats/crates/{name}.rs")), root.join("options-core"));
        let manifest = format!(
            "package = {{ name = '{name}', edition = '2024' }}\n{target}\npath = {source:?}\n[dependencies]\n\
             renamed = {{ package = 'options-core', path = {library:?}, default-features = false, features = ['stats'] }}\n\
             {rest}"
        );
        fs::create_dir_all(scratch.join(name)).unwrap();
        fs::write(scratch.join(name).join("Cargo.toml"), manifest).unwrap();
    };
    package("middle", "[lib]", "");
    package("backend", "[lib]", "middle.path = '../middle'");
    package("driver", "[[bin]]\nname = 'driver'", "middle.path = '../middle'\nbackend.path = '../backend'");
    fs::write(scratch.join("Cargo.toml"), "workspace = { members = ['driver'], resolver = '3' }").unwrap();
    fs::copy(root.join("Cargo.lock"), scratch.join("Cargo.lock")).unwrap();

    let mut cargo = Command::new(env!("CARGO"));
    let output = cargo.args(["run", "--offline", "--target-dir=target"]).current_dir(&scratch).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(
        String::from_utf8(output.stdout).unwrap(),
        "0 middle.folded 1\n1 middle.hoisted 0\n2 backend.spills 2\n3 driver.files 3\nmain,spill,register:r1\n"
    );
}
