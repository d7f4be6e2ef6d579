//! The evaluators with no renderer round them, on the whole tape and one thread.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use anyhow::Result;
use fidget::{
    shape::{EzShape, Shape},
    types::{Grad, Interval},
};
use serde_json::{Value, json};

use crate::{
    Engine,
    job::{Job, compile},
};

const POINTS: usize = 1024;

/// The least time that `step` takes for each of its points, in ns.
fn fastest(mut step: impl FnMut() -> Result<()>) -> Result<f64> {
    let (began, mut best) = (Instant::now(), Duration::MAX);
    while began.elapsed() < Duration::from_millis(100) {
        let start = Instant::now();
        step()?;
        best = best.min(start.elapsed());
    }
    Ok(best.as_secs_f64() * 1e9 / POINTS as f64)
}

/// Float32 operations a nanosecond, in additions and multiplications that stay in registers
/// and are independent enough to keep every vector unit busy.
fn peak() -> Result<f64> {
    const CHAINS: usize = 48;
    const STEPS: usize = 100;
    let (zero, one) = black_box((0.0f32, 1.0f32));
    let ns = fastest(|| {
        let (mut sums, mut products) = black_box(([1.0f32; CHAINS], [1.0f32; CHAINS]));
        for _ in 0..POINTS * STEPS {
            for i in 0..CHAINS {
                sums[i] += zero;
                products[i] *= one;
            }
        }
        black_box((sums, products));
        Ok(())
    })?;
    Ok((2 * CHAINS * STEPS) as f64 / ns)
}

pub fn run<F: Engine>(job: &Job) -> Result<Value> {
    let (shape, bounds) = (compile::<F>(&job.text()?)?, job.bounds()?);
    // The bounds' diagonal.
    let along = |axis: usize, i: usize| bounds.center[axis] + bounds.half[axis] * (2.0 * i as f32 / POINTS as f32 - 1.0);
    let [x, y, z] = [0, 1, 2].map(|axis| (0..POINTS).map(|i| along(axis, i)).collect::<Vec<_>>());

    let (mut eval, tape) = (Shape::<F>::new_float_slice_eval(), shape.ez_float_slice_tape());
    let slice = fastest(|| {
        black_box(eval.eval(&tape, &x, &y, &z)?);
        Ok(())
    })?;

    let seeded = |values: &[f32], [dx, dy, dz]: [f32; 3]| values.iter().map(|&v| Grad::new(v, dx, dy, dz)).collect::<Vec<_>>();
    let (x, y, z) = (seeded(&x, [1.0, 0.0, 0.0]), seeded(&y, [0.0, 1.0, 0.0]), seeded(&z, [0.0, 0.0, 1.0]));
    let (mut eval, tape) = (Shape::<F>::new_grad_slice_eval(), shape.ez_grad_slice_tape());
    let gradient = fastest(|| {
        black_box(eval.eval(&tape, &x, &y, &z)?);
        Ok(())
    })?;

    let (mut eval, tape) = (Shape::<F>::new_interval_eval(), shape.ez_interval_tape());
    let interval = fastest(|| {
        for i in 0..POINTS {
            let [x, y, z] = [0, 1, 2].map(|axis| Interval::new(along(axis, i), along(axis, i + 1)));
            black_box(eval.eval(&tape, x, y, z)?);
        }
        Ok(())
    })?;
    Ok(json!({ "slice_ns": slice, "gradient_ns": gradient, "interval_ns": interval, "peak_ops_per_ns": peak()? }))
}
