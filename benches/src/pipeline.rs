//! The printed `default<O2>`, beside LLVM's own parser. Neither side counts the freeing of its result.

use crate::measure::{Case, Outcome};
use crate::workspace::write;
use crate::{probes, table};

pub fn suite(seed: u64) -> Outcome<()> {
    let llvm = probes::with_llvm("pass_builder", &[])?;
    let ours = probes::binary("pipeline", seed)?;
    let text = probes::folder().join("lines/O2.txt");
    write(&text, &Case::new(&ours, "text").report()?)?;

    let mut rows = Vec::new();
    for program in [ours, llvm] {
        let cases = ["first", "warm"].map(|name| Case::new(&program, name).reading(&text));
        // Callgrind would count a parse that fails, too.
        cases[0].report()?;
        rows.push(cases.iter().map(Case::first_instructions).collect::<Outcome<_>>()?);
    }
    table::header("Parse `default<O2>`, instructions", &["first call", "warm call"]);
    table::comparison(["options-core", "LLVM's `PassBuilder`"], &rows);
    Ok(())
}
