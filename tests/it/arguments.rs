//! Command lines in the `gnu` syntax.

use std::path::{Path, PathBuf};

use options_core::MistakeKind::*;
use options_core::{CompilerOptions, Compound, Layer, Place};
use proptest::prelude::*;

use crate::fixtures::{Arch, Cc, Dump, Lto};
use crate::support::{assert_refused, kinds, parsed, refused, seeded};

#[test]
fn no_arguments_give_the_default() {
    assert_eq!(*parsed::<Cc>(""), Cc::default());
    assert_eq!((Cc::default().opt_level, Cc::default().inliner.max_depth), (2, 5));
}

#[test]
fn every_form_of_a_value() {
    for line in ["--opt-level=1", "--opt-level 1", "-O1", "-O 1", "-O=1", "--Opt_Level=1", "-vO1", "-vO 1"] {
        assert_eq!(parsed::<Cc>(line).opt_level, 1, "{line}");
    }
    assert_refused::<Cc>("--opt=1", UnknownOption);
    assert_refused::<Cc>("-O", MissingValue);
    assert_refused::<Cc>("-vx", UnknownOption);
}

#[test]
fn the_last_mention_wins_but_each_is_checked() {
    assert_eq!(parsed::<Cc>("-O2 --opt-level=1").opt_level, 1);
    assert_eq!(parsed::<Cc>("--opt-level=1 -O2").opt_level, 2);
    assert_refused::<Cc>("-O9 -O1", OutOfRange);
}

#[test]
fn a_negative_number_is_a_value() {
    assert_eq!(parsed::<Cc>("--bias -20").bias, -20);
    let error = refused::<Cc>("--inline-max-depth -20");
    assert_eq!(kinds(&error), [OutOfRange]);
    assert!(error.to_string().contains("from 0 to 20"), "{error}");
}

#[test]
fn an_option_is_not_swallowed_as_a_value() {
    for line in ["--output --licm", "--output -v", "--output -O2", "--output -vq", "--output -- x", "--output"] {
        assert_refused::<Cc>(line, MissingValue);
    }
    assert_eq!(parsed::<Cc>("--output -").output, Some("-".into()));
    assert_eq!(parsed::<Cc>("--output -x").output, Some("-x".into()));
    assert_eq!(parsed::<Cc>("--output=--licm").output, Some("--licm".into()));
    assert_eq!(parsed::<Cc>("--link-arg --licm --link-arg -- --link-arg -v").link_arg, ["--licm", "--", "-v"]);
}

#[test]
fn a_bare_option_never_takes_the_next_word() {
    let options = parsed::<Cc>("--lto thin --licm false");
    assert_eq!((options.lto, options.licm), (Some(Lto::Full), true));
    assert_eq!(options.inputs, [Path::new("thin"), Path::new("false")]);
    assert_eq!(parsed::<Cc>("--lto=thin").lto, Some(Lto::Thin));

    #[derive(CompilerOptions)]
    struct Options {
        #[option(short = 'g', bare = 2)]
        debug: u8,
        #[option(bare = ["all"], delimiter = ',', default = ["x"])]
        print: Vec<String>,
    }
    assert_eq!(["", "-g", "-g3"].map(|line| parsed::<Options>(line).debug), [0, 2, 3]);
    assert_eq!(parsed::<Options>("--print").print, ["all"]);
    assert_eq!(parsed::<Options>("--print=a --print --print=b").print, ["a", "all", "b"]);
}

#[test]
fn compounds() {
    let dump = |line| parsed::<Cc>(line).into_inner().dump;
    assert_eq!(
        ["--dump", "--dump:", "--dump=false", "--dump --no-dump"].map(|line| dump(line).is_enabled()),
        [true, true, false, false]
    );
    let changed = Dump { folder: "C:/a,b".into(), compact: true, r#final: false, arch: Some(Arch::RiscV) };
    assert_eq!(dump(r#"--dump:"folder=C:/a,b",compact,no-final,arch=risc-v"#), Compound::new(true, changed));
    assert!(!dump("--dump.folder out").is_enabled());
    assert!(!dump("--no-dump.final").r#final);
    assert_refused::<Cc>("--dump:folder", MissingValue);
    assert_refused::<Cc>("--dump:licm", UnknownOption);
    assert_refused::<Cc>("--dump:override=x", UnknownOption);
    assert_refused::<Cc>("--dump=folder=x", InvalidValue);
    assert_refused::<Cc>("--no-dump:compact", UnexpectedValue);
    assert_refused::<Cc>("--arch:arm64", UnexpectedValue);
    assert_refused::<Cc>("--dump:\"compact", Syntax);
}

#[test]
fn compounds_nest_and_keep_their_aliases() {
    #[derive(CompilerOptions)]
    struct Trace {
        #[option(sub_options, alias = "ir", short = 'd')]
        dump: Compound<Dump>,
    }
    #[derive(CompilerOptions)]
    struct Options {
        #[option(sub_options, alias = "log", default = true)]
        trace: Compound<Trace>,
    }
    for line in ["--trace:dump.compact", "--trace:dump:compact", "--log.ir.compact", "--log:ir.compact", "-d:compact"] {
        assert!(parsed::<Options>(line).trace.dump.compact, "{line}");
    }
    assert!(parsed::<Options>("").trace.is_enabled());
}

#[derive(Debug, CompilerOptions)]
struct Launcher {
    #[option(positional)]
    file: PathBuf,
    #[option(positional, range = 1..)]
    line: Option<u32>,
    verbose: bool,
}

#[test]
fn positionals() {
    let options = parsed::<Launcher>("- --verbose 7");
    assert_eq!((options.file.as_path(), options.line), (Path::new("-"), Some(7)));
    assert_eq!(parsed::<Launcher>("-- --verbose").file, Path::new("--verbose"));
    assert_eq!(Launcher::from_args([""]).unwrap().file, Path::new(""));
    assert_refused::<Launcher>("--verbose", MissingArgument);
    assert_refused::<Launcher>("a 1 b", UnexpectedArgument);
    assert_refused::<Launcher>("a 0", OutOfRange);
    assert_refused::<Launcher>("a -1", UnknownOption);
    assert_refused::<Launcher>("a --file=b", UnknownOption);
    // The stray word is the unknown option's value, not a second mistake.
    assert_refused::<Launcher>("a 1 --verbos true", UnknownOption);
}

#[test]
fn the_remainder_is_verbatim() {
    let options = parsed::<Cc>("a.c -- -O0 @x -- b");
    assert_eq!(options.inputs, [Path::new("a.c")]);
    assert_eq!(options.program_args, ["-O0", "@x", "--", "b"]);
}

#[test]
fn from_args_neither_reads_files_nor_prints() {
    assert_refused::<Cc>("@Cargo.toml", Restricted);
    for line in ["--help", "-h", "--version", "--options-file=Cargo.toml", "--print-options"] {
        assert_refused::<Cc>(line, UnknownOption);
    }
}

#[test]
fn names_that_differ_only_in_case_must_be_typed_exactly() {
    #[derive(CompilerOptions)]
    struct Inner {
        #[option(name = "GC")]
        upper: bool,
    }
    #[derive(CompilerOptions)]
    struct Options {
        gc: bool,
        #[option(flatten)]
        inner: Inner,
        #[option(name = "snake_case_name_of_some_length")]
        snake: bool,
        no_cache: bool,
        r#override: u8,
    }
    assert!(parsed::<Options>("--GC").inner.upper && parsed::<Options>("--gc").gc);
    assert_refused::<Options>("--Gc", UnknownOption);
    for line in
        ["--snake_case_name_of_some_length", "--snake-case-name-of-some-length", "--Snake_case-name_of-some_length"]
    {
        assert!(parsed::<Options>(line).snake, "{line}");
    }
    assert!(parsed::<Options>("--no-cache").no_cache && !parsed::<Options>("--no-cache --no-no-cache").no_cache);
    assert_eq!(parsed::<Options>("--override=3").r#override, 3);
}

#[test]
fn origins_count_arguments_from_one() {
    let options = parsed::<Cc>("a.c --unroll 6 --dump:compact");
    let place = |name| options.origin(name).unwrap().place().cloned();
    assert_eq!(
        ["inputs", "unroll-factor", "dump", "dump.compact"].map(place),
        [1, 2, 4, 4].map(|n| Some(Place::Argument(n)))
    );
    assert_eq!(options.origin("licm").unwrap().layer(), Layer::Default);
    assert!(
        options.was_set("unroll").unwrap() && !options.was_set("licm").unwrap() && options.origin("bogus").is_none()
    );
}

#[cfg(unix)]
#[test]
fn paths_keep_bytes_that_are_not_utf8_and_text_refuses_them() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;
    let parse = |words: &[&[u8]]| Cc::from_args(words.iter().map(|word| OsStr::from_bytes(word)));

    let options = parse(&[b"-o\xff", b"--include=\xfe:b", b"--dump:folder=\xfd", b"\xfc"]).unwrap();
    let paths = [options.output.as_ref().unwrap(), &options.include[0], &options.dump.folder, &options.inputs[0]];
    assert_eq!(paths.map(|path| path.as_os_str().as_bytes()), [b"\xff", b"\xfe", b"\xfd", b"\xfc"]);

    let error = parse(&[b"--link-arg=a\xff", b"--\xff", b"-\xff", b"--bias=\xff", b"--arch=\xff"]).unwrap_err();
    assert_eq!(kinds(&error), [InvalidValue, UnknownOption, UnknownOption, InvalidValue, InvalidChoice]);
    assert!(error.to_string().contains(r"`a\xff` is not valid for `--link-arg`: it is not valid UTF-8"), "{error}");
}

#[test]
fn parses_on_two_threads_are_independent() {
    let threads = ["-O0", "-O3"]
        .map(|line| std::thread::spawn(move || (0..200).map(|_| parsed::<Cc>(line).licm).collect::<Vec<_>>()));
    assert_eq!(threads.map(|thread| thread.join().unwrap()), [[false; 200], [true; 200]]);
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn no_words_panic_and_every_error_says_something(
        words in prop::collection::vec(
            prop::collection::vec(
                prop::sample::select(&[
                    "-", "--", "=", ":", ",", "\"", ".", "no-", "dump", "folder", "log", "O", "v", "1", "é", " ", "@", "+", "override",
                    "=>", "*", "~", "(", "features", "simd", "\n", "define", "inline-", "ratio", "G:", "",
                ][..]),
                0..7,
            ).prop_map(|pieces| pieces.concat()),
            0..4,
        )
    ) {
        for result in [Cc::from_args(&words).err(), crate::syntaxes::Graal::from_args(&words).err(), crate::syntaxes::Llvm::from_args(&words).err()] {
            prop_assert!(result.is_none_or(|error| error.to_string().starts_with("error: ")));
        }
    }
}
