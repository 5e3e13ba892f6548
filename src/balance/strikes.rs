//! How many strikes it takes to kill, and the attack that would save one.

use crate::{
    rules::{Fixed, Scope, Setup, Slot, limits},
    sim::Sim,
};

/// The plain strikes, at a middling roll, that one unhurt fighter needs to kill another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StrikesToKill {
    /// `None` if it deals no damage.
    pub strikes: Option<i64>,
    /// The least attack that would need fewer, and how many it would need.
    pub breakpoint: Option<(i64, i64)>,
}

/// A row for each attacker with a cell for each target. Both are places in the file, counted through both teams.
pub fn strikes_to_kill(setup: &Setup, attackers: &[usize], targets: &[usize]) -> Vec<Vec<StrikesToKill>> {
    let mut sim = Sim::new(setup, 0);
    let slot = |index: usize| Slot::new(index, setup.fighters[index].fighter.side);
    let mut kill = |attacker: usize, target: usize| {
        let own = setup.fighters[attacker].attack.0.floor();
        let mut strikes_with = |attack: i64| {
            sim.fighters.bundles_mut()[attacker].attack.0 = Fixed::whole(attack);
            let damage = sim.view(setup).usual_damage(Scope::between(slot(attacker), slot(target)));
            (damage > 0).then(|| (sim.fighters.bundles()[target].health.hp() + damage - 1) / damage)
        };
        let strikes = strikes_with(own);
        let mut saving = |attack| strikes_with(attack).filter(|&fewer| strikes.is_none_or(|now| fewer < now));
        let mut too_little = own;
        let mut enough = limits::STAT;
        while enough - too_little > 1 {
            let middle = too_little.midpoint(enough);
            *(if saving(middle).is_some() { &mut enough } else { &mut too_little }) = middle;
        }
        let breakpoint = saving(enough).map(|fewer| (enough, fewer));
        sim.fighters.bundles_mut()[attacker].attack = setup.fighters[attacker].attack;
        StrikesToKill { strikes, breakpoint }
    };
    attackers.iter().map(|&attacker| targets.iter().map(|&target| kill(attacker, target)).collect()).collect()
}
