//! Matching an address against Claude's `domain:` patterns and Copilot's URL patterns.

use wildmatch::WildMatch;

struct Address {
    scheme: Option<String>,
    host: String,
    port: Option<String>,
    /// Without the query, and without a final `/`.
    path: String,
}

impl Address {
    fn parse(text: &str) -> Self {
        let text = text.trim().replace('\\', "/");
        let text = text.split(['?', '#']).next().unwrap_or_default();
        let (scheme, rest) = match text.split_once("://") {
            Some((scheme, rest)) => (Some(scheme.to_lowercase()), rest),
            None => (None, text),
        };
        let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        let host_and_port = authority.rsplit('@').next().unwrap_or(authority);
        let (host, port) = match host_and_port.rsplit_once(':') {
            Some((host, port)) if !port.contains(']') => (host, Some(port)),
            _ => (host_and_port, None),
        };
        Self {
            scheme,
            host: host.trim_end_matches('.').to_lowercase(),
            port: port
                .filter(|port| !["80", "443"].contains(port))
                .map(str::to_owned),
            path: path.trim_end_matches('/').to_owned(),
        }
    }
}

/// As in `WebFetch(domain:*.example.com)`, which covers the subdomains alone.
pub fn matches_domain(pattern: &str, url: &str) -> bool {
    WildMatch::new(&Address::parse(pattern).host).matches(&Address::parse(url).host)
}

/// As in `deniedUrls`, where `*.example.com` covers `example.com` too. A pattern with no scheme
/// covers any, and one with no path the whole host.
pub fn matches_url(pattern: &str, url: &str) -> bool {
    let (pattern, url) = (Address::parse(pattern), Address::parse(url));
    let has_host = WildMatch::new(&pattern.host).matches(&url.host)
        || pattern.host.strip_prefix("*.") == Some(&url.host);
    let has_path = match pattern.path.strip_suffix("/*") {
        Some(folder) => url.path == folder || url.path.starts_with(&format!("{folder}/")),
        None => pattern.path.is_empty() || pattern.path == url.path,
    };
    let has_scheme =
        pattern.scheme.is_none() || url.scheme.is_none() || pattern.scheme == url.scheme;
    has_host && has_path && has_scheme && pattern.port == url.port
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn copilots_patterns() {
        for (pattern, url, expected) in [
            ("a.example", "https://me@A.EXAMPLE.:443/x", true),
            ("a.example", "http://a.example", true),
            ("a.example", "https://b.a.example", false),
            ("a.example", "https://a.example:8443", false),
            ("a.example", "https://b.example/?to=a.example", false),
            ("*.a.example", "https://a.example", true),
            ("*.a.example", "https://c.b.a.example", true),
            ("*.a.example", "https://ba.example", false),
            ("http://a.example", "https://a.example", false),
            (
                "https://a.example/docs",
                "https://a.example/docs/?a=1",
                true,
            ),
            ("https://a.example/docs", "https://a.example/docs/x", false),
            ("https://a.example/docs/*", "https://a.example/docs/x", true),
            ("https://a.example/docs/*", "https://a.example/docsx", false),
        ] {
            assert_eq!(matches_url(pattern, url), expected, "{pattern} {url}");
        }
    }
}
