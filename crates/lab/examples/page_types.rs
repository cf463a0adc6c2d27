//! Prints the TypeScript types of all that Rust sends to the pages, and of what the lab sends back.
//! `scripts/check-browser` checks the pages' scripts against them.

use std::any::TypeId;
use std::collections::{BTreeMap, HashSet};

use spamlab::report::html::{ChallengePage, WorkshopPage};
use spamlab_lab::{LabRequest, LabResult};
use ts_rs::{Config, TS, TypeVisitor};

struct Declarations {
    config: Config,
    visited: HashSet<TypeId>,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only a type that we declared has a path.
        if T::output_path().is_none() || !self.visited.insert(TypeId::of::<T>()) {
            return;
        }
        let (name, declaration) = (T::ident(&self.config), T::decl(&self.config));
        let earlier = self.by_name.insert(name.clone(), declaration.clone());
        assert!(
            earlier.is_none_or(|earlier| earlier == declaration),
            "two types are called {name}"
        );
        T::visit_dependencies(self);
    }
}

fn main() {
    // JSON gives a script no other kind of number.
    let config = Config::new().with_large_int("number");
    let mut all = Declarations { config, visited: HashSet::new(), by_name: BTreeMap::new() };
    all.visit::<WorkshopPage>();
    all.visit::<ChallengePage>();
    all.visit::<LabRequest>();
    all.visit::<LabResult>();
    all.by_name.values().for_each(|declaration| println!("{declaration}"));
}
