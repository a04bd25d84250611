"""What games with Health, one turn a round and rolled initiative have in common. It is no game itself.

| Module | Gives a game |
|---|---|
| `system` | `HealthSystem`, its base class, with every hook |
| `state` | `HealthCombatant` and `HealthState`, to extend |
| `schema` | `StatBlock` and `Attack`, to extend |
| `health` | `hurt`, `damage` and `heal` |
| `initiative` | the order of turns, which a game shapes through the hooks |
| `commands` | `damage`, `heal` and `initiative` with their keys; `WHO`, `TARGET`, `ATTACK` and `chosen` |
| `tray` | dice and damage as rows of the tray and as words |
| `odds` | chances of damage, and the `Odds` of an attack or a test |
"""
