//! Writes a package for each contender, and builds it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::contenders::{Contender, Library};
use crate::measure::{self, Outcome};
use crate::registry::{self, Declaration};
use crate::wrapper;

const ARGUMENTS: usize = 20;

pub struct Workspace {
    pub folder: PathBuf,
    seed: u64,
}

pub fn benches() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

impl Workspace {
    pub fn new(seed: u64, contenders: &[Contender]) -> Outcome<Self> {
        let workspace = Self { folder: benches().join("target/contenders"), seed };
        let members: Vec<String> = contenders.iter().map(|contender| contender.package()).collect();
        let profile = "[profile.release]\nstrip = true\n[profile.dev]\nincremental = false\n";
        write(
            &workspace.folder.join("Cargo.toml"),
            &format!("[workspace]\nresolver = \"3\"\nmembers = {members:?}\n{profile}"),
        )?;
        for &contender in contenders {
            workspace.write_package(contender)?;
        }
        Ok(workspace)
    }

    pub fn arguments(&self, contender: Contender, is_joined: bool) -> Vec<String> {
        let options = registry::declarations(contender.options, self.seed);
        registry::arguments(&registry::settings(&options, ARGUMENTS, self.seed), is_joined)
    }

    /// A real name with two letters swapped and one wrong.
    pub fn misspelt(&self, contender: Contender) -> String {
        let mut name =
            registry::declarations(contender.options, self.seed).swap_remove(contender.options / 2).name.into_bytes();
        let last = name.len() - 1;
        name.swap(last - 2, last - 1);
        name[last] = b'q';
        format!("--{}", String::from_utf8_lossy(&name))
    }

    fn write_package(&self, contender: Contender) -> Outcome<()> {
        let (name, library) = (contender.package(), contender.library);
        let options = registry::declarations(contender.options, self.seed);
        let dependency = library.dependency();
        let manifest = format!(
            "[package]\nname = \"{name}\"\nedition = \"2024\"\n[lib]\nname = \"declared\"\n[dependencies]\n{dependency}\n"
        );
        let process = format!("use declared::*;\nfn main() {{ std::hint::black_box(&{}); }}\n", library.front_door());
        let folder = self.folder.join(&name);
        write(&folder.join("Cargo.toml"), &manifest)?;
        write(&folder.join("src/lib.rs"), &contender.source(&options, self.seed))?;
        write(&folder.join(format!("src/bin/{name}-probe.rs")), &self.probe(contender, &options))?;
        write(&folder.join(format!("src/bin/{name}-process.rs")), &process)?;
        write(&folder.join(format!("src/bin/{name}-empty.rs")), "fn main() {}\n")
    }

    fn probe(&self, contender: Contender, options: &[Declaration]) -> String {
        let library = contender.library;
        let words = self.arguments(contender, false);
        let joined = self.arguments(contender, library != Library::Argh);
        let fields = options.iter().enumerate().map(|(index, option)| format!("&o.{},", contender.path(index, option)));
        let help = library.help().map(|help| {
            let misspelt = self.misspelt(contender);
            format!(
                "probe.case(\"help\", || || {help});
                 probe.case(\"misspelt\", || || parse(black_box(&[{misspelt:?}])).err().unwrap().to_string());"
            )
        });
        format!(
            "#[path = {:?}] mod probe;
            use declared::*;
            use std::hint::black_box;
            fn main() {{
                let probe = probe::Probe::from_args();
                probe.case(\"joined\", || || parse(black_box(&{joined:?})));
                probe.case(\"words\", || || parse(black_box(&{words:?})));
                {}
                probe.case(\"values\", || {{
                    for args in [&{joined:?}[..], &{words:?}] {{
                        let o = parse(args).ok().unwrap();
                        let values: &[&dyn std::fmt::Debug] = &[{}];
                        eprintln!(\"{{values:?}}\");
                    }}
                    || ()
                }});
            }}\n",
            benches().join("src/probe.rs"),
            help.unwrap_or_default(),
            fields.collect::<String>(),
        )
    }

    /// Cargo, with this program standing in front of rustc to time it.
    pub fn cargo(&self, contender: Contender, arguments: &[&str]) -> Outcome<Command> {
        let mut command = Command::new(env!("CARGO"));
        command.current_dir(&self.folder).args(arguments).args(["--quiet", "--package", &contender.package()]);
        command.env("RUSTC_WORKSPACE_WRAPPER", std::env::current_exe()?).env(wrapper::TIMING_FILE, self.timing_file());
        command.env("CARGO_TARGET_DIR", self.folder.join("target"));
        Ok(command)
    }

    pub fn timing_file(&self) -> PathBuf {
        self.folder.join("seconds")
    }

    /// Builds one of a contender's programs: `probe`, `process` or `empty`.
    pub fn program(&self, contender: Contender, kind: &str) -> Outcome<PathBuf> {
        let name = format!("{}-{kind}", contender.package());
        measure::run(&mut self.cargo(contender, &["build", "--release", "--bin", &name])?)?;
        Ok(self.folder.join("target/release").join(name))
    }
}

/// Leaves a file alone if it is right, so that cargo does not build it again.
pub fn write(path: &Path, text: &str) -> Outcome<()> {
    if fs::read_to_string(path).ok().as_deref() != Some(text) {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        fs::write(path, text)?;
    }
    Ok(())
}
