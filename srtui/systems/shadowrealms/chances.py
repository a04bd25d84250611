"""The exact distribution of a roll's net successes."""

from srtui.systems.shadowrealms.roll import Plan


def net_chances(plan: Plan) -> dict[int, float]:
    raise NotImplementedError
