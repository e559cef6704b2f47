//! The kinds of declaration that need code of their own.

/// For a function that only a declaration can lead to.
pub(crate) const LINKED: &str = "what is declared is linked";

/// The kinds of declaration that a table has, a bit for each. A program links the code for these alone.
#[derive(Clone, Copy)]
pub struct Uses(u8);

impl Uses {
    pub const NONE: Self = Self(0);
    /// Presets, shorthands, `implies`, `requires`, `conflicts_with` and `depends_on`.
    pub const RULES: Self = Self(1 << 0);
    /// `depends_on`.
    pub const FEATURES: Self = Self(1 << 1);
    /// Spellings, shorthands, families, compounds, ordered lists, `unknown` and the `gcc` syntax.
    pub const FORMS: Self = Self(1 << 2);
    /// `env`, `env_prefix` and `flags_env`.
    pub const VARIABLES: Self = Self(1 << 3);
    /// `per_function`, and `ignored` names, which may once have been that.
    pub const OVERRIDES: Self = Self(1 << 4);
    /// `output`.
    pub const OUTPUTS: Self = Self(1 << 5);
    pub(crate) const ALL: Self = Self(u8::MAX);

    pub const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) const fn has_any(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The function, if any of these kinds is used. Where a constant has `None`, the linker finds no use of the function.
    pub(crate) const fn link<F: Copy>(self, kinds: Self, function: F) -> Option<F> {
        if self.has_any(kinds) { Some(function) } else { None }
    }
}
