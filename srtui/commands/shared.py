"""The commands that every game has."""

import re

from srtui import limits
from srtui.commands import amounts, arguments, editing, introducing
from srtui.commands.arguments import SUBJECT
from srtui.commands.grammar import Args, Call, Command, Param, Result, WordType
from srtui.dice.expression import Expression
from srtui.engine import conditions, facts, roster, sightings, turns
from srtui.engine.encounter import ENEMIES, Side, scene_name
from srtui.engine.state import UP, AnyState, Combatant, Condition
from srtui.engine.step import AnyStep
from srtui.errors import Refusal
from srtui.text.display import Odds
from srtui.text.phrases import Span, bar, percent
from srtui.text.words import listed, matches, pick, slug, spaced, title


def by_the_fight(*args: object, **options: object) -> None:
    """Marks what needs the fight's history or its files, or only reads it. `Fight` carries those out."""
    raise AssertionError("only a Fight can carry this out")


def surprise(step: AnyStep, side: Side) -> None:
    state = step.state
    for who in state.side(side):
        step.set(who, surprised=state.round_at_hand)
    # With only the fallen in sight, it would tell of those who aren't.
    seen = any(who.visible and state.system.takes_turns(who) for who in state.side(side))
    step.tell(facts.Surprised(side, seen))
    state.system.surprised(step, side)


def condition(
    step: AnyStep,
    who: Combatant,
    name: str,
    turns: int | None = None,
    rounds: int | None = None,
    until: Combatant | None = None,
    level: int = 0,
    by: Combatant | None = None,
) -> None:
    if level and not step.state.conditions.get(name, Condition()).leveled:
        raise Refusal("usage", f"{title(name)} has no levels. For how long it lasts, give turns= or rounds=.")
    if by and (by is who or who.status != UP or not conditions.standing(step.state, by)):
        raise Refusal("cannot-act", "by= ties together two who are both up.")
    if sum(duration is not None for duration in (turns, rounds, until)) > 1:
        raise Refusal("usage", "Expected only one of turns=, rounds= and until=.")
    if until and not until.present:
        raise Refusal("cannot-act", f"{until.name} is {until.status}, and has no next turn.")
    conditions.afflict(step, who, name, turns, rounds, until, level=level, by=by)


def _level_apart(call: Call, state: AnyState) -> Call:
    """A number after a defined condition is its level. After any other words, it is part of a label."""
    name, _, last = call.words["name"].rpartition(" ")
    defined = slug(name) in state.conditions and slug(call.words["name"]) not in state.conditions
    numeric = re.fullmatch(r"[0-9]+|[0-9]*d[0-9].*", last.lower())
    return (
        call.but({"name": name}, level=last) if defined and numeric and "level" not in call.options else call
    )


def _borne(word: str, state: AnyState, args: Args) -> str:
    who: Combatant = args["who"]
    if not matches(word, who.conditions):
        has = listed(map(spaced, who.conditions), "and") or "no condition"
        raise Refusal(
            "unknown-condition", f"{who.name} isn't {arguments.TEXT.read(word, state, args)}, but has {has}."
        )
    return pick(word, who.conditions, "condition")


def add(
    step: AnyStep, creature: str, count: Expression | None = None, side: Side = ENEMIES, hidden: bool = False
) -> Result:
    block = editing.as_newcomer(step.state.encounter.creatures[creature], hidden)
    return _join(step, roster.Recruit(side, block, creature=creature), count)


def improvise(
    step: AnyStep,
    name: str,
    figures: str = "",
    count: Expression | None = None,
    side: Side = ENEMIES,
    hidden: bool = False,
) -> Result:
    block = editing.made_up(step.state, name, figures) | {"hidden": hidden}
    return _join(step, roster.Recruit(side, block), count)


def _join(step: AnyStep, recruit: roster.Recruit, count: Expression | None) -> Result:
    if count and (count.highest < 1 or count.highest > limits.COMBATANTS):
        code = "limit" if count.highest > 0 else "bad-number"
        raise Refusal(code, f"Expected a count from 1 to the limit of {limits.COMBATANTS:,} combatants.")
    copies = max(1, count.roll(step.dice, "count", what="how many:")[0]) if count else 1
    return {"added": [who.id for who in roster.add(step, recruit, copies)]}


def _creature(word: str, state: AnyState, args: Args) -> str:
    creatures = state.encounter.creatures
    by_name = {roster.family_of(block["name"]): key for key, block in creatures.items()}
    if not matches(word, list(creatures)) and matches(word, list(by_name)):
        return by_name[pick(word, by_name, "creature")]
    return pick(word, creatures, "creature")


def hide(step: AnyStep, who: Combatant) -> None:
    step.set(who, hidden=True)
    step.tell(facts.Hid(who.mention))


def reveal(step: AnyStep, who: Combatant) -> None:
    if not who.hidden:
        raise Refusal("nothing-to-do", f"{who.name} isn't hidden.")
    roster.reveal(step, who)


def identify(step: AnyStep, who: Combatant) -> None:
    if not who.disguised:
        raise Refusal("nothing-to-do", f"The players know {who.name} by no alias.")
    alias = who.seen_as or who.sheet.alias or ""
    step.set(who, identified=True)
    sightings.rename(step, who)
    step.tell(facts.Identified(who.mention, alias))


def roll(step: AnyStep, what: Expression) -> Result:
    total, faces = what.roll(step.dice, "roll")
    step.tell(facts.FreeRoll(str(what), faces, total))
    return {"total": total}


def roll_odds(state: AnyState, what: Expression) -> Odds:
    chances = what.chances()
    totals = [total for total, _ in chances.items()]
    span = f"{what.lowest} to {what.highest}{' and beyond' if what.explodes else ''}"
    lines = [[Span(f"{what}: {span}, {chances.mean:.1f} on average", "strong")]]
    totals = [total for total in totals if not what.explodes or chances.at_least(total) > 0.001]
    for total in totals[1 :: max(1, len(totals) // 6)]:
        share = chances.at_least(total)
        lines.append(
            [Span(f"{total:>4} or more "), Span(bar(share, 20), "accent"), Span(f" {percent(share)}")]
        )
    return Odds({"totals": chances.as_json(), "mean": chances.mean}, lines)


def note(step: AnyStep, text: str) -> None:
    step.tell(facts.Noted(text))


def say(step: AnyStep, text: str = "") -> None:
    if not (text := text or step.state.rules.read_aloud):
        raise Refusal("usage", "This scene has no read_aloud. Expected: say TEXT")
    step.tell(facts.Narrated(text))


def _scenes(state: AnyState, args: Args) -> list[str]:
    adventure = state.encounter.adventure
    paths = dict.fromkeys([*(adventure.scenes if adventure else ()), *state.visits])
    names = [slug(scene_name(path)) for path in paths if path != state.encounter.path]
    return ["next", *names] if adventure else names


def end(step: AnyStep) -> None:
    step.set(step.state, ended=True)
    step.tell(facts.Ended(step.state.has_scenes))


def amend(state: AnyState, last: Call, /, **changes: str) -> Call:
    command, words = last.command, {}
    if not changes:
        raise Refusal("usage", f"Expected what to correct, such as: amend {state.system.corrections[0]}")
    if target := changes.pop("target", None):
        aimed = [param.name for param in command.params if param.name in ("target", "targets")]
        if not aimed:
            raise Refusal("unknown-option", f"The last roll was {command.name}, which has no target.")
        words[aimed[0]] = target
    if "approach" in changes:
        raise Refusal("unknown-option", "A walk can't be amended. Undo the attack, and give it again.")
    for name in changes:
        if name not in command.all_options:
            raise Refusal("unknown-option", f"The last roll was {command.name}, which has no option {name}=.")
    called = state.system.called_result
    dropped = dict.fromkeys(called.idle) if called and changes.get(called.option) else {}
    return last.but(words, **dropped | {name: value or None for name, value in changes.items()})


_ONE = Param("who", arguments.ONE)
_LASTING: dict[str, WordType[object]] = {
    "turns": amounts.DURATION,
    "rounds": amounts.DURATION,
    "until": arguments.ONE,
}
_CONDITION = WordType("NAME", arguments.NAME.read, lambda state, args: state.conditions)
_JOINING = {"count": WordType("N", arguments.DICE.read), "side": arguments.SIDE, "hidden": arguments.YES_NO}

SHARED = (
    Command("next", "Pass the turn.", turns.next_turn),
    Command(
        "auto", "Play the active combatant's turn as the simulator would, without passing it.", by_the_fight
    ),
    Command(
        "play-on",
        "Play and pass the enemies' turns, until a player's turn or roll, a reaction, a cue or a fall.",
        by_the_fight,
    ),
    Command("undo", "Take back one command, as far back as the start.", by_the_fight),
    Command("redo", "Put back what was undone, with the same dice.", by_the_fight),
    Command(
        "amend",
        "Correct the last roll with any of its options, or target=, and keep the dice already thrown. "
        "back=2 picks the roll before it.",
        amend,
        revises=True,
        example="amend mod=-2",
    ),
    Command(
        "hold",
        "Park the active turn, with what it waits for.",
        turns.hold,
        (Param("trigger", arguments.AS_TYPED, optional=True, takes="text"),),
        example="hold until the door opens",
    ),
    Command("act", "Take a held turn now.", turns.take_held, (_ONE,), example="act kara"),
    Command(
        "surprise",
        "That side is surprised for the rest of this round, which in most games costs its turns.",
        surprise,
        (Param("side", arguments.SIDE),),
        example="surprise enemies",
    ),
    Command("turn", "Jump ahead to someone's next turn.", turns.jump_to, (_ONE,), example="turn kara"),
    Command(
        "condition",
        "Apply a condition, until cleared or for a time. An undefined name is a plain label.",
        condition,
        (SUBJECT, Param("name", _CONDITION, takes="words", label="NAME [LEVEL]")),
        {**_LASTING, "level": amounts.amount(1, 999), "by": arguments.ONE},
        tidy=_level_apart,
        example="condition kara prone turns=1",
    ),
    Command(
        "clear",
        "End a condition.",
        conditions.clear,
        (
            SUBJECT,
            Param(
                "name", WordType("NAME", _borne, lambda state, args: args["who"].conditions), takes="words"
            ),
        ),
        example="clear kara prone",
    ),
    Command(
        "add",
        "Bring in a creature from the encounter's bestiaries. The count may be dice.",
        add,
        (
            Param(
                "creature",
                WordType("CREATURE", _creature, lambda state, args: state.encounter.creatures),
                takes="words",
            ),
        ),
        _JOINING,
        example="add wolf count=2",
    ),
    Command(
        "improvise",
        "Make up a combatant from a name and a few numbers; those left out are a plain thug's.",
        improvise,
        (
            Param("name", arguments.TEXT, label="NAME"),
            Param("figures", arguments.TEXT, True, "words", "FIGURE..."),
        ),
        _JOINING,
        example="improvise Thug count=2",
    ),
    Command(
        "introduce",
        "Bring in a new creature from its stat block, as a TOML table that may have count, hidden and side. "
        "add knows it from then on.",
        introducing.introduce,
        (Param("text", arguments.AS_TYPED, takes="text", label="TABLE"),),
    ),
    Command(
        "remove", "Take someone out of the fight for good.", roster.remove, (SUBJECT,), example="remove wolf"
    ),
    Command("hide", "Keep someone from the players' view.", hide, (SUBJECT,), example="hide wolf"),
    Command("reveal", "Let the players see someone.", reveal, (SUBJECT,), example="reveal wolf"),
    Command("identify", "Let the players know the name behind an alias.", identify, (SUBJECT,)),
    Command(
        "set",
        "The GM's last word: status, side, name, initiative, or any key of the stat block.",
        editing.set_figure,
        (SUBJECT, Param("key", editing.KEY), Param("value", editing.VALUE, takes="value")),
        example="set wolf status fled",
    ),
    Command(
        "roll",
        "Roll any dice.",
        roll,
        (Param("what", arguments.DICE, takes="words"),),
        odds=roll_odds,
        example="roll 3d6+2",
    ),
    Command(
        "note",
        "Write a line in the log, for the GM's eyes.",
        note,
        (Param("text", arguments.AS_TYPED, takes="text"),),
        example="note The chief has the key.",
    ),
    Command(
        "say",
        "Show the players a line. With no text, the scene's read_aloud.",
        say,
        (Param("text", arguments.AS_TYPED, optional=True, takes="text"),),
        example="say The bell tolls once.",
    ),
    Command(
        "scene",
        'Go on to "next", or to any encounter file by its name. The party comes along, and this scene waits.',
        by_the_fight,
        (Param("name", WordType("NAME", arguments.TEXT.read, _scenes), takes="words"),),
    ),
    Command(
        "odds",
        "Give the exact chances of a rolling command, and change nothing.",
        by_the_fight,
        (Param("text", arguments.AS_TYPED, takes="text", label="COMMAND"),),
    ),
    Command("state", "Show where things stand, and change nothing.", by_the_fight),
    Command("reload", "Take corrected stat blocks from the files. Wounds and the turn stay.", by_the_fight),
    Command("end", "Finish the fight.", end),
)
