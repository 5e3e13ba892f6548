//! Both puzzles' examples, on the real plugin in a headless app.

mod support;

use bevy::prelude::*;
use fray::{
    BattleSimulator, CombatPlugin, Monster, Scenario, SimulationError, battle,
    log::{Format, Log},
    rules::{Event, TurnScheduler},
    simulate_battle,
};
use support::{Folder, assert_says};

/// Each round's strikes: the units, the damage and the kills.
const DUEL: [&[(u32, u32, u32)]; 5] = [
    &[(20, 200, 5), (11, 154, 4)],
    &[(16, 160, 4), (7, 98, 3)],
    &[(13, 130, 3), (4, 56, 1)],
    &[(12, 120, 3), (1, 14, 1)],
    &[(11, 110, 1)],
];

const TEAM_LOG: [&str; 3] = [
    "Monster 1 attacked Monster 2 for 15 damage",
    "Monster 2 attacked Monster 1 for 5 damage",
    "Monster 1 attacked Monster 2 for 15 damage",
];

fn duel_log() -> Vec<String> {
    let (mut lines, mut targets) = (Vec::new(), 16);
    for (round, strikes) in (1..).zip(DUEL) {
        lines.push(format!("Round {round}"));
        let turns = [("Minotaur", "Unicorn", "----------"), ("Unicorn", "Minotaur", "##########")];
        for (&(units, damage, kills), (attacker, target, rule)) in strikes.iter().zip(turns) {
            let strike = format!("{units} {attacker}(s) attack(s) {targets} {target}(s) dealing {damage} damage");
            lines.extend([strike, format!("{kills} unit(s) perish"), rule.into()]);
            targets = units;
        }
    }
    lines.push("Minotaur won! 11 unit(s) left".into());
    lines
}

fn rendered(name: &str, format: Format) -> Vec<String> {
    let (setup, mut app) = (Scenario::open(name).unwrap().setup, App::new());
    let (mut log, mut lines) = (Log::new(format, &setup), Vec::new());
    app.add_plugins((MinimalPlugins, CombatPlugin));
    battle::start(app.world_mut(), setup, 0);
    while app.world().resource::<TurnScheduler>().outcome().is_none() {
        app.update();
        lines.extend(app.world_mut().resource_mut::<Messages<Event>>().drain().flat_map(|event| log.lines(&event)));
    }
    lines
}

#[test]
fn the_plugins_events_are_the_stack_duels_log() {
    assert_eq!(rendered("builtin:stack-duel", Format::Duel), duel_log());
}

#[test]
fn the_plugins_events_are_the_team_battles_log() {
    assert_eq!(rendered("builtin:team-battle", Format::Strikes), TEAM_LOG);
}

#[test]
fn simulate_battle_gives_the_team_battles_log() {
    assert_eq!(
        simulate_battle(vec![Monster::new(1, 50, 20, 5, 10)], [Monster::new(2, 30, 10, 5, 5)]).unwrap(),
        TEAM_LOG
    );
}

#[test]
fn bad_teams_of_monsters_are_errors() {
    let monster = Monster::new(1, 5, 1, 1, 1);
    let against = |team: &[Monster]| BattleSimulator::new([monster], team).unwrap_err();
    assert_eq!(against(&[]), SimulationError::TeamSize(0));
    assert_eq!(against(&[monster]), SimulationError::RepeatedId(1));
    assert_eq!(against(&[Monster { id: 2, hp: 0, ..monster }]), SimulationError::OutOfRange(2, "hp"));
    assert_eq!(
        against(&[Monster { id: 2, multiplier: f64::NAN, ..monster }]),
        SimulationError::OutOfRange(2, "multiplier")
    );
}

#[test]
fn monsters_fight_past_the_usual_round_limit() {
    assert_eq!(
        simulate_battle([Monster::new(1, 10_500, 1, 0, 0)], [Monster::new(2, 10_500, 1, 0, 0)]).unwrap().len(),
        20_999
    );
}

#[test]
fn a_duel_reads_the_same_however_it_is_typed_or_exported() {
    let utf16: Vec<u8> =
        "\u{feff}Minotaur\t20\t35\t10\r\nUnicorn\t16\t40\t14".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let forms: [&[u8]; 13] = [
        b"Minotaur;20;35;10 Unicorn;16;40;14",
        b"\xef\xbb\xbfMinotaur;20;35;10;\r\n;;;\r\nUnicorn;16;40;14;\r\n",
        b"Match of 3 May, 2026\n\nName,Amount,Health,Damage\n\"Minotaur\",\"20\",35,10\n Unicorn , 16 , 40 , 14\n",
        b"name;damage;health;amount\nMinotaur;10;35;20\nUnicorn;14;40;16\n",
        b"\"Minotaur;20;35;10\"\r\"Unicorn;16;40;14\"",
        b";Minotaur;20.0;35;10\n;Unicorn;16;40;14",
        b"Unit,HP,Count,Damage\nMinotaur,35,20,10\nUnicorn,40,16,14\n",
        b"Dmg\tCreature\tHP amount\tQty\n10\tMinotaur\t35\t20\n14\tUnicorn\t40\t16\n",
        b"name hp count damage\nMinotaur;35;20;10\nUnicorn;40;16;14\n",
        b"name|hitpoints|count|dmg\nMinotaur;35;20;10\nUnicorn;40;16;14\n",
        b"Attacker;1-unit hp;Units;Damage\nMinotaur;35;20;10\nUnicorn;40;16;14\n",
        b"Duel, round one, north, field\nMinotaur;20;35;10\nUnicorn;16;40;14\n",
        &utf16,
    ];
    for form in forms {
        assert_eq!(Folder::new().write("duel.txt", form).out("duel duel.txt"), duel_log().join("\n") + "\n");
    }
}

#[test]
fn a_bad_duel_is_told_where_and_why() {
    let cases: [(&[u8], &[&str]); 10] = [
        (b"Orc;1;2\nElf;1;2;3", &["duel.txt:1:1", "missing damage"]),
        (b"Orc;1;2;3\nElf;1.000;2;3", &["duel.txt:2:1", "amount", "1.000"]),
        (b"Name;HP;Size;Damage\nOrc;1;2;3\nElf;1;2;3", &["duel.txt:1:1", "which column is `amount`"]),
        (b"Nom;Vie;Nombre;Force\nOrc;1;2;3\nElf;1;2;3", &["duel.txt:1:1", "header"]),
        (b"HP;Count;Damage\nOrc;1;2;3\nElf;1;2;3", &["duel.txt:1:1", "3 columns"]),
        (b"name hp size dmg\nOrc;1;2;3\nElf;1;2;3", &["which column is `amount`"]),
        (b"name;hp;size;power;notes\nOrc;1;2;3\nElf;1;2;3", &["`amount` or `damage`"]),
        (b"Orc;1;2;3", &["needs two"]),
        (b"Orc;1;2;3\nElf;1;2;3\nEnt;1;2;3", &["duel.txt:3:1", "exactly two"]),
        (b"Orc;1;2;3\nElf\xe9;1;2;3", &["duel.txt:2:4", "UTF-8"]),
    ];
    for (text, words) in cases {
        assert_says(&Folder::new().write("duel.txt", text).refusal("duel duel.txt"), words);
    }
}

#[test]
fn the_second_stacks_win_follows_the_round_separator() {
    let log = Folder::new().write("duel.txt", "Жук;1;5;1\nBone dragon;2;9;3").out("duel duel.txt");
    assert!(log.ends_with("1 unit(s) perish\n##########\nBone dragon won! 2 unit(s) left\n"), "{log}");
}
