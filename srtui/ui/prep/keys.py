"""What each of the builder's keys does."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from srtui import systems
from srtui.dice import expression
from srtui.engine.encounter import PARTY
from srtui.errors import SrtuiError
from srtui.files import casting, creating, examples, saving, unsaved, variants
from srtui.files.draft import Draft
from srtui.files.lineup import Entry
from srtui.files.outline import KeyPath
from srtui.simulate.aim.search import Sizing
from srtui.simulate.tally import Tally
from srtui.text.display import Section
from srtui.text.phrases import Span, dim
from srtui.text.words import clean, listed, slug
from srtui.ui.help import HelpScreen
from srtui.ui.prep import aiming, cast, odds, questions
from srtui.ui.prep.choosing import said

if TYPE_CHECKING:
    from srtui.ui.prep.screen import PrepScreen


class Key(NamedTuple):
    shown: str
    label: str
    """For the footer. With none, it is only in the help."""
    help: str
    acts: dict[str, Callable[[], object]]


class Keys:
    def __init__(self, screen: "PrepScreen") -> None:
        self._screen, self._draft = screen, screen.draft
        rule = variants.rule(systems.get(self._draft.system).notches)
        digits: dict[str, Callable[[], object]] = {
            str(n): partial(self._ask_count, str(n)) for n in range(1, 10)
        }

        def key(name: str, label: str, help: str, act: Callable[[], object]) -> Key:
            return Key(name, label, help, {name: act})

        more, fewer = partial(self._count, 1), partial(self._count, -1)
        self.groups = {
            "The cast": [
                key(
                    "a",
                    "add",
                    "Add a creature from a bestiary",
                    lambda: screen.ask(questions.creature(screen)),
                ),
                key("n", "new", "Make a new creature", self._new_creature),
                key("p", "party", "Choose the party", lambda: screen.ask(questions.party(screen))),
                key("c", "character", "Make a new character", self.new_character),
                key("f", "", "Move this file's characters to a party file", self._file_party),
                key("m", "map", "Paint the map, and place counters", self._paint),
                key("T", "title", "Set the title, which only you see", self._title),
                key("P", "", "Set the title that players see", self.public_title),
            ],
            "The selected entry": [
                Key("+-", "count", "One more, or one fewer", {"+": more, "=": more, "-": fewer}),
                Key("1…9", "", "Type a count, or dice", digits),
                Key(
                    "<>",
                    "variant",
                    f"Weaker or tougher: {rule}",
                    {"<": partial(self._vary, -1), ">": partial(self._vary, 1)},
                ),
                key(
                    "w", "wave", "Set when it arrives", lambda: screen.ask(questions.wave(screen, self._own))
                ),
                key("h", "hide", "Hide it from the players at first, or not", self._hide),
                key("t", "tactic", "Set its tactic", lambda: screen.ask(questions.tactic(screen, self._own))),
                Key(
                    "e", "edit", "Open the form on it. So does Enter", {"e": self._edit, "enter": self._edit}
                ),
                key("E", "", "Open the form on the creature that it is from", self._edit_creature),
                key("o", "", "Open the file that it or its creature comes from", self._open_its_file),
                Key("x", "remove", "Remove it", {"x": self._remove, "delete": self._remove}),
            ],
            "The file": [
                key("v", "aim", "Aim for a verdict, and set the counts that give it", self._aim),
                key("u", "undo", "Undo", partial(self._step, self._draft.undo, "undo")),
                key("U", "", "Redo", partial(self._step, self._draft.redo, "redo")),
                Key("s", "save", "Save", {"s": self.save, "ctrl+s": self.save}),
                key("S", "", "Save under another name", self._save_as),
                key("L", "", "Load the file again, in place of what is unsaved", self._load),
                key("g", "play", "Save, and go on to play it", self._play),
                key("!", "", "List every mistake, with its line", partial(self._help, mistakes_first=True)),
                key("?", "help", "Show these keys", self._help),
                Key(
                    "Q",
                    "quit",
                    "Quit. What is unsaved is kept for next time",
                    dict.fromkeys(("Q", "ctrl+c"), screen.leave),
                ),
            ],
        }
        self.acts = {
            name: act for keys in self.groups.values() for each in keys for name, act in each.acts.items()
        }

    @property
    def _selected(self) -> Entry:
        if not (entry := self._screen.selected):
            raise SrtuiError("Nobody is here yet: a adds a creature, and p chooses the party.")
        return entry

    @property
    def _own(self) -> Entry:
        entry = self._selected
        if not entry.key_path:
            ways = [] if examples.holds(entry.file) else ["o opens that file"]
            ways += ["p chooses another party"] if entry.side == PARTY else []
            where = f"{'the bundled ' if examples.holds(entry.file) else ''}{entry.file.name}"
            advice = f": {listed(ways, 'and')}" if ways else ""
            raise SrtuiError(f"{entry.name} comes from {where}, and isn't changed here{advice}.")
        return entry

    # The selected entry

    def _count(self, by: int) -> None:
        entry = self._own
        count = expression.parse(str(entry.value("count") or 1)) + expression.Expression(bonus=by)
        if count.lowest < 1 and by < 0:
            raise SrtuiError(f"There can't be fewer of {entry.name}. x removes it.")
        self._screen.settle(entry, "count", str(count) if count.terms else count.bonus, 1)

    def _ask_count(self, start: str) -> None:
        self._screen.ask(questions.count(self._screen, self._own, start))

    def _hide(self) -> None:
        entry = self._own
        self._screen.settle(entry, "hidden", not entry.value("hidden"), False)

    def _vary(self, by: int) -> None:
        entry = self._own
        with self._screen.editing() as trial:
            variants.vary(trial, entry, by)
        rule = variants.rule(systems.get(self._draft.system).notches)
        self._screen.say(f"{'Tougher: raised' if by > 0 else 'Weaker: lowered'} {rule}.")

    def _remove(self) -> None:
        entry = self._own
        assert entry.key_path
        self._draft.remove(entry.key_path)
        self._screen.say(f"Removed {entry.name}. u brings it back.")

    # The form and the painter

    def _edit(self) -> None:
        if key_path := self._own.key_path:
            self._form(self._draft, key_path)

    def _edit_creature(self) -> None:
        entry, reading = self._selected, self._draft.sketch()
        if not (template := reading.templates.get(entry.template)):
            raise SrtuiError(f"{entry.name} isn't from a creature. e edits it.")
        if template.document is not reading.documents[-1]:
            raise SrtuiError(f"That creature is in {template.document.path.name}. e makes a variant here.")
        self._form(self._draft, ("creatures", entry.template))

    def new_character(self) -> None:
        from srtui.ui.prep.form import FormPage

        key_path = PARTY, len(self._draft.entries(PARTY))
        advice = "c makes another. f moves them to a party file, for other encounters to share."

        def made(edited: Draft | None) -> None:
            self._adopt(key_path, advice, edited)
            if edited and self._draft.version.within:
                # A step of its own, so that undo leaves an ally who is in this scene alone.
                self._file_party(key_path[1], " u keeps this one to this scene.")

        self._screen.open_editor(FormPage(self._draft, key_path, made))

    def _new_creature(self) -> None:
        def make(name: str) -> None:
            trial = self._draft.copy()
            key = casting.free_key(slug(name), trial.sketch().templates)
            entry = casting.define(trial, key, {"name": name})
            self._form(trial, ("creatures", key), entry)

        self._screen.ask(questions.words("The new creature's name", "open the form", make))

    def _form(self, draft: Draft, key_path: KeyPath, select: KeyPath = ()) -> None:
        from srtui.ui.prep.form import FormPage

        self._screen.open_editor(FormPage(draft, key_path, partial(self._adopt, select, "")))

    def _paint(self) -> None:
        from srtui.ui.prep.painter import PainterPage

        self._screen.open_editor(PainterPage(self._draft, partial(self._adopt, (), "")))

    def _adopt(self, select: KeyPath, advice: str, edited: Draft | None) -> None:
        self._screen.close_editor()
        if edited:
            self._draft.adopt(edited)
            self._screen.select(select)
            self._screen.say(advice)

    # The whole

    def _file_party(self, first: int = 0, advice: str = "") -> None:
        with self._screen.editing() as trial:
            path = casting.file_party(trial, first)
        if self._draft.version.within:
            self._screen.say(f"Added to the adventure's party, in {path.name} when you save.{advice}")
        else:
            self._screen.say(f"The party goes in {path.name} when you save.")

    def _title(self) -> None:
        now = clean(str(self._draft.value(("title",)) or ""))
        self._screen.ask(questions.words("Title", "set", partial(self._draft.set, ("title",)), now))

    def public_title(self) -> None:
        self._screen.ask(questions.public_title(self._draft))

    def _aim(self) -> None:
        screen = self._screen
        if obstacle := odds.obstacle(self._draft.sketch().encounter):
            raise SrtuiError(obstacle)
        ways, missed = aiming.ways(self._draft, screen.selected), list[Sizing[Tally]]()

        def search(way: aiming.Way, verdict: str) -> None:
            screen.odds.aim(way, verdict, partial(ended, way))

        def ended(way: aiming.Way, sizing: Sizing[Tally]) -> None:
            if sizing.found is not None:
                with screen.editing() as trial:
                    screen.say(aiming.take(trial, way, sizing))
                return
            missed.append(sizing)
            if other := next(ways, None):
                search(other, sizing.verdict)
            else:
                with screen.editing() as trial:
                    screen.notice = said(aiming.take_nearest(trial, missed[0]), "warn")

        screen.ask(questions.verdict(partial(search, next(ways))))

    def _step(self, step: Callable[[], bool], word: str) -> None:
        if not step():
            raise SrtuiError(f"There is nothing to {word}.")

    def _help(self, mistakes_first: bool = False) -> None:
        keys = [
            Section(name, [[Span(f"{each.shown:<5}", "accent"), Span(each.help)] for each in group])
            for name, group in self.groups.items()
        ]
        found = cast.mistakes(self._draft.reading().problems) or [dim("There are none.")]
        tabs = [("Keys", (keys, 5)), ("Mistakes", ([Section("In this file and its includes", found)], 2))]
        self._screen.next = HelpScreen(dict(reversed(tabs) if mistakes_first else tabs))

    # The file

    def save(self) -> None:
        try:
            paths = saving.save(self._draft)
        except saving.Changed as changed:
            raise SrtuiError(f"{changed} S saves yours under another name; L loads the other.") from None
        self._screen.note_saved(paths)

    def _save_as(self) -> None:
        def save(name: str) -> None:
            before, path = self._draft.path, creating.target(name)
            if path.name != str(path):
                raise SrtuiError("Give a name without a folder: its includes are found from where it is.")
            paths = saving.save_as(self._draft, before.with_name(path.name))
            unsaved.forget(before)
            self._screen.note_saved(paths)

        self._screen.ask(questions.words("Save as", "save", save))

    def _load(self) -> None:
        draft = self._draft
        if draft.on_disk is None and not draft.path.exists():
            filed = Draft.new(draft.path, draft.system, draft.version.within)
        else:
            filed = Draft.open(draft.path, draft.version.within)
        draft.adopt(filed)
        draft.version, draft.on_disk = filed.version, filed.on_disk
        self._screen.say(f"Loaded {draft.path.name}. u brings back what you had.")

    def _open_its_file(self) -> None:
        entry, reading = self._selected, self._draft.sketch()
        template = reading.templates.get(entry.template)
        path = template.document.path if template and entry.key_path else entry.file
        if path == reading.documents[-1].path:
            raise SrtuiError(f"{entry.name} is in this file.")
        if examples.holds(path):
            raise SrtuiError(f"{path.name} is bundled, and can't be changed.")
        if path in self._draft.version.companions:
            raise SrtuiError(f"{path.name} isn't saved yet. s saves it, and then o opens it.")
        self._screen.open_included(path)

    def _play(self) -> None:
        if self._screen.odds.aiming_for:
            raise SrtuiError("It is still aiming. Wait for the counts, or stop it with Esc.")
        self.save()
        if not (encounter := self._draft.reading().encounter):
            first = next(problem for problem in self._draft.reading().problems if not problem.warning)
            raise SrtuiError(f"It is saved, but can't be played. {first}")
        if not encounter.entrants:
            raise SrtuiError("It is saved, but there is nobody in it to play.")
        self._screen.play()
