//! Runs Fidget with the flags of `zeroset`, and prints the JSON of its `--stats`.

mod export;
mod job;
mod render;
#[cfg(feature = "rhai")]
mod scripts;
mod throughput;

use anyhow::Result;
use clap::{Parser, ValueEnum};
use fidget::{
    eval::{Function, MathFunction},
    jit::JitFunction,
    render::RenderHints,
    vm::VmFunction,
};

#[derive(Parser)]
#[command(about)]
enum Command {
    /// Draw a mask, or a depth map with normals
    Render(render::Args),
    /// Write a mesh
    Export(export::Args),
    /// Time the evaluators alone, in ns a point or box, and the processor's peak
    Throughput(job::Job),
    /// Run Rhai scripts, and give their values at a few points
    #[cfg(feature = "rhai")]
    Scripts(scripts::Args),
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Backend {
    Vm,
    Jit,
}

/// What the commands need of a back end.
trait Engine: Function + MathFunction + RenderHints + Clone {}
impl Engine for VmFunction {}
impl Engine for JitFunction {}

impl Command {
    fn backend(&self) -> Backend {
        match self {
            Command::Render(args) => args.job.backend,
            Command::Export(args) => args.job.backend,
            Command::Throughput(job) => job.backend,
            #[cfg(feature = "rhai")]
            Command::Scripts(_) => Backend::Vm,
        }
    }

    fn run<F: Engine>(&self) -> Result<serde_json::Value> {
        match self {
            Command::Render(args) => render::run::<F>(args),
            Command::Export(args) => export::run::<F>(args),
            Command::Throughput(job) => throughput::run::<F>(job),
            #[cfg(feature = "rhai")]
            Command::Scripts(args) => scripts::run(args),
        }
    }
}

fn main() -> Result<()> {
    let command = Command::parse();
    let stats = match command.backend() {
        Backend::Vm => command.run::<VmFunction>()?,
        Backend::Jit => command.run::<JitFunction>()?,
    };
    println!("{stats}");
    Ok(())
}
