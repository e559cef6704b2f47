//! rustc's options. The suite adds the family `-Z`.

use std::path::PathBuf;

use options_core::{CompilerOptions, Error, FlagSet, OptionValue, OrderedOptions, Resolved};

#[derive(CompilerOptions)]
#[options(shorthand("-g" => codegen.debuginfo = Debuginfo::Full), shorthand("-O" => codegen.opt_level = OptLevel::Three))]
pub struct Rustc {
    cfg: Vec<String>,
    check_cfg: Vec<String>,
    #[option(short = 'L')]
    search_path: Vec<String>,
    #[option(short = 'l')]
    library: Vec<String>,
    crate_type: FlagSet<CrateType>,
    crate_name: Option<String>,
    edition: Option<u16>,
    #[option(delimiter = ',')]
    emit: Vec<String>,
    print: Vec<String>,
    #[option(short = 'o')]
    output: Option<PathBuf>,
    out_dir: Option<PathBuf>,
    explain: Option<String>,
    test: bool,
    target: Option<String>,
    #[option(ordered)]
    lints: Vec<Lint>,
    cap_lints: Option<LintLevel>,
    #[option(family, short = 'C')]
    codegen: Codegen,
    #[option(family, short = 'Z')]
    unstable: Unstable,
    #[option(short = 'V')]
    version: bool,
    #[option(short = 'v')]
    verbose: bool,
    r#extern: Vec<String>,
    sysroot: Option<PathBuf>,
    error_format: Option<ErrorFormat>,
    #[option(delimiter = ',')]
    json: Vec<String>,
    color: Option<Color>,
    diagnostic_width: Option<u32>,
    remap_path_prefix: Vec<String>,
    remap_path_scope: Option<String>,
    env_set: Vec<String>,
    #[option(positional)]
    input: Vec<PathBuf>,
}

#[derive(CompilerOptions)]
pub struct Codegen {
    ar: Option<String>,
    code_model: Option<String>,
    codegen_units: Option<u32>,
    collapse_macro_debuginfo: Option<String>,
    control_flow_guard: Option<String>,
    debug_assertions: Option<bool>,
    #[option(default = Debuginfo::None)]
    debuginfo: Debuginfo,
    default_linker_libraries: bool,
    dlltool: Option<PathBuf>,
    dwarf_version: Option<u32>,
    #[option(default = true)]
    embed_bitcode: bool,
    extra_filename: String,
    force_frame_pointers: Option<bool>,
    force_unwind_tables: Option<bool>,
    incremental: Option<PathBuf>,
    inline_threshold: Option<u32>,
    instrument_coverage: bool,
    #[option(default = true)]
    jump_tables: bool,
    link_arg: Vec<String>,
    #[option(delimiter = ' ')]
    link_args: Vec<String>,
    link_dead_code: Option<bool>,
    link_self_contained: Option<String>,
    linker: Option<PathBuf>,
    linker_features: Option<String>,
    linker_flavor: Option<String>,
    #[option(bare = "yes")]
    linker_plugin_lto: Option<String>,
    #[option(delimiter = ' ')]
    llvm_args: Vec<String>,
    #[option(bare = "fat")]
    lto: Option<String>,
    metadata: Vec<String>,
    no_prepopulate_passes: bool,
    no_redzone: Option<bool>,
    no_stack_check: bool,
    no_vectorize_loops: bool,
    no_vectorize_slp: bool,
    #[option(default = OptLevel::Zero)]
    opt_level: OptLevel,
    overflow_checks: Option<bool>,
    panic: Option<String>,
    #[option(delimiter = ' ')]
    passes: Vec<String>,
    prefer_dynamic: bool,
    #[option(bare = ".")]
    profile_generate: Option<PathBuf>,
    profile_use: Option<PathBuf>,
    relocation_model: Option<String>,
    relro_level: Option<String>,
    #[option(delimiter = ' ')]
    remark: Vec<String>,
    rpath: bool,
    save_temps: bool,
    soft_float: bool,
    split_debuginfo: Option<String>,
    strip: Option<String>,
    symbol_mangling_version: Option<String>,
    target_cpu: Option<String>,
    #[option(delimiter = ',')]
    target_feature: Vec<String>,
    #[option(delimiter = ',')]
    unsafe_allow_abi_mismatch: Vec<String>,
}

#[derive(OrderedOptions)]
pub enum Lint {
    #[option(short = 'A')]
    Allow(String),
    #[option(short = 'W')]
    Warn(String),
    ForceWarn(String),
    #[option(short = 'D')]
    Deny(String),
    #[option(short = 'F')]
    Forbid(String),
}

#[derive(Clone, Copy, OptionValue)]
pub enum CrateType {
    Bin,
    Lib,
    Rlib,
    Dylib,
    Cdylib,
    Staticlib,
    ProcMacro,
}

#[derive(OptionValue)]
pub enum LintLevel {
    Allow,
    Warn,
    Deny,
    Forbid,
}

#[derive(OptionValue)]
pub enum ErrorFormat {
    Human,
    Json,
    Short,
}

#[derive(OptionValue)]
pub enum Color {
    Auto,
    Always,
    Never,
}

#[derive(OptionValue)]
pub enum Debuginfo {
    #[option(alias = "0")]
    None,
    LineDirectivesOnly,
    LineTablesOnly,
    #[option(alias = "1")]
    Limited,
    #[option(alias = "2")]
    Full,
}

#[derive(OptionValue)]
pub enum OptLevel {
    #[option(name = "0")]
    Zero,
    #[option(name = "1")]
    One,
    #[option(name = "2")]
    Two,
    #[option(name = "3")]
    Three,
    S,
    Z,
}

pub fn parse(args: &[&str]) -> Result<Resolved<Rustc>, Error> {
    Rustc::from_args(args)
}

pub fn values(rustc: &Rustc) -> String {
    let lists = [&rustc.cfg, &rustc.check_cfg, &rustc.r#extern, &rustc.search_path];
    format!("{:?} {:?} {:?} {lists:?}", rustc.input, rustc.crate_name, rustc.out_dir)
}
