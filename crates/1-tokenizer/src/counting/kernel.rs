//! Compiles one piece of work with and without AVX2, and runs the version that this processor can.

/// An instruction set that this processor is known to support.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Kernel {
    has_avx2: bool,
}

impl Kernel {
    /// What every processor supports.
    pub const PORTABLE: Kernel = Kernel { has_avx2: false };

    /// The fastest that this processor supports.
    pub fn fastest() -> Kernel {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt") {
            return Kernel { has_avx2: true };
        }
        Kernel::PORTABLE
    }

    /// Only what is inlined into `work` gets the wider instructions.
    // SAFETY: only `fastest` makes an AVX2 kernel, after detecting its features.
    #[allow(unsafe_code)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            return unsafe { with_avx2(work) };
        }
        work()
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,popcnt")]
fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}
