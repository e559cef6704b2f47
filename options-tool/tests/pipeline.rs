//! `options-tool pipeline`, and reading listings.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use options_tool::pipeline::parse_listing;

/// In the shape of LLVM 22's.
const LISTING: &str = "\
Module passes:
  globalopt
Module passes with params:
  alloc-token<mode=<mode>>
  default<O0;O1;O2;O3;Os;Oz>
Function passes:
  dce
  print<da>
Function passes with params:
  gvn<pre;no-pre>
  print<da><normalized-results>
Function analyses:
  tbaa
Function alias analyses:
  tbaa
LoopNest passes:
  loop-flatten
Loop passes with params:
  licm<allowspeculation>
Machine module passes (WIP):
Machine function passes (WIP):
  machine-cse
";

fn saved(name: &str, bytes: &[u8]) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("pipeline-{name}.txt"));
    std::fs::write(&path, bytes).unwrap();
    path
}

fn command(listing: &Path, args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_options-tool"));
    command.args(["pipeline", "--listing"]).arg(listing).args(args);
    command
}

/// What it prints, or its message if it ends with status 2.
fn run(listing: &Path, args: &[&str]) -> Result<String, String> {
    let output = command(listing, args).output().unwrap();
    match output.status.code() {
        Some(0) => Ok(String::from_utf8(output.stdout).unwrap()),
        Some(2) => Err(String::from_utf8(output.stderr).unwrap()),
        _ => panic!("{output:?}"),
    }
}

#[test]
fn parameters_and_aliases_are_echoed() {
    let passes = parse_listing(LISTING.as_bytes()).unwrap();
    for (text, canonical) in [
        ("gvn,gvn<>,gvn<anything;>", "function(gvn,gvn<>,gvn<anything;>)"),
        ("print<da>,print<da><x>,require<tbaa>", "function(print<da>,print<da><x>,require<tbaa>)"),
        ("alloc-token<mode=1>,default<O2>,lto<Oz>,dce", "alloc-token<mode=1>,default<O2>,lto<Oz>,function(dce)"),
        ("loop(loop-flatten),licm", "function(loop(loop-flatten),loop-mssa(licm))"),
        ("machine-cse", "function(machine-function(machine-cse))"),
    ] {
        assert_eq!(passes.parse(text).unwrap().to_string(), canonical);
    }
    for text in ["default<O4>", "default", "dce<>", "loop(licm)"] {
        assert!(passes.parse(text).is_err(), "for {text:?}");
    }
}

#[test]
fn a_listing_reads_the_same_however_it_was_saved() {
    let windows = format!("\u{feff}{}", LISTING.replace('\n', "\r\n"));
    let utf16 = |order: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(order).collect::<Vec<u8>>();
    let clean = parse_listing(LISTING.as_bytes()).unwrap().to_string();
    for bytes in [windows.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(parse_listing(&bytes).unwrap().to_string(), clean);
    }
}

#[test]
fn a_bad_listing_names_its_line() {
    let cases: [(&[u8], &str); 7] = [
        (b"", "listing: it lists no passes; save the output of `opt --print-passes`"),
        (b"\n  dce", "listing:2: `dce` is under no heading; save the output of `opt --print-passes`"),
        (b"Region passes:", "listing:1: unknown heading `Region passes:`"),
        (b"Loop passes:\r\n  a\x1b b", "listing:2: `a\\u{1b} b` is no name of a pass"),
        (b"Loop passes with params:\n  licm>", "listing:2: `licm>` is no name of a pass"),
        (
            b"Loop passes:\n  \xff",
            "listing:2: this is not text; save the file as UTF-8, or as UTF-16 with a byte-order mark",
        ),
        (b"Loop passes:\n  a\nLoopNest passes:\n  a", "listing: the loop pass `a` is already registered"),
    ];
    for (bytes, message) in cases {
        assert_eq!(parse_listing(bytes).unwrap_err().to_string(), message);
    }
    assert!(parse_listing(&[b'x'; 10_000]).unwrap_err().to_string().len() < 300);
}

#[test]
fn the_command_prints_a_line_or_a_tree() {
    let listing = saved("printed", LISTING.as_bytes());
    assert_eq!(run(&listing, &["--passes=dce"]).unwrap(), "function(dce)\n");
    assert_eq!(run(&listing, &["--passes=dce", "--tree"]).unwrap(), "function(\n  dce\n)\n");
}

#[test]
fn bad_input_ends_with_status_2() {
    let listing = saved("refused", LISTING.as_bytes());
    assert!(run(&listing, &["--passes=gvm"]).unwrap_err().contains("did you mean `gvn`?"));
    assert!(run(&listing, &[]).unwrap_err().contains("`--passes=TEXT` is missing"));
    assert!(run(Path::new("absent.txt"), &["--passes=dce"]).unwrap_err().starts_with("error: absent.txt: cannot read"));
    let huge = saved("huge", &vec![b'\n'; (4 << 20) + 1]);
    assert!(run(&huge, &["--passes=dce"]).unwrap_err().contains("over the limit of 4 MiB"));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = command(&saved("piped", LISTING.as_bytes()), &["--passes=dce"]);
    let output = command.stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
}
