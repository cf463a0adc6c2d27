//! Compiles the patterns of `src/shapes.rs`. Doing so at run time would take a quarter of the time
//! that it takes to filter one mail.

#![expect(clippy::disallowed_methods, reason = "a build script is no part of the engine")]

use std::path::Path;
use std::{env, fs};

use regex_automata::dfa::regex::Regex;

fn shape() -> String {
    let link = r"\b(?:(?:https?|ftp)://|www\.)[a-z0-9][!#-&*-;=?-Z_a-z~]*";
    let address = r"[a-z0-9][a-z0-9._%+-]*@[a-z0-9-]+(?:\.[a-z0-9-]+)+";
    let host = r"(?:[a-z0-9][a-z0-9-]*\.)+(?:com|org|net|edu|gov|info|biz|io|uk|cn|de|ru|example)\b(?:/[!#-&*-;=?-Z_a-z~]*)?";
    let (sign, amount) = (r"(?:\$|£|€|¥|₹)", r"[0-9]+(?:[.,][0-9]+)*");
    format!(r"(?i-u){link}|{address}|{host}|{sign}{amount}|\b{amount}{sign}\B")
}

fn phone() -> String {
    let international = r"\+\d{1,3}[ .-]?(?:\(\d{1,4}\)[ .-]?)?\d{1,4}(?:[ .-]?\d{2,4}){1,4}";
    let american = r"(?:1[ .-])?(?:\(\d{3}\) ?|\d{3}[ .-])\d{3}[ .-]\d{4}|\d{3}-\d{4}";
    let trunk = r"0\d{2,4}[ -]\d{3,7}(?:[ -]\d{3,4})?";
    format!(r"(?-u)^(?:{international}|{american}|{trunk})\b")
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (shape, phone) = (Regex::new(&shape())?, Regex::new(&phone())?);
    let machines = [
        ("shape", shape.forward()),
        ("shape-reverse", shape.reverse()),
        ("phone", phone.forward()),
    ];
    for (name, machine) in machines {
        let (bytes, padding) = match &*env::var("CARGO_CFG_TARGET_ENDIAN")? {
            "big" => machine.to_bytes_big_endian(),
            _ => machine.to_bytes_little_endian(),
        };
        fs::write(Path::new(&env::var("OUT_DIR")?).join(format!("{name}.dfa")), &bytes[padding..])?;
    }
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}
