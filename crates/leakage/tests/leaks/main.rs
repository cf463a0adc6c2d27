//! Each leak is planted in a clean corpus, where it must be found and must have a price.

mod audit;
mod experiments;
mod planting;
