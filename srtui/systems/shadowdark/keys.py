"""The keys of Shadowdark, and what each asks."""

from dataclasses import replace
from functools import partial

from srtui.commands import prompts
from srtui.commands.actions import Action, out_of_action, target_choice, weapon_dial
from srtui.commands.prompts import Ask, Choice, Dial, Prompt, ids, names, words
from srtui.commands.seating import ASKS, marking
from srtui.engine.encounter import PARTY
from srtui.engine.state import DYING
from srtui.errors import Refusal
from srtui.mechanics.camp.aid import AID_ACTION
from srtui.mechanics.clock.commands import at_leisure, clock_actions
from srtui.mechanics.effects.keys import Offer, offer
from srtui.mechanics.health.commands import HEALTH_ACTIONS, attack_action
from srtui.mechanics.map.prompts import force_dials, move_action
from srtui.systems.shadowdark import terms
from srtui.systems.shadowdark.rules import luck, torch
from srtui.systems.shadowdark.state import Character, State
from srtui.systems.shadowdark.view import stat_block
from srtui.text.phrases import Line, dim
from srtui.text.words import plural, signed, slug

Selection = prompts.Selection[State, Character]


def _roll_dials() -> list[Dial]:
    edge = Dial("", "+-", [("disadvantage", "dis=1"), ("no advantage", ""), ("advantage", "adv=1")], 1)
    return [edge, prompts.modifier_dial()]


def _dials(secret: str = "!") -> list[Dial]:
    return [*_roll_dials(), prompts.secret_dial(secret)]


def _attack_dials(state: State, who: Character) -> list[Dial]:
    weapons = [(each.name, each.figures) for each in who.sheet.attacks.values()]
    backstab = Dial("backstab", "f", [("if unaware", ""), ("yes", "backstab=yes"), ("no", "backstab=no")])
    return [
        weapon_dial(who, weapons, {key: each.per_turn for key, each in who.sheet.attacks.items()}),
        *_dials("s"),
        Dial("", "l", [("kill", ""), ("knock out", "knockout=yes")]),
        *([backstab] if who.sheet.backstab else []),
        *force_dials(state, "*"),
    ]


def _unasked(selection: Selection, command: str, label: str, detail: Line) -> Offer:
    def then() -> Prompt:
        yield from ()
        return command

    return Offer(Choice(command, label, [ASKS] if selection.seated else detail), then)


def spell_offers(selection: Selection, who: Character) -> list[Offer]:
    """The lost come last, and then what can be done about a focus or a penance."""
    spells, offers = sorted(who.sheet.spells.values(), key=lambda spell: spell.id in who.lost_spells), []
    for spell in spells:
        left, command = (
            stat_block.standing_of(who, spell) or f"tier {spell.tier}",
            f"cast {who.id} {spell.id}",
        )
        dials = [*_roll_dials(), *force_dials(selection.state, "*")]
        offers.append(offer(selection, who, spell.name, left, spell, command, dials))
    if who.focus:
        offers.append(_unasked(selection, f"unfocus {who.id}", "End focus", dim(who.focus.name)))
        offers.append(
            _unasked(selection, f"focus {who.id}", "Focus check", selection.brief(f"focus {who.id}"))
        )
    owed = [spell for spell in spells if spell.id in who.penance]
    return offers + [
        _unasked(selection, f"penance {who.id} {each.id}", "Penance done", dim(each.name)) for each in owed
    ]


def _ask_dc(selection: Selection, heading: str, command: str, usual: str, dials: list[Dial]) -> Ask:
    """`command` is the roll so far, for one roller."""

    def preview(dc: str) -> list[Line]:
        return selection.preview(f"{command} dc={slug(dc)}{words(dials)}")

    choices = [Choice(name, f"{dc} {name}") for name, dc in terms.DIFFICULTIES.items()]
    if selection.seated:
        heading, choices = f"{heading}: how hard?", marking(choices, usual)
    return Ask(
        heading, choices, usual, free=True, hint="a difficulty, or any DC", dials=dials, preview=preview
    )


def _test(selection: Selection) -> Prompt:
    group, dials = selection.subjects(), _dials()
    choices = [
        Choice(ability, ability.upper(), dim(signed(group[0].modifier(ability))), key)
        for ability, key in zip(terms.ABILITIES, "sdciwh", strict=True)
    ]
    ability = yield Ask(f"Check for {names(group)}", choices)
    heading = f"{names(group)}: {ability.upper()} check"
    dc = yield _ask_dc(selection, heading, f"test {group[0].id} {ability}", "normal", dials)
    return f"test {ids(group)} {ability} dc={slug(dc)}{words(dials)}"


def _morale(selection: Selection) -> Prompt:
    group, dials = selection.subjects(), _dials()
    dc = yield _ask_dc(selection, f"{names(group)}: morale", f"morale {group[0].id}", "hard", dials)
    return f"morale {ids(group)} dc={slug(dc)}{words(dials)}"


def _stabilize(selection: Selection) -> Prompt:
    who, dials = selection.actors()[0], _dials("s")
    fallen = [
        other for other in selection.state.combatants.values() if other.status == DYING and not other.stable
    ]
    if not fallen:
        raise Refusal("nothing-to-do", "Nobody needs stabilizing.")
    fallen.sort(key=lambda other: other.death_timer or 0)

    def command(target: str) -> str:
        return f"stabilize {who.id} {target}{words(dials)}"

    choices = [
        target_choice(one, partial(lambda name: selection.brief(command(name)), one.id)) for one in fallen
    ]
    title = f"{who.name} stabilizes{out_of_action(selection.state, [who])}"
    return command((yield Ask(title, choices, fallen[0].id, dials=dials)))


def _luck(selection: Selection) -> Prompt:
    everyone = selection.state.combatants.values()
    if not (holders := [who for who in everyone if who.luck]):
        raise Refusal("no-luck", "Nobody has a luck token.")
    others = [(f"the {what}", f"luck {{}} {roll}") for roll, what in luck.ROLLS.items() if roll != "d20"]
    fallen = [who for who in everyone if who.failed_to_rise]
    deaths = [(f"{who.name}'s death roll", f"rise {who.id} by={{}}") for who in fallen]
    dial = Dial("reroll", "w", [("the d20", "luck {}"), *deaths, *others])
    friends = [(f"{who.name}'s last roll", f"for={who.id}") for who in selection.state.side(PARTY)]
    latest = [("the log's last roll", "back=1"), ("the roll before that", "back=2")]
    whose = Dial("of", "f", [("its own last roll", ""), *latest, *friends])
    choices = [target_choice(who, dim(plural(who.luck, "token"))) for who in holders]
    likely = next(
        (who for who in (selection.state.active, selection.selected) if who and who.luck), holders[0]
    )
    payer = yield Ask("Who spends a luck token?", choices, likely.id, dials=[dial, whose])
    return dial.words.format(payer) + ("" if dial.settings[dial.at] in deaths else words([whose]))


def _award(selection: Selection) -> Prompt:
    group = selection.subjects()
    tokens = yield Ask(f"Luck tokens for {names(group)}", free=True, hint="how many, or Enter for one")
    return f"award {ids(group)} {tokens}"


def _torch(selection: Selection) -> Prompt:
    state = selection.state
    choices = [Choice("light", "light another" if state.light_left else "light one", key="l")]
    if torch.rides_along(state):
        choices[0] = replace(choices[0], detail=dim("on the same timer"))
        choices.append(Choice("light fresh=yes", "light another", dim("on a new timer"), "n"))
    if state.light_left:
        turn = "resume" if state.torch_paused else "pause"
        choices.insert(0, Choice(turn, turn, key="p"))
    choices.append(Choice("set", "set what is left", key="s"))
    choices += [Choice("out", "put it away", dim("and stop the timer"), "o")] if state.torch else []
    likely = choices[0].value if torch.rides_along(state) or state.torch_paused else "light"
    bearers = [(f"{who.name}'s ({torch.carried(who)})", f"by={who.id}") for who in torch.bearers(state)]
    dials = [Dial("torch", "w", bearers)] if bearers else []
    heading = f"Torch: {state.light_in_words} left" if state.light_left else "Torch"
    deed = yield Ask(heading, choices, likely, dials=dials)
    if deed == "set":
        unit = "rounds" if state.rules.torch == "rounds" else "minutes"
        return f"torch set {(yield Ask('What is left of the torch', free=True, hint=unit))}"
    return f"torch {deed}{words(dials) if deed.startswith('light') else ''}"


def _danger(selection: Selection) -> Prompt:
    def how_often(level: str) -> Line:
        every = terms.CHECK_EVERY.get(level)
        if not every:
            return dim("no checks")
        return dim("a check every round" if every == 1 else f"a check every {every} rounds")

    choices = [Choice(level, level, how_often(level), level[0]) for level in terms.DANGERS]
    choices.append(Choice("wander", "check for wanderers now", key="w"))
    level = yield Ask("Danger level", choices, selection.state.danger_level)
    return level if level == "wander" else f"danger {level}"


ACTIONS = (
    attack_action(_attack_dials),
    Action(
        "test",
        "t",
        "check",
        "The selected makes an ability check",
        _test,
        7,
        dials=lambda selection, rollers, call: _dials(),
    ),
    *HEALTH_ACTIONS,
    Action("luck", "c", "luck", "Spend a luck token on a roll, or on a death roll", _luck, 5),
    Action("stabilize", "s", "stabilize", "The active combatant tends someone who is Dying", _stabilize, 4),
    Action("morale", "M", "morale", "The selected checks morale, and flees on a failure", _morale, 1),
    Action("award", "C", "award", "Give the selected a luck token", _award),
    Action("crawl", "R", "crawl", "A round of crawling passes", "crawl", 8, at_leisure),
    move_action("J"),
    AID_ACTION,
    *clock_actions(time_key="W"),
    Action(
        "torch",
        "T",
        "torch",
        "Light a torch, or pause, set or put out its timer",
        _torch,
        8,
        useful=lambda state: state.torch or not state.running,
    ),
    Action("danger", "D", "danger", "Set the danger level, or check for wanderers now", _danger),
)
