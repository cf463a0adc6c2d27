//! Compiles one piece of work with and without AVX2, and runs the version that this processor can.

/// Holding one proves that this processor has the instructions.
#[derive(Clone, Copy, Debug)]
pub struct Kernel(Instructions);

#[derive(Clone, Copy, Debug)]
enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
}

impl Kernel {
    /// The one to use.
    pub fn fastest() -> Kernel {
        Kernel::available()[0]
    }

    /// Fastest first; never empty.
    pub fn available() -> Vec<Kernel> {
        let candidates = [
            #[cfg(target_arch = "x86_64")]
            (
                is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt"),
                Instructions::Avx2,
            ),
            (true, Instructions::Portable),
        ];
        candidates
            .into_iter()
            .filter(|&(present, _)| present)
            .map(|(_, found)| Kernel(found))
            .collect()
    }

    /// Only what is inlined into `work` gets the wider instructions.
    // SAFETY: only `available` makes a kernel, after detecting its features.
    #[allow(unsafe_code)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        match self.0 {
            Instructions::Portable => work(),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe { with_avx2(work) },
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,popcnt")]
fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}
