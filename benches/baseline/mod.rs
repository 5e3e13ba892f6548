//! The speed baseline: the team-battle rules hard-coded the textbook way (sort each round, scan for the weakest
//! foe), with no allocation per battle, no abilities and no statuses.

use std::cmp::Reverse;

#[derive(Clone, Copy)]
pub struct Monster {
    pub team: usize,
    pub id: i64,
    pub health: i64,
    pub attack: i64,
    pub defense: i64,
    pub speed: i64,
    pub roll_max: i64,
}

/// SplitMix64: one add and two multiplies a draw, so the baseline loses no time to its dice.
struct Dice(u64);

impl Dice {
    fn up_to(&mut self, max: i64) -> i64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut z = self.0;
        z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((u128::from(z ^ (z >> 31)) * (max as u128 + 1)) >> 64) as i64
    }
}

#[expect(dead_code, reason = "counted only so that the baseline does a batch's work")]
pub struct Totals {
    wins: [u64; 2],
    pub rounds: u64,
    attacks: u64,
    dealt: Vec<i64>,
}

pub fn run(roster: &[Monster], runs: u64) -> Totals {
    let (mut wins, mut rounds, mut attacks) = ([0u64; 2], 0u64, 0u64);
    let mut dealt = vec![0i64; roster.len()];
    let mut dice = Dice(1);
    let mut monsters = roster.to_vec();
    let mut teams = [Vec::new(), Vec::new()];
    let mut order = Vec::new();

    for _ in 0..runs {
        monsters.copy_from_slice(roster);
        for (side, team) in teams.iter_mut().enumerate() {
            team.clear();
            team.extend((0..roster.len()).filter(|&i| roster[i].team == side));
        }
        'battle: loop {
            rounds += 1;
            order.clear();
            order.extend(teams.iter().flatten().copied());
            order.sort_unstable_by_key(|&i| (Reverse(monsters[i].speed), monsters[i].id));
            for &actor in &order {
                let attacker = monsters[actor];
                if attacker.health <= 0 {
                    continue;
                }
                let foes = &mut teams[1 - attacker.team];
                let slot = (0..foes.len())
                    .min_by_key(|&slot| (monsters[foes[slot]].health, monsters[foes[slot]].id))
                    .expect("a living foe");
                let target = &mut monsters[foes[slot]];
                let damage = (attacker.attack + dice.up_to(attacker.roll_max) - target.defense).max(1);
                target.health -= damage;
                dealt[actor] += damage;
                attacks += 1;
                if target.health <= 0 {
                    foes.swap_remove(slot);
                    if foes.is_empty() {
                        wins[attacker.team] += 1;
                        break 'battle;
                    }
                }
            }
        }
    }
    Totals { wins, rounds, attacks, dealt }
}
