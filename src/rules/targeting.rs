//! Who is picked, by preference, filter, `Taunt` and `Untargetable`.

use super::{
    AbilityId, Among, BattleRef, Group, Place, Preference, Questions, ReadStats, Side, Slot, Slots, StatusBits, Target,
    formula::Scope,
};
use std::cmp::Reverse;

/// As `any`, which the compiler does not always inline.
#[inline(always)]
fn offer(slots: impl Iterator<Item = Slot>, mut take: impl FnMut(Slot) -> bool) -> bool {
    for slot in slots {
        if take(slot) {
            return true;
        }
    }
    false
}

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
        for row in [&rows[side.index()][..], others] {
            for &slot in row {
                if test(slot) {
                    return true;
                }
            }
        }
        false
    }

    /// A team's bench or its fallen, by rank.
    #[inline(never)]
    pub(super) fn pool_off_field(self, side: Side, among: Among) -> Vec<Slot> {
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
        let is_off_field = || self.place(named) != Place::Field && !self.place(named).is_out();
        (!self.has_reserves() || named == user || !is_off_field()).then_some(named)
    }

    /// The one fighter that a target which is no group stands for, if any.
    #[inline(always)]
    pub(super) fn named_target(&self, scope: &Scope, target: &Target) -> Option<Slot> {
        match target {
            Target::Me => Some(scope.user),
            // Nobody answers themselves.
            Target::Other => self.if_in_reach(scope.user, scope.other).filter(|&other| other != scope.user),
            Target::Subject => self.if_in_reach(scope.user, scope.subject),
            Target::Adjacent | Target::Group(_) => None,
        }
    }

    /// Whether `Taunt` and `Untargetable` have a say in a group.
    #[inline(always)]
    fn is_bound(group: &Group) -> bool {
        group.among == Among::Foes && group.count.is_some()
    }

    #[inline(always)]
    fn hides(&self, target: Slot) -> bool {
        self.anyone_has(StatusBits::HIDES) && self.has(target, StatusBits::HIDES)
    }

    #[inline(always)]
    pub(super) fn hides_from(&self, group: &Group, target: Slot) -> bool {
        self.hides(target) && Self::is_bound(group)
    }

    /// Whether one of its pool can be one of a group's targets.
    #[inline(always)]
    pub(super) fn admits(&self, scope: &Scope, group: &Group, target: Slot) -> bool {
        (!self.has_effects() || self.is_alive(target) || group.among == Among::Fallen)
            && !self.hides_from(group, target)
            && group.filter.is_none_or(|filter| self.passes_filter(filter, scope, target))
    }

    #[inline(always)]
    fn has_taunters(&self, side: Side) -> bool {
        self.has_effects() && !self.lineup.taunters[side.index()].is_empty()
    }

    #[inline(always)]
    pub(super) fn is_taunted(&self, scope: &Scope, group: &Group) -> bool {
        let taunts = |&slot: &Slot| {
            self.place(slot) == Place::Field && self.has(slot, StatusBits::TAUNTS) && self.admits(scope, group, slot)
        };
        let foes = scope.user.side().other();
        self.has_taunters(foes) && Self::is_bound(group) && self.lineup.taunters[foes.index()].iter().any(taunts)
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
        let row = &self.lineup.rows[side.index()];
        match prefer {
            Preference::LowestHp => offer(self.lineup.living(side), take),
            Preference::First => offer(row.iter().copied(), take),
            Preference::Last => offer(row.iter().rev().copied(), take),
            Preference::HighestHp => {
                let mut runs = self.lineup.by_hp[side.index()].chunk_by(|one, other| one.hp == other.hp);
                runs.any(|equals| equals.iter().rev().any(|standing| take(standing.slot)))
            }
            // These two copy the row only if their first offer is not enough.
            Preference::Random => {
                let mut place = draw(row.len());
                if row.get(place).is_none_or(|&slot| take(slot)) {
                    return !row.is_empty();
                }
                let mut copy = Slots::from_slice(row);
                let rest = &mut copy[..];
                for left in (1..rest.len()).rev() {
                    rest[place] = rest[left];
                    place = draw(left);
                    if take(rest[place]) {
                        return true;
                    }
                }
                false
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

    /// The order in which a user takes a group that is in a line.
    #[inline(always)]
    fn preference(&self, user: Slot, group: &Group) -> Preference {
        match (group.prefer, group.among) {
            (Some(prefer), _) => prefer,
            (None, Among::Foes) => self.targeting(user),
            (None, _) => Preference::MostWounded,
        }
    }

    /// Adds the targets of a group to an empty list, the most preferred first. `draw` picks an index below its argument.
    #[inline(always)]
    pub fn pick(self, scope: &Scope, group: &Group, draw: &mut impl FnMut(usize) -> usize, picked: &mut Slots) {
        match group.count {
            None => self.pick_all(scope, group, picked),
            Some(wanted) if group.among.is_on_field() => self.pick_in_line(scope, group, wanted, draw, picked),
            Some(wanted) => self.pick_off_field(scope, group, wanted as usize, draw, picked),
        }
    }

    #[inline(never)]
    fn pick_all(self, scope: &Scope, group: &Group, picked: &mut Slots) {
        self.any_in_pool(
            scope.user,
            group,
            #[inline(always)]
            |slot| {
                if self.admits(scope, group, slot) {
                    picked.push(slot);
                }
                false
            },
        );
    }

    #[inline(never)]
    fn pick_in_line(
        self,
        scope: &Scope,
        group: &Group,
        mut wanted: u32,
        draw: &mut impl FnMut(usize) -> usize,
        picked: &mut Slots,
    ) {
        let side = self.side_of(scope.user, group);
        let prefer = self.preference(scope.user, group);
        // Each pass takes only taunters, only the rest, or anyone.
        let passes: &[Option<bool>] = if self.is_taunted(scope, group) { &[Some(true), Some(false)] } else { &[None] };
        for &must_taunt in passes {
            let has_enough = self.walk(
                side,
                prefer,
                draw,
                #[inline(always)]
                |slot| {
                    let is_in_pass = must_taunt.is_none_or(|must| self.has(slot, StatusBits::TAUNTS) == must);
                    if is_in_pass && self.admits(scope, group, slot) {
                        picked.push(slot);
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
        self,
        scope: &Scope,
        group: &Group,
        wanted: usize,
        draw: &mut dyn FnMut(usize) -> usize,
        picked: &mut Slots,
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
        picked.extend_from_slice(&pool[..wanted]);
    }

    /// The first target that [`Self::pick`] would give.
    #[inline(always)]
    pub fn pick_one(&self, user: Slot, group: &Group, draw: &mut impl FnMut(usize) -> usize) -> Option<Slot> {
        let side = user.side().other();
        // The usual case: the weakest foe, with nothing in the way.
        if group.among == Among::Foes
            && group.filter.is_none()
            && self.preference(user, group) == Preference::LowestHp
            && !self.has_taunters(side)
        {
            let weakest = self.lineup.living(side).next()?;
            if !self.hides(weakest) {
                return Some(weakest);
            }
        }
        self.pick_first(user, group, draw)
    }

    #[inline(never)]
    fn pick_first(self, user: Slot, group: &Group, draw: &mut impl FnMut(usize) -> usize) -> Option<Slot> {
        let mut picked = Slots::new();
        self.pick(&Scope::between(user, user), &Group { count: Some(1), ..*group }, draw, &mut picked);
        picked.first().copied()
    }

    /// Whom `Classic` chooses for an ability: its preferred foe, or the first ally, in order of preference, that it would
    /// do something for.
    #[inline(never)]
    pub fn usual_target(
        self,
        user: Slot,
        ability: AbilityId,
        group: &Group,
        draw: &mut impl FnMut(usize) -> usize,
    ) -> Option<Slot> {
        let preferred = self.pick_one(user, group, draw)?;
        if group.among == Among::Foes { Some(preferred) } else { Some(self.in_need(user, ability, group, preferred)) }
    }

    #[inline(never)]
    fn in_need(self, user: Slot, ability: AbilityId, group: &Group, preferred: Slot) -> Slot {
        if self.would_change(user, ability, Some(preferred)) {
            return preferred;
        }
        let scope = Scope::between(user, user);
        let only_mends = self.definitions()[ability].only_mends;
        let mut best = None;
        self.any_in_pool(user, group, |slot| {
            let missing = self.health(slot).missing();
            if only_mends && missing == 0 && self.statuses(slot).cleansable(self.definitions(), None).is_none() {
                return false;
            }
            let need = (Reverse(missing), self.id(slot), slot);
            if best.is_none_or(|best| need < best)
                && slot != preferred
                && self.admits(&scope, group, slot)
                && self.would_change(user, ability, Some(slot))
            {
                best = Some(need);
            }
            // Off the field the first is preferred.
            best.is_some() && !group.among.is_on_field()
        });
        best.map_or(preferred, |(_, _, slot)| slot)
    }

    /// Whether an ability's target has anyone to land on.
    #[inline(always)]
    pub fn has_target(&self, user: Slot, target: &Target) -> bool {
        match target {
            Target::Group(group) => self.has_anyone(user, group),
            Target::Me | Target::Other | Target::Subject | Target::Adjacent => true,
        }
    }

    #[inline(never)]
    fn has_anyone(self, user: Slot, group: &Group) -> bool {
        self.any_in_pool(
            user,
            group,
            #[inline(always)]
            |slot| self.admits(&Scope::between(user, user), group, slot),
        )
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
        let mut by_chance = false;
        let draw = &mut |_| {
            by_chance = true;
            0
        };
        let mut picked = Slots::new();
        self.pick(scope, group, draw, &mut picked);
        picked.iter().any(|&slot| test(slot))
            || by_chance && self.any_in_pool(scope.user, group, |slot| self.admits(scope, group, slot) && test(slot))
    }
}
