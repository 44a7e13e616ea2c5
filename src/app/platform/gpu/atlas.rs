//! Every image of a level in one texture, and the one-pixel read that `hover=naive` makes of it.

use super::driver::largest_texture;
use super::{Texture, with_gl};
use crate::content::{Bitmap, Image, Level, Packing, Texels, limits};
use crate::techniques::hover::Pixels;
use emath::{Rect, vec2};
use macroquad::miniquad::{PassAction, RenderPass, gl};
use std::{cell::RefCell, rc::Rc};

pub struct Atlas {
    pub texture: Texture,
    pub layout: AtlasLayout,
    /// The texture as a framebuffer, which is what OpenGL can read from.
    readable: RenderPass,
    /// In pixels. Some graphics cards allow less than a pack may need.
    pub(super) longest_side: u32,
    /// What to tell the user about images that did not fit.
    pub trouble: Option<String>,
}

/// Drawing and hover both use it.
pub type SharedAtlas = Rc<RefCell<Atlas>>;

/// Where each image lies in the atlas. It needs no graphics card, so tests can show panels too.
#[derive(Default)]
pub struct AtlasLayout {
    packing: Packing,
    texture: egui::TextureId,
}

impl Atlas {
    pub fn new() -> SharedAtlas {
        let texture = Texture::new();
        let readable = with_gl(|gl| gl.new_render_pass(texture.id, None));
        let layout = AtlasLayout { packing: Packing::default(), texture: texture.egui };
        let longest_side = largest_texture().min(limits::ATLAS_SIDE);
        Rc::new(RefCell::new(Self { texture, layout, readable, longest_side, trouble: None }))
    }

    /// Leaves out the largest images until the others fit. Below them comes one clear row.
    fn pack_smaller_images(&mut self, level: &Level) -> Packing {
        let side = self.longest_side;
        let mut images = level.images.clone();
        images.sort_by_key(|image| image.size().longest_side());
        let pack = |count| Packing::of(&images[..count], side).filter(|it| it.height < side);
        let counts: Vec<usize> = (1..=images.len()).collect();
        let count = counts.partition_point(|&count| pack(count).is_some());
        self.trouble = Some(format!(
            "This graphics card allows only {side}x{side} pixels for all images. \
             The largest are not drawn: {} of {}.",
            images.len() - count,
            images.len()
        ));
        let mut packing = pack(count).unwrap_or_default();
        packing.height += 1;
        packing
    }
}

impl AtlasLayout {
    pub fn holds(&self, image: &Image) -> bool {
        self.packing.corner(image).is_some()
    }

    /// Where a part of an image lies in the atlas. One that did not fit lies below the atlas,
    /// where the graphics card repeats the clear row.
    #[inline]
    pub fn locate(&self, image: &Image, part: Texels) -> Texels {
        let (x, y) = self.packing.corner(image).unwrap_or((0, self.packing.height));
        Texels { x: x + part.x, y: y + part.y, ..part }
    }

    /// A part of an image as a widget, at its own size in pixels.
    pub fn picture(&self, image: &Image, part: Texels) -> egui::Image<'static> {
        let Texels { x, y, width, height } = self.locate(image, part);
        let whole = vec2(self.packing.width as f32, self.packing.height as f32);
        let size = vec2(width as f32, height as f32);
        let corner = vec2(x as f32, y as f32) / whole;
        let uv = Rect::from_min_size(corner.to_pos2(), size / whole);
        egui::Image::new((self.texture, size)).uv(uv)
    }
}

impl Pixels for SharedAtlas {
    /// Each image is decoded, sent to the GPU and dropped.
    fn prepare(&mut self, level: &Level) {
        let atlas = &mut *self.borrow_mut();
        if level.images.iter().all(|image| atlas.layout.holds(image)) {
            return;
        }
        let whole = Packing::of(&level.images, atlas.longest_side);
        let packing = whole.unwrap_or_else(|| atlas.pack_smaller_images(level));
        let Packing { width, height, .. } = packing;
        atlas.texture.resize(width, height);
        let clear_row = Bitmap { width, height: 1, pixels: vec![[0; 4]; width as usize] };
        atlas.texture.write((0, height.saturating_sub(1)), &clear_row);
        for image in &level.images {
            if let Some(corner) = packing.corner(image) {
                atlas.texture.write(corner, &premultiplied(image.decode()));
            }
        }
        atlas.layout.packing = packing;
    }

    fn alpha(&mut self, image: &Image, x: u32, y: u32) -> u8 {
        let atlas = self.borrow();
        let Texels { x, y, .. } = atlas.layout.locate(image, Texels { x, y, width: 1, height: 1 });
        let mut pixel = [0_u8; 4];
        with_gl(|context| {
            context.begin_pass(Some(atlas.readable), PassAction::Nothing);
            // SAFETY: one RGBA pixel is four bytes, and `pixel` holds four.
            unsafe {
                let into = pixel.as_mut_ptr().cast();
                gl::glReadPixels(x as i32, y as i32, 1, 1, gl::GL_RGBA, gl::GL_UNSIGNED_BYTE, into);
            }
            context.end_render_pass();
        });
        let [.., alpha] = pixel;
        alpha
    }
}

fn premultiplied(mut bitmap: Bitmap) -> Bitmap {
    for [colour @ .., alpha] in &mut bitmap.pixels {
        for part in colour {
            *part = (u16::from(*part) * u16::from(*alpha) / 255) as u8;
        }
    }
    bitmap
}
