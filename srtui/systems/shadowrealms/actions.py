"""The keys of ShadowRealms, and what each asks."""

from functools import partial

from srtui.errors import Refusal
from srtui.fight import prompts
from srtui.fight.actions import Action, amount_prompt, attack_prompt, weapon_dial
from srtui.fight.prompts import Ask, Choice, Dial, Prompt, ids, names, words
from srtui.fight.text import Span
from srtui.systems.shadowrealms import ratings, terms
from srtui.systems.shadowrealms.state import Character, Scene
from srtui.words import slug, title

Desk = prompts.Desk[Scene, Character]


def roll_dials(secret: str = "!") -> list[Dial]:
    return [prompts.advantage_dial(), prompts.modifier_dial("TN"), prompts.secret_dial(secret)]


def _attack_dials(who: Character) -> list[Dial]:
    weapons = weapon_dial(who, [(attack.name, attack.code) for attack in who.sheet.attacks.values()])
    aim = Dial("", "l", [("any location", ""), *((f"at the {p}", f"location={p}") for p in terms.LOCATIONS)])
    return [weapons, *roll_dials("s")[:2], aim, prompts.secret_dial("s")]


def ask_attribute(scene: Scene, who: Character, heading: str) -> Ask:
    choices = [
        Choice(name, scene.rules.word(name), [Span(f"{dice}d20", "dim")])
        for name, dice in who.sheet.attributes.items()
    ]
    return Ask(heading, choices, hint="type to search")


def ask_skill(group: list[Character], heading: str) -> Ask:
    skills = {name: value for who in reversed(group) for name, value in who.sheet.skills.items()}
    choices = [Choice(name, title(name), [Span(str(value), "dim")]) for name, value in sorted(skills.items())]
    return Ask(heading, [Choice("", "No skill"), *choices], hint="type to search")


def ask_difficulty(desk: Desk, heading: str, command: str, dials: list[Dial]) -> Ask:
    """`command` is the roll so far, for one roller; the answer is a `tn`."""
    choices = [Choice(name, f"{tn} {name}") for name, tn in terms.DIFFICULTIES.items()]
    return Ask(
        heading,
        choices,
        "standard",
        free=True,
        hint="a difficulty, or any TN",
        dials=dials,
        preview=lambda tn: desk.preview(f"{command} tn={slug(tn)}{words(dials)}"),
    )


def _test(desk: Desk) -> Prompt:
    group, dials = desk.subjects(), roll_dials()
    attribute = yield ask_attribute(desk.state, group[0], f"Test for {names(group)}")
    heading = f"{names(group)}: {desk.state.rules.word(attribute)}"
    skill = (yield ask_skill(group, f"{heading} and")) if any(who.sheet.skills for who in group) else ""
    heading += f" + {title(skill)}" if skill else ""
    tn = yield ask_difficulty(desk, heading, f"test {group[0].id} {attribute} {skill}", dials)
    return f"test {ids(group)} {attribute} {skill} tn={slug(tn)}{words(dials)}"


def _save(desk: Desk) -> Prompt:
    scene, group, dials = desk.state, desk.subjects(), roll_dials()
    choices = [
        Choice(
            save,
            scene.rules.word(save),
            [Span(f"value {ratings.save_value(scene, group[0], save)}", "dim")],
            key,
        )
        for save, key in zip(terms.SAVES, "trio", strict=True)
    ]
    save = yield Ask(f"Save for {names(group)}", choices)
    tn = yield ask_difficulty(
        desk, f"{names(group)}: {scene.rules.word(save)}", f"save {group[0].id} {save}", dials
    )
    return f"save {ids(group)} {save} tn={slug(tn)}{words(dials)}"


def _hit(desk: Desk) -> Prompt:
    group = desk.subjects()
    code = yield Ask(f"Hit {names(group)} with", free=True, hint="a damage code, such as 4/10/Blg")
    return f"hit {ids(group)} {code}"


def _delay(desk: Desk) -> Prompt:
    who, turn = desk.state.active, desk.state.turn
    if not who or not turn or not turn.phase:
        raise Refusal("no-turn", "It is nobody's turn.")
    if turn.phase == 1:
        raise Refusal("no-turn", "This is the last phase. Hold the turn instead.")
    phase = yield Ask(f"{who.name} delays to phase", free=True, hint=f"1 to {turn.phase - 1}")
    return f"delay {phase}"


ACTIONS = (
    Action(
        "attack",
        "a",
        "attack",
        "The active combatant attacks",
        partial(attack_prompt, dials=_attack_dials),
        9,
    ),
    Action("test", "t", "test", "The selected rolls a test", _test, 7),
    Action("save", "s", "save", "The selected rolls a save", _save, 4),
    Action(
        "damage",
        "d",
        "damage",
        "Mark Damage on the selected",
        amount_prompt("damage", "Damage to {}", "boxes"),
        7,
    ),
    Action("heal", "h", "heal", "Clear Damage", amount_prompt("heal", "Heal {}", "Damage boxes to clear"), 6),
    Action("fatigue", "f", "fatigue", "Mark Fatigue", amount_prompt("fatigue", "Fatigue for {}", "boxes"), 3),
    Action("rest", "R", "rest", "Clear Fatigue", amount_prompt("rest", "Rest {}", "Fatigue boxes to clear")),
    Action("hit", "D", "hit", "Hit the selected by a damage code, as a trap does", _hit),
    Action("delay", "W", "delay", "Delay the turn to a lower phase", _delay),
)
