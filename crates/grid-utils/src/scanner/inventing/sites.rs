//! Tells the reads of `parse` apart, in a way that holds from one input to the next.

use std::panic::Location;

/// A read, known by its place in the source, its name, and the loops and tuples around it.
pub type Site = u32;

/// Stands for any site, or for none.
pub const NO_SITE: Site = 0;

/// The loops and tuples that `parse` is in, the innermost last.
#[derive(Default)]
pub struct Scopes {
    open: Vec<Scope>,
    /// How many arguments of a function have begun. All of one type are read at one place.
    arguments: u32,
}

struct Scope {
    site: Site,
    /// In a tuple, how many parts have been read. All parts are read at one place in the source.
    parts: Option<u32>,
}

impl Scopes {
    /// The site of the read that is about to happen.
    pub fn site(&mut self, place: &Location, name: &str) -> Site {
        let mut site = mix(mix(place.line(), place.column()), self.arguments);
        if let Some(scope) = self.open.last_mut() {
            site = mix(site, scope.site);
            // A loop in someone's own `Readable` comes from their file, and has no parts.
            if let Some(parts) = scope.parts.as_mut().filter(|_| is_ours(place)) {
                *parts += 1;
                site = mix(site, *parts);
            }
        }
        // Digits are left out, or a name such as `a[7]` would make a site of every item.
        name.bytes().filter(|byte| !byte.is_ascii_digit()).map(u32::from).fold(site, mix)
    }

    pub fn enter_loop(&mut self, site: Site) {
        self.open.push(Scope { site, parts: None });
    }

    pub fn enter_tuple(&mut self, site: Site) {
        self.open.push(Scope { site, parts: Some(0) });
    }

    pub fn start_argument(&mut self) {
        self.arguments += 1;
    }

    pub fn leave(&mut self) {
        self.open.pop();
    }
}

fn is_ours(place: &Location) -> bool {
    let sources = file!().rsplit_once("scanner").map_or("", |(sources, _)| sources);
    place.file().starts_with(sources)
}

/// A site that stems from `site` and `detail`.
pub fn mix(site: Site, detail: u32) -> Site {
    let product = (u64::from(site) << 32 | u64::from(detail)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((product >> 32) as Site ^ product as Site).max(1)
}
