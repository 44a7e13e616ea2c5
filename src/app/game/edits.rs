//! What the user has changed with tools, and whether it is saved.

use super::Game;
use crate::lab::Mark;
use crate::sandbox::Input;
use crate::sim::Command;

impl Game {
    /// Whether the user has changed this map's walls, mobs or stances, and has not saved them.
    pub fn has_unsaved_edits(&self) -> bool {
        let Some(tick) = self.sandbox.world.edited_at else { return false };
        let is_scripted = self.replay.at(tick).iter().any(|input| input.command().is_some());
        !is_scripted && self.saved_edit != Some(tick)
    }

    /// Those since the present map began, oldest first.
    pub(super) fn edits(&self) -> impl Iterator<Item = &Command> {
        let now = self.sandbox.now();
        let mut marks = self.timeline.marks.iter();
        let arrival = marks.rfind(|(tick, mark)| *tick < now && matches!(mark, Mark::Map(_)));
        let on_this_map = arrival.map_or(0, |(tick, _)| *tick)..now;
        let inputs = self.timeline.inputs.inputs().filter(move |it| on_this_map.contains(&it.0));
        inputs.filter_map(|(_, input)| input.command()).filter(|command| command.is_edit())
    }

    pub fn note_saved_edits(&mut self) {
        let world = &self.sandbox.world;
        let edits = self.edits().cloned().map(Input::from).collect();
        self.saved_maps.insert(world.level.key.clone(), edits);
        self.saved_edit = world.edited_at;
    }

    /// Call it when a map has begun. The game still has that level as it was before the save.
    pub(super) fn repeat_saved_edits(&mut self) {
        let Some(edits) = self.saved_maps.get(&self.sandbox.world.level.key) else { return };
        self.queue.extend_from_slice(edits);
        self.saved_edit = Some(self.sandbox.now());
        self.pace.allow_one_tick();
    }

    /// Whether the player has used a tool in the present game.
    pub fn has_used_tools(&self) -> bool {
        let quest = &self.sandbox.world.quest;
        let is_by_player = |tick| tick >= quest.began && !self.detours.contains(&tick);
        let mut inputs = self.timeline.inputs.inputs().filter(|&(tick, _)| is_by_player(tick));
        quest.used_tools && inputs.any(|(_, input)| input.command().is_some_and(Command::is_tool))
    }
}
