//! The part of a filter that asks who played.

use crate::{
    board::Colour,
    record::{Detail, RawRecords, comparable},
};

/// What a player can be to a filter.
#[derive(Clone, Copy)]
pub(super) enum Role {
    Player,
    Opponent,
    Black,
    White,
}

/// The names for each [`Role`], as they were given.
pub(super) struct Players<'a>([Vec<&'a str>; 4]);

/// For each [`Role`], whether a name may have it.
#[derive(Clone, Copy)]
struct Roles([bool; 4]);

impl<'a> Players<'a> {
    pub fn of(roles_and_names: impl Iterator<Item = (Role, &'a str)>) -> Self {
        let mut players = Self(Default::default());
        roles_and_names.for_each(|(role, name)| players.0[role as usize].push(name));
        players
    }

    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.0.iter().flatten().copied()
    }

    fn roles_of(&self) -> impl Fn(&str) -> Roles {
        let wanted =
            self.0.each_ref().map(|names| names.iter().map(|name| comparable(name)).collect::<Vec<_>>());
        move |name| {
            let name = comparable(name);
            Roles(
                wanted
                    .each_ref()
                    .map(|names| names.is_empty() || (!name.is_empty() && names.contains(&name))),
            )
        }
    }

    pub fn is_empty(&self) -> bool {
        self.names().next().is_none()
    }

    /// Whether the figures are to be from one player's side.
    pub fn takes_sides(&self) -> bool {
        [Role::Player, Role::Opponent].iter().any(|&role| !self.0[role as usize].is_empty())
    }

    /// A function from a record's number to the colour from whose side it passes, if it does. A batch has few different
    /// names, so each is compared only once.
    pub fn sides_in<'r, 'b>(
        &self,
        records: &'r RawRecords<'b>,
    ) -> impl Fn(usize) -> Option<Colour> + use<'r, 'b> {
        let roles: Vec<Roles> = records.names.iter().copied().map(self.roles_of()).collect();
        move |number| {
            let roles_with = |colour| roles[records.string_id(Detail::player(colour), number)];
            side(roles_with(Colour::Black), roles_with(Colour::White))
        }
    }
}

/// The colour from whose side a game passes.
fn side(Roles(black): Roles, Roles(white): Roles) -> Option<Colour> {
    let meet = |player: [bool; 4], opponent: [bool; 4]| {
        player[Role::Player as usize] && opponent[Role::Opponent as usize]
    };
    if !black[Role::Black as usize] || !white[Role::White as usize] {
        None
    } else if meet(black, white) {
        Some(Colour::Black)
    } else {
        meet(white, black).then_some(Colour::White)
    }
}
