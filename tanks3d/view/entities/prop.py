"""An entity that shows one of the models as it is."""

from panda3d.core import NodePath

from tanks3d.view.mirror import Mirror
from tanks3d.view.render.drawable import Drawable
from tanks3d.view.render.models import model
from tanks3d.view.render.shading import shade


class Prop(Mirror):
    def __init__(self, parent: NodePath, name: str, high: bool) -> None:
        super().__init__(parent, name)
        shade(self, "model", high)
        self._drawable, self._model_name = Drawable(self), ""

    def show_model(self, name: str) -> None:
        if name != self._model_name:
            self._model_name = name
            self._drawable.show(model(name))
