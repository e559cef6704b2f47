//! `options-tool` and its `import` command, as processes.

use std::fs;
use std::path::Path;
use std::process::{Command, Output, Stdio};

/// A command that runs in a folder with these files.
fn tool(folder: &str, files: &[(&str, &str)], args: &str) -> Command {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("import").join(folder);
    fs::create_dir_all(&folder).unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.join(name), text).unwrap());
    let mut command = Command::new(env!("CARGO_BIN_EXE_options-tool"));
    command.current_dir(folder).args(args.split_whitespace());
    command
}

/// The status, standard output and standard error.
fn outcome(mut command: Command) -> (i32, String, String) {
    let Output { status, stdout, stderr } = command.output().unwrap();
    (status.code().unwrap(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
}

#[test]
fn code_goes_to_standard_output_and_notes_to_standard_error() {
    let files = [
        ("a.yaml", "options:\n- { name: x, type: int, default_target_specific: { arm: 1, default: 2 } }"),
        ("b.yaml", "options:\n- { name: y, type: arg_list_t, colour: red }"),
    ];
    let (status, code, notes) = outcome(tool("good", &files, "import a.yaml b.yaml --target=arm --hyphen-values=y"));
    assert_eq!((status, &*notes), (0, "note: b.yaml:2: the unknown key `colour` is ignored\n"));
    assert!(code.contains("#[option(default = 1)]\n    pub x: i32,\n\n    #[option(hyphen_values)]\n    pub y:"));
}

#[test]
fn options_are_marked_by_name_and_by_tag() {
    let files = [("a.yaml", "options:\n- { name: x, type: bool, tags: [t] }\n- { name: y, type: bool }")];
    let code = |args| outcome(tool("marks", &files, args)).1;
    let expected = |x, y| format!("#[option({x}, tags(t))]\n    pub x: bool,\n\n    #[option({y})]\n    pub y:");
    assert!(code("import a.yaml --per-function-tag=t --untracked=y").contains(&expected("per_function", "untracked")));
    assert!(code("import a.yaml --untracked-tag=t --per-function=y").contains(&expected("untracked", "per_function")));
}

#[test]
fn bad_input_gives_status_2_and_no_code() {
    let files = [("a.yaml", "options:\n- { name: x, type: bool }\n- { name: y }")];
    let error = "error: a.yaml:3: `y` needs a `type` or `sub_options`\n";
    assert_eq!(outcome(tool("bad", &files, "import a.yaml")), (2, String::new(), error.to_owned()));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let yaml = format!("options:\n- {{ name: x, type: bool, description: {} }}", "long".repeat(1 << 18));
    let mut command = tool("pipe", &[("a.yaml", &yaml)], "import a.yaml");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
}

#[test]
fn the_top_level_names_its_commands() {
    let run = |args| outcome(tool("top", &[], args));
    assert_eq!(run("--version").1, format!("options-tool {}\n", env!("CARGO_PKG_VERSION")));
    assert!(run("import --help").1.contains("Usage: options-tool import"));
    for (args, expected) in [("--help", 0), ("", 2), ("imprt", 2)] {
        let (status, stdout, stderr) = run(args);
        let text = if expected == 0 { stdout } else { stderr };
        assert!(status == expected && text.contains("import") && text.contains("pipeline"), "{args}: {text}");
    }
}
