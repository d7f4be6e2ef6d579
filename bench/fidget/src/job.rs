//! The flags that all commands share, and the timing loop.

use std::{fs, num::NonZeroUsize, path::PathBuf, time::Instant};

use anyhow::{Context as _, Result, bail, ensure};
use fidget::{
    context::Context,
    render::ThreadPool,
    shape::{BoundShape, Shape},
};
use nalgebra::Vector3;
use serde_json::{Value, json};

use crate::{Backend, Engine};

#[derive(clap::Args)]
pub struct Job {
    /// A .vm file
    model: PathBuf,
    #[arg(long, value_enum, default_value = "jit")]
    pub backend: Backend,
    /// x0,y0,x1,y1 or x0,y0,z0,x1,y1,z1
    #[arg(long, value_delimiter = ',', allow_hyphen_values = true, default_value = "-1,-1,-1,1,1,1")]
    bounds: Vec<f32>,
    /// 0 for one per processor
    #[arg(long, default_value_t = 0)]
    threads: usize,
    /// How often to do the work, each time from the text
    #[arg(long, default_value = "1")]
    pub repeat: NonZeroUsize,
    /// Accepted for symmetry: the times are always printed
    #[arg(long)]
    stats: bool,
}

pub struct Bounds {
    pub center: Vector3<f32>,
    pub half: Vector3<f32>,
}

pub fn compile<F: Engine>(text: &str) -> Result<Shape<F>> {
    let (context, root) = Context::from_text(text.as_bytes())?;
    Ok(Shape::new(&context, root)?)
}

impl Job {
    pub fn text(&self) -> Result<String> {
        fs::read_to_string(&self.model).with_context(|| format!("cannot read {}", self.model.display()))
    }

    pub fn bounds(&self) -> Result<Bounds> {
        let (lo, hi) = match self.bounds[..] {
            [x0, y0, x1, y1] => (Vector3::new(x0, y0, -1.0), Vector3::new(x1, y1, 1.0)),
            [x0, y0, z0, x1, y1, z1] => (Vector3::new(x0, y0, z0), Vector3::new(x1, y1, z1)),
            _ => bail!("--bounds takes four or six numbers"),
        };
        ensure!(lo < hi, "--bounds takes the low corner, then the high one");
        Ok(Bounds { center: (lo + hi) / 2.0, half: (hi - lo) / 2.0 })
    }

    /// Fidget is faster on one thread with no pool at all.
    pub fn pool(&self) -> Result<Option<ThreadPool>> {
        if self.threads == 1 {
            return Ok(None);
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads).build()?;
        Ok(Some(ThreadPool::Custom(pool)))
    }

    /// Compiles and runs as often as was asked, and returns the last result and the times.
    pub fn measure<F: Engine, T>(
        &self,
        pool: Option<&ThreadPool>,
        run: impl Fn(BoundShape<F, f32>) -> Option<T>,
    ) -> Result<(T, Value)> {
        let text = self.text()?;
        let (mut compile_ms, mut run_ms) = (vec![], vec![]);
        loop {
            let start = Instant::now();
            let shape = compile::<F>(&text)?.try_into()?;
            let compiled = Instant::now();
            let result = run(shape).context("the work was cancelled")?;
            run_ms.push(compiled.elapsed().as_secs_f64() * 1e3);
            compile_ms.push((compiled - start).as_secs_f64() * 1e3);
            if run_ms.len() == self.repeat.get() {
                let stats = json!({
                    "backend": if self.backend == Backend::Jit { "jit" } else { "vm" },
                    "threads": pool.map_or(1, ThreadPool::thread_count),
                    "compile_ms": compile_ms,
                    "run_ms": run_ms,
                });
                return Ok((result, stats));
            }
        }
    }
}
