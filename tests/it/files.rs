//! TOML and response files.

use std::path::Path;

use options_core::MistakeKind::*;
use options_core::{CompilerOptions, Error, Layer, Quoting, Resolved};

use crate::fixtures::{Arch, Cc, Feature};
use crate::support::{Folder, kinds};

pub fn toml(contents: impl AsRef<[u8]>) -> Result<Resolved<Cc>, Error> {
    let folder = Folder::new();
    Cc::parser().file(folder.write("cc.toml", contents)).resolve()
}

fn response(quoting: Quoting, contents: impl AsRef<[u8]>) -> Result<Resolved<Cc>, Error> {
    let folder = Folder::new();
    Cc::parser().quoting(quoting).args([at(&folder.write("cc.rsp", contents))]).resolve()
}

fn at(path: &Path) -> String {
    format!("@{}", path.display())
}

/// The text as editors and shells on other systems save it.
fn saved_elsewhere(clean: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    vec![
        clean.replace('\n', "\r\n").into(),
        windows.clone().into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        format!("\n \n{clean}\n\n").into(),
        clean.trim_end().into(),
    ]
}

const EVERYTHING: &str = r#"# Every kind of value.
opt-level = 0x3
licm = "off"
Unroll_Factor = "1_0"
arch = "amd64"
features = ["+atomics"]
log = "all, inlining"
include = ["a:b", "é"]
link-arg = """
two
lines\r"""
inline-ratio = 0.25
no-output = true
inputs = ["a.c"]
dump.folder = "out"
unlock-experimental = true
only = "f"
override = ["f => no-licm"]

[define]
A = "1"
"#;

#[test]
fn toml_holds_every_kind_of_value() {
    let options = toml(EVERYTHING).unwrap();
    assert_eq!((options.opt_level, options.licm, options.unroll_factor, options.arch), (3, false, 10, Arch::X86_64));
    assert_eq!(options.features.iter().collect::<Vec<_>>(), [Feature::Simd, Feature::Atomics]);
    assert_eq!(
        (&options.log[1][..], &options.include[0], &options.link_arg[0][..]),
        ("inlining", &"a:b".into(), "two\nlines\r")
    );
    assert_eq!((options.inliner.ratio, &options.define["A"][..], options.inputs.len()), (0.25, "1", 1));
    assert!(!options.dump.is_enabled() && options.dump.folder == Path::new("out") && options.was_set("output"));
    assert!(options.origin("define").unwrap().to_string().ends_with("cc.toml:21"));
    assert!(toml("log = []").unwrap().log.is_empty());
}

#[test]
fn a_sub_option_may_be_in_a_table_or_a_quoted_key() {
    assert!(toml("[dump]\ncompact = true").unwrap().dump.compact);
    let options = toml("dump = true\n'dump.compact' = true").unwrap();
    assert!(options.dump.is_enabled() && options.dump.compact);
}

#[test]
fn files_saved_elsewhere_read_the_same() {
    for saved in saved_elsewhere(EVERYTHING) {
        assert_eq!(*toml(saved).unwrap(), *toml(EVERYTHING).unwrap());
    }
    for (quoting, clean) in [
        (Quoting::Gnu, "-O1 \\\n--link-arg 'é\nb'\nx.c\n"),
        (Quoting::Windows, "-O1\n--link-arg \"é\nb\"\nx.c\n"),
        (Quoting::Lines, "-O1\n--link-arg\né b\nx.c\n"),
    ] {
        let expected = response(quoting, clean).unwrap();
        assert_eq!((expected.opt_level, expected.inputs.len(), expected.link_arg.len()), (1, 1, 1));
        for saved in saved_elsewhere(clean).into_iter().chain([clean.replace('\n', "\r").into()]) {
            assert_eq!(*response(quoting, saved).unwrap(), *expected);
        }
    }
}

#[test]
fn other_encodings_are_refused() {
    let without_mark: Vec<u8> = "-O1".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for contents in [&b"-O1\n-o caf\xe9"[..], &without_mark] {
        assert_eq!(kinds(&response(Quoting::Gnu, contents).unwrap_err()), [File]);
        assert_eq!(kinds(&toml(contents).unwrap_err()), [File]);
    }
}

#[test]
fn mistakes_in_files_have_a_line_and_a_caret() {
    let folder = Folder::new();
    let wrong = "licm = 1\nunrol = 4\n\narch = 'mips'\noutput = 5\nbias = [1]\nlog = [\n\t'all', '日本', 'x']\nopt-level = 1.0\n\
                 [dump]\nfodler = 'x'\n[nothing]\n";
    let error = Cc::parser()
        .file(folder.write("wrong.toml", wrong))
        .file(folder.write("broken.toml", "licm = true\nlicm = false"))
        .args([at(&folder.write("a.rsp", "-v\n  -O 9 --bogus\n-o \"a b\n"))])
        .resolve()
        .unwrap_err();
    insta::assert_snapshot!(folder.scrub(error));
}

#[test]
fn a_long_line_is_not_echoed_whole() {
    let error = response(Quoting::Gnu, format!("{0} -O9 {0}", "-v ".repeat(10_000))).unwrap_err();
    assert!(error.to_string().len() < 500 && error.to_string().contains("^^^\n"), "{error}");
}

#[test]
fn each_quoting() {
    let words = |quoting, text: &str| response(quoting, format!("--\n{text}")).unwrap().into_inner().program_args;
    assert_eq!(words(Quoting::Gnu, r#"a\ b 'c "d' "e\"f"g '' \\ #h"#), ["a b", "c \"d", "e\"fg", "", "\\", "#h"]);
    assert_eq!(
        words(Quoting::Windows, r#""a b" c\\d e\"f g\\"h i" "j""k" "" 'l' m\\\"n"#),
        ["a b", r"c\\d", "e\"f", r"g\h i", "j\"k", "", "'l'", "m\\\"n"]
    );
    assert_eq!(words(Quoting::Lines, " a 'b' \n\n\"c\\"), [" a 'b' ", "\"c\\"]);
}

#[test]
fn a_windows_path_survives() {
    for quoting in [Quoting::Windows, Quoting::Lines] {
        assert_eq!(response(quoting, r"--output=D:\tmp\new.o").unwrap().output, Some(r"D:\tmp\new.o".into()));
    }
}

#[test]
fn a_response_file_belongs_to_the_layer_that_named_it() {
    let folder = Folder::new();
    let inner = folder.write("inner.rsp", "\n\n--bias=1 -O1");
    let outer = folder.write("outer.rsp", format!("'{}'", at(&inner).replace('\\', "/")));
    let flags = format!("'{}'", at(&outer));
    let options = Cc::parser().env_from([("CCFLAGS", &*flags), ("CC_OPT_LEVEL", "3")]).resolve().unwrap();
    let origin = options.origin("bias").unwrap();
    assert_eq!(
        (origin.layer(), folder.scrub(&origin), options.opt_level),
        (Layer::Environment, "inner.rsp:3".into(), 3)
    );
}

#[test]
fn an_at_sign_is_plain_in_a_value_and_after_the_dashes() {
    let options = Cc::parser().args(["--output", "@a", "--link-arg=@b", "@", "--", "@c"]).resolve().unwrap();
    assert_eq!((options.output.as_deref(), &*options.link_arg[0]), (Some("@a".as_ref()), "@b"));
    assert_eq!((&options.inputs[0], &options.program_args[0]), (&"@".into(), &"@c".into()));
}

#[test]
fn files_that_cannot_be_read() {
    let folder = Folder::new();
    let own = folder.path().join("own.rsp");
    folder.write("own.rsp", format!("-v\n{0}\n{0}", at(&own)));
    let read = |word: String| Cc::parser().quoting(Quoting::Lines).args([word]).resolve().unwrap_err();
    for word in [at(&folder.path().join("missing")), at(folder.path()), "--options-file=missing.toml".to_owned()] {
        assert_eq!(kinds(&read(word)), [File]);
    }
    let error = read(at(&own));
    assert_eq!(folder.scrub(error.mistakes()[0].message()), "cannot read `own.rsp`: it includes itself");
    assert_eq!((error.mistakes().len(), folder.scrub(error.mistakes()[0].origin())), (1, "own.rsp:2".into()));
}

#[test]
fn limits() {
    let folder = Folder::new();
    let chain = |name: &str, length: usize, copies: usize| {
        let last = folder.write(&format!("{name}{length}"), "-v");
        let first = (1..length)
            .rev()
            .fold(last, |next, index| folder.write(&format!("{name}{index}"), (at(&next) + "\n").repeat(copies)));
        Cc::parser().quoting(Quoting::Lines).args([at(&first)]).resolve()
    };
    assert!(chain("deep", 32, 1).unwrap().verbose);
    assert!(chain("deeper", 33, 1).unwrap_err().to_string().contains("only 32 deep"));
    let error = chain("multiplying", 30, 10).unwrap_err();
    assert!(kinds(&error) == [Limit] && error.to_string().contains("at most 4096 files"), "{error}");

    let large = folder.write("large.toml", "");
    std::fs::File::options().write(true).open(&large).unwrap().set_len((16 << 20) + 1).unwrap();
    let error = Cc::parser().file(large).resolve().unwrap_err();
    assert!(kinds(&error) == [Limit] && error.to_string().contains("16 MiB"), "{error}");
    for nested in [format!("log = {}", "[".repeat(100_000)), format!("{}a = 1", "a.".repeat(100_000))] {
        assert_eq!(kinds(&toml(nested).unwrap_err()), [Limit]);
    }
}
