//! Changes to a fighter's base stats and to its team's.

use super::{
    AnyStat, BattleMut, BattleRef, Chance, Event, EventMode, Fixed, ReadStats, Sink, Slot, Stat, WritePlace, WriteStats,
};

impl<R: ReadStats> BattleRef<'_, R> {
    /// The value that `Change` adds to and `Set` replaces.
    #[inline]
    pub fn base_value(&self, slot: Slot, stat: AnyStat) -> Fixed {
        match stat {
            AnyStat::Fighter(stat) => self.base_stat(slot, stat),
            AnyStat::Team(stat) => self.team_stats.get(slot.side(), stat),
        }
    }

    /// The value that formulas read.
    #[inline]
    pub fn effective_value(&self, slot: Slot, stat: AnyStat) -> Fixed {
        match stat {
            AnyStat::Fighter(stat) => self.stat(slot, stat),
            AnyStat::Team(_) => self.base_value(slot, stat),
        }
    }
}

impl<R: WritePlace + WriteStats, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    pub fn change_stat(&mut self, target: Slot, stat: AnyStat, by: Fixed) {
        self.set_stat(target, stat, self.view().base_value(target, stat).plus(by));
    }

    pub(super) fn set_stat(&mut self, target: Slot, stat: AnyStat, value: Fixed) {
        let value = stat.clamp(value);
        let by = value.minus(self.view().base_value(target, stat));
        match stat {
            AnyStat::Fighter(stat) => {
                self.fighters.set_base_stat(target, stat, value);
                self.emit(|battle| Event::Changed {
                    target: battle.id(target),
                    stat: battle.definitions().stat_name(stat),
                    by,
                    value,
                });
                if stat == Stat::Speed {
                    self.scheduler.turns.speed.is_sorted = false;
                } else if stat == Stat::Health {
                    self.follow_unit_health(target, EventMode::WithEvents);
                }
            }
            AnyStat::Team(stat) => {
                let side = target.side();
                self.team_stats.set(side, stat, value);
                self.emit(|battle| Event::TeamChanged { side, stat: battle.definitions()[stat].clone(), by, value });
            }
        }
    }
}
