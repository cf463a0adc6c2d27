//! One file a command.

pub(crate) mod audit;
pub(crate) mod challenge;
pub(crate) mod classify;
pub(crate) mod compare;
pub(crate) mod demo;
pub(crate) mod evaluate;
pub(crate) mod inspect;
pub(crate) mod label;
pub(crate) mod leaks;
pub(crate) mod manual;
pub(crate) mod score;
pub(crate) mod split;
pub(crate) mod train;
pub(crate) mod workshop;
