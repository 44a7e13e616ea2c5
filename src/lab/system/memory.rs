//! How much memory this process holds, and how much more it may take.

/// Used where the system does not say. It is half of what a web page can address.
const ASSUMED_MEGABYTES: f64 = 2048.0;
const BYTES_PER_MEGABYTE: f64 = (1 << 20) as f64;

/// How much more this process may allocate: the system's available memory, or less if Linux sets
/// a limit on the process. A web page cannot ask, so there 2 GB are assumed.
pub fn available_megabytes() -> f64 {
    system::available_bytes().map_or(ASSUMED_MEGABYTES, megabytes)
}

/// What this process holds, including the memory of its graphics and sound drivers.
pub fn resident_megabytes() -> Option<f64> {
    system::resident_bytes().map(megabytes)
}

fn megabytes(bytes: u64) -> f64 {
    bytes as f64 / BYTES_PER_MEGABYTE
}

#[cfg(target_arch = "wasm32")]
mod system {
    pub fn available_bytes() -> Option<u64> {
        None
    }

    pub fn resident_bytes() -> Option<u64> {
        None
    }
}

#[cfg(not(target_arch = "wasm32"))]
mod system {
    use sysinfo::{MemoryRefreshKind, Process, ProcessRefreshKind, ProcessesToUpdate, System};

    pub fn available_bytes() -> Option<u64> {
        let mut system = System::new().ok()?;
        system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
        if system.total_memory() == 0 {
            return None;
        }
        let mut limits = vec![Some(system.available_memory())];
        if cfg!(target_os = "linux")
            && let Some(process) = this_process(&mut system)
        {
            limits.push(left_in_control_group(process));
            limits.push(left_in_address_space(process));
        }
        limits.into_iter().flatten().min()
    }

    pub fn resident_bytes() -> Option<u64> {
        let mut system = System::new().ok()?;
        Some(this_process(&mut system)?.memory())
    }

    /// Reads only the memory of only this process, which is quick enough for a key press.
    fn this_process(system: &mut System) -> Option<&Process> {
        let id = sysinfo::get_current_pid().ok()?;
        let only_memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, only_memory);
        system.process(id)
    }

    /// The limit of a container or a service. The group's `free_memory` would be too low: it counts
    /// cached files as used, but Linux frees them when memory is needed.
    fn left_in_control_group(process: &Process) -> Option<u64> {
        let group = process.cgroup_limits()?;
        Some(group.total_memory.saturating_sub(group.rss))
    }

    /// The limit of `ulimit -v`, which sysinfo does not read.
    fn left_in_address_space(process: &Process) -> Option<u64> {
        let limits = std::fs::read_to_string("/proc/self/limits").ok()?;
        Some(address_space_limit(&limits)?.saturating_sub(process.virtual_memory()))
    }

    /// `None` if the limit is the word `unlimited`.
    fn address_space_limit(limits: &str) -> Option<u64> {
        let values = limits.lines().find_map(|line| line.strip_prefix("Max address space"))?;
        let soft_limit = values.split_whitespace().next()?;
        soft_limit.parse().ok()
    }

    #[cfg(test)]
    mod tests {
        use super::*;

        #[test]
        fn the_soft_limit_of_the_address_space_counts() {
            let limited = "Max open files  1024  4096  files\nMax address space  5000  9000  bytes";
            assert_eq!(address_space_limit(limited), Some(5000));
            assert_eq!(address_space_limit("Max address space  unlimited  unlimited  bytes"), None);
        }

        #[test]
        fn the_system_reports_its_memory() {
            assert!(available_bytes().unwrap() > 0);
            assert!(resident_bytes().unwrap() > 0);
        }
    }
}
