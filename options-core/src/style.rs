//! The colours of help and errors.

use anstyle::{AnsiColor, Style};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Palette {
    pub(crate) error: Style,
    pub(crate) warning: Style,
    pub(crate) gutter: Style,
    pub(crate) strong: Style,
    pub(crate) heading: Style,
    pub(crate) name: Style,
    pub(crate) faint: Style,
}

impl Palette {
    pub(crate) fn new(is_coloured: bool) -> Self {
        if !is_coloured {
            return Self::default();
        }
        Self {
            error: AnsiColor::BrightRed.on_default().bold(),
            warning: AnsiColor::Yellow.on_default().bold(),
            gutter: AnsiColor::BrightBlue.on_default().bold(),
            strong: Style::new().bold(),
            heading: Style::new().bold().underline(),
            name: AnsiColor::Cyan.on_default().bold(),
            faint: Style::new().dimmed(),
        }
    }
}
