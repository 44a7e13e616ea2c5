//! Is there a sound device? quad-snd does not ask: without one, its thread panics.

/// Tries what quad-snd is about to try, and keeps ALSA from printing about it.
#[cfg(target_os = "linux")]
pub fn works() -> bool {
    use quad_alsa_sys::*;
    use std::ffi::{c_char, c_int};
    use std::ptr::null_mut;

    unsafe extern "C" fn hush(
        _: *const c_char,
        _: c_int,
        _: *const c_char,
        _: c_int,
        _: *const c_char,
        _: *mut __va_list_tag,
    ) {
    }

    // SAFETY: plain ALSA calls. `pcm` and `wanted` are used only after they were made, and freed once.
    unsafe {
        snd_lib_error_set_local(Some(hush));
        let (mut pcm, mut wanted, mut rate) = (null_mut(), null_mut(), 44_100);
        let opens = |name: &std::ffi::CStr| {
            snd_pcm_open(&mut pcm, name.as_ptr(), SND_PCM_STREAM_PLAYBACK, 0) >= 0
        };
        if ![c"default", c"pipewire"].into_iter().any(opens) {
            return false;
        }
        let fits = snd_pcm_hw_params_malloc(&mut wanted) >= 0
            && snd_pcm_hw_params_any(pcm, wanted) >= 0
            && snd_pcm_hw_params_set_access(pcm, wanted, SND_PCM_ACCESS_RW_INTERLEAVED) >= 0
            && snd_pcm_hw_params_set_format(pcm, wanted, SND_PCM_FORMAT_FLOAT_LE) >= 0
            && snd_pcm_hw_params_set_buffer_size(pcm, wanted, 4096) >= 0
            && snd_pcm_hw_params_set_channels(pcm, wanted, 2) >= 0
            && snd_pcm_hw_params_set_rate_near(pcm, wanted, &mut rate, null_mut()) >= 0;
        snd_pcm_hw_params_free(wanted);
        snd_pcm_close(pcm);
        fits
    }
}

#[cfg(windows)]
pub fn works() -> bool {
    #[link(name = "winmm")]
    unsafe extern "system" {
        safe fn waveOutGetNumDevs() -> u32;
    }
    waveOutGetNumDevs() > 0
}

/// macOS and browsers play into nothing when they have no device.
#[cfg(not(any(target_os = "linux", windows)))]
pub fn works() -> bool {
    true
}

/// A browser decodes a sound in the background.
#[cfg(target_arch = "wasm32")]
pub fn is_loaded(sound: &quad_snd::Sound) -> bool {
    sound.is_loaded()
}

#[cfg(not(target_arch = "wasm32"))]
pub fn is_loaded(_: &quad_snd::Sound) -> bool {
    true
}
