//! The same registry, declared as each library's documentation recommends.

use std::fmt::Write;

use crate::registry::{CHOICES, Declaration, Kind};
use crate::rules;

#[derive(Clone, Copy, PartialEq)]
pub enum Library {
    /// With `Cow` strings, whose defaults cost nothing.
    Ours,
    OursWithString,
    Clap,
    Bpaf,
    Argh,
    Gumdrop,
    /// A `match` written by hand, with `Cow` strings.
    Match,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Contender {
    pub library: Library,
    pub options: usize,
    /// How many structs the options are spread over.
    pub structs: usize,
    pub extra: Option<Extra>,
}

/// What our one struct declares besides the options that the peers have.
#[derive(Clone, Copy, PartialEq)]
pub enum Extra {
    Rules,
    /// One of each kind of declaration that links more of the runtime.
    EveryKind,
}

const EVERY_KIND: [&str; 2] = [
    r#"#[options(env_prefix = "CC_", shorthand("-g" => first = true))]"#,
    "#[option(per_function, depends_on(second))] pub first: bool, pub second: bool,
     #[option(output)] pub report: Option<std::path::PathBuf>,",
];

impl Library {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ours => "options-core",
            Self::OursWithString => "options-core-string",
            Self::Clap => "clap",
            Self::Bpaf => "bpaf",
            Self::Argh => "argh",
            Self::Gumdrop => "gumdrop",
            Self::Match => "match",
        }
    }

    pub fn dependency(self) -> String {
        let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
        match self {
            Self::Ours | Self::OursWithString => format!("options-core = {{ path = {:?} }}", root.join("options-core")),
            Self::Clap => r#"clap = { version = "4.6", features = ["derive"] }"#.to_owned(),
            Self::Bpaf => r#"bpaf = { version = "0.9", features = ["derive"] }"#.to_owned(),
            Self::Argh => r#"argh = "0.1""#.to_owned(),
            Self::Gumdrop => r#"gumdrop = "0.8""#.to_owned(),
            Self::Match => String::new(),
        }
    }

    pub fn derive(self, is_outermost: bool) -> &'static str {
        match (self, is_outermost) {
            (Self::Ours | Self::OursWithString, _) => "#[derive(options_core::CompilerOptions)]",
            (Self::Clap, true) => "#[derive(clap::Parser)]",
            (Self::Clap, false) => "#[derive(clap::Args)]",
            (Self::Bpaf, true) => "#[derive(bpaf::Bpaf)] #[bpaf(options)]",
            (Self::Bpaf, false) => "#[derive(bpaf::Bpaf)]",
            (Self::Argh, _) => "#[derive(argh::FromArgs)]",
            (Self::Gumdrop, _) => "#[derive(gumdrop::Options)] #[options(no_short)]",
            (Self::Match, _) => "",
        }
    }

    pub fn field(self, option: &Declaration) -> String {
        let Declaration { field, kind, help, default, .. } = option;
        let typed = typed_default(option);
        let attribute = match (self, kind) {
            (Self::Match, _) | (Self::Ours | Self::OursWithString | Self::Gumdrop, Kind::Boolean | Kind::List) => {
                String::new()
            }
            (Self::Ours | Self::OursWithString, _) => format!("#[option(default = {typed})]"),
            (Self::Clap, Kind::Boolean | Kind::List) => "#[arg(long)]".to_owned(),
            (Self::Clap, _) => format!("#[arg(long, default_value = {default:?})]"),
            (Self::Bpaf, Kind::Boolean | Kind::List) => "#[bpaf(long)]".to_owned(),
            (Self::Bpaf, Kind::Text) => format!("#[bpaf(long, fallback(String::from({typed})))]"),
            (Self::Bpaf, _) => format!("#[bpaf(long, fallback({typed}))]"),
            (Self::Argh, Kind::Boolean) => "#[argh(switch)]".to_owned(),
            (Self::Argh, Kind::List) => "#[argh(option)]".to_owned(),
            (Self::Argh, Kind::Text) => format!("#[argh(option, default = {:?})]", format!("String::from({typed})")),
            (Self::Argh, _) => format!("#[argh(option, default = {typed:?})]"),
            (Self::Gumdrop, _) => format!("#[options(default = {default:?})]"),
        };
        let rust_type = match kind {
            Kind::Boolean => "bool",
            Kind::Integer => "u32",
            Kind::Text if matches!(self, Self::Ours | Self::Match) => "std::borrow::Cow<'static, str>",
            Kind::Text => "String",
            Kind::Choice => "Size",
            Kind::Float => "f64",
            Kind::List => "Vec<String>",
        };
        // argh refuses help that starts with a capital.
        let help = if self == Self::Argh { help.to_lowercase() } else { help.clone() };
        format!("    /// {help}\n    {attribute}\n    pub {field}: {rust_type},\n")
    }

    pub fn choices(self) -> String {
        let variants = CHOICES.map(variant).join(", ");
        let derive = match self {
            Self::Ours | Self::OursWithString => "options_core::OptionValue",
            Self::Clap => "clap::ValueEnum",
            _ => "",
        };
        let mut source = format!("#[derive(Clone, Copy, Debug, {derive})]\npub enum Size {{ {variants} }}\n");
        if derive.is_empty() {
            let arms = CHOICES.map(|choice| format!("{choice:?} => Ok(Self::{}),", variant(choice))).concat();
            source += &format!(
                "impl std::str::FromStr for Size {{ type Err = String; fn from_str(text: &str) -> Result<Self, String> {{
                    match text {{ {arms} _ => Err(format!(\"no size {{text}}\")) }} }} }}\n"
            );
        }
        source
    }

    /// The function `parse(args: &[&str])`.
    pub fn parse(self) -> String {
        let (result, body) = match self {
            Self::Ours | Self::OursWithString => (
                "Result<options_core::Resolved<Options>, options_core::Error>",
                "<Options as options_core::CompilerOptions>::from_args(args)",
            ),
            Self::Clap => (
                "Result<Options, clap::Error>",
                r#"<Options as clap::Parser>::try_parse_from(["cc"].iter().chain(args))"#,
            ),
            Self::Bpaf => ("Result<Options, bpaf::ParseFailure>", "options().run_inner(args)"),
            Self::Argh => {
                ("Result<Options, argh::EarlyExit>", r#"<Options as argh::FromArgs>::from_args(&["cc"], args)"#)
            }
            Self::Gumdrop => {
                ("Result<Options, gumdrop::Error>", "<Options as gumdrop::Options>::parse_args_default(args)")
            }
            Self::Match => ("Result<Options, String>", "by_hand(args)"),
        };
        format!("pub fn parse(args: &[&str]) -> {result} {{ {body} }}\n")
    }

    /// An expression that reads the process's arguments, as a program's `main` would.
    pub fn front_door(self) -> &'static str {
        match self {
            Self::Ours | Self::OursWithString => "<Options as options_core::CompilerOptions>::parse()",
            Self::Clap => "<Options as clap::Parser>::parse()",
            Self::Bpaf => "options().run()",
            Self::Argh => "argh::from_env::<Options>()",
            Self::Gumdrop => "gumdrop::parse_args_default_or_exit::<Options>()",
            Self::Match => {
                "{ let args: Vec<String> = std::env::args().skip(1).collect();
                   parse(&args.iter().map(String::as_str).collect::<Vec<_>>()).unwrap() }"
            }
        }
    }

    /// An expression for the full help as a string, if the library is compared on that.
    pub fn help(self) -> Option<&'static str> {
        match self {
            Self::Ours => Some(
                r#"options_core::render::Help::new(<Options as options_core::CompilerOptions>::schema(), "cc").topic("all").to_string()"#,
            ),
            Self::Clap => Some("<Options as clap::CommandFactory>::command().render_help().to_string()"),
            _ => None,
        }
    }
}

impl Contender {
    pub fn package(self) -> String {
        let extra = match self.extra {
            None => "",
            Some(Extra::Rules) => "-with-rules",
            Some(Extra::EveryKind) => "-with-every-kind",
        };
        format!("{}-{}-in-{}{extra}", self.library.name(), self.options, self.structs)
    }

    pub fn label(self) -> String {
        let name = self.library.name().replace("-string", ", `String`");
        match (self.extra, self.structs) {
            (Some(Extra::Rules), _) => format!("{name}, {}", rules::LABEL),
            (Some(Extra::EveryKind), _) => format!("{name}, every kind of key"),
            (None, 1) => name,
            (None, structs) => format!("{name}, {structs} structs"),
        }
    }

    /// The path from the outermost struct to each option.
    pub fn path(self, index: usize, option: &Declaration) -> String {
        let part = index / self.options.div_ceil(self.structs);
        if self.structs == 1 { option.field.clone() } else { format!("part{part}.{}", option.field) }
    }

    /// The declaring crate.
    pub fn source(self, options: &[Declaration], seed: u64) -> String {
        let library = self.library;
        let declare = |name: &str, fields: String| {
            format!("/// a compiler\n{}\npub struct {name} {{\n{fields}}}\n", library.derive(name == "Options"))
        };
        let fields = |options: &[Declaration]| options.iter().map(|option| library.field(option)).collect::<String>();
        // bpaf's macro recurses once for each field.
        let limit = if library == Library::Bpaf { "#![recursion_limit = \"512\"]\n" } else { "" };
        let mut source = limit.to_owned() + &library.choices();
        if self.extra == Some(Extra::Rules) {
            let ruled = options.iter().zip(rules::on_fields(options, seed));
            let fields: String = ruled.map(|(option, rules)| rules + &library.field(option)).collect();
            let (derive, presets) = (library.derive(true), rules::presets(options, seed));
            source += &format!("{derive}\n{presets}pub struct Options {{\n{fields}}}\n");
        } else if self.extra == Some(Extra::EveryKind) {
            let (derive, [keys, more], fields) = (library.derive(true), EVERY_KIND, fields(options));
            source += &format!("{derive}\n{keys}\npub struct Options {{\n{fields}{more}}}\n");
        } else if self.structs == 1 {
            source += &declare("Options", fields(options));
        } else {
            let mut parts = String::new();
            for (index, chunk) in options.chunks(self.options.div_ceil(self.structs)).enumerate() {
                source += &declare(&format!("Part{index}"), fields(chunk));
                let attribute = match library {
                    Library::Clap => "#[command(flatten)]",
                    Library::Bpaf => "#[bpaf(external)]",
                    _ => "#[option(flatten)]",
                };
                writeln!(parts, "    {attribute} pub part{index}: Part{index},").unwrap();
            }
            source += &declare("Options", parts);
        }
        if library == Library::Match {
            source += &by_hand(options);
        }
        source + &library.parse()
    }
}

fn variant(choice: &str) -> String {
    choice[..1].to_uppercase() + &choice[1..]
}

fn typed_default(option: &Declaration) -> String {
    match option.kind {
        Kind::Boolean => "false".to_owned(),
        Kind::List => "Vec::new()".to_owned(),
        Kind::Text => format!("{:?}", option.default),
        Kind::Choice => format!("Size::{}", variant(&option.default)),
        Kind::Integer | Kind::Float => option.default.clone(),
    }
}

fn by_hand(options: &[Declaration]) -> String {
    let (mut defaults, mut arms) = (String::new(), String::new());
    for option @ Declaration { name, field, kind, .. } in options {
        let convert = if *kind == Kind::Text { ".into()" } else { "" };
        writeln!(defaults, "{field}: {}{convert},", typed_default(option)).unwrap();
        let store = match kind {
            Kind::Boolean => " = true",
            Kind::Text => " = value()?.to_owned().into()",
            Kind::List => ".push(value()?.to_owned())",
            _ => " = read(value()?)?",
        };
        writeln!(arms, "\"--{name}\" => options.{field}{store},").unwrap();
    }
    format!(
        "fn read<T: std::str::FromStr>(text: &str) -> Result<T, String> {{ text.parse().map_err(|_| text.to_owned()) }}
        fn by_hand(args: &[&str]) -> Result<Options, String> {{
            let mut options = Options {{ {defaults} }};
            let mut args = args.iter().copied();
            while let Some(arg) = args.next() {{
                let (name, joined) = arg.split_once('=').map_or((arg, None), |(name, value)| (name, Some(value)));
                let mut value = || joined.or_else(|| args.next()).ok_or_else(|| name.to_owned());
                match name {{ {arms} _ => return Err(arg.to_owned()) }}
            }}
            Ok(options)
        }}\n"
    )
}
