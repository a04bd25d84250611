"""What the builder asks: which creature, which party, how many, when, and the rest."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, get_args

from srtui.engine.encounter import ENEMIES, PARTY
from srtui.engine.roster import family_of
from srtui.engine.sheet import Tactic
from srtui.files import casting, library, lineup
from srtui.files.draft import Draft
from srtui.files.library import Creature, Party
from srtui.files.lineup import Entry
from srtui.simulate.verdicts import AIMS
from srtui.text.phrases import Line, named
from srtui.text.words import clean, slug, whole
from srtui.ui.prep import cast
from srtui.ui.prep.choosing import Choice, Question, among, said

if TYPE_CHECKING:
    from srtui.ui.prep.screen import PrepScreen

_USUAL_ROUNDS = (2, 3, 4, 5)
_TACTICS = {
    "spread": "It keeps to one foe, and then takes one that few allies are fighting.",
    "focus": "It goes for the most wounded foe.",
    "nearest": "It goes for the nearest foe, and neither flanks nor backs away.",
    "guard": "It moves only when it can then attack.",
}
_VERDICTS = {
    "easy": "Someone falls in under 25% of fights, and the party loses under 5%.",
    "fair": "Someone falls in 25% of fights or more, but the party loses under 5%.",
    "hard": "The party loses 5% of fights or more, or someone falls in 60%.",
    "deadly": "The party loses 20% of fights or more.",
    "hopeless": "The party loses half of the fights or more.",
}


def creature(screen: "PrepScreen") -> Question:
    draft = screen.draft
    creatures = screen.library.creatures(draft)

    def add(chosen: Creature) -> None:
        with screen.editing() as trial:
            key_path = casting.add(trial, chosen)
        screen.select(key_path)
        others = [e for e in lineup.of(screen.draft) if e.side != PARTY and e.key_path != key_path]
        if others and all(entry.value("hidden") or entry.value("arrives") for entry in others):
            screen.say("Unlike the others, it is in sight from the start. w makes it a wave, and h hides it.")

    def choice(each: Creature) -> Choice:
        level = f"level {each.level}  " if each.level else ""
        source = clean(each.source.path.stem) if each.source else "this file"
        return Choice(
            each.name,
            partial(add, each),
            level + source,
            lambda: cast.last_stat_block(library.showing(draft, each)),
        )

    choices = {each: choice(each) for each in creatures}

    def found(typed: str) -> list[Choice]:
        return [choices[each] for each in library.search(creatures, typed)]

    return Question("Add a creature", found, "add", "Nothing matches. Esc, then n makes one.")


def party(screen: "PrepScreen") -> Question:
    def take(chosen: Party) -> None:
        with screen.editing() as trial:
            path = casting.choose_party(trial, chosen)
        copied = f"They are copied to {path.name} when you save. " if chosen.copied else ""
        others = screen.draft.version.within and any(
            each.side == PARTY and not each.key_path and each.file != path for each in lineup.of(screen.draft)
        )
        screen.say(copied + ("They are in this scene beside the adventure's own party." if others else ""))

    def about(chosen: Party) -> list[Line]:
        make = library.party_alone if chosen.copied else library.including
        alone = make(screen.draft, chosen.source)
        what = f"A copy of the party in {chosen.source.label}." if chosen.copied else chosen.source.label
        lines = said(what, "dim")
        if not alone.sketch().encounter:
            return [*lines, *cast.mistakes(alone.sketch().problems)]
        for entry in (entry for entry in lineup.of(alone) if entry.side == PARTY):
            lines += [[], [named(entry.name, party=True)], *cast.stat_block(alone, entry)]
        return lines

    def dismiss() -> None:
        with screen.editing() as trial:
            casting.dismiss_party(trial)

    files = [
        Choice(clean(each.source.path.stem), partial(take, each), ", ".join(each.names), partial(about, each))
        for each in screen.library.parties
    ]
    others = [Choice("A new character", screen.keys.new_character), Choice("No party file", dismiss)]
    return Question("Choose the party", among([*files, *others]))


def _setting(
    screen: "PrepScreen", entry: Entry, key: str, default: Any
) -> Callable[[Any], Callable[[], None]]:
    return lambda value: partial(screen.settle, entry, key, value, default)


def count(screen: "PrepScreen", entry: Entry, start: str) -> Question:
    to = _setting(screen, entry, "count", 1)

    def choices(typed: str) -> list[Choice]:
        text = clean(typed)
        return (
            [Choice(f"{entry.name} ×{text}", to(text if whole(text) is None else whole(text)))]
            if text
            else []
        )

    return Question("How many", choices, "set", "A number, or dice such as 1d4+1.", start)


def wave(screen: "PrepScreen", entry: Entry) -> Question:
    to = _setting(screen, entry, "arrives", None)
    others = {family_of(each.name): each.name for each in screen.entries if each.side == ENEMIES}
    others.pop(family_of(entry.name), None)
    usual = [Choice(f"Round {number}", to(number)) for number in _USUAL_ROUNDS]
    usual.append(
        Choice("From the start", to(1 if "arrives" in casting.template_of(screen.draft, entry) else None))
    )
    for key, words in (("down", "is down"), ("half", "is at half")):
        usual += [Choice(f"When {name} {words}", to({key: family})) for family, name in others.items()]

    def choices(typed: str) -> list[Choice]:
        number = whole(typed)
        if number == 1:
            return [usual[len(_USUAL_ROUNDS)]]
        return [Choice(f"Round {number}", to(number))] if number else among(usual)(typed)

    return Question(f"{entry.name} arrives", choices, "set")


def tactic(screen: "PrepScreen", entry: Entry) -> Question:
    tactics = get_args(Tactic)
    to = _setting(screen, entry, "tactic", tactics[0])
    choices = [Choice(each, to(each), about=partial(said, _TACTICS.get(each, ""))) for each in tactics]
    now = slug(str(entry.value("tactic")))
    return Question(
        f"{entry.name}'s tactic", among(choices), "set", at=tactics.index(now) if now in tactics else 0
    )


def verdict(aim: Callable[[str], None]) -> Question:
    choices = [Choice(each, partial(aim, each), about=partial(said, _VERDICTS[each])) for each in AIMS]
    return Question("Aim for", among(choices), "set the counts", at=AIMS.index("fair"))


def public_title(draft: Draft) -> Question:
    key_path = ("public_title",)
    now = clean(str(draft.value(key_path) or ""))

    def choices(typed: str) -> list[Choice]:
        if text := clean(typed):
            return [Choice(text, partial(draft.set, key_path, text))]
        advice = partial(said, "Type one that gives nothing away. Players never see your own title.")
        return [Choice("None of its own", partial(draft.remove, key_path), about=advice)]

    return Question("The title that players see", choices, "set", start=now)


def words(caption: str, verb: str, take: Callable[[str], object], start: str = "") -> Question:
    def choices(typed: str) -> list[Choice]:
        return [Choice(clean(typed), partial(take, clean(typed)))] if slug(typed) else []

    return Question(caption, choices, verb, "Type it below.", start)
