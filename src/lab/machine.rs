//! What this machine is, and how much memory it has to spare.

use serde::Serialize;
use std::{fmt, path::Path};

/// Where the system does not say: half of what a web page may address, and little for a desktop.
const ASSUMED_MEGABYTES: f64 = 2048.0;
const MEGABYTE: f64 = (1 << 20) as f64;

#[derive(Clone, Debug, Serialize)]
pub struct Machine {
    /// Where the system says.
    processor: Option<String>,
    cores: usize,
    system: &'static str,
    architecture: &'static str,
    debug_build: bool,
    throng: &'static str,
}

impl Machine {
    /// Why this program's times should not be trusted, if they should not.
    pub const CAVEAT: Option<&str> = match cfg!(debug_assertions) {
        true => Some(
            "This is a debug build: its times and ratios are not those of the real game. \
             Build with --release.",
        ),
        false => None,
    };

    pub fn this() -> Self {
        let about = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
        let model = about.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
        Self {
            processor: model
                .map(|(_, name)| name.trim().to_owned())
                .or_else(|| std::env::var("PROCESSOR_IDENTIFIER").ok()),
            cores: std::thread::available_parallelism().map_or(1, usize::from),
            system: std::env::consts::OS,
            architecture: std::env::consts::ARCH,
            debug_build: cfg!(debug_assertions),
            throng: env!("CARGO_PKG_VERSION"),
        }
    }
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { cores, system, architecture, throng, .. } = self;
        let build = if self.debug_build { "debug" } else { "release" };
        let plural = if *cores == 1 { "" } else { "s" };
        self.processor.iter().try_for_each(|name| write!(f, "{name}, "))?;
        write!(
            f,
            "{cores} core{plural}, {system} on {architecture}; Throng {throng}, {build} build"
        )
    }
}

/// How much more this process may allocate. On Linux it is the least of the system's available
/// memory, the address-space limit and the control groups' limits; elsewhere 2 GB are assumed.
pub fn available_megabytes() -> f64 {
    available(&|path| std::fs::read_to_string(path).ok())
}

/// What this process holds, the drivers' share included, where the system says.
pub fn resident_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    Some(number_after("VmRSS:", &status)? / 1024.0)
}

/// The first word after a label; `unlimited` and `max` are no numbers, and so no limits.
fn number_after(label: &str, text: &str) -> Option<f64> {
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}

fn available(read: &dyn Fn(&Path) -> Option<String>) -> f64 {
    let number = |path: &Path, label: &str| number_after(label, &read(path)?);
    let kilobytes = |path: &str, label: &str| Some(number(path.as_ref(), label)? * 1024.0);
    let address_space = number("/proc/self/limits".as_ref(), "Max address space")
        .map(|limit| limit - kilobytes("/proc/self/status", "VmSize:").unwrap_or(0.0));
    let mut room = vec![kilobytes("/proc/meminfo", "MemAvailable:"), address_space];

    for line in read("/proc/self/cgroup".as_ref()).unwrap_or_default().lines() {
        let (root, group, [limit, used, cache]) = match Vec::from_iter(line.splitn(3, ':'))[..] {
            [_, "", group] => {
                ("/sys/fs/cgroup", group, ["memory.max", "memory.current", "inactive_file "])
            }
            [_, "memory", group] => (
                "/sys/fs/cgroup/memory",
                group,
                ["memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file "],
            ),
            _ => continue,
        };
        // A parent's limit binds too. Idle file cache counts as used, but is given up on demand.
        room.extend(Path::new(group.trim_start_matches('/')).ancestors().map(|group| {
            let folder = Path::new(root).join(group);
            let cache = number(&folder.join("memory.stat"), cache).unwrap_or(0.0);
            Some(number(&folder.join(limit), "")? - number(&folder.join(used), "")? + cache)
        }));
    }
    let least = room.into_iter().flatten().reduce(f64::min);
    least.map_or(ASSUMED_MEGABYTES, |bytes| bytes.max(0.0) / MEGABYTE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_limit_counts() {
        let files = [
            ("/proc/meminfo", "MemTotal: 9000000 kB\nMemAvailable:    8192000 kB"),
            ("/proc/self/status", "VmSize:\t  102400 kB"),
            ("/proc/self/limits", "Max address space    1153433600    unlimited    bytes"),
            ("/proc/self/cgroup", "0::/user/game"),
            ("/sys/fs/cgroup/user/game/memory.max", "max"),
            ("/sys/fs/cgroup/user/memory.max", "524288000"),
            ("/sys/fs/cgroup/user/memory.current", "314572800"),
            ("/sys/fs/cgroup/user/memory.stat", "anon 1\ninactive_file 104857600"),
        ];
        let with_the_first = |count: usize| {
            available(&|path| Some(files[..count].iter().find(|file| path == file.0)?.1.to_owned()))
        };
        assert_eq!([0, 1, 3, 5, 8].map(with_the_first), [2048.0, 8000.0, 1000.0, 1000.0, 300.0]);
    }
}
