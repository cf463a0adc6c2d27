//! Compiles one piece of work with and without AVX2, and runs the version that this processor can.

/// An instruction set that this processor is known to support.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Kernel(Instructions);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
}

impl Kernel {
    /// The fastest that this processor supports.
    pub fn fastest() -> Kernel {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt") {
            return Kernel(Instructions::Avx2);
        }
        Kernel(Instructions::Portable)
    }

    /// All that this processor supports, fastest first.
    pub fn available() -> Vec<Kernel> {
        let mut kernels = vec![Kernel::fastest(), Kernel(Instructions::Portable)];
        kernels.dedup();
        kernels
    }

    /// Only what is inlined into `work` gets the wider instructions.
    // SAFETY: only `fastest` makes an AVX2 kernel, after detecting its features.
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
