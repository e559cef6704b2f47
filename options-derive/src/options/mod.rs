//! `#[derive(CompilerOptions)]` and `#[derive(OrderedOptions)]`: attributes, then a model, then checks, then output.

mod attr;
mod check;
mod emit;
mod keys;
mod literal;
mod model;
mod variants;

use proc_macro2::TokenStream;
use syn::DeriveInput;

use crate::key::Errors;

/// Whatever is sound in a faulty declaration is still emitted, so that its uses compile and the
/// checks that only the compiler can make are reported in the same build.
pub(crate) fn expand(input: &DeriveInput) -> TokenStream {
    let mut errors = Errors::default();
    let mut model = model::Model::read(input, &mut errors);
    check::all(&mut model, &mut errors);
    let mut output = errors.into_tokens();
    output.extend(emit::all(&model));
    output
}

pub(crate) fn expand_ordered(input: &DeriveInput) -> TokenStream {
    let (unit, mut errors) = (syn::parse_quote!(__private::Unit), Errors::default());
    let mut model = variants::read(input, &unit, &mut errors);
    check::all(&mut model, &mut errors);
    let mut output = errors.into_tokens();
    output.extend(emit::ordered::all(&model));
    output
}

#[cfg(test)]
mod tests {
    const STRUCT_KEYS: &str = r#"prefix = "p-" ~ prefix = "-" ~ prefix ~ rename_all = "PascalCase" ~ rename_all = 1 ~ tags()
        ~ tags(t = "x", t = "y") ~ tags(t) ~ preset(a = 0 => b = 1, c.d = ["x"]) ~ preset(a => ) ~ preset(a = 1 => a = 2)
        ~ preset(a = 1..3, b = X | Y => c = 1) ~ preset(a = .. => b = 1) ~ shorthand("-x" => a = true, b = false)
        ~ shorthand("" => a = 1) ~ shorthand(x) ~ preset = 1 ~ removed(name = "a", note = "") ~ removed(name = "") ~ removed ~ validate = f ~ validate = "f"
        ~ crate = ::c ~ syntax = "ark" ~ syntax = "" ~ version = V ~ env_prefix = "" ~ env_prefix = "E_" ~ flags_env = "="
        ~ response_files ~ response_files = "lines" ~ response_files(x) ~ "literal" ~ a::b ~ = ~ unknown"#;
    const FIELD_KEYS: &str = r#"name = "" ~ name = "a" ~ name = "é=" ~ alias = "no-b" ~ alias("a") ~ short = 'a' ~ short = "ab"
        ~ value_name = "V" ~ help = concat!("a") ~ help = 1 ~ default = -1 ~ default = 1e999 ~ default = [("a", [])]
        ~ default = Some(-"a") ~ default = 999999999999999999999999999999999999999999 ~ default ~ default = ~ range = ..
        ~ range = 1..=A ~ range = -1.5..1 << 2 ~ range = "a".."b" ~ recommended = ..=1 ~ possible_values() ~ possible_values(1, 1)
        ~ possible_values("a", -1, 1.5, A) ~ delimiter = 'é' ~ delimiter = ',' ~ bare = () ~ tags(t, "u", r#fn, fn) ~ tags = 1
        ~ audience = "debug" ~ experimental ~ experimental = true ~ deprecated = "" ~ env = "" ~ untracked ~ per_function
        ~ implies(b = 1, b = 2) ~ implies(c.) ~ implies(c.d.e = None) ~ requires(a, r#type, z) ~ requires("a") ~ requires(0)
        ~ conflicts_with(c) ~ validate = <T>::f ~ output ~ output = f ~ spelling = "-x" ~ spelling = "" ~ family ~ ordered
        ~ depends_on(a, c.d) ~ trailing ~ count ~ renamed_from = "b" ~ replaces ~ relative_to_file ~ hyphen_values ~ bare_word ~ omit_false ~ prefix = "" ~ sub_options ~ flatten
        ~ positional ~ remainder ~ skip ~ 1 ~ unknown"#;

    #[test]
    fn any_mix_of_keys_gives_rust_and_no_panic() {
        let mut state = 2027_u64;
        let mut below = |bound: usize| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (state >> 33) as usize % bound
        };
        let mut sound = 0;
        for _ in 0..3000 {
            let mut attribute = |name: &str, keys: &str| {
                let keys: Vec<&str> = keys.split('~').collect();
                format!(
                    "#[{name}({})]",
                    (0..below(5) / 2).map(|_| keys[below(keys.len())]).collect::<Vec<_>>().join(",")
                )
            };
            let fields =
                ["a", "b", "c", "r#type"].map(|name| format!("{} {name}: T,", attribute("option", FIELD_KEYS)));
            let source = format!("{} struct S<T> {{ {} }}", attribute("options", STRUCT_KEYS), fields.concat());
            let output = super::expand(&syn::parse_str(&source).unwrap());
            sound += usize::from(!output.to_string().contains("compile_error"));
            assert!(syn::parse2::<syn::File>(output).is_ok(), "{source}");

            let variants =
                ["A(u8)", "B", "C {}", "D(T)"].map(|it| format!("{} {it},", attribute("option", FIELD_KEYS)));
            let source = format!("enum E<T> {{ {} }}", variants.concat());
            let output = super::expand_ordered(&syn::parse_str(&source).unwrap());
            assert!(syn::parse2::<syn::File>(output).is_ok(), "{source}");
        }
        assert!((100..2900).contains(&sound), "{sound} of the mixes were sound");
    }
}
