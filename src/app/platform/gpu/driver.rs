//! What only the driver can be asked: its name and limits, what is on the screen, and to switch vsync.

#[cfg(target_arch = "wasm32")]
use crate::app::platform::web::renderer;
use crate::content::Bitmap;
use macroquad::miniquad::{gl, window};

/// Whether a processor stands in for the graphics card.
pub fn is_software() -> bool {
    let name = renderer().to_lowercase();
    ["llvmpipe", "softpipe", "swiftshader", "software", "basic render"]
        .iter()
        .any(|software| name.contains(software))
}

#[cfg(not(target_arch = "wasm32"))]
fn renderer() -> String {
    const RENDERER: u32 = 0x1F01;
    // SAFETY: the context is current, and the result is null or a string that the driver keeps.
    let name = unsafe {
        let name = gl::glGetString(RENDERER);
        if name.is_null() { c"" } else { std::ffi::CStr::from_ptr(name.cast()) }
    };
    name.to_string_lossy().into_owned()
}

/// The longest side that a texture may have, in pixels.
pub fn largest_texture() -> u32 {
    let mut side = 0;
    // SAFETY: the context is current, and this question is answered with one number.
    unsafe { gl::glGetIntegerv(gl::GL_MAX_TEXTURE_SIZE, &mut side) };
    side as u32
}

/// What has been drawn in this frame.
pub fn screenshot() -> Bitmap {
    let (width, height) = window::screen_size();
    let width = width.max(1.0) as u32;
    let height = height.max(1.0) as u32;
    let mut pixels = vec![[0_u8; 4]; (width * height) as usize];
    // SAFETY: `pixels` holds four bytes for each pixel asked for.
    unsafe {
        let into = pixels.as_mut_ptr().cast();
        gl::glReadPixels(
            0,
            0,
            width as i32,
            height as i32,
            gl::GL_RGBA,
            gl::GL_UNSIGNED_BYTE,
            into,
        );
    }
    let top_first = pixels.chunks(width as usize).rev().flatten();
    let pixels = top_first.map(|&[red, green, blue, _]| [red, green, blue, 255]).collect();
    Bitmap { width, height, pixels }
}

/// Nothing if this driver has no such switch. miniquad sets it only when the window opens.
#[cfg(target_os = "linux")]
pub fn set_vsync(on: bool) -> Option<()> {
    use std::ffi::{CStr, c_char, c_int, c_ulong, c_void};
    type Display = *mut c_void;
    type SwapInterval = extern "C" fn(Display, c_ulong, c_int);
    type ListExtensions = extern "C" fn(Display, c_int) -> *const c_char;
    type Find = extern "C" fn(*const c_char) -> Option<SwapInterval>;
    // SAFETY: the names and signatures are those of GLX, whose library the window has loaded.
    unsafe {
        let glx = libloading::Library::new("libGL.so.1").ok()?;
        let display = glx.get::<extern "C" fn() -> Display>(b"glXGetCurrentDisplay").ok()?();
        let window = glx.get::<extern "C" fn() -> c_ulong>(b"glXGetCurrentDrawable").ok()?();
        if display.is_null() {
            return None;
        }
        let list_extensions = glx.get::<ListExtensions>(b"glXQueryExtensionsString").ok()?;
        let extensions = list_extensions(display, 0);
        if extensions.is_null()
            || !CStr::from_ptr(extensions).to_string_lossy().contains("GLX_EXT_swap_control")
        {
            return None;
        }
        let find = glx.get::<Find>(b"glXGetProcAddressARB").ok()?;
        let set_swap_interval = find(c"glXSwapIntervalEXT".as_ptr())?;
        set_swap_interval(display, window, on.into());
    }
    Some(())
}

#[cfg(windows)]
pub fn set_vsync(on: bool) -> Option<()> {
    use std::ffi::{c_char, c_int};
    type Find = extern "system" fn(*const c_char) -> Option<extern "system" fn(c_int) -> c_int>;
    // SAFETY: the names and signatures are those of WGL, whose library the window has loaded.
    unsafe {
        let wgl = libloading::Library::new("opengl32.dll").ok()?;
        let set = wgl.get::<Find>(b"wglGetProcAddress").ok()?(c"wglSwapIntervalEXT".as_ptr())?;
        (set(on.into()) != 0).then_some(())
    }
}

#[cfg(not(any(target_os = "linux", windows)))]
pub fn set_vsync(_: bool) -> Option<()> {
    None
}
