use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

/// Disjoint sets that threads can join at once. A set's root is always its smallest member, so
/// the outcome does not depend on timing.
pub(crate) struct UnionFind(Vec<AtomicU32>);

impl UnionFind {
    pub(crate) fn new(members: usize) -> UnionFind {
        UnionFind((0..members as u32).map(AtomicU32::new).collect())
    }

    pub(crate) fn root(&self, mut member: usize) -> usize {
        loop {
            let parent = self.0[member].load(Relaxed) as usize;
            let grandparent = self.0[parent].load(Relaxed);
            if grandparent as usize == parent {
                return parent;
            }
            self.0[member].store(grandparent, Relaxed);
            member = grandparent as usize;
        }
    }

    pub(crate) fn join(&self, a: usize, b: usize) {
        loop {
            let a = self.root(a) as u32;
            let b = self.root(b) as u32;
            let low = a.min(b);
            let high = a.max(b);
            if low == high
                || self.0[high as usize].compare_exchange(high, low, Relaxed, Relaxed).is_ok()
            {
                return;
            }
        }
    }
}
