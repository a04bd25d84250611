"""A character's row and stat block, and the GM's screen."""

from srtui.mechanics.effects import view
from srtui.mechanics.map import positions
from srtui.systems.paths_to_eternity.rules import roll
from srtui.systems.paths_to_eternity.sheet import Attack
from srtui.systems.paths_to_eternity.state import Character, State
from srtui.systems.paths_to_eternity.view import tray
from srtui.text.display import Section
from srtui.text.grid import columns, figure_grid, tracks
from srtui.text.phrases import Line, Span, dim, figures, joined
from srtui.text.words import plural, spaced

_OUTCOMES = (
    ("a natural 20, whatever the rating", roll.CRITICAL_FAILURE),
    ("a feat that you rule impossible", roll.FAILURE),
    ("at or under the Critical Rating", roll.CRITICAL_SUCCESS),
    ("at or under the Success Rating, or a natural 1", roll.SUCCESS),
    ("anything else", roll.FAILURE),
)
_RULES = {
    "Damage": (
        "An attack deals its damage on a success, and double on a critical success.",
        "A hazard or a failed save deals its damage, and double on a critical failure.",
        f"One who lacks the rating that a save names rolls under {roll.UNRATED}.",
        "At 0 Health a combatant is Dying, and takes no turns until healed.",
    ),
    "Daily Luck and Bonds": (
        "A natural 1 adds 1 to the roller's Luck.",
        "Each point of Luck lowers one's own last check by 1, but never a natural 20.",
        "Each Bond rerolls one check a day, even a natural 20. The new roll stands.",
    ),
    "Reading the dice": (
        "13/3 a Success Rating and its Critical Rating · [9] a success · 20→[9] rerolled by a Bond",
    ),
}


def tags(who: Character) -> list[Span]:
    luck = [Span(f"luck {who.luck}", "accent")] if who.luck else []
    return luck + (dim(plural(len(who.ready_bonds), "bond")) if who.ready_bonds else [])


def _attack(state: State, attack: Attack) -> Line:
    damage = [] if attack.harmless else [Span(f"{attack.damage} {spaced(attack.type)}".strip())]
    far = f"range {attack.range}" if attack.range else f"reach {attack.reach}" if attack.reach > 1 else ""
    return [
        Span(attack.name, "strong"),
        Span(str(attack)),
        *damage,
        *(dim(far) if far else []),
        *view.rider(state, attack),
    ]


def stat_block(state: State, who: Character) -> list[Line]:
    sheet, system = who.sheet, state.system
    speed = [("Speed", system.speed(state, who))] if state.rules.map else []
    lines = [
        *tracks(system.vitals(state, who)),
        figures(
            [
                ("Luck", who.luck),
                *speed,
                *positions.figures(state, who),
                *system.initiative_figure(who),
                *system.protections(who),
            ]
        ),
        *columns([_attack(state, attack) for attack in sheet.attacks.values()], view.rows(state, who)),
        *figure_grid((rating.name, rating) for rating in sheet.ratings.values()),
    ]
    if sheet.bonds:
        bonds = (
            Span(f"{name} (invoked)", "dim") if bond in who.invoked else Span(name)
            for bond, name in sheet.bond_names.items()
        )
        lines.append([Span("Bonds ", "dim"), *joined(bonds, ", ")])
    return lines


def gm_screen() -> list[Section]:
    outcomes = [[Span(f"{face:<48}"), tray.outcome_word(outcome)] for face, outcome in _OUTCOMES]
    quarters = [(f"{low}–{low + 3}:", roll.critical_rating(low, None) or "none") for low in range(0, 24, 4)]
    return [
        Section("The check: a d20, and the first line that fits", outcomes),
        Section("Critical Rating by Success Rating, unless it is stated", [figures(quarters)]),
        *(Section(title, [[Span(rule)] for rule in rules]) for title, rules in _RULES.items()),
    ]
