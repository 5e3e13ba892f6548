//! Who is picked, by preference, filter, `Taunt` and `Untargetable`.

use super::{
    AbilityId, Among, BattleRef, Group, Place, Preference, Questions, ReadStats, Side, Slot, StatusBits, Target,
    formula::Scope,
};
use std::cmp::Reverse;

impl<R: ReadStats> BattleRef<'_, R> {
    /// The side that a group of foes or allies is on.
    #[inline(always)]
    pub fn side_of(&self, user: Slot, group: &Group) -> Side {
        if group.among == Among::Foes { user.side().other() } else { user.side() }
    }

    /// Whether `test` holds for any of those whom a group is drawn from.
    #[inline(always)]
    pub(super) fn any_in_pool(&self, user: Slot, group: &Group, mut test: impl FnMut(Slot) -> bool) -> bool {
        let side = self.side_of(user, group);
        if !group.among.is_on_field() {
            return self.pool_off_field(side, group.among).into_iter().any(test);
        }
        let rows = &self.lineup.rows;
        let others = if group.among == Among::Everyone { &rows[side.other().index()][..] } else { &[] };
        rows[side.index()].iter().chain(others).any(|&slot| test(slot))
    }

    /// A team's bench or its fallen, by rank.
    #[inline(never)]
    pub(super) fn pool_off_field(&self, side: Side, among: Among) -> Vec<Slot> {
        let mut pool: Vec<_> = self.slots().filter(|&slot| slot.side() == side && self.is_among(among, slot)).collect();
        pool.sort_by_key(|&slot| self.line_key(slot));
        pool
    }

    /// Whether a fighter on the right side is where a group is drawn from.
    pub(super) fn is_among(&self, among: Among, slot: Slot) -> bool {
        match among {
            Among::Foes | Among::Allies | Among::Everyone => self.place(slot) == Place::Field,
            Among::Bench => self.place(slot) == Place::Bench,
            Among::Fallen => self.is_fallen(slot) && !self.has(slot, StatusBits::BYSTANDER),
        }
    }

    /// The fighter that `Other` or `Subject` names, unless it is out of their reach off the field.
    #[inline(always)]
    pub(super) fn if_in_reach(&self, user: Slot, named: Slot) -> Option<Slot> {
        let place = self.place(named);
        (named == user || place == Place::Field || place.is_out()).then_some(named)
    }

    /// Whether `Taunt` and `Untargetable` have a say in a group.
    #[inline(always)]
    fn is_bound(group: &Group) -> bool {
        group.among == Among::Foes && group.count.is_some()
    }

    #[inline(always)]
    pub(super) fn hides_from(&self, group: &Group, target: Slot) -> bool {
        Self::is_bound(group) && self.anyone_has(StatusBits::HIDES) && self.has(target, StatusBits::HIDES)
    }

    /// Whether one of its pool can be one of a group's targets.
    #[inline(always)]
    pub(super) fn admits(&self, scope: &Scope, group: &Group, target: Slot) -> bool {
        (!self.has_effects() || self.is_alive(target) || group.among == Among::Fallen)
            && !self.hides_from(group, target)
            && self.holds(group.filter, &Scope { target, ..*scope })
    }

    #[inline(always)]
    pub(super) fn is_taunted(&self, scope: &Scope, group: &Group) -> bool {
        let taunts = |&slot: &Slot| {
            slot.side() != scope.user.side()
                && self.place(slot) == Place::Field
                && self.has(slot, StatusBits::TAUNTS)
                && self.admits(scope, group, slot)
        };
        self.has_effects() && Self::is_bound(group) && self.lineup.taunters.iter().any(taunts)
    }

    /// Offers a side's living to `take` in order of preference, until it has had enough and says so.
    #[inline(always)]
    fn walk(
        &self,
        side: Side,
        prefer: Preference,
        draw: &mut impl FnMut(usize) -> usize,
        mut take: impl FnMut(Slot) -> bool,
    ) -> bool {
        match prefer {
            Preference::LowestHp => self.lineup.living(side).any(take),
            other => self.walk_otherwise(side, other, draw, &mut take),
        }
    }

    fn walk_otherwise(
        &self,
        side: Side,
        prefer: Preference,
        draw: &mut dyn FnMut(usize) -> usize,
        take: &mut dyn FnMut(Slot) -> bool,
    ) -> bool {
        let row = &self.lineup.rows[side.index()];
        match prefer {
            Preference::LowestHp => self.lineup.living(side).any(take),
            Preference::First => row.iter().copied().any(take),
            Preference::Last => row.iter().rev().copied().any(take),
            Preference::HighestHp => {
                let mut rest = &self.lineup.by_hp[side.index()][..];
                while let Some(first) = rest.first() {
                    let (equals, weaker) = rest.split_at(rest.partition_point(|standing| standing.hp == first.hp));
                    if equals.iter().rev().any(|standing| take(standing.slot)) {
                        return true;
                    }
                    rest = weaker;
                }
                false
            }
            // These two copy the row only if their first offer is not enough.
            Preference::Random => {
                let mut place = draw(row.len());
                if row.get(place).is_none_or(|&slot| take(slot)) {
                    return !row.is_empty();
                }
                let mut rest = row.clone();
                (1..row.len()).any(|_| {
                    rest.swap_remove(place);
                    place = draw(rest.len());
                    take(rest[place])
                })
            }
            Preference::MostWounded => {
                let standings = self.lineup.by_hp[side.index()].iter().rev();
                let needs = standings.map(|each| (each.hp - self.lineup.max_hp[each.slot.index()], each.id, each.slot));
                needs.clone().min().is_some_and(|need| take(need.2)) || {
                    let mut rest: Vec<_> = needs.collect();
                    rest.sort();
                    rest.into_iter().skip(1).any(|need| take(need.2))
                }
            }
        }
    }

    /// Gives `take` the targets of a group, the most preferred first. `draw` picks an index below its argument.
    #[inline(always)]
    pub fn pick(&self, scope: &Scope, group: &Group, mut draw: impl FnMut(usize) -> usize, mut take: impl FnMut(Slot)) {
        let side = self.side_of(scope.user, group);
        let Some(mut wanted) = group.count else {
            self.any_in_pool(scope.user, group, |slot| {
                if self.admits(scope, group, slot) {
                    take(slot);
                }
                false
            });
            return;
        };
        if !group.among.is_on_field() {
            return self.pick_off_field(scope, group, wanted as usize, &mut draw, &mut take);
        }
        let prefer = match (group.prefer, group.among) {
            (Some(prefer), _) => prefer,
            (None, Among::Foes) => self.targeting(scope.user),
            (None, _) => Preference::MostWounded,
        };
        // Each pass takes only taunters, only the rest, or anyone.
        let passes: &[Option<bool>] = if self.is_taunted(scope, group) { &[Some(true), Some(false)] } else { &[None] };
        for &must_taunt in passes {
            let has_enough = self.walk(
                side,
                prefer,
                &mut draw,
                #[inline(always)]
                |slot| {
                    let is_in_pass = must_taunt.is_none_or(|must| self.has(slot, StatusBits::TAUNTS) == must);
                    if is_in_pass && self.admits(scope, group, slot) {
                        take(slot);
                        wanted -= 1;
                    }
                    wanted == 0
                },
            );
            if has_enough {
                return;
            }
        }
    }

    #[inline(never)]
    fn pick_off_field(
        &self,
        scope: &Scope,
        group: &Group,
        wanted: usize,
        draw: &mut dyn FnMut(usize) -> usize,
        take: &mut dyn FnMut(Slot),
    ) {
        let mut pool = self.pool_off_field(scope.user.side(), group.among);
        pool.retain(|&slot| self.admits(scope, group, slot));
        let wanted = wanted.min(pool.len());
        match group.prefer.unwrap_or(Preference::First) {
            Preference::First => {}
            Preference::Last => pool.reverse(),
            Preference::LowestHp => pool.sort_by_key(|&slot| (self.health(slot).hp(), self.id(slot))),
            Preference::HighestHp => pool.sort_by_key(|&slot| (-self.health(slot).hp(), self.id(slot))),
            Preference::MostWounded => pool.sort_by_key(|&slot| (-self.health(slot).missing(), self.id(slot))),
            Preference::Random => {
                for place in 0..wanted {
                    let drawn = place + draw(pool.len() - place);
                    pool.swap(place, drawn);
                }
            }
        }
        pool.into_iter().take(wanted).for_each(take);
    }

    /// The first target that [`Self::pick`] would give.
    #[inline(always)]
    pub fn pick_one(&self, user: Slot, group: &Group, draw: impl FnMut(usize) -> usize) -> Option<Slot> {
        let mut picked = None;
        self.pick(&Scope::between(user, user), &Group { count: Some(1), ..*group }, draw, |slot| picked = Some(slot));
        picked
    }

    /// Whom `Classic` chooses for an ability: its preferred foe, or the first ally, in order of preference, that it would
    /// do something for.
    #[inline(always)]
    pub fn usual_target(
        &self,
        user: Slot,
        ability: AbilityId,
        group: &Group,
        draw: impl FnMut(usize) -> usize,
    ) -> Option<Slot> {
        let preferred = self.pick_one(user, group, draw)?;
        if group.among == Among::Foes { Some(preferred) } else { Some(self.in_need(user, ability, group, preferred)) }
    }

    #[inline(never)]
    fn in_need(&self, user: Slot, ability: AbilityId, group: &Group, preferred: Slot) -> Slot {
        if self.would_change(user, ability, Some(preferred)) {
            return preferred;
        }
        let scope = Scope::between(user, user);
        let mut best = None;
        self.any_in_pool(user, group, |slot| {
            if slot != preferred && self.admits(&scope, group, slot) && self.would_change(user, ability, Some(slot)) {
                let need = (Reverse(self.health(slot).missing()), self.id(slot), slot);
                best = Some(best.map_or(need, |best| need.min(best)));
            }
            // Off the field the first is preferred.
            best.is_some() && !group.among.is_on_field()
        });
        best.map_or(preferred, |(_, _, slot)| slot)
    }

    /// Whether `test` holds for anyone whom a target could land on, judged without dice.
    pub fn reaches(&self, scope: &Scope, target: &Target, mut test: impl FnMut(Slot) -> bool) -> bool {
        let group = match target {
            Target::Me => return test(scope.user),
            Target::Other => return test(scope.other),
            Target::Subject => return test(scope.subject),
            Target::Adjacent => return self.neighbours(scope.target).any(test),
            Target::Group(group) => group,
        };
        if group.count.is_none() {
            return self.any_in_pool(scope.user, group, |slot| self.admits(scope, group, slot) && test(slot));
        }
        let mut found = false;
        let mut by_chance = false;
        let draw = |_| {
            by_chance = true;
            0
        };
        self.pick(scope, group, draw, |slot| found = found || test(slot));
        found || by_chance && self.any_in_pool(scope.user, group, |slot| self.admits(scope, group, slot) && test(slot))
    }
}
