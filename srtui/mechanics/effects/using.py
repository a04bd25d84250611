"""The commands for specials, items and experience."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from srtui import limits
from srtui.commands import arguments
from srtui.commands.arguments import SUBJECT
from srtui.commands.grammar import Args, Call, Command, Param, WordType
from srtui.engine import roster
from srtui.engine.state import AnyState
from srtui.errors import Refusal
from srtui.mechanics.effects import odds, triggers
from srtui.mechanics.effects.effect import Special
from srtui.mechanics.effects.facts import Experienced, Given, Renewed
from srtui.mechanics.effects.state import AnyEffectState, EffectCombatant, EffectStep, RawItem
from srtui.text.words import matches, pick, slug, whole


def use(
    step: EffectStep, who: EffectCombatant, special: Special, targets: Sequence[EffectCombatant] = ()
) -> None:
    step.state.system.check_use(step.state, who, special, targets)
    if any(target.side != who.side for target in targets) or special.sweeps:
        roster.take_action(step, who, targets)
    # The GM may set off by hand one that would go off by itself.
    special = replace(special, on="use") if special.on == "attacked" else special
    step.state.system.put_to_use(step, who, special, targets)


def lair(step: EffectStep, special: Special, targets: Sequence[EffectCombatant] = ()) -> None:
    step.state.system.check_use(step.state, None, special, targets)
    triggers.fire(step, None, special, targets)


def name_apart(known: Callable[[Any, Any], Iterable[str]], param: str) -> Callable[[Call, AnyState], Call]:
    """For `Command.tidy`, where a name of several words is followed by targets: the longest name wins."""

    def tidy(call: Call, state: AnyState) -> Call:
        who = arguments.members(call.words["who"], state)[0] if "who" in call.words else None
        names, words = (
            list(known(state, {"who": who})),
            [call.words[param], *call.words.get("targets", "").split()],
        )
        end = next((end for end in range(len(words), 1, -1) if matches(" ".join(words[:end]), names)), 1)
        others = {name: word for name, word in call.words.items() if name != "targets"}
        targets = {"targets": " ".join(words[end:])} if words[end:] else {}
        return replace(call, words=others | {param: " ".join(words[:end])} | targets)

    return tidy


def _items_in(block: Mapping[str, Any]) -> dict[str, RawItem]:
    return {slug(raw["name"]): raw for raw in block.get("items", ())}


def _definitions(state: AnyEffectState) -> dict[str, RawItem]:
    """Every item that the fight knows of, as a file would have it. The first to be listed wins."""
    held = [who.found | _items_in(who.block) for who in state.combatants.values()]
    sources = [*held, *map(_items_in, state.encounter.creatures.values())]
    return {key: raw for items in reversed(sources) for key, raw in items.items()}


def definition(state: AnyEffectState, item: str, holder: EffectCombatant) -> RawItem | None:
    return _items_in(holder.block).get(item) or holder.found.get(item) or _definitions(state).get(item)


def give(
    step: EffectStep, who: EffectCombatant, item: str, count: int = 1, from_: EffectCombatant | None = None
) -> None:
    if from_ is who:
        raise Refusal("usage", f"{who.name} can't hand something to itself.")
    if not count or (from_ and count < 0):
        raise Refusal("bad-number", f"Expected a number {'above' if from_ else 'other than'} 0.")
    state, loser = step.state, from_ or (who if count < 0 else None)
    if loser:
        key = pick(item, [key for key in state.items_of(loser) if loser.holds(key)], "item")
        if loser.holds(key) < abs(count):
            raise Refusal("no-uses", f"{loser.name} has only {loser.holds(key)}.")
    else:
        # Only a whole name picks a known item, or nothing new could start like one.
        key = arguments.NAME.read(item, state, {})
    raw, spent = definition(state, key, from_ or who) or {"name": item}, 0
    if loser:
        spent = _take(step, loser, key, abs(count))
    if (
        from_
        and (own := state.items_of(who).get(key))
        and replace(own, count=0) != replace(state.items_of(from_)[key], count=0)
    ):
        raw = raw | {"name": f"{raw['name']} from {from_.name}"}
    if count > 0:
        key = slug(raw["name"])
        put(step, who, raw, count, spent)
    step.tell(Given(who.mention, raw["name"], count, who.holds(key), from_.mention if from_ else None))


def _take(step: EffectStep, who: EffectCombatant, item: str, count: int) -> int:
    """The freshest go first. Returns the spent uses that go with them."""
    triggers.count_item(step, who, item, -count)
    spent = who.uses_spent.get(item, 0)
    kept = min(spent, (step.state.items_of(who)[item].limit or 0) * who.holds(item))
    if kept != spent:
        triggers.set_spent(step, who, item, kept)
    return spent - kept


def put(step: EffectStep, who: EffectCombatant, raw: RawItem, count: int, spent: int = 0) -> None:
    item = slug(raw["name"])
    if item not in who.sheet.items and item not in who.found:
        if item in step.state.system.specials(step.state, who):
            raise Refusal("bad-value", f"{who.name} has a {step.state.system.special_word} of that name.")
        step.set(who, found=who.found | {item: raw})
    triggers.count_item(step, who, item, count)
    if spent:
        triggers.set_spent(step, who, item, who.uses_spent.get(item, 0) + spent)


def inventory(state: AnyEffectState, who: EffectCombatant) -> list[RawItem]:
    """Its items as a stat block would have them now. One that has run out stays, with a count of 0."""
    known = who.found | _items_in(who.block)
    return [known[key] | {"count": who.holds(key)} for key in {**who.sheet.items, **who.found}]


def count_apart(call: Call, state: AnyState) -> Call:
    name, _, last = call.words.get("item", "").rpartition(" ")
    return call.but({"item": name, "count": last}) if name and whole(last) is not None else call


def renew(step: EffectStep, who: EffectCombatant, name: str = "") -> None:
    spent = step.state.system.spent(step.state, who)
    if not spent:
        raise Refusal("nothing-to-do", f"{who.name} has spent nothing.")
    chosen = [pick(name, spent, "spent special")] if name else list(spent)
    step.state.system.renew(step, who, chosen)
    step.tell(Renewed(who.mention, [spent[key] for key in chosen]))


def xp(step: EffectStep, who: EffectCombatant, points: int) -> None:
    before = who.xp
    step.set(who, xp=max(0, min(limits.NUMBER, before + points)))
    step.tell(Experienced(who.mention, who.xp - before, who.xp))


def _usable(state: AnyEffectState, args: Args) -> dict[str, Special]:
    return state.system.specials(state, args.get("who"))


def _special(word: str, state: AnyEffectState, args: Args) -> Special:
    known = _usable(state, args)
    return known[pick(word, known, state.system.special_word)]


_SPECIAL = Param("special", WordType("NAME", _special, _usable))
TARGETS = Param("targets", arguments.SEVERAL, True, "words", "TARGET")
_ITEM = WordType("ITEM", arguments.TEXT.read, lambda state, args: _definitions(state))
_SPENT = WordType("NAME", arguments.TEXT.read, lambda state, args: state.system.spent(state, args["who"]))

USING_COMMANDS = (
    Command(
        "use",
        "Use a special, an item or a Realms feat, on the targets or else on oneself.",
        use,
        (SUBJECT, _SPECIAL, TARGETS),
        odds=odds.use,
        tidy=name_apart(_usable, "special"),
    ),
    Command(
        "lair",
        "Use one of the encounter's own specials.",
        lair,
        (_SPECIAL, TARGETS),
        odds=odds.lair,
        tidy=name_apart(_usable, "special"),
    ),
    Command(
        "give",
        "Give an item, or hand one over. A number below 0 takes away.",
        give,
        (
            SUBJECT,
            Param("item", _ITEM, takes="words"),
            Param("count", arguments.number(-9999, 9999), optional=True),
        ),
        {"from": arguments.ONE},
        example="give party torch 2",
        tidy=count_apart,
    ),
    Command(
        "renew",
        "Give back the uses of a special, or all that a rest would.",
        renew,
        (SUBJECT, Param("name", _SPENT, optional=True, takes="words")),
    ),
    Command(
        "xp",
        "Give each of them this much experience.",
        xp,
        (SUBJECT, Param("points", arguments.number(-limits.NUMBER))),
        example="xp party 2",
    ),
)
