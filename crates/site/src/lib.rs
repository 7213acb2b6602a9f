//! The pages and renderers, embedded in the binary. Pages are static, and get all their data from the JSON API.

use include_dir::{Dir, include_dir};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

const CONTENT_TYPES: &[(&str, &str)] = &[
    ("html", "text/html; charset=utf-8"),
    ("css", "text/css; charset=utf-8"),
    ("js", "text/javascript; charset=utf-8"),
    ("svg", "image/svg+xml"),
    ("png", "image/png"),
    ("txt", "text/plain; charset=utf-8"),
];

/// One embedded file.
pub struct Asset {
    /// Its media type.
    pub content_type: &'static str,
    /// Its contents.
    pub bytes: &'static [u8],
}

/// The page or file at a URL's path.
pub fn find(path: &str) -> Option<Asset> {
    let file = match path.trim_matches('/').split('/').collect::<Vec<_>>()[..] {
        [""] => "home.html",
        ["play", _] => "play.html",
        _ => path.strip_prefix("/assets/")?,
    };
    let (_, content_type) = CONTENT_TYPES.iter().find(|(ending, _)| file.rsplit('.').next() == Some(ending))?;
    Some(Asset { content_type, bytes: ASSETS.get_file(file)?.contents() })
}
