//! Which page a path leads to, and the layout that every page is set in.

use crate::ASSETS;
use crate::imports::imports_of;

const LAYOUT: &str = include_str!("../assets/layout.html");

/// A page: `assets/pages/NAME.html`, with the script and the stylesheet of that name.
///
/// The file starts with a comment of two lines, its title and its description, for the layout's head.
#[derive(Debug, PartialEq)]
pub struct Page<'a> {
    name: &'a str,
    /// The picture in `assets/press` that a shared link shows.
    card: &'a str,
}

impl<'a> Page<'a> {
    /// For a path that leads nowhere.
    pub const MISSING: Self = Self::named("missing");

    const fn named(name: &'a str) -> Self {
        Self { name, card: "hero" }
    }

    /// The page at a URL's path.
    pub fn at(path: &'a str) -> Option<Self> {
        Some(match path.trim_matches('/').split('/').collect::<Vec<_>>()[..] {
            [""] => Self::named("home"),
            [name @ ("join" | "keys" | "boards" | "games" | "judging" | "ratings" | "reference" | "press")] => {
                Self::named(name)
            }
            ["matches"] => Self::named("archive"),
            ["matches", _] => Self::named("match"),
            ["harnesses", _] => Self::named("harness"),
            ["play", _] => Self::named("play"),
            ["games", game] if ASSETS.contains(format!("games/{game}/renderer.js")) => {
                Self { name: "rules", card: game }
            }
            _ => return None,
        })
    }

    /// The whole document. `base` is the arena's own URL, since link previews take only absolute ones.
    pub fn html(&self, base: &str) -> String {
        let source = ASSETS.get_file(format!("pages/{}.html", self.name)).and_then(|file| file.contents_utf8());
        let (head, main) = source.and_then(|source| source.split_once("-->")).unwrap_or_default();
        let mut head = head.lines().skip(1);
        let mut head_line = || head.next().unwrap_or_default();
        let base = base.replace('&', "&amp;").replace('"', "&quot;").replace('<', "&lt;");
        [
            ("{main}", main.trim()),
            ("{title}", head_line()),
            ("{description}", head_line()),
            ("{imports}", &self.preloads()),
            ("{page}", self.name),
            ("{card}", self.card),
            ("{base}", &base),
        ]
        .into_iter()
        .fold(LAYOUT.into(), |html, (slot, text)| html.replace(slot, text))
    }

    fn preloads(&self) -> String {
        let links = |ending: &str, rel: &'static str| {
            let files = imports_of(&format!("pages/{}.{ending}", self.name));
            files.into_iter().map(move |file| format!("  <link {rel} href=\"/assets/{file}\">\n"))
        };
        links("css", r#"rel="preload" as="style""#).chain(links("js", r#"rel="modulepreload""#)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Asset;

    #[test]
    fn every_page_has_a_title_a_script_and_a_stylesheet() {
        let pages = ASSETS.get_dir("pages").unwrap().files();
        for name in pages.filter_map(|file| file.path().file_name()?.to_str()?.strip_suffix(".html")) {
            assert!(!Page::named(name).html("").contains("<title> ·"), "{name} has no title");
            for ending in ["js", "css"] {
                assert!(Asset::at(&format!("/assets/pages/{name}.{ending}")).is_some(), "{name} has no {ending}");
            }
        }
    }

    #[test]
    fn a_games_rules_are_shared_with_its_own_card() {
        let html = Page::at("/games/heft").unwrap().html("https://arena.example");
        assert!(html.contains(r#"content="https://arena.example/assets/press/heft-og.png""#));
        assert_eq!(Page::at("/games/chess"), None);
    }

    #[test]
    fn a_base_url_cannot_break_out_of_its_attribute() {
        assert!(!Page::MISSING.html(r#"http://a"><b>"#).contains("<b>"));
    }
}
