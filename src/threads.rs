//! The one thread pool, started only when there is enough work to pay for it.

use std::sync::LazyLock;

use rayon::prelude::*;

/// Each thread reserves address space, so one per core would break a memory cap on a large
/// machine.
const THREAD_LIMIT: usize = 4;
/// Fewer files are read sooner than a thread starts.
const FEWEST_ITEMS: usize = 48;

/// Whether `rayon` can be used. A limit on processes or memory can keep its threads from
/// starting.
pub fn start() -> bool {
    static HAS_STARTED: LazyLock<bool> = LazyLock::new(|| {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        rayon::ThreadPoolBuilder::new()
            .num_threads(cores.min(THREAD_LIMIT))
            .use_current_thread()
            .build_global()
            .is_ok()
    });
    *HAS_STARTED
}

/// The results, in the order of `items`.
pub fn map<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> U + Sync + Send) -> Vec<U> {
    if items.len() >= FEWEST_ITEMS && start() {
        items.par_iter().map(work).collect()
    } else {
        items.iter().map(work).collect()
    }
}

/// Does both, at once if it can. Neither may start loading what the other loads.
pub fn join<A: Send, B: Send>(
    a: impl FnOnce() -> A + Send,
    b: impl FnOnce() -> B + Send,
) -> (A, B) {
    if start() {
        rayon::join(a, b)
    } else {
        (a(), b())
    }
}
