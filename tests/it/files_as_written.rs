//! Files and variables as people write them.

use options_core::MistakeKind::*;
use options_core::Quoting::{Gnu, Lines, Windows};
use options_core::{CompilerOptions, Error, OptionValue, Quoting, Registry, Resolved, render};
use proptest::prelude::*;

use crate::files::toml;
use crate::fixtures::Cc;
use crate::support::{Folder, assert_refused, kinds, parsed, refused, seeded};

#[derive(Clone, Debug, PartialEq, CompilerOptions)]
#[options(response_files = "gnu", flags_env = "CCFLAGS")]
struct Driver {
    #[option(short = 'O')]
    level: u8,
    lto: bool,
    #[option(short = 'D')]
    define: Vec<String>,
    #[option(positional)]
    inputs: Vec<String>,
    #[option(remainder)]
    rest: Vec<String>,
}

fn response<T: CompilerOptions>(quoting: Quoting, text: &str, after: &[&str]) -> Result<Resolved<T>, Error> {
    let folder = Folder::new();
    T::parser().quoting(quoting).args([format!("@{}", folder.write("a.rsp", text).display())]).args(after).resolve()
}

/// With each kind of line end.
#[track_caller]
fn assert_reads(quoting: Quoting, text: &str, words: &[&str]) {
    for line_end in ["\n", "\r\n", "\r"] {
        let read = response::<Driver>(quoting, &text.replace('\n', line_end), &[]);
        assert_eq!(read.unwrap(), Driver::from_args(words).unwrap(), "{text:?} in {quoting:?}");
    }
}

#[test]
fn a_comment_has_no_effect() {
    for quoting in [Gnu, Windows, Lines] {
        for comment in ["# --lto", "#--lto", "#-O3", "#@more", "#", "#####", "#=====", "## a", "# it's \"so\\"] {
            assert_reads(quoting, &format!("{comment}\n-O1\n{comment}\na.c\n{comment}"), &["-O1", "a.c"]);
        }
        assert_reads(quoting, "-D\n# the first\nx\n", &["-Dx"]);
    }
    for quoting in [Gnu, Windows] {
        for text in ["#a note\n-O1", "-O1 # was -O3", "-O1 #was\n", "  #--lto\n\t-O1\t#-O3"] {
            assert_reads(quoting, text, &["-O1"]);
        }
    }
    assert_reads(Gnu, "-O1 \\\n# --lto \\\na.c", &["-O1", "a.c"]);
    assert!(response::<Driver>(Gnu, "# a\n#--b\n--c", &[]).unwrap_err().to_string().contains("a.rsp:3"));
}

#[test]
fn a_hash_can_still_start_a_word() {
    for quoting in [Gnu, Windows, Lines] {
        assert_reads(
            quoting,
            "#a.c\n#b.c#\nc#\n-D\n#fff\n--\n#\n#-x\n",
            &["#a.c", "#b.c#", "c#", "-D#fff", "--", "#", "#-x"],
        );
    }
    assert_reads(Gnu, r##"-D #fff '#' "# a" \#b"##, &["-D#fff", "#", "# a", "#b"]);
    assert_reads(Lines, "#a b.c\n-Da # b", &["#a b.c", "-Da # b"]);

    #[derive(CompilerOptions)]
    #[options(response_files)]
    struct NoInputs {
        lto: bool,
    }
    assert!(response::<NoInputs>(Gnu, "#note\n--lto", &[]).unwrap().lto);
}

#[test]
fn a_blank_line_is_a_value_only_where_one_is_awaited() {
    assert_reads(Lines, "\n-D\n\nx.rs\n\n \n--lto\n\n-D\n \n--\n\n", &["--define=", "x.rs", "--lto", "--define= "]);
    assert_eq!(kinds(&response::<Driver>(Lines, "-D\n", &[]).unwrap_err()), [MissingValue]);
}

#[test]
fn backslashes_in_gnu_quoting_are_a_shells() {
    assert_reads(
        Gnu,
        r#"-DA='c\d' 'e\\' 'f\' "g\h" "\\ \" \$ \` \'" i\j"#,
        &[r"-DA=c\d", r"e\\", r"f\", r"g\h", r#"\ " $ ` \'"#, "ij"],
    );
    assert_reads(Gnu, "'a\\\nb' \"c\\\nd\" e\\\nf", &["a\\\nb", "cd", "ef"]);
}

#[test]
fn the_flags_variable_is_quoted_as_files_are_but_has_no_comments() {
    let flags = |quoting, text: &str| Driver::parser().quoting(quoting).env_from([("CCFLAGS", text)]).resolve();
    assert_eq!(flags(Gnu, "-O1 #1 -O3 # x").unwrap(), parsed("-O1 #1 -O3 # x"));
    assert_eq!(flags(Gnu, "-D'a\\b\r' -Dc\\ d").unwrap().define, ["a\\b\r", "c d"]);
    assert_eq!(flags(Lines, "-Da b\n-O2").unwrap(), Driver::from_args(["-Da b", "-O2"]).unwrap());
    assert_eq!(kinds(&flags(Windows, "-D \"a").unwrap_err()), [Syntax]);

    #[derive(CompilerOptions)]
    #[options(response_files = "windows", flags_env = "CL")]
    struct Cl {
        #[option(short = 'I')]
        include: Vec<String>,
    }
    let options = Cl::parser().env_from([("CL", r#"-IC:\inc -I"C:\Bob's files""#)]).resolve().unwrap();
    assert_eq!(options.include, [r"C:\inc", r"C:\Bob's files"]);
}

#[cfg(unix)]
#[test]
fn the_flags_variable_need_not_be_unicode() {
    let bytes = <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes;
    let options = Cc::parser().env_from([("CCFLAGS", bytes(b"-o 'caf\xe9 \xff'"))]).resolve().unwrap();
    assert_eq!(options.output.as_ref().unwrap(), bytes(b"caf\xe9 \xff"));
}

#[test]
fn two_dashes_end_with_their_file() {
    assert_eq!(response::<Driver>(Gnu, "-- x -O1", &["-O3", "a.c", "--", "y"]).unwrap(), parsed("-O3 a.c -- x -O1 y"));
    let folder = Folder::new();
    assert_reads(Lines, &format!("@{}\n# a\n--lto", folder.write("inner", "--\nx").display()), &["--lto", "--", "x"]);
}

#[test]
fn joined_response_files_may_each_have_a_byte_order_mark() {
    for quoting in [Gnu, Windows, Lines] {
        let text = "\u{feff}-O1\n\u{feff}--lto\n\u{feff}# a\n\u{feff}\n\u{feff}\u{feff}a.c\n-Db\u{feff}\n\u{feff}";
        assert_reads(quoting, text, &["-O1", "--lto", "a.c", "-Db\u{feff}"]);
    }
}

#[test]
fn a_pasted_dash_is_an_error_that_names_the_character() {
    for (word, code) in
        [("–O3", "U+2013"), ("—lto", "U+2014"), ("−O3", "U+2212"), ("‐‐lto", "U+2010"), ("－O3", "U+FF0D")]
    {
        let flags = Driver::parser().env_from([("CCFLAGS", word)]).resolve();
        for error in [refused::<Driver>(word), response::<Driver>(Gnu, word, &[]).unwrap_err(), flags.unwrap_err()] {
            assert!(kinds(&error) == [UnknownOption] && error.to_string().contains(code), "{error}");
        }
    }
    let options = parsed::<Driver>("a–b.c ./–c.c é.c -D –x -- –O3");
    assert_eq!((options.inputs.len(), &*options.define[0], &*options.rest[0]), (3, "–x", "–O3"));
}

#[test]
fn a_response_file_is_never_an_input_where_files_are_not_read() {
    assert!(
        refused::<Driver>("-O1 @x")
            .to_string()
            .contains("argument 2\n  = help: to read response files, use `parser()`")
    );
    assert_refused::<Driver>("--lto @x", Restricted);
    let options = parsed::<Driver>("@ -D @a -- @b");
    assert_eq!([&options.inputs, &options.define, &options.rest], [&["@"], &["@a"], &["@b"]]);
    assert_eq!(kinds(&options.with(["@x"]).unwrap_err()), [Restricted]);
    assert_eq!(kinds(&options.with_restricted(["@x"]).unwrap_err()), [Restricted]);

    #[derive(CompilerOptions)]
    struct NoFiles {
        #[option(positional)]
        input: String,
    }
    assert_eq!(parsed::<NoFiles>("@x").input, "@x");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_saved_response_file_reads_back(words in prop::array::uniform3("[-#@a '\"\\\\$\n\u{feff}]{0,4}")) {
        let [define, input, rest] = &words;
        let input = input.trim_start_matches(['-', '@']);
        let options = Driver::from_args([&format!("--define={define}"), input, "--", rest]).unwrap();
        for quoting in [Gnu, Windows, Lines] {
            match options.to_response_file(quoting) {
                Ok(text) => prop_assert_eq!(&response::<Driver>(quoting, &text, &[]).unwrap(), &options),
                Err(error) => prop_assert_eq!((quoting, kinds(&error)), (Lines, vec![Unwritable])),
            }
        }
    }
}

#[test]
fn toml_takes_what_a_profile_of_cargo_does() {
    #[derive(Debug, Default, PartialEq, OptionValue)]
    enum Strip {
        #[default]
        #[option(alias = "false")]
        None,
        #[option(alias = "true")]
        Symbols,
        #[option(name = "1.5")]
        Some,
    }
    #[derive(Debug, PartialEq, CompilerOptions)]
    struct Profile {
        strip: Strip,
        #[option(bare = 4, default = 1)]
        jobs: u8,
        #[option(bare = "a.map", default = "b.map")]
        map: Option<String>,
        ratio: f64,
        name: String,
    }
    let folder = Folder::new();
    let read = |text: &str| Profile::parser().file(folder.write("a.toml", text)).resolve();
    for (text, line) in [
        ("strip = true\njobs = true\nmap = true", "--strip=symbols --jobs --map"),
        ("strip = false\nmap = false", "--strip=none --no-map"),
        ("strip = 1.5", "--strip=1.5"),
        ("ratio = 0x10", "--ratio=16"),
        ("ratio = 0b1_1", "--ratio=3"),
        ("ratio = 0o17", "--ratio=15"),
        ("ratio = -1_000", "--ratio=-1000"),
    ] {
        assert_eq!(read(text).unwrap(), parsed(line), "{text}");
    }
    for text in ["jobs = false", "name = true", "ratio = true"] {
        assert!(read(text).unwrap_err().to_string().contains("cannot be a boolean"), "{text}");
    }
    assert_eq!(toml("lto = true").unwrap().lto, parsed::<Cc>("--lto").lto);
    assert_eq!(kinds(&toml("arch = true").unwrap_err()), [InvalidValue]);
}

#[test]
fn two_keys_for_one_option_are_an_error() {
    let error = toml("unroll = 2\n\nunroll-factor = 3").unwrap_err();
    assert_eq!(error.mistakes()[0].message(), "`unroll` and `unroll-factor` both set `unroll-factor`");
    assert!(error.mistakes()[0].origin().to_string().ends_with(":3"));
    for text in [
        "opt-level = 1\nopt_level = 1",
        "licm = true\nno-licm = true",
        "'dump.folder' = 'a'\n[dump]\nfolder = 'b'",
        "link-arg = ['a']\nlink_arg = ['b']",
    ] {
        assert_eq!(kinds(&toml(text).unwrap_err()), [Conflict], "{text}");
    }
    assert_eq!(toml("no-link-arg = true\nlink-arg = ['a']").unwrap().link_arg, ["a"]);

    let folder = Folder::new();
    let parser = Cc::parser().file(folder.write("a", "unroll = 2")).file(folder.write("b", "unroll-factor = 3"));
    assert_eq!(parser.resolve().unwrap().unroll_factor, 3);
}

#[test]
fn so_are_two_variables_unless_they_agree() {
    let read = |old: &str| Cc::parser().env_from([("CC_UNROLL", old), ("CC_UNROLL_FACTOR", "3")]).resolve();
    let error = read("2").unwrap_err();
    assert_eq!(error.mistakes()[0].message(), "`CC_UNROLL` and `CC_UNROLL_FACTOR` both set `unroll-factor`");
    assert_eq!([read("3").unwrap().unroll_factor, read("").unwrap().unroll_factor], [3, 3]);
}

#[test]
fn joined_toml_files_may_each_have_a_byte_order_mark() {
    let parts = [
        "opt-level = 1\n",
        "# a\n",
        "",
        "'bias' = 2\r\n",
        "link-arg = \"\"\"\n\u{feff}a\"\"\"\n",
        "[define]\nA = 'b'\n",
        "",
    ];
    let options = toml(parts.map(|part| format!("\u{feff}{part}")).concat()).unwrap();
    assert_eq!(options, parsed("-O1 --bias=2 --link-arg=\u{feff}a -DA=b"));
}

#[derive(Clone, CompilerOptions)]
#[options(env_prefix = "LINT_", flags_env = "LINTFLAGS")]
struct Lint {
    strict: bool,
    width: u8,
    #[option(env = "COLUMNS")]
    columns: u8,
}

#[test]
fn a_plug_in_keeps_its_own_variables() {
    let mut registry = Registry::new();
    registry.add::<Cc>().unwrap().add::<Lint>().unwrap();
    let variables = [
        ("LINTFLAGS", "--width=1 --columns=2"),
        ("LINT_WIDTH", "3"),
        ("LINT_STRICT", "on"),
        ("CC_BIAS", "4"),
        ("CC_STRICT", "off"),
        ("LINT_BIAS", "5"),
    ];
    let options = registry.parser().env_from(variables).resolve().unwrap();
    let (cc, lint) = (options.of::<Cc>().unwrap(), options.of::<Lint>().unwrap());
    assert_eq!((lint.columns, lint.width, lint.strict, cc.bias), (2, 3, true, 4));
    assert_eq!(Vec::from_iter(options.warnings().iter().map(|it| it.origin().to_string())), ["CC_STRICT", "LINT_BIAS"]);

    let help = render::Help::new(registry.schema(), "cc").width(500).to_string();
    assert!(
        ["[env: LINT_STRICT]", "[env: CC_LICM]", "CCFLAGS", "LINTFLAGS"].iter().all(|it| help.contains(it)),
        "{help}"
    );
}

#[test]
fn also_under_a_host_that_has_none() {
    #[derive(Clone, CompilerOptions)]
    struct Host {
        jobs: u8,
    }
    let mut registry = Registry::new();
    let parser = registry.add::<Host>().unwrap().add::<Lint>().unwrap().parser();
    assert!(parser.env_from([("LINT_STRICT", "1")]).resolve().unwrap().of::<Lint>().unwrap().strict);
    assert_eq!(registry.schema().descriptor("jobs").unwrap().variable(), None);
}

#[test]
fn the_variables_of_plug_ins_may_not_clash() {
    #[derive(Clone, CompilerOptions)]
    #[options(env_prefix = "CC_OPT_", flags_env = "LINT_WIDTH")]
    struct Rival {
        level: u8,
        #[option(env = "LINTFLAGS")]
        extra: u8,
        #[option(env = "LINT_STRICT")]
        harsh: bool,
        /// With the host's prefix, its variable would be that of `dump.folder`.
        dump_folder: bool,
    }
    let mut registry = Registry::new();
    let error = registry.add::<Cc>().unwrap().add::<Lint>().unwrap().add::<Rival>().unwrap_err();
    assert_eq!(kinds(&error), [Clash; 4], "{error}");
    for (mistake, part) in error.mistakes().iter().zip(["`CC_OPT_LEVEL`", "`LINT_STRICT`", "::Lint` is", "::Rival` is"])
    {
        assert!(mistake.message().contains(part), "{error}");
    }
}
