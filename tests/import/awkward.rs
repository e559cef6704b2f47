//! Names and text stay data, whatever they look like.

use options_core::{CompilerOptions, OptionValue, Value};

use crate::awkward_as_a_file::Options;

#[test]
fn every_option_has_its_exact_name() {
    let names: Vec<&str> = Options::descriptors().iter().map(|option| option.name()).collect();
    let expected = "type self gen help dump-ir dump_ir dumpIr 64-bit größe 大小 x){}fn(y no-limit limit turn empty string \
                    option trigger phase pairs markdown";
    assert_eq!(names.join(" "), expected);

    let options = Options::from_args(["--dump_ir", "--no-dump-ir"]).unwrap();
    assert_eq!((options.dump_ir, options.dump_ir_2, options.dump_ir_3), (false, true, false));
}

#[test]
fn a_scalar_is_read_as_its_options_type() {
    let options = Options::default();
    assert!(options.r#type && !options.help && options.empty.is_enabled());
    assert_eq!((options.self_, options.r#gen, options.field, options.x_fn_y), (1000, 8, u64::MAX, i32::MIN));
    assert_eq!((&*options.field_64_bit, &*options.gr_e), ("1.10", "no"));
    assert_eq!(options.limit, None);
    assert_eq!(options.phase, []);
}

#[test]
fn every_choice_has_its_exact_name() {
    for choice in ["", "self", "3d", "x86_64", "x86-64", "c", "c++", "a-b-c", "true", "\"), Injected", "大"] {
        let options = Options::from_args([format!("--option={choice}")]).unwrap();
        assert_eq!(options.get("option"), Some(Value::from(choice)));
    }
}

#[test]
fn a_choice_with_a_comma_is_one_item() {
    let options = Options::from_args(["--pairs=a,b", "--pairs=c;d"]).unwrap();
    assert_eq!(Vec::from_iter(options.pairs.iter().map(OptionValue::to_value)), ["a,b", "c;d"].map(Value::from));
}

#[test]
fn text_that_looks_like_code_comes_through_unchanged() {
    assert_eq!(Options::default().string, r#""); compile_error!("injected"); ("\"#);
    let option = Options::descriptor("string").unwrap();
    assert_eq!(option.help(), "\")]\nstruct Injected;\r#[doc = \"\x1b[31m \u{202e} \t \x001");
    assert_eq!(option.tags(), ["type", "a tag\")] struct Injected; //"]);
}

#[test]
fn help_keeps_text_that_the_doc_comment_escapes() {
    let yaml = include_str!("fixtures/awkward.yaml");
    let block = yaml.split("description: |\n").nth(1).unwrap().split("\n\nevents:").next().unwrap();
    let description: Vec<&str> = block.lines().map(|line| line.strip_prefix("    ").unwrap_or(line)).collect();
    assert_eq!(Options::descriptor("markdown").unwrap().help(), description.join("\n"));
}
