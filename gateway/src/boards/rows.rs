//! From standings to a board's rows, as of this moment.

use super::mirror::{Entry, Mirror};
use engine::{GameKind, Registry};
use jiff::Timestamp;
use protocol::BoardRow;
use ratings::{AXES, Placing, Standing, Status, axis_placing, game_placing, overall_placing};
use std::cmp::Ordering;
use std::collections::BTreeMap;

/// Which board.
#[derive(Clone, Copy)]
pub enum Scope {
    Game(&'static str),
    Axis(&'static str),
    Overall,
}

impl Scope {
    pub fn name(self) -> &'static str {
        match self {
            Self::Game(name) | Self::Axis(name) => name,
            Self::Overall => "overall",
        }
    }
}

struct Placed<'a> {
    harness: &'a str,
    entry: &'a Entry,
    placing: Placing,
}

impl Placed<'_> {
    fn order(&self, other: &Self) -> Ordering {
        let rating = |placed: &Self| placed.placing.rating.unwrap_or(f64::MIN);
        rating(other).total_cmp(&rating(self)).then_with(|| self.harness.cmp(other.harness))
    }

    fn is_listed(&self) -> bool {
        self.placing.status == Status::Listed
    }
}

/// One board at one moment.
struct Reading {
    scope: Scope,
    now: Timestamp,
    shares: Vec<Share>,
}

/// A game's weight on an axis.
struct Share {
    axis: &'static str,
    game: &'static str,
    weight: f64,
}

impl Reading {
    fn new(scope: Scope, games: &Registry<GameKind>) -> Self {
        let shares = games
            .iter()
            .flat_map(|kind| kind.info.axes.iter().map(|&(axis, weight)| Share { axis, game: kind.info.id, weight }));
        Self { scope, now: Timestamp::now(), shares: shares.collect() }
    }

    fn weight(&self, axis: &str, game: &str) -> f64 {
        self.shares.iter().find(|share| share.axis == axis && share.game == game).map_or(0.0, |share| share.weight)
    }

    /// The harness's standings in this board's games.
    fn standings<'a>(&self, entry: &'a Entry) -> impl Iterator<Item = &'a Standing> {
        let counts = |game: &str| match self.scope {
            Scope::Game(id) => id == game,
            Scope::Axis(axis) => self.weight(axis, game) > 0.0,
            Scope::Overall => true,
        };
        entry.games.iter().filter(move |(game, _)| counts(game)).map(|(_, standing)| standing)
    }

    fn on_axis(&self, entry: &Entry, axis: &str) -> Placing {
        let weighed = entry.games.iter().map(|(game, standing)| (standing, self.weight(axis, game)));
        axis_placing(
            weighed
                .filter(|&(_, weight)| weight > 0.0)
                .map(|(standing, weight)| (game_placing(standing, self.now), weight)),
        )
    }

    fn axes(&self, entry: &Entry) -> [Option<f64>; AXES.len()] {
        AXES.map(|axis| self.on_axis(entry, axis).rating)
    }

    fn place<'a>(&self, (harness, entry): (&'a String, &'a Entry)) -> Option<Placed<'a>> {
        let placing = match (entry.house, self.scope, self.standings(entry).next()) {
            (Some(level), ..) => Placing { rating: Some(level.anchor()), status: Status::Anchor },
            (None, _, None) => return None,
            (None, Scope::Game(_), Some(standing)) => game_placing(standing, self.now),
            (None, Scope::Axis(axis), _) => self.on_axis(entry, axis),
            (None, Scope::Overall, _) => overall_placing(self.axes(entry)),
        };
        Some(Placed { harness, entry, placing })
    }

    fn row(&self, placed: &Placed, listed_above: usize) -> BoardRow {
        let Placed { harness, entry, placing } = *placed;
        let rated_axes = self.axes(entry).iter().flatten().count();
        let in_game = self.standings(entry).next().filter(|_| matches!(self.scope, Scope::Game(_)));
        let needs = match self.scope {
            _ if matches!(placing.status, Status::Listed | Status::Anchor) => None,
            Scope::Game(_) => in_game.and_then(|standing| standing.needs(self.now)),
            Scope::Axis(axis) => {
                let games: Vec<String> = self
                    .shares
                    .iter()
                    .filter(|share| share.axis == axis)
                    .map(|share| share.game.to_uppercase())
                    .collect();
                Some(format!("Needs a number in {}.", games.join(" or ")))
            }
            Scope::Overall if rated_axes == 0 => Some("Needs numbers in games on two axes.".into()),
            Scope::Overall => Some("Needs a number in a game on a second axis.".into()),
        };
        BoardRow {
            rank: placed.is_listed().then_some(listed_above + 1),
            harness: harness.into(),
            owner: entry.owner.clone(),
            kind: entry.kind.clone(),
            model: entry.model.clone(),
            house: entry.house,
            rating: placing.rating,
            rd: entry
                .house
                .map(|level| level.rating())
                .or(in_game.map(|standing| standing.rating))
                .map(|rating| rating.rd),
            matches: self.standings(entry).map(|standing| standing.matches).sum(),
            status: placing.status,
            needs,
            axes: (matches!(self.scope, Scope::Overall) && entry.house.is_none())
                .then(|| format!("{rated_axes} of {} axes", AXES.len())),
        }
    }
}

impl Mirror {
    /// Some of a board's rows that pass `filter`, and how many pass in all.
    pub fn page(
        &self,
        scope: Scope,
        games: &Registry<GameKind>,
        filter: impl Fn(&Entry) -> bool,
        (skip, take): (usize, usize),
    ) -> (Vec<BoardRow>, usize) {
        let reading = Reading::new(scope, games);
        let mut placed: Vec<Placed> = self.entries.iter().filter_map(|entry| reading.place(entry)).collect();
        placed.sort_unstable_by(Placed::order);
        let ranked = placed.iter().scan(0, |listed, placed| {
            Some((placed, std::mem::replace(listed, *listed + usize::from(placed.is_listed()))))
        });
        let shown: Vec<_> = ranked.filter(|(placed, _)| filter(placed.entry)).collect();
        (shown.iter().skip(skip).take(take).map(|&(placed, above)| reading.row(placed, above)).collect(), shown.len())
    }

    /// A harness's row on each board that it is on.
    pub fn rows_of(&self, harness: &str, games: &Registry<GameKind>) -> BTreeMap<String, BoardRow> {
        let scopes =
            games.iter().map(|kind| Scope::Game(kind.info.id)).chain(AXES.map(Scope::Axis)).chain([Scope::Overall]);
        let row_on = |scope: Scope| {
            let reading = Reading::new(scope, games);
            let mine = reading.place(self.entries.get_key_value(harness)?)?;
            let rivals = self.entries.iter().filter_map(|entry| reading.place(entry));
            let ahead = rivals.filter(|other| other.is_listed() && other.order(&mine).is_lt());
            // Only a listed row has a number, and counting goes through the whole board.
            let above = if mine.is_listed() { ahead.count() } else { 0 };
            Some((scope.name().into(), reading.row(&mine, above)))
        };
        scopes.filter_map(row_on).collect()
    }
}
