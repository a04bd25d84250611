"""The part of a stat block that says who a character is, and where its figures come from."""

from srtui.fight import conditions
from srtui.fight.text import Line, Span, figures, sum_of
from srtui.systems.shadowrealms import ratings, terms
from srtui.systems.shadowrealms.lineage import Knack, Terms, total
from srtui.systems.shadowrealms.state import Character, Scene
from srtui.words import signed, title


def lines(scene: Scene, who: Character) -> list[Line]:
    born, block = who.sheet.lineage, who.block
    about: list[tuple[str, object]] = [
        (label, part["name"])
        for label, part in (("Bloodline", born.bloodline), ("Scion", born.scion))
        if part
    ]
    about += [("Lifespan", f"{born.bloodline['lifespan']} years")] if "lifespan" in born.bloodline else []
    about += [("Anatomy", title(block["anatomy"]))] if "anatomy" in block else []
    about += [("Renown", block["renown"])] if "renown" in block else []
    about += [("Resources", ", ".join(block["resources"]))] if block.get("resources") else []
    traits = [_trait(scene, who, key) for key in born.traits]
    return [*([figures(about)] if about else []), *traits, *_workings(scene, who)]


def _trait(scene: Scene, who: Character, key: str) -> Line:
    born = who.sheet.lineage
    trait = born.traits[key]
    cost = str(trait["points"]).replace("-", "−") if key in born.bought else "innate"
    changes = {**trait["attributes"], **trait["modifiers"]}
    effects = [f"{signed(n)} {scene.rules.word(name)}" for name, n in changes.items() if n]
    effects += [_knack(scene, knack) for knack in who.sheet.knacks if knack.trait == trait["name"]]
    does = " ".join(filter(None, [trait["text"], "; ".join(effects)]))
    return [Span(trait["name"], "strong"), Span(f" ({cost}) ", "dim"), Span(does)]


def _knack(scene: Scene, knack: Knack) -> str:
    words = [f"{signed(knack.tn)} TN"] if knack.tn else []
    words += [f"{abs(knack.levels)} {'Advantage' if knack.levels > 0 else 'Disadvantage'}"] * bool(
        knack.levels
    )
    return f"{scene.rules.word(knack.on)}: {', '.join(words)}"


def _workings(scene: Scene, who: Character) -> list[Line]:
    """The sums behind its figures. With no bloodline or trait, only those that something has modified."""
    sheet, born, given = who.sheet, who.sheet.lineage, who.block["attributes"]
    sums: list[tuple[str, int, Terms]] = [
        (name, sheet.attributes[name], [("", given.get(name, given.get("default"))), *changes])
        for name in terms.ATTRIBUTES
        if (changes := born.attribute_changes(name))
    ]
    now = {save: ratings.rating(scene, who, save) for save in terms.SAVES}
    now |= {"initiative": ratings.initiative(scene, who), "speed": ratings.speed(scene, who)}
    for figure, value in now.items():
        parts, passing = sheet.parts[figure], conditions.sources(scene, who, figure)
        if figure in terms.SAVES:
            parts = [("", terms.RATING_BASE), *parts]
        elif figure == "initiative" and who.initiative is not None:
            parts = [("set to", who.initiative)]
        if born.bloodline or born.traits or passing or who.block["modifiers"][figure]:
            sums.append((figure, value, parts + passing))
    return [_sum(scene.rules.word(name), value, parts) for name, value, parts in sums]


def _sum(label: str, value: int, parts: Terms) -> Line:
    held = "" if value == total(parts) else ", at its limit"
    return [Span(f"{label} {value} = {sum_of(parts)}{held}", "dim")]
