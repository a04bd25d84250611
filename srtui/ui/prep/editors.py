"""The form and the painter, able to say what they hold so far, which is unsaved work too."""

from srtui.files.draft import Draft
from srtui.ui.prep.form import FormPage
from srtui.ui.prep.painter import PainterPage


class Form(FormPage):
    def so_far(self) -> Draft:
        return self._filling.kept()


class Painter(PainterPage):
    def so_far(self) -> Draft:
        return self._painting.written(self._draft, self._first, self._around)
