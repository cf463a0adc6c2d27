//! The arithmetic: plain numbers in, plain numbers out. `None` means undefined.

pub(crate) mod bootstrap;
pub(crate) mod curve;
pub(crate) mod delta;
pub(crate) mod measures;
pub(crate) mod paired;
pub(crate) mod wilson;

/// The ends of a 95% interval.
pub type Interval = [f64; 2];

/// The share of `items` for which something `holds`. It is not a number if there are none.
pub fn share_where<T>(items: impl IntoIterator<Item = T>, holds: impl Fn(T) -> bool) -> f64 {
    let mut all = 0.0;
    let mut holding = 0.0;
    for item in items {
        all += 1.0;
        holding += f64::from(holds(item));
    }
    holding / all
}

pub(crate) fn ratio(above: f64, below: f64) -> Option<f64> {
    (below > 0.0).then(|| above / below)
}
