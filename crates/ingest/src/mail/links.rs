//! The sites that a link leads to.

/// How a gateway or a redirection spells the link that it holds. The first two are Proofpoint's.
const ESCAPES: [(&str, &str); 6] =
    [("-3a__", "://"), ("-2d", "-"), ("%25", "%"), ("%3a", ":"), ("%2f", "/"), ("%3f", "?")];

/// `http://example.org` of `http://user@example.org/path`, and then the site of any link inside it.
pub(super) fn sites(link: &str) -> Vec<String> {
    let link = link.trim().to_lowercase();
    let (scheme, rest) = match link.split_once("://") {
        _ if link.starts_with("//") || link.starts_with("www.") => {
            ("http", link.trim_start_matches('/'))
        }
        Some((scheme, rest)) if scheme.bytes().all(|byte| byte.is_ascii_alphabetic()) => {
            (scheme, rest)
        }
        _ => return Vec::new(),
    };
    let (authority, path) = rest.split_once(ends_authority).unwrap_or((rest, ""));
    let mut sites = Vec::from_iter(site(scheme, authority));
    // No escape stands for a letter, so an inner link shows its scheme.
    if !path.contains("http") {
        return sites;
    }
    let path = ESCAPES.iter().fold(path.to_owned(), |path, (from, to)| path.replace(from, to));
    for (at, _) in path.match_indices("://") {
        let scheme = ["http", "https"].into_iter().find(|scheme| path[..at].ends_with(scheme));
        let mut pieces = path[at + 3..].split(|c| ends_authority(c) || "&;_%".contains(c));
        sites.extend(scheme.and_then(|scheme| site(scheme, pieces.next()?)));
    }
    sites
}

fn ends_authority(c: char) -> bool {
    "/\\?# \n\t\"".contains(c)
}

fn site(scheme: &str, authority: &str) -> Option<String> {
    let host = authority.rsplit('@').next().filter(|host| !host.is_empty())?;
    Some(format!("{scheme}://{host}"))
}
