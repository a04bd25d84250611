"""Grapples: who rolls what."""

from srtui.systems.shadowrealms import terms
from srtui.systems.shadowrealms.rules.opposed import Contest
from srtui.systems.shadowrealms.state import Character


def contest(who: Character, other: Character, escaping: bool) -> Contest:
    """Our ruling: Might against Might, though whoever would get away may use Agility."""

    def attribute(one: Character, slipping: bool) -> str:
        return max(("might", "agility"), key=one.sheet.attributes.__getitem__) if slipping else "might"

    def skill(one: Character) -> str:
        known = (name for name in terms.GRAPPLING_SKILLS if name in one.sheet.skills)
        return max(known, key=one.sheet.skills.__getitem__, default="")

    return Contest(
        who=who,
        attribute=attribute(who, escaping),
        skill=skill(who),
        vs_who=other,
        vs_attribute=attribute(other, not escaping),
        vs_skill=skill(other),
    )
