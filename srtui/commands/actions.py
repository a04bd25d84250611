"""Keys that build commands: those that every game has, and the parts for a game's own."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import islice, takewhile
from typing import Any, ClassVar, Protocol, TypeVar

from srtui.commands import routines
from srtui.commands.correcting import amend_prompt
from srtui.commands.grammar import Call, quote
from srtui.commands.prompts import (
    NO_DEFAULT,
    AnySelection,
    Ask,
    Choice,
    Dial,
    Prompt,
    Selection,
    ids,
    names,
    secret_dial,
    words,
)
from srtui.engine import conditions
from srtui.engine.changes import sheet_of
from srtui.engine.encounter import ENEMIES, PARTY
from srtui.engine.facts import Cued, Narrated
from srtui.engine.scenes import changes_scene
from srtui.engine.state import AWAY, DEAD, FLED, SURRENDERED, UP, WAITING, AnyState, Combatant
from srtui.errors import Refusal
from srtui.records import frozen
from srtui.text.phrases import Line, dim
from srtui.text.words import clean, plural, slug, spaced

C = TypeVar("C", bound=Combatant)
_RECENT, _MOST_CUES = 200, 3
"""How many commands back, and how many cues, `say` offers."""


@frozen
class Action:
    """A row of the one table that drives keys, the footer and the help."""

    id: str
    """Its name in a user's config, so it never changes."""
    key: str
    label: str
    help: str
    prompt: Callable[[Any], Prompt] | str
    """A function of the `Selection`, or the whole command if there is nothing to ask."""
    footer: int = 0
    """How much it deserves a place in the footer, from 0 for none to 9."""
    useful: Callable[[Any], object] = lambda state: True
    """Whether the footer should offer it in this state."""
    dials: Callable[[Any, Any, Call], list[Dial]] | None = None
    """To correct a roll of the command that `id` names; from the `Selection`, the rollers and the call.

    A roll with none of its own gets those of a test that it takes.
    """
    pressing: Callable[[Any], object] = lambda state: False
    """Whether this state calls for it, so that it is among the first to get a place in the footer."""


class Keys(Protocol):
    own_actions: ClassVar[Sequence[Action]]
    """A game's keys, in the order of the footer."""


def targets_for(selection: AnySelection, who: Combatant) -> tuple[list[Combatant], str]:
    """Whom it might attack, foes who are up first, and the id to suggest."""
    others = [other for other in selection.state.combatants.values() if other is not who and other.present]
    if not others:
        raise Refusal("unknown-combatant", f"{who.name} has nobody to attack.")
    standing = partial(conditions.standing, selection.state)
    others.sort(key=lambda other: (other.side == who.side, not standing(other), other.hidden))
    foes = [other for other in others if other.side != who.side and other.status == UP]
    last = [other for other in foes if other.id == who.last_target and standing(other) and not other.hidden]
    selected = [other for other in foes if other is selection.selected]
    # With no foe up, a hasty Enter mustn't fall on an ally.
    return others, next((other.id for other in (*last, *selected, *foes)), NO_DEFAULT)


def target_choice(target: Combatant, detail: Callable[[], Line] | Line) -> Choice:
    status = "" if target.status == UP else f" ({target.status})"
    hidden = " (hidden)" if target.hidden else ""
    return Choice(target.id, target.name + status + hidden, detail, target.handle)


def weapon_dial(
    who: Combatant, attacks: Sequence[tuple[str, str]], per_turn: Mapping[str, int] | None = None
) -> Dial:
    """From each attack's name and description. A turn's blows come first. It starts on the last used."""
    if not attacks:
        raise Refusal("unknown-attack", f"{who.name} has no attack.")
    named = {slug(name): name for name, _ in attacks}
    singles: dict[tuple[str, ...], str] = {(slug(name),): f"{name} {text}".strip() for name, text in attacks}
    whole = routines.choices(who.sheet.routine, per_turn or dict.fromkeys(named, 1))
    labels = {blows: singles.get(blows) or routines.in_words(blows, named) for blows in whole} | singles
    settings = [(label, f"with={','.join(blows)}") for blows, label in labels.items()]
    last = [at for at, blows in enumerate(labels) if blows[-1] == who.last_attack]
    return Dial("", "w", settings, last[0] if last else 0)


def out_of_action(state: AnyState, group: Sequence[Combatant]) -> str:
    """A warning to end a question's title with. The GM may let them act all the same."""
    for who in group:
        reasons = ["surprised"] if state.running and state.system.sits_out(state, who) else []
        if reasons := reasons + state.system.loses_action_to(state, who):
            return (
                f" · {'has' if len(group) == 1 else who.name + ' has'} lost the turn: {spaced(reasons[0])}!"
            )
    return ""


def attack_prompt(selection: Selection[AnyState, C], dials: Callable[[C], list[Dial]]) -> Prompt:
    """Choose a target, with the odds against each. The dials may use the letters f, l, s and w."""
    attackers = selection.actors()
    who = attackers[0]
    if not selection.state.system.takes_turns(who):
        raise Refusal("cannot-act", f"{who.name} is {who.status}, and can't act.")
    turned = dials(who)
    targets, suggested = targets_for(selection, who)

    def detail(target: Combatant) -> Line:
        return selection.brief(f"attack {who.id} {target.id}{words(turned)}")

    if attackers != selection.marked:
        suggested = ids([other for other in targets if other in selection.marked]) or suggested
    choices = [target_choice(target, partial(detail, target)) for target in targets]
    heading = f"{names(attackers)} attacks{out_of_action(selection.state, attackers)}"
    target = yield Ask(heading, choices, suggested, dials=turned, several=True)
    return f"attack {ids(attackers)} {target}{words(turned)}"


def amount_prompt(command: str, title: str, hint: str) -> Callable[[AnySelection], Prompt]:
    """For commands of the form `COMMAND WHO N`. The title has `{}` for the names."""

    def prompt(selection: AnySelection) -> Prompt:
        subjects = selection.subjects()
        amount = yield Ask(title.format(names(subjects)), free=True, hint=hint)
        return f"{command} {ids(subjects)} {amount}"

    return prompt


def _condition(selection: AnySelection) -> Prompt:
    state, subjects = selection.state, selection.subjects()
    shared = [name for name in subjects[0].conditions if all(name in who.conditions for who in subjects)]
    choices = [Choice(f"-{name}", f"clear {spaced(name)}") for name in shared]
    meanings = {name: conditions.describe(state, name) for name in state.conditions}
    choices += [Choice(name, spaced(name), dim(meaning)) for name, meaning in meanings.items()]
    name = yield Ask(
        f"Condition on {names(subjects)}", choices, free=True, hint="type to search, or any label"
    )
    if name.startswith("-") and name[1:] in shared:
        return f"clear {ids(subjects)} {name[1:]}"
    level = ""
    if name in state.conditions and state.conditions[name].leveled:
        level = yield Ask(
            f"{names(subjects)}: {spaced(name)}, at level", default="1", free=True, hint="Enter for 1"
        )
    lasts = [Choice("", "until cleared", key="0")]
    lasts += [Choice(f"turns={n}", f"{n} of its turns", key=str(n)) for n in (1, 2, 3)]
    lasts += [
        Choice(f"rounds={n}", plural(n, "round"), key=key) for n, key in zip((1, 2, 3), "rst", strict=True)
    ]
    if active := state.active:
        lasts.append(Choice(f"until={active.id}", f"until {active.name}'s next turn", key="u"))
    duration = yield Ask(f"{names(subjects)}: {spaced(name)}, for how long?", lasts)
    return f"condition {ids(subjects)} {quote(name)} {duration}" + (f" level={quote(level)}" if level else "")


def hold_prompt(selection: AnySelection) -> Prompt:
    holders = [who for who in selection.state.combatants.values() if who.held]
    active = selection.state.active
    if not active and not holders:
        raise Refusal("no-turn", "It is nobody's turn.")
    if holders:
        choices = [Choice(who.id, f"{who.name} acts now", dim(who.trigger), who.handle) for who in holders]
        choices += [Choice(".", f"{active.name} holds too", key="w")] if active else []
        likely = selection.selected if selection.selected and selection.selected.held else holders[0]
        if (chosen := (yield Ask("Held turns", choices, likely.id))) != ".":
            return f"act {chosen}"
    assert active
    trigger = yield Ask(f"{active.name} holds the turn until", free=True, hint="the trigger, or just Enter")
    return f"hold {trigger}"


def joining_dials() -> list[Dial]:
    count = Dial("count", "+-", [("1", ""), *((str(n), f"count={n}") for n in range(2, 31))])
    side = Dial("", "/", [(ENEMIES, ""), (PARTY, "side=party")])
    return [count, side, Dial("", "!", [("in sight", ""), ("hidden", "hidden=yes")])]


def _add(selection: AnySelection) -> Prompt:
    system = selection.state.system
    sheets = {
        key: sheet_of(selection.state, block) for key, block in selection.state.encounter.creatures.items()
    }
    choices = [Choice(key, s.name, dim(s.notes.partition("\n")[0])) for key, s in sheets.items()]
    dials = joining_dials()
    choices.append(Choice("?", "Make one up"))
    name = yield Ask("Add", choices, free=True, dials=dials, hint="type to search, or a new name")
    if name in sheets:
        return f"add {name}{words(dials)}"
    on_purpose = name == "?"
    name = "Thug" if on_purpose else name
    hint = f"{', '.join(system.thug_figures)}; Enter for {' '.join(system.thug_figures.values())}"
    elsewhere = [] if on_purpose else [dim("Is it in a bestiary? Add that file to include, then :reload.")]
    figures = yield Ask(f"Make up {name}", free=True, hint=hint, preview=lambda _: elsewhere)
    return f"improvise {quote(name)} {figures}{words(dials)}"


def _status(selection: AnySelection) -> Prompt:
    subjects = selection.subjects()
    who, them = subjects[0], ids(subjects)
    other = ENEMIES if who.side == PARTY else PARTY
    choices = [Choice(f"remove {them}", "remove from the fight", key="x")]
    choices += [
        Choice(f"reveal {them}", "reveal", key="h") if who.hidden else Choice(f"hide {them}", "hide", key="h")
    ]
    choices += [Choice(f"identify {them}", "identify", key="i")] if who.disguised else []
    up = "arrives now" if who.status == WAITING else "is back up"
    for status, label, key in (
        (UP, up, "u"),
        (FLED, "flees", "f"),
        (SURRENDERED, "surrenders", "y"),
        (AWAY, "is away", "a"),
        (DEAD, "is dead", "d"),
    ):
        choices += [Choice(f"set {them} status {status}", label, key=key)] if who.status != status else []
    choices.append(Choice(f"set {them} side {other}", f"goes over to the {other}", key="s"))
    choices.append(Choice(f"surprise {who.side}", f"surprise the {who.side}", key="p"))
    choices += [Choice(f"turn {who.id}", "jump to its turn", key="t")] if len(subjects) == 1 else []
    return (yield Ask(names(subjects), choices))


def _roll(selection: AnySelection) -> Prompt:
    dials = [secret_dial()]
    dice = yield Ask("Roll", free=True, hint="such as 3d6+2", dials=dials)
    return f"roll {dice}{words(dials)}"


def _note(selection: AnySelection) -> Prompt:
    return f"note {(yield Ask('Note', free=True, hint='for your eyes only'))}"


def _say(selection: AnySelection) -> Prompt:
    """The labels are few, so that a line that is typed isn't taken for the start of a secret."""
    here = takewhile(lambda move: not changes_scene(move), islice(selection.past(), _RECENT))
    facts = [event.fact for move in here for event in reversed(move.events)]
    cues = dict.fromkeys(fact.text for fact in facts if type(fact) is Cued)
    texts = {f"cue {n}": text for n, text in enumerate(islice(cues, _MOST_CUES), 1)}
    texts |= {"read aloud": aloud} if (aloud := selection.state.rules.read_aloud) else {}
    said = {clean(fact.text) for fact in facts if isinstance(fact, Narrated)}
    choices = [
        Choice(label, label, dim(f"{'shown: ' if clean(text) in said else ''}{clean(text)}"))
        for label, text in texts.items()
    ]
    unsaid = (label for label, text in texts.items() if clean(text) not in said)
    answer = yield Ask(
        "Show the players", choices, next(unsaid, NO_DEFAULT), free=True, hint="a line that they will see"
    )
    return "say" if answer == "read aloud" else f"say {clean(texts.get(answer, answer))}"


SHARED_ACTIONS = (
    Action("condition", "k", "condition", "Apply or clear a condition on the selected", _condition, 6),
    Action("next", "n", "next", "Pass the turn", "next", 9, lambda state: state.running),
    Action("undo", "u", "undo", "Undo the last command", "undo", 8),
    Action("redo", "U", "redo", "Redo what was undone", "redo"),
    Action("amend", "e", "amend", "Correct the last roll, keeping its dice", amend_prompt, 2),
    Action("hold", "w", "hold", "Hold the turn and wait, or take a held turn", hold_prompt, 3),
    Action("add", "+", "add", "Add a creature, or make one up", _add, 2),
    Action(
        "status",
        "x",
        "remove…",
        "Remove, hide, reveal, flee, surrender, step away or change sides",
        _status,
        2,
    ),
    Action("roll", "r", "roll", "Roll any dice", _roll),
    Action("note", "N", "note", "Write a note in the log", _note),
    Action("reload", "L", "reload", "Reload stat blocks from the files", "reload"),
    Action("say", '"', "say", "Show the players the read-aloud text, a cue or any line", _say),
)
