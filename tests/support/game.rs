//! The game's real plugin in an app with no window, with injected input.

use bevy::{
    input::{
        ButtonState, InputPlugin,
        keyboard::{Key, KeyboardInput},
    },
    picking::{backend::HitData, hover::HoverMap, pointer::PointerId},
    prelude::*,
    state::app::StatesPlugin,
    time::TimeUpdateStrategy,
};
use fray::{
    scenario::Origin,
    window::{Action, Button, CurrentBattle, GamePlugin, Launch, Screen},
};
use std::{
    path::Path,
    time::{Duration, Instant},
};

pub struct Game(pub App);

impl Game {
    pub fn new(data_folder: &Path, file: Option<&Path>) -> Self {
        let mut app = App::new();
        let launch = Launch { origin: file.map(|file| Origin::parse(file).unwrap()), ..default() };
        app.add_plugins((MinimalPlugins, AssetPlugin::default(), StatesPlugin, InputPlugin))
            .init_asset::<Image>()
            .init_asset::<Font>()
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)))
            .add_plugins(GamePlugin { launch, data_folder: data_folder.into() });
        app.finish();
        app.cleanup();
        app.update();
        Self(app)
    }

    pub fn screen(&self) -> Screen {
        *self.0.world().resource::<State<Screen>>().get()
    }

    pub fn current_battle(&self) -> Option<&CurrentBattle> {
        self.0.world().get_resource()
    }

    /// Runs frames until something holds. The deadline only turns a hang into a failure.
    #[track_caller]
    pub fn until(&mut self, what: &str, mut holds: impl FnMut(&mut Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(120);
        while !holds(self) {
            assert!(Instant::now() < deadline, "stuck before {what}; the screen says {:?}", self.words());
            self.0.update();
            std::thread::yield_now();
        }
    }

    #[track_caller]
    pub fn until_it_says(&mut self, words: &str) {
        self.until(words, |game| game.says(words));
    }

    /// Runs frames until a player's command is awaited or the battle ends, and says whether it is the first.
    pub fn next_turn(&mut self) -> bool {
        self.until("the next turn", |game| {
            game.current_battle().is_some_and(|current| current.awaits_player() || current.has_ended())
        });
        self.current_battle().unwrap().awaits_player()
    }

    pub fn words(&mut self) -> Vec<String> {
        self.0.world_mut().query::<&Text>().iter(self.0.world()).map(|text| text.0.clone()).collect()
    }

    pub fn says(&mut self, words: &str) -> bool {
        self.words().iter().any(|text| text.contains(words))
    }

    pub fn press(&mut self, logical_key: Key) {
        let key_code = match &logical_key {
            Key::Character(digit) if digit == "1" => KeyCode::Digit1,
            Key::Character(digit) if digit == "2" => KeyCode::Digit2,
            _ => KeyCode::F35,
        };
        let (state, window) = (ButtonState::Pressed, Entity::PLACEHOLDER);
        self.0.world_mut().write_message(KeyboardInput {
            key_code,
            logical_key,
            state,
            text: None,
            repeat: false,
            window,
        });
    }

    pub fn key(&mut self, key: Key) {
        self.press(key);
        self.0.update();
    }

    pub fn letter(&mut self, letter: &str) {
        self.key(Key::Character(letter.into()));
    }

    pub fn buttons(&mut self) -> Vec<(Entity, Action)> {
        let mut buttons = self.0.world_mut().query::<(Entity, &Button)>();
        buttons.iter(self.0.world()).map(|(entity, button)| (entity, button.action.clone())).collect()
    }

    /// Puts the mouse over an entity for one frame, and presses a button if one is given.
    pub fn point(&mut self, entity: Entity, button: Option<MouseButton>) {
        let (world, window) = (self.0.world_mut(), Entity::PLACEHOLDER);
        let hits = [(entity, HitData::new(window, 0.0, None, None))];
        world.resource_mut::<HoverMap>().insert(PointerId::Mouse, hits.into_iter().collect());
        for (button, state) in
            button.into_iter().flat_map(|button| [(button, ButtonState::Pressed), (button, ButtonState::Released)])
        {
            world.write_message(bevy::input::mouse::MouseButtonInput { button, state, window });
        }
        self.0.update();
    }

    /// Clicks the first button whose action passes a test, once there is one.
    #[track_caller]
    pub fn click(&mut self, test: impl Fn(&Action) -> bool) {
        self.until("a button appears", |game| game.buttons().iter().any(|button| test(&button.1)));
        let (entity, _) = self.buttons().into_iter().find(|button| test(&button.1)).unwrap();
        self.point(entity, Some(MouseButton::Left));
    }
}
