//! Files as other systems save them.

use std::fs;

use options_tool::import::{Diagnostic, Importer};

const YAML: &str = include_str!("fixtures/jit.yaml");

fn code_of(bytes: impl AsRef<[u8]>) -> Result<String, Diagnostic> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    Importer::new(&file).import().map(|module| module.code().to_owned())
}

#[test]
fn line_ends_marks_and_comments_make_no_difference() {
    let marked = format!("\u{feff}{YAML}");
    let variants: [(&str, Vec<u8>); 8] = [
        ("CRLF", YAML.replace('\n', "\r\n").into()),
        ("CR", YAML.replace('\n', "\r").into()),
        ("no last line end", YAML.trim_end().into()),
        ("document markers", format!("%YAML 1.1\n---\n{YAML}...\n").into()),
        ("comments", YAML.replace("\n- name", "\n# 注释 🦀: [\n- name").into()),
        ("UTF-16LE", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16BE", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("byte-order mark", marked.into()),
    ];
    let clean = code_of(YAML).unwrap();
    for (name, bytes) in variants {
        assert_eq!(code_of(bytes).unwrap(), clean, "{name}");
    }
}

#[test]
fn indentation_is_as_loose_as_in_arkcompilers_own_tools() {
    let file = |indent| {
        format!(
            "options:\n- name: x\n  type: arg_list_t\n  default: [a,\n{indent}b\n{indent}]\n  description: 'c\n{indent}d'"
        )
    };
    assert_eq!(code_of(file("  ")).unwrap(), code_of(file("    ")).unwrap());
}

#[test]
fn other_encodings_are_refused_at_their_line() {
    let latin1 = code_of(b"options:\n- name: x\n  description: Gr\xf6\xdfe\n").unwrap_err();
    assert_eq!(latin1.line(), Some(3));
    assert!(latin1.message().contains("save the file as UTF-8"));

    let unmarked: Vec<u8> = "options: []".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(code_of(unmarked).unwrap_err().message(), latin1.message());
}
