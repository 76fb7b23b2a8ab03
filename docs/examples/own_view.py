"""A view of your own over the rules, in plain Ursina. Arrows drive, and Space fires."""

from ursina import Entity, Ursina, camera, color, destroy, held_keys, time

from tanks3d.levels.collection.packs import campaign
from tanks3d.rules.battle.actors import ARMY, LIVE, Career
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import FIRE, STEER, TICKS_PER_SECOND
from tanks3d.rules.level import BASE, BRICK, CELL, STEEL, TREES, WATER

KEYS = ("up arrow", "right arrow", "down arrow", "left arrow", "space")
BUTTONS = dict(zip(KEYS, (*STEER, FIRE), strict=True))
COLOURS = {
    BRICK: color.orange,
    STEEL: color.light_gray,
    WATER: color.azure,
    TREES: color.green,
    BASE: color.white,
}


class Battle(Entity):
    def __init__(self):
        super().__init__()
        self.stage = Stage(campaign().level(1), [Career(lives=3)], seed=1)
        self.boxes = {}
        self.ticks_due = 0
        camera.position = (104, 620, -420)
        camera.rotation_x = 63

    def update(self):
        self.ticks_due += time.dt * TICKS_PER_SECOND
        while self.ticks_due >= 1:
            self.ticks_due -= 1
            self.stage.step([sum(BUTTONS[key] for key in KEYS if held_keys[key])])
        wanted = dict(self.things())
        for name in self.boxes.keys() - wanted.keys():
            destroy(self.boxes.pop(name))
        for name, (x, y, size, colour) in wanted.items():
            if name not in self.boxes:
                self.boxes[name] = Entity(model="cube", scale=size, color=colour)
            self.boxes[name].position = (x, size / 2, -y)

    def things(self):
        """Each box that should be there: a name, its middle in pixels, its size and its colour."""
        stage = self.stage
        for y in range(CELL // 2, stage.level.height * CELL, CELL):
            for x in range(CELL // 2, stage.level.width * CELL, CELL):
                kind = stage.terrain.cells[stage.terrain.cell_index(x, y)]
                if kind in COLOURS:
                    yield (x, y, kind), (x, y, CELL, COLOURS[kind])
        for tank in stage.tanks.values():
            if tank.phase is LIVE:
                colour = color.red if tank.team == ARMY else color.yellow
                yield ("tank", tank.slot), (*tank.centre, tank.size - 2, colour)
        for shell in stage.shells:
            yield ("shell", shell.serial), (shell.x, shell.y, 3, color.white)


if __name__ == "__main__":
    app = Ursina()
    Battle()
    app.run()
