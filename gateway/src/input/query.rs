//! A request's query, and the page of a list that it asks for.

use super::bad;
use crate::Gateway;
use crate::reply::Result;
use actix_web::{HttpRequest, web};
use std::ops::RangeInclusive;

const PAGE: i64 = 100;
const MAX_PAGE: i64 = 1000;

/// A request's query. Names that a route does not know are passed over.
#[derive(Default)]
pub struct Query(Vec<(String, String)>);

/// Where a page starts and how long it is.
pub struct Page {
    pub after: Option<i64>,
    pub limit: i64,
}

impl Query {
    pub fn of(request: &HttpRequest) -> Result<Self> {
        Self::parse(request.query_string())
    }

    pub fn parse(query: &str) -> Result<Self> {
        let pairs = web::Query::<Vec<(String, String)>>::from_query(query);
        let pairs = pairs.map_err(|error| bad(error.to_string()))?.into_inner();
        if pairs.iter().any(|(_, value)| value.contains('\0')) {
            return Err(bad("The query holds a NUL character.").into());
        }
        Ok(Self(pairs))
    }

    pub fn set(&mut self, name: &str, value: String) {
        self.0.push((name.into(), value));
    }

    /// The last value given for `name`, so that one can be added to a `next` URL. An empty one counts as none.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.0
            .iter()
            .rev()
            .find(|(key, _)| key == name)
            .map(|(_, value)| value.trim())
            .filter(|value| !value.is_empty())
    }

    /// A value that `read` knows; `wanted` says what that is.
    pub fn read<T>(&self, name: &str, wanted: &str, read: impl FnOnce(&str) -> Option<T>) -> Result<Option<T>> {
        let value = self
            .text(name)
            .map(|text| read(text).ok_or_else(|| bad(format!("\"{name}\" in the query must be {wanted}."))));
        Ok(value.transpose()?)
    }

    pub fn whole(&self, name: &str, range: RangeInclusive<i64>) -> Result<Option<i64>> {
        let wanted = format!("a whole number from {} to {}", range.start(), range.end());
        self.read(name, &wanted, |text| text.parse().ok().filter(|number| range.contains(number)))
    }

    pub fn page(&self) -> Result<Page> {
        let after =
            self.read("after", "as it is in a \"next\" URL", |text| text.parse().ok().filter(|&after| after >= 0))?;
        Ok(Page { after, limit: self.whole("limit", 1..=MAX_PAGE)?.unwrap_or(PAGE) })
    }
}

impl Page {
    /// One more than the page holds, to learn whether there is another.
    pub fn fetch(&self) -> i64 {
        self.limit + 1
    }

    /// Cuts `rows` to the page, and returns the next page's URL if there are more.
    pub fn cut<T>(
        &self,
        rows: &mut Vec<T>,
        gateway: &Gateway,
        request: &HttpRequest,
        key: impl Fn(&T) -> i64,
    ) -> Option<String> {
        (rows.len() as i64 > self.limit).then(|| {
            rows.truncate(self.limit as usize);
            let kept = request.query_string().split('&').filter(|pair| !pair.is_empty() && !pair.starts_with("after="));
            let query: String = kept.flat_map(|pair| [pair, "&"]).collect();
            format!("{}{}?{query}after={}", gateway.base_url(request), request.path(), rows.last().map_or(0, key))
        })
    }
}
