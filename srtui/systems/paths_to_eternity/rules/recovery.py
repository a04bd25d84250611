"""A night's sleep and first aid. The game has a rule for neither, so these are our rulings."""

from srtui.mechanics.health import health
from srtui.systems.paths_to_eternity.state import Character, Step


def sleep(step: Step, who: Character) -> list[str]:
    """All its Health, and all that a new day brings."""
    gains = health.restore(step, who)
    gains += [f"{who.sheet.daily_luck - who.luck} Luck"] if who.luck < who.sheet.daily_luck else []
    gains += [f"the Bond with {name}" for bond, name in who.sheet.bond_names.items() if bond in who.invoked]
    step.set(who, luck=who.sheet.daily_luck, invoked=(), uses_spent={})
    return gains
