//! The final values, as a table for people.

use std::fmt;
use std::io;

use unicode_width::UnicodeWidthStr;

use super::entry::value_of;
use crate::origin::Layer;
use crate::resolved::{OptionSet, Resolved, View};
use crate::style::Palette;
use crate::text::Escaped;

/// A value wider than this pushes its own origin aside, not everyone's.
const WIDEST_ALIGNED_VALUE: usize = 32;

/// The table of `--print-options`: each option's value and where it came from.
///
/// ```
/// # use options_core::{CompilerOptions, render::Values};
/// # #[derive(CompilerOptions)]
/// # struct Options { jobs: u32, lto: bool }
/// let table = Values::new(&Options::from_args(["--jobs=4"])?).to_string();
/// assert_eq!(table, "OPTION  VALUE  ORIGIN\njobs    4      argument 1\n");
/// # Ok::<(), options_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Values {
    rows: Vec<Line>,
    overrides: Vec<(String, String)>,
    shows_defaults: bool,
    palette: Palette,
}

#[derive(Clone, Debug)]
struct Line {
    name: String,
    value: String,
    origin: String,
    is_default: bool,
}

impl Values {
    /// The options that were set or implied, without colour.
    pub fn new(options: &Resolved<impl OptionSet>) -> Self {
        options.view(Self::of)
    }

    pub(crate) fn of(view: View<'_, '_>) -> Self {
        let rows = view.schema.descriptors().iter().map(|option| {
            let origin = view.origin(&option.option);
            let (name, value) = (option.name().to_owned(), value_of(view.schema, option, &view.value(&option.option)));
            Line { name, value, origin: origin.to_string(), is_default: origin.layer() == Layer::Default }
        });
        let settings = &view.record.settings;
        let overrides = view.record.decisions.overrides().iter().map(|&index| settings.get(index)).map(|setting| {
            (Escaped(settings.text(setting)).to_string(), settings.origin(view.schema, setting.location).to_string())
        });
        Self {
            rows: rows.collect(),
            overrides: overrides.collect(),
            shows_defaults: false,
            palette: Palette::default(),
        }
    }

    /// Whether to list the options that have their default too.
    pub fn all(self, shows_defaults: bool) -> Self {
        Self { shows_defaults, ..self }
    }

    /// Whether to use terminal colours.
    pub fn coloured(self, is_coloured: bool) -> Self {
        Self { palette: Palette::new(is_coloured), ..self }
    }

    /// Writes the table.
    ///
    /// # Errors
    ///
    /// If the writer fails.
    pub fn write(&self, mut out: impl io::Write) -> io::Result<()> {
        out.write_all(self.to_string().as_bytes())
    }
}

impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Palette { heading, name: name_style, faint, strong, .. } = self.palette;
        let rows = || self.rows.iter().filter(|row| self.shows_defaults || !row.is_default);
        let name_width = rows().map(|row| row.name.width()).fold("OPTION".len(), usize::max);
        let widths = rows().map(|row| row.value.width()).filter(|&width| width <= WIDEST_ALIGNED_VALUE);
        let value_width = widths.fold("VALUE".len(), usize::max);
        let mut line = |[name, value, origin]: [&str; 3], styles: [anstyle::Style; 3]| {
            for ((text, width), style) in [(name, name_width), (value, value_width)].into_iter().zip(styles) {
                write!(f, "{style}{text}{style:#}{:1$}", "", width.saturating_sub(text.width()) + 2)?;
            }
            writeln!(f, "{0}{origin}{0:#}", styles[2])
        };
        if rows().next().is_some() {
            line(["OPTION", "VALUE", "ORIGIN"], [heading; 3])?;
            for row in rows() {
                let styles = if row.is_default { [faint; 3] } else { [name_style, strong, anstyle::Style::new()] };
                line([&row.name, &row.value, &row.origin], styles)?;
            }
        } else {
            f.write_str("Every option has its default.\n")?;
        }
        if !self.overrides.is_empty() {
            writeln!(f, "\n{heading}OVERRIDES{heading:#}")?;
        }
        self.overrides.iter().try_for_each(|(text, origin)| writeln!(f, "{text}  ({origin})"))
    }
}
