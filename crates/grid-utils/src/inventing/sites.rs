//! Tells the reads of `parse` apart, in a way that holds from one input to the next.

use std::panic::Location;

/// A read, known by its place in the source, its name, and the loops and tuples around it.
pub type Site = u32;

/// The loops and tuples that `parse` is in, the innermost last.
#[derive(Default)]
pub struct Scopes(Vec<Scope>);

struct Scope {
    site: Site,
    /// In a tuple, how many parts have been read. All parts are read at one place in the source.
    parts: Option<u32>,
}

impl Scopes {
    /// The site of the read that is about to happen.
    pub fn site(&mut self, place: &Location, name: &str) -> Site {
        let mut site = mix(place.line(), place.column());
        if let Some(scope) = self.0.last_mut() {
            site = mix(site, scope.site);
            // A loop in someone's own `Readable` comes from their file, and has no parts.
            if let Some(parts) = scope.parts.as_mut().filter(|_| is_in_this_crate(place)) {
                *parts += 1;
                site = mix(site, *parts);
            }
        }
        // Digits are left out, or a name such as `a[7]` would make a site of every item.
        name.bytes().filter(|byte| !byte.is_ascii_digit()).map(u32::from).fold(site, mix)
    }

    pub fn enter_loop(&mut self, site: Site) {
        self.0.push(Scope { site, parts: None });
    }

    pub fn enter_tuple(&mut self, site: Site) {
        self.0.push(Scope { site, parts: Some(0) });
    }

    pub fn leave(&mut self) {
        self.0.pop();
    }
}

fn is_in_this_crate(place: &Location) -> bool {
    let sources = file!().rsplit_once("inventing").map_or("", |(sources, _)| sources);
    place.file().starts_with(sources)
}

fn mix(site: Site, detail: u32) -> Site {
    let product = (u64::from(site) << 32 | u64::from(detail)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (product >> 32) as Site ^ product as Site
}
