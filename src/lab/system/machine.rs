//! Describes the machine and the build that a measurement was made on.

use serde::Serialize;
use std::fmt;

#[derive(Clone, Debug, Serialize)]
pub struct Machine {
    /// `None` if the system does not report it.
    processor: Option<String>,
    cores: usize,
    system: &'static str,
    architecture: &'static str,
    debug_build: bool,
    throng: &'static str,
}

impl Machine {
    /// A warning, if the times of this build should not be trusted.
    pub const CAVEAT: Option<&str> = if cfg!(debug_build) {
        Some(
            "This is a debug build: its times and ratios are not those of the real game. \
             Build with --release.",
        )
    } else {
        None
    };

    pub fn this() -> Self {
        Self {
            processor: processor_name(),
            cores: std::thread::available_parallelism().map_or(1, usize::from),
            system: std::env::consts::OS,
            architecture: std::env::consts::ARCH,
            debug_build: cfg!(debug_build),
            throng: env!("CARGO_PKG_VERSION"),
        }
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn processor_name() -> Option<String> {
    let mut system = sysinfo::System::new().ok()?;
    system.refresh_cpu_list(sysinfo::CpuRefreshKind::nothing());
    let name = system.cpus().first()?.brand().trim();
    if name.is_empty() { None } else { Some(name.to_owned()) }
}

#[cfg(target_arch = "wasm32")]
fn processor_name() -> Option<String> {
    None
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { cores, system, architecture, throng, .. } = self;
        let build = if self.debug_build { "debug" } else { "release" };
        let plural = if *cores == 1 { "" } else { "s" };
        if let Some(processor) = &self.processor {
            write!(f, "{processor}, ")?;
        }
        write!(
            f,
            "{cores} core{plural}, {system} on {architecture}; Throng {throng}, {build} build"
        )
    }
}
