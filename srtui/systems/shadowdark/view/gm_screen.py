"""The tables that a GM would have on a screen."""

from collections.abc import Sequence
from dataclasses import replace

from srtui.mechanics.effects import view
from srtui.systems.shadowdark import terms
from srtui.systems.shadowdark.rulebook import Row, RowEffect, Rulebook
from srtui.systems.shadowdark.rules.effects import save_words
from srtui.systems.shadowdark.state import State
from srtui.text.display import Section
from srtui.text.phrases import Line, Span, dim, figures
from srtui.text.words import listed, spaced, title

_CORE = {
    "Checks and attacks": (
        "d20 + modifier against the DC or AC. A natural 20 always succeeds, and a natural 1 always fails.",
        "Advantage keeps the better of two d20s and disadvantage the worse; together they cancel.",
        "An attack on the surprised, or from hiding, has advantage.",
        "In a contest both roll, the higher wins, and a tie is rolled again.",
        "Distances are close (5 feet), near (30 feet) and far (in sight).",
    ),
    "Spells": (
        "Casting is a check against DC 10 + the tier. A failure loses the spell until a rest.",
        "A natural 20 may double one figure. A natural 1 is a mishap; with WIS, it calls for penance.",
        "Focus: check again as the caster's turn begins and when it is hurt. A failure ends the spell.",
    ),
    "Morale": (
        "Enemies at half their number, or a lone one at half Health: DC 15 WIS, or flee.",
        f"When {terms.LARGE_GROUP} or more must check, their leader checks for them all.",
    ),
    "Dying": (
        "A party member at 0 Health has 1d4 + CON rounds, at least 1, counted from its next turn.",
        "On each turn after that one it rolls a d20, and on a natural 20 is up with 1 Health.",
        "A DC 15 INT check stabilizes it. An enemy dies at 0, unless it is knocked out.",
    ),
    "Crawling and resting": (
        "A torch burns an hour, or 10 rounds. A second shares its timer. Total darkness is deadly.",
        "Wanderers come on a 1 on a d6: check every 3 rounds if unsafe, 2 if risky, 1 if deadly.",
        "Where hours pass, count hours for rounds. Where minutes pass, check once, for a 1 to 3.",
        "A rest is 8 hours and a ration. After each stressful interruption, DC 12 CON or it does no good.",
    ),
    "Reading the dice": (
        "[14] the d20 that succeeded · (3) the one not kept · 7 → [16] thrown again by luck",
    ),
}


def _bands(starts: Sequence[int], top: int) -> list[str]:
    ends = [*(start - 1 for start in starts[1:]), top]
    return [f"{start}–{end}" if end > start else str(start) for start, end in zip(starts, ends, strict=True)]


def _does(state: State, effect: RowEffect) -> str:
    lasts = view.lasting(effect)
    save = save_words(effect) if effect.save else "morale"
    passed = f" (passed: {_summary(state, effect.success)})" if effect.success else ""
    direct = view.does(state, replace(effect, failure=()))
    failed = listed(filter(None, [direct, _summary(state, effect.failure)]), "and") or (
        "flees" if effect.morale else "nothing"
    )
    ways = (
        (effect.body, f"{'second ' if effect.body > 1 else ''}body part{lasts}"),
        (effect.save or effect.morale, f"{save} or {failed}{passed}"),
        (direct, direct),
        (effect.down, "down to 0 Health"),
        (effect.lower, f"{effect.lower.upper()} −{effect.by}"),
        (effect.slay, "a lesser foe dies"),
    )
    words = next((words for applies, words in ways if applies), "your call")
    return f"{effect.to} {words}".strip()


def _summary(state: State, effects: Sequence[RowEffect]) -> str:
    return ", ".join(_does(state, effect) for effect in effects)


def _lines(state: State, rows: Sequence[Row], top: int) -> list[Line]:
    rows = sorted((row for row in rows if row.start <= top), key=lambda row: row.start)
    lines = []
    for band, row in zip(_bands([row.start for row in rows], top), rows, strict=True):
        times = f" ×{row.multiplier}" if row.multiplier else ""
        lines.append(
            [
                Span(f"{band:>6} ", "dim"),
                Span(row.name, "strong"),
                Span(f"{times}  {_summary(state, row.effects)}"),
            ]
        )
    return lines


def _dials(rules: Rulebook) -> list[Line]:
    who = "Everyone rolls" if rules.crit_tables == "everyone" else "The party and named enemies roll"
    said = [
        f"{who} d100 on a natural 20 or 1. Without a table, a 20 doubles the damage dice.",
        "Damage is the dice's maximum × the multiplier, + the modifier once.",
        f"The lighter game is {'on: 76 or more counts as 75' if rules.lighter else 'off'}. "
        f"Grim injuries are {'on' if rules.grim_injuries else 'off: misses of 98–100 count as 97'}.",
    ]
    bands = zip(
        _bands(list(terms.MULTIPLIERS), 100), (f"×{n}" for n in terms.MULTIPLIERS.values()), strict=True
    )
    return [*([Span(line)] for line in said), figures(bands)]


def _criticals(state: State) -> list[Section]:
    rules = state.rules
    if rules.crit_tables == "none":
        by_the_book = Span("A natural 20 doubles the damage dice. The tables are off.")
        return [Section("Critical hits", [[by_the_book]])]
    bodies = {
        f"Body map (d6): {spaced(name)}": _lines(state, parts, 6) for name, parts in rules.bodies.items()
    }
    tops = {name: rules.look_up(name, 100)[0] for name in rules.table_names}
    return [
        Section("Critical hits and misses", _dials(rules)),
        *(Section(name, lines) for name, lines in bodies.items()),
        *(
            Section(f"{title(name)} (d100)", _lines(state, rules.table(name), top))
            for name, top in tops.items()
        ),
    ]


def _mishaps(state: State) -> Section:
    rows = sorted(state.rules.mishap_table, key=lambda row: row.start)
    bands = _bands([row.start for row in rows], terms.MISHAP_DIE)
    lines = [
        [Span(f"{band:>6} ", "dim"), Span(row.name, "strong"), Span(f"  {view.summary(state, row.effects)}")]
        for band, row in zip(bands, rows, strict=True)
    ]
    return Section("Mishaps (d12)", lines)


def sections(state: State) -> list[Section]:
    return [
        Section("Difficulties", [figures(terms.DIFFICULTIES.items())]),
        *(Section(name, [[Span(line)] for line in lines]) for name, lines in _CORE.items()),
        _mishaps(state),
        *_criticals(state),
        Section("About", [dim("srtui is independent of the publisher of Shadowdark.")]),
    ]
