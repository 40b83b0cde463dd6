//! The address of a problem's statement.

/// The parts of a statement's URL that tell problems apart.
pub struct Address<'a> {
    pub host: String,
    pub path: Vec<&'a str>,
    pub query: &'a str,
    /// What follows `#`, where some sites keep the problem's id.
    pub fragment: &'a str,
}

impl<'a> Address<'a> {
    pub fn parse(url: &'a str) -> Self {
        let url = url.trim();
        let url = url.split_once("://").map_or(url, |(_scheme, rest)| rest);
        let (url, fragment) = url.split_once('#').unwrap_or((url, ""));
        let (url, query) = url.split_once('?').unwrap_or((url, ""));
        let (host, path) = url.split_once('/').unwrap_or((url, ""));
        let host = host.split_once(':').map_or(host, |(host, _port)| host).to_lowercase();
        Self {
            host,
            path: path.split('/').filter(|part| !part.is_empty()).collect(),
            query,
            fragment,
        }
    }
}
