//! Builds the programs that are measured. They keep their symbols, so they can be profiled as they are.

use std::path::PathBuf;
use std::process::Command;

use crate::measure::{self, Outcome};
use crate::workspace::{benches, write};

pub fn folder() -> PathBuf {
    benches().join("target/probes")
}

/// Builds `probes/lines.rs` around a crate that declares options.
pub fn for_lines(name: &str, dependency: &str, declared: &str) -> Outcome<PathBuf> {
    let main = benches().join("probes/lines.rs");
    let manifest = format!(
        "[package]\nname = {name:?}\nedition = \"2024\"\n[lib]\nname = \"declared\"\n\
         [[bin]]\nname = {name:?}\npath = {main:?}\n[dependencies]\n{dependency}\n"
    );
    let package = folder().join("packages").join(name);
    write(&package.join("src/lib.rs"), declared)?;
    write(&package.join("Cargo.toml"), &manifest)?;
    write(&folder().join("Cargo.toml"), "[workspace]\nresolver = \"3\"\nmembers = [\"packages/*\"]\n")?;

    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(package).env("CARGO_TARGET_DIR", folder().join("target"));
    measure::run(cargo.args(["build", "--release", "--quiet"]))?;
    Ok(folder().join("target/release").join(name))
}

/// Builds one of this package's programs in `src/bin`.
pub fn binary(name: &str, seed: u64) -> Outcome<PathBuf> {
    let target = benches().join("target/features");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(benches()).env("CARGO_TARGET_DIR", &target).env("SEED", seed.to_string());
    measure::run(cargo.args(["build", "--release", "--quiet", "--features=features", "--bin", name]))?;
    Ok(target.join("release").join(name))
}

/// Builds `probes/NAME.cpp` against LLVM 19.
pub fn with_llvm(name: &str, libraries: &[&str]) -> Outcome<PathBuf> {
    let program = folder().join(name);
    let build = || -> Outcome<()> {
        let flags = measure::run(Command::new("llvm-config-19").args(["--cxxflags", "--ldflags", "--libs"]))?.stdout;
        let mut compiler = Command::new("g++");
        compiler.arg(benches().join(format!("probes/{name}.cpp"))).args(["-O2", "-DNDEBUG", "-o"]).arg(&program);
        measure::run(compiler.args(libraries).args(String::from_utf8(flags)?.split_whitespace())).map(drop)
    };
    std::fs::create_dir_all(folder())?;
    build().map_err(|error| {
        format!("{error}\nThis suite needs, in Debian's names: g++ llvm-19-dev libclang-19-dev libclang-cpp19-dev")
    })?;
    Ok(program)
}
