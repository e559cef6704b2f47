//! The keys of `#[passes(...)]` and `#[pass(...)]`.

use darling::FromAttributes;
use darling::util::{Flag, Override};
use syn::{LitStr, Path};

use crate::key::{Code, Key, List};
use crate::naming::Case;

#[derive(Default, FromAttributes)]
#[darling(attributes(passes), default)]
pub(super) struct EnumAttrs {
    pub(super) language: Option<Key<Code>>,
    pub(super) levels: Option<Key<List<LitStr>>>,
    pub(super) level: Option<LitStr>,
    pub(super) rename_all: Case,
    #[darling(rename = "crate")]
    pub(super) runtime: Option<Path>,
}

#[derive(Default, FromAttributes)]
#[darling(attributes(pass), default)]
pub(super) struct VariantAttrs {
    pub(super) name: Option<LitStr>,
    pub(super) help: Option<Code>,
    pub(super) level: Option<LitStr>,
    pub(super) needs: Option<Key<LitStr>>,
    pub(super) required: Flag,
    pub(super) alias: Option<Key<Override<Code>>>,
    pub(super) analysis: Flag,
    pub(super) alias_analysis: Flag,
    pub(super) default: Flag,
}
