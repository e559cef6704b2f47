//! The derives assume nothing about the code around them.

#![forbid(unsafe_code, unused_qualifications, trivial_numeric_casts, unused_results)]
#![deny(warnings, clippy::pedantic)]

use options_core::CompilerOptions as _;

use crate::support::{assert_refused, parsed};

mod shadowed {
    #![no_implicit_prelude]
    #![allow(dead_code, non_camel_case_types, unused_macros)]

    struct Result;
    struct Option;
    struct String;
    struct Vec;
    struct Box;
    struct Some;
    struct None;
    struct Ok;
    struct Err;
    struct str;
    struct usize;
    struct u16;
    struct f64;
    trait Default {}
    mod core {}
    mod std {}
    mod options_core {}
    macro_rules! concat {
        () => {};
    }
    macro_rules! module_path {
        () => {};
    }
    macro_rules! unreachable {
        () => {};
    }

    const LIMIT: u8 = 9;

    #[expect(clippy::unnecessary_wraps)]
    fn accept<T>(_: &T) -> ::std::result::Result<(), ::std::convert::Infallible> {
        ::std::result::Result::Ok(())
    }

    #[derive(::options_core::OptionValue)]
    pub enum Mode {
        Result = 1,
        None = 2,
    }

    #[derive(::options_core::CompilerOptions)]
    pub struct Inner {
        pub level: u8,
    }

    #[derive(::options_core::CompilerOptions)]
    #[options(preset(mode = Mode::None => inner.level = 3, text = "x"), validate = accept, env_prefix = "X_", response_files)]
    pub struct Options {
        #[option(default = Mode::Result)]
        pub mode: Mode,
        #[option(default = "a", possible_values("a", "x"), validate = accept)]
        pub text: ::std::string::String,
        #[option(default = [1], range = 1..=LIMIT, bare = [2], requires(inner.level))]
        pub list: ::std::vec::Vec<u8>,
        #[option(flatten)]
        pub inner: Inner,
        #[option(sub_options, implies(inner.level = 1))]
        pub dump: ::options_core::Compound<Inner>,
    }
}

#[test]
fn the_prelude_may_be_shadowed() {
    let options = parsed::<shadowed::Options>("--mode=none");
    assert_eq!((options.inner.level, options.text.as_str()), (3, "x"));
}

#[test]
fn the_crate_may_be_renamed() {
    use options_core as renamed;

    #[derive(Default, PartialEq, Debug, renamed::OptionValue)]
    #[options(crate = renamed)]
    enum Mode {
        #[default]
        Fast,
        Small,
    }
    #[derive(renamed::CompilerOptions)]
    #[options(crate = renamed)]
    struct Options {
        mode: Mode,
    }
    assert_eq!(parsed::<Options>("--mode=small").mode, Mode::Small);
}

#[test]
fn each_instance_of_a_generic_struct_has_its_own_schema() {
    use crate::fixtures::{Arch, Dump, Inliner};

    #[derive(options_core::CompilerOptions)]
    #[options(preset(level = 1 => fast = true))]
    struct Options<Number, Choice, Backend, const LIMIT: u8>
    where
        Number: Copy,
    {
        number: Number,
        choice: Option<Choice>,
        #[option(default = LIMIT, range = 0..=LIMIT)]
        level: u8,
        fast: bool,
        #[option(flatten)]
        backend: Backend,
    }
    type One = Options<u8, Arch, Inliner, 1>;
    type Other = Options<f64, String, Dump, 5>;

    let (one, other) =
        (parsed::<One>("--max-depth=1 --choice=amd64"), parsed::<Other>("--compact --number=0.5 --level=5"));
    assert_eq!((one.backend.max_depth, one.choice, one.fast), (1, Some(Arch::X86_64), true));
    assert_eq!((other.backend.compact, other.number.to_string(), other.fast), (true, "0.5".to_owned(), false));
    assert_eq!((One::descriptors().len(), Other::descriptors().len()), (6, 8));
    assert_refused::<One>("--level=2", options_core::MistakeKind::OutOfRange);
}

#[test]
fn fields_may_be_configured_out_skipped_or_deprecated() {
    #[derive(options_core::CompilerOptions)]
    struct Options {
        #[cfg(any())]
        gone: NoSuchType,
        #[cfg_attr(test, option(default = 4))]
        jobs: u8,
        #[option(skip, default = std::time::Duration::from_secs(1))]
        timeout: std::time::Duration,
        #[deprecated]
        old: bool,
    }
    #[derive(options_core::CompilerOptions)]
    struct Nothing;

    let names: Vec<&str> = Options::descriptors().iter().map(options_core::OptionDescriptor::name).collect();
    assert_eq!(names, ["jobs", "old"]);
    assert_eq!((Options::default().jobs, Options::default().timeout.as_secs()), (4, 1));
    assert_refused::<Nothing>("--x", options_core::MistakeKind::UnknownOption);
}

#[test]
fn a_declaration_may_come_through_a_macro() {
    macro_rules! declare {
        ($name:ident { $($doc:literal $field:ident: $type:ty = $default:expr, $key:meta;)* } $target:ident = $value:expr) => {
            #[derive(options_core::CompilerOptions)]
            #[options(preset(level = 0 => $target = $value))]
            struct $name {
                level: u8,
                $(#[doc = $doc] #[option(default = $default, $key)] $field: $type,)*
            }
        };
    }
    declare!(Options {
        "A file." file: Option<std::path::PathBuf> = "a.txt", short = 'f';
        "A number." number: i8 = -3, range = -5..=5;
        "A list." list: Vec<String> = ["a", "b"], possible_values("a", "b");
    } number = 2 * 2);

    let options = parsed::<Options>("--level=1");
    assert_eq!(
        (options.file.as_deref(), options.number, options.list.join("")),
        (Some("a.txt".as_ref()), -3, "ab".to_owned())
    );
    assert_eq!((Options::default().number, Options::descriptor("file").unwrap().help()), (4, "A file."));
}
