"""A stat block that is pasted during a fight."""

from typing import TYPE_CHECKING

from srtui.commands.actions import joining_dials
from srtui.commands.prompts import Ask, Choice, Prompt, numbered
from srtui.engine.state import AnyState
from srtui.errors import Refusal
from srtui.files.importers.printed import may_hold_a_block
from srtui.text.phrases import Line, Span, dim

if TYPE_CHECKING:
    from srtui.files.importers.creature import Creature

_MOST_PROBLEMS = 3


def is_stat_block(text: str, state: AnyState) -> bool:
    is_command = "\n" not in text.strip() and "\r" not in text.strip()
    is_command &= text.strip().partition(" ")[0] in state.system.commands
    return may_hold_a_block(text) and not is_command


def offer(text: str, state: AnyState) -> Prompt:
    # Validation is slow to import, and a saved fight needs none.
    from srtui.files.importers import reading
    from srtui.files.rewriting import written
    from srtui.systems.shadowdark import terms

    creatures, problems = reading.read(text)
    wrong = [f"Line {each.line}: {each.message}" for each in problems if not each.warning][:_MOST_PROBLEMS]
    if not creatures:
        raise Refusal("bad-value", "\n".join(wrong))
    if state.system.name != terms.NAME:
        what = f"{creatures[0].name} is a Shadowdark stat block"
        raise Refusal("other-game", f"{what}, which can't be added to a {state.system.title} fight.")
    by_id = {each.id: each for each in creatures}

    def preview(chosen: str) -> list[Line]:
        left = [reading.left_as_text(by_id[key]) for key in chosen.split(",") if key in by_id]
        return [*(dim(each) for each in left if each), *([Span(each, "bad")] for each in wrong)]

    count, side, sight = dials = joining_dials()
    choices = numbered(Choice(each.id, each.name, _figures(each)) for each in creatures)
    chosen = yield Ask("Add what was pasted", choices, dials=dials, preview=preview, several=len(choices) > 1)
    joining: dict[str, object] = {"count": count.at + 1} if count.words else {}
    joining |= {"side": "party"} if side.words else {}
    joining |= {"hidden": True} if sight.words else {}
    tables = [by_id[key].table | joining for key in chosen.split(",")]
    return f"introduce {written(tables if tables[1:] else tables[0])}"


def _figures(creature: "Creature") -> Line:
    entries = (each for key in ("attacks", "spells") for each in creature.lists.get(key, ()))
    attacks = ", ".join(str(each.table["name"]) for each in entries)
    return dim(f"AC {creature.figures['ac']}  Health {creature.figures['health']}  {attacks}".strip())
