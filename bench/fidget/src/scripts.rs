//! What Fidget makes of Rhai scripts, for Zeroset's tests to compare with.

use std::{
    fs,
    path::PathBuf,
    sync::{Arc, Mutex},
};

use anyhow::{Context as _, Result, anyhow};
use fidget::{context::Tree, rhai::FromDynamic, shape::EzShape, vm::VmShape};
use rhai::{Dynamic, EvalAltResult, NativeCallContext};
use serde_json::{Value, json};

const POINTS: [[f32; 3]; 4] = [[0.33, -0.27, 0.25], [-1.4, 0.8, 0.61], [2.3, 1.7, -3.1], [-0.6, -2.2, 1.9]];

#[derive(clap::Args)]
pub struct Args {
    /// One script a line; internal/frontend/rhai/testdata/scripts.txt describes the form
    list: PathBuf,
}

/// Prints a line of JSON for each script, and returns the points.
pub fn run(args: &Args) -> Result<Value> {
    let list = fs::read_to_string(&args.list).with_context(|| format!("cannot read {}", args.list.display()))?;
    let mut template = "$";
    for line in list.lines().filter(|line| !line.is_empty() && *line != "#" && !line.starts_with("# ")) {
        if let Some(rest) = line.strip_prefix("> ") {
            template = rest;
            continue;
        }
        let script = template.replace('$', line.strip_prefix("~ ").unwrap_or(line));
        let mut answer = evaluate(&script).unwrap_or_else(|why| json!({ "refused": without_hashes(&why.to_string()) }));
        answer["script"] = script.into();
        println!("{answer}");
    }
    Ok(json!({ "points": POINTS }))
}

/// Rhai names a closure `anon$` and a hash, whose seed is random in each process. A fixed seed would still
/// hash differently on other processors, so the hash is left out, and the same scripts always give the same file.
fn without_hashes(message: &str) -> String {
    let mut pieces = message.split("anon$");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, piece| text + "anon$" + piece.trim_start_matches(|c: char| c.is_ascii_hexdigit()))
}

/// The model is the union of what is drawn, or else the script's value.
fn evaluate(script: &str) -> Result<Value> {
    let (drawn, printed) = (Arc::new(Mutex::new(vec![])), Arc::new(Mutex::new(vec![])));
    let (trees, lines) = (drawn.clone(), printed.clone());
    let mut engine = fidget::rhai::engine();
    engine.on_print(move |line| lines.lock().unwrap().push(line.to_owned()));
    engine.register_fn("draw", move |context: NativeCallContext, shape: Dynamic| -> Result<(), Box<EvalAltResult>> {
        trees.lock().unwrap().push(Tree::from_dynamic(&context, shape, None)?);
        Ok(())
    });
    let last: Dynamic = engine.eval(script).map_err(|why| anyhow!("{why}"))?;
    let union = drawn.lock().unwrap().drain(..).reduce(|a, b| a.min(b));
    let shape = VmShape::from(union.or_else(|| last.try_cast()).context("nothing to draw")?);

    let (mut eval, tape) = (VmShape::new_point_eval(), shape.ez_point_tape());
    let mut values = vec![];
    for [x, y, z] in POINTS {
        // As text, since JSON has no NaN or infinity.
        values.push(eval.eval(&tape, x, y, z)?.0.to_string());
    }
    Ok(json!({ "values": values.join(" "), "printed": printed.lock().unwrap().join("\n") }))
}
