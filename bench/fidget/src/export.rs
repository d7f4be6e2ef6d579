//! Meshes, by Fidget's manifold dual contouring.

use std::{fs::File, path::PathBuf};

use anyhow::{Result, ensure};
use fidget::mesh::{Octree, Settings};
use nalgebra::Matrix4;
use serde_json::Value;

use crate::{Engine, job::Job};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub job: Job,
    /// The sampling step (default: the longest side over 256)
    #[arg(long)]
    cell: Option<f32>,
    #[arg(short, long)]
    output: Option<PathBuf>,
}

pub fn run<F: Engine>(args: &Args) -> Result<Value> {
    let (bounds, pool) = (args.job.bounds()?, args.job.pool()?);
    let longest = 2.0 * bounds.half.max();
    let cell = args.cell.unwrap_or(longest / 256.0);
    // An octree is a cube with a power of two cells a side, so it may overhang the bounds.
    let depth = ((longest / cell).log2() - 1e-4).ceil().max(0.0);
    ensure!(cell > 0.0 && depth <= 14.0, "--cell must be at least the longest side over 16384");
    let settings = Settings {
        depth: depth as u8,
        world_to_model: Matrix4::new_scaling(cell * depth.exp2() / 2.0).append_translation(&bounds.center),
        threads: pool.as_ref(),
        ..Default::default()
    };
    let (mesh, mut stats) =
        args.job.measure::<F, _>(settings.threads, |shape| Octree::build(&shape, &settings).map(|o| o.walk_dual()))?;
    if let Some(path) = &args.output {
        mesh.write_stl(&mut File::create(path)?)?;
    }
    stats["triangles"] = mesh.triangles.len().into();
    Ok(stats)
}
