//! Completions, in the real shells.

use std::process::Command;

use options_core::render::{self, Shell};
use options_core::{CompilerOptions, Schema};

use crate::drivers_shown::{Gcc, Ld, Vm};
use crate::fixtures::{Awkward, Cc};
use crate::support::{Folder, has_program};
use crate::syntaxes::{Graal, Llvm};

fn script(schema: &Schema, shell: Shell) -> String {
    let mut script = Vec::new();
    render::completions(schema, "my-cc", shell, &mut script).unwrap();
    String::from_utf8(script).unwrap()
}

#[test]
fn scripts() {
    for shell in [Shell::Bash, Shell::Zsh, Shell::Fish] {
        insta::assert_snapshot!(format!("{shell:?}").to_lowercase(), script(Llvm::schema(), shell));
    }
}

/// What is typed before a tab, and the last argument that the program is then given.
type Case = (&'static str, &'static str);

const CC: &[Case] = &[
    ("--increm", "--incremental"),
    ("--unroll-f", "--unroll-factor="),
    ("--no-lic", "--no-licm"),
    ("--arch=x", "--arch=x86_64"),
    ("--arch r", "risc-v"),
    ("--log=all,i", "--log=all,inlining"),
    ("--dump:fo", "--dump:folder="),
    ("--dump:compact,no-f", "--dump:compact,no-final"),
    ("--dump:compact,arch=r", "--dump:compact,arch=risc-v"),
    ("--dump:folder=mai", "--dump:folder=main.c"),
    ("--dump.fo", "--dump.folder="),
    ("--output=mai", "--output=main.c"),
    ("--include=a:mai", "--include=a:main.c"),
    ("-o two", "two words.c"),
    ("-v mai", "main.c"),
    ("@mai", "@main.c"),
    ("--bias mai", "mai"),
    ("--help=pe", "--help=perf"),
    ("--completions z", "zsh"),
];
/// `HOME` at the start of a path stands for the home folder.
const QUOTED: &[Case] = &[
    ("\"two w", "two words.c"),
    ("'two w", "two words.c"),
    ("two\\ w", "two words.c"),
    ("\"two \"w", "two words.c"),
    ("-o \"two w", "two words.c"),
    ("'-o' two", "two words.c"),
    ("\"my d\tin", "my dir/inner.c"),
    ("my\tin", "my dir/inner.c"),
    ("--output=\"two w", "--output=two words.c"),
    ("--output='two w", "--output=two words.c"),
    ("--output=two\\ w", "--output=two words.c"),
    ("\"--output=two w", "--output=two words.c"),
    ("--include=\"a:two w", "--include=a:two words.c"),
    ("--dump:folder=\"two w", "--dump:folder=two words.c"),
    ("@\"two w", "@two words.c"),
    ("@two\\ w", "@two words.c"),
    ("\"@two w", "@two words.c"),
    ("--arch=\"x", "--arch=x86_64"),
    ("--arch 'r", "risc-v"),
    ("\"--increm", "--incremental"),
    ("\"a -- b\" --increm", "--incremental"),
    ("odd", ODD),
    ("\"odd", ODD),
    ("~/sr\tli", "HOME/src/lib.c"),
    ("-o ~/src/li", "HOME/src/lib.c"),
    ("$HOME/sr\tli", "HOME/src/lib.c"),
    ("--output=$HOME/src/li", "--output=HOME/src/lib.c"),
    ("@$HOME/src/li", "@HOME/src/lib.c"),
    ("'$(touch pwned)/", "$(touch pwned)/x"),
];
/// No shell expands a tilde inside a word, so the script does.
const IN_BASH: &[Case] = &[
    ("--output=~/sr\tli", "--output=HOME/src/lib.c"),
    ("--include=a:~/src/li", "--include=a:HOME/src/lib.c"),
    ("@~/src/li", "@HOME/src/lib.c"),
    ("~\tli", "HOME/src/lib.c"),
    ("\"$HOME/src/li", "HOME/src/lib.c"),
    ("'odd", ODD),
];
/// In quotes, zsh's first tab expands a variable.
const IN_ZSH: &[Case] = &[
    ("--output=~/sr\tli", "--output=HOME/src/lib.c"),
    ("--include=a:~/src/li", "--include=a:HOME/src/lib.c"),
    ("@~/src/li", "@HOME/src/lib.c"),
    ("\"$HOME/src/li\t", "HOME/src/lib.c"),
];
/// fish drops a completion that lacks what was typed, so a tilde inside a word stays.
const IN_FISH: &[Case] = &[
    ("--output=~/sr\tli", "--output=~/src/lib.c"),
    ("@~/src/li", "@~/src/lib.c"),
    ("\"$HOME/src/li", "HOME/src/lib.c"),
    ("'odd", ODD),
];
const ODD: &str = r#"odd 'a' "b" $c \d !e `f` *.c"#;
const GRAAL: &[Case] = &[
    ("-G:+In", "-G:+Inline"),
    ("-G:-In", "-G:-Inline"),
    ("-G:Max", "-G:MaximumSize="),
    ("-XX:+I", "-XX:+Inline"),
    ("-XX:-I", "-XX:-Inline"),
    ("-XX:Max", "-XX:MaximumSize="),
    ("-XX:Inline=f", "-XX:Inline=false"),
    ("-Dgraal.Max", "-Dgraal.MaximumSize="),
    ("-Djdk.graal.Inline=t", "-Djdk.graal.Inline=true"),
    ("--Max", "--MaximumSize="),
    ("--compl", "--completions="),
];
const LLVM: &[Case] =
    &[("-max", "-max-size="), ("-no-inl", "-no-inline"), ("-dump:com", "-dump:compact"), ("--max", "--max-size=")];
const GCC: &[Case] = &[
    ("-isys", "-isystem"),
    ("-isystem mai", "main.c"),
    ("-isystemmai", "-isystemmain.c"),
    ("-st\tg", "-std=gnu11"),
    ("-fP", "-fPIC"),
    ("-ftr", "-ftree-vrp"),
    ("-fno-tr", "-fno-tree-vrp"),
    ("-f no-tr", "no-tree-vrp"),
    ("-fvis\th", "-fvisibility=hidden"),
    ("-fsanitize=address,t", "-fsanitize=address,thread"),
    ("-fdump:fo\tmai", "-fdump:folder=main.c"),
    ("--param max", "max-depth="),
    ("--param=max", "--param=max-depth="),
    ("-und", "-undef"),
    ("-Wl\tx", "-Wl,x"),
    ("--no-as", "--no-as-needed"),
    ("-lm mai", "main.c"),
    ("--help=mac", "--help=machine"),
];
const LD: &[Case] = &[
    ("-hash\th", "-hash-style=hidden"),
    ("-hash-style h", "hidden"),
    ("-no-as", "-no-as-needed"),
    ("-lib", "-library="),
    ("-omai", "-omain.c"),
    ("-z h", "help"),
];
const VM: &[Case] = &[
    ("-C no-ca", "no-cache"),
    ("-Ccache,vis\th", "-Ccache,visibility=hidden"),
    ("-C visibility=hidden,no-ca", "visibility=hidden,no-cache"),
    ("-C target-f", "target-feature="),
    ("--dir x -C cache -v --verb", "--verbose"),
    ("m.wasm --verb", "--verb"),
    ("m.wasm -C no-ca", "no-ca"),
    ("m.wasm -C mai", "main.c"),
];
const AWKWARD: &[Case] = &[("--te", "--text="), ("--choice=it", "--choice=it's"), ("--choice=p", "--choice=plain")];

/// Types each case into an interactive shell on a pseudo-terminal, which zsh provides.
const TYPIST: &str = r#"
zmodload zsh/zpty
zpty shell $1
zpty -w shell $2
shift 2
for line; do
    zpty -r shell output '*READY*' || exit 1
    zpty -w shell "my-cc $line"$'\t'
done
zpty -r shell output '*READY*'
"#;

fn check(shell: Shell, name: &str, command: &str, set_up: &str, own_cases: &[Case]) {
    if !has_program(name) || !has_program("zsh") {
        return;
    }
    let cc = [CC, QUOTED, own_cases].concat();
    for (schema, cases) in [
        (Cc::schema(), &*cc),
        (Graal::schema(), GRAAL),
        (Llvm::schema(), LLVM),
        (Awkward::schema(), AWKWARD),
        (Gcc::schema(), GCC),
        (Ld::schema(), LD),
        (Vm::schema(), VM),
    ] {
        let folder = Folder::new();
        folder.write("script", script(schema, shell));
        for file in ["main.c", "two words.c", "my dir/inner.c", "home/src/lib.c", "$(touch pwned)/x", ODD] {
            folder.write(file, "");
        }
        let home = folder.path().join("home");
        let program =
            folder.write("bin/my-cc", "#!/bin/sh\nfor last; do :; done\nprintf '%s\\n' \"$last\" >>log\necho READY\n");
        std::fs::set_permissions(program, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
        let status = Command::new("timeout")
            .args([
                "120",
                "zsh",
                "-f",
                "-c",
                TYPIST,
                "typist",
                command,
                &format!("{set_up} source ./script; my-cc start"),
            ])
            .args(cases.iter().map(|(typed, _)| typed))
            .current_dir(folder.path())
            .env_clear()
            .env("PATH", format!("{}/bin:{}", folder.path().display(), std::env::var("PATH").unwrap()))
            .envs([("HOME", &*home), ("TERM", "dumb".as_ref())])
            .status()
            .unwrap();
        let log = std::fs::read_to_string(folder.path().join("log")).unwrap().replace(home.to_str().unwrap(), "HOME");
        let completed: Vec<(&str, &str)> = cases.iter().map(|(typed, _)| *typed).zip(log.lines().skip(1)).collect();
        let wrong = Vec::from_iter(completed.iter().filter(|case| !cases.contains(case)));
        assert_eq!((wrong, completed.len()), (Vec::new(), cases.len()));
        assert!(status.success() && !folder.path().join("pwned").exists());
    }
}

#[test]
fn in_bash() {
    check(Shell::Bash, "bash", "bash --norc -i", "", IN_BASH);
}

#[test]
fn in_zsh() {
    check(Shell::Zsh, "zsh", "zsh -f -i", "autoload compinit; compinit -u -D;", IN_ZSH);
}

#[test]
fn in_fish() {
    check(Shell::Fish, "fish", "fish --no-config -i", "", IN_FISH);
}
