//! Pictures. Fidget samples the low corner of each pixel, so the view is moved by
//! half a pixel to give it the samples that Zeroset takes.

use std::{fs::File, io::BufWriter, path::PathBuf};

use anyhow::Result;
use clap::ValueEnum;
use fidget::{
    raster::{effects, pixel, voxel},
    render::TileSizes,
};
use nalgebra::{Matrix3, Matrix4, Vector3};
use png::{BitDepth, ColorType};
use serde_json::Value;

use crate::{Engine, job::Job};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Mode {
    Mask,
    Depth,
    /// The same work as depth, since Fidget always finds normals
    Normals,
    /// Normals, and then the effects that Fidget has for them: denoising, ambient occlusion and lamps
    Shaded,
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub job: Job,
    #[arg(long, value_enum)]
    mode: Mode,
    #[arg(long, default_value_t = 1024, value_parser = clap::value_parser!(u32).range(1..=32768))]
    size: u32,
    /// The sides of the tiles, largest first (default: Fidget's hints)
    #[arg(long, value_delimiter = ',')]
    tiles: Option<Vec<usize>>,
    #[arg(short, long)]
    output: Option<PathBuf>,
}

pub fn run<F: Engine>(args: &Args) -> Result<Value> {
    let (bounds, pool) = (args.job.bounds()?, args.job.pool()?);
    let origin = bounds.center + bounds.half / args.size as f32;
    let tile_sizes = args.tiles.as_deref().map(TileSizes::new).transpose()?;
    let threads = pool.as_ref();

    if args.mode == Mode::Mask {
        let config = pixel::RenderConfig {
            world_to_model: Matrix3::new_nonuniform_scaling(&bounds.half.xy()).append_translation(&origin.xy()),
            tile_sizes,
            threads,
            ..pixel::RenderConfig::from_size(args.size.into())
        };
        let (image, stats) = args.job.measure::<F, _>(threads, |shape| config.run(shape))?;
        args.write(ColorType::Grayscale, BitDepth::Eight, image.iter().map(|p| if p.inside() { 255 } else { 0 }))?;
        return Ok(stats);
    }

    let config = voxel::RenderConfig {
        world_to_model: Matrix4::new_nonuniform_scaling(&bounds.half).append_translation(&origin),
        tile_sizes,
        threads,
        ..voxel::RenderConfig::from_size(args.size.into())
    };
    if args.mode == Mode::Shaded {
        let shade = |image| effects::apply_shading(&effects::denoise_normals(&image, threads), true, threads);
        let (image, stats) = args.job.measure::<F, _>(threads, |shape| config.run(shape).map(shade))?;
        args.write(ColorType::Rgb, BitDepth::Eight, image.iter().flatten().copied())?;
        return Ok(stats);
    }
    let (image, stats) = args.job.measure::<F, _>(threads, |shape| config.run(shape))?;
    if args.mode == Mode::Depth {
        let grey = |p: &voxel::GeometryPixel| (65535.0 * f64::from(p.depth) / f64::from(args.size)).round() as u16;
        args.write(ColorType::Grayscale, BitDepth::Sixteen, image.iter().flat_map(|p| grey(p).to_be_bytes()))?;
    } else {
        args.write(ColorType::Rgb, BitDepth::Eight, image.iter().flat_map(|p| color(p, &bounds.half)))?;
    }
    Ok(stats)
}

/// Fidget's gradients are by screen coordinates, whose y points down.
fn color(pixel: &voxel::GeometryPixel, half: &Vector3<f32>) -> [u8; 3] {
    if pixel.depth == 0 {
        return [0; 3];
    }
    let [x, y, z] = pixel.normal;
    let normal = Vector3::new(x, -y, z).component_div(half).try_normalize(0.0).unwrap_or(Vector3::z());
    normal.map(|n| (127.5 * n + 128.0) as u8).into()
}

impl Args {
    fn write(&self, color: ColorType, depth: BitDepth, bytes: impl Iterator<Item = u8>) -> Result<()> {
        let Some(path) = &self.output else { return Ok(()) };
        let mut encoder = png::Encoder::new(BufWriter::new(File::create(path)?), self.size, self.size);
        encoder.set_color(color);
        encoder.set_depth(depth);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&bytes.collect::<Vec<_>>())?;
        Ok(writer.finish()?)
    }
}
