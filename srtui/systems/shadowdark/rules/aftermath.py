"""Carrying out a row of a d100 table."""

from collections.abc import Sequence

from srtui.engine.encounter import ENEMIES
from srtui.mechanics.effects.effect import Effect
from srtui.mechanics.effects.interpreter import UNTIL_CLEARED, Amounts, Duration
from srtui.records import mutable
from srtui.systems.shadowdark import terms
from srtui.systems.shadowdark.rulebook import Row, RowEffect
from srtui.systems.shadowdark.rules import dying, injuries, morale
from srtui.systems.shadowdark.rules.effects import Interpreter
from srtui.systems.shadowdark.state import Character
from srtui.systems.shadowdark.view.facts import Doomed, Wounded


@mutable
class Aftermath(Interpreter):
    parts: Sequence[Row] = ()
    """What the body d6s picked, each once."""

    def carry_out(self, effect: Effect, who: Character, amounts: Amounts, lasts: Duration) -> None:
        assert isinstance(effect, RowEffect)
        if effect.body:
            self._wound_part(effect, who, lasts)
        elif effect.morale:
            self._check_morale(effect, who, lasts)
        elif effect.down:
            dying.knock_out(self.step, who)
        elif effect.lower:
            injuries.lower(self.step, who, effect.lower, effect.by)
        elif effect.slay and who.side == ENEMIES and not who.sheet.named:
            self.questions.insert(0, Doomed(who.mention))
        elif effect.condition == terms.PRONE:
            # It lies there until it stands, however soon the wound that felled it passes.
            super().carry_out(effect, who, amounts, UNTIL_CLEARED)
        else:
            super().carry_out(effect, who, amounts, lasts)

    def save_stage(self, effect: Effect, who: Character) -> str:
        return f"{effect.save} check"

    def _wound_part(self, effect: RowEffect, who: Character, lasts: Duration) -> None:
        if effect.body <= len(self.parts):
            part, lasts = self.parts[effect.body - 1], self.duration(effect, who) or lasts
            self.step.tell(Wounded(who.mention, part.name, part.text))
            self.apply(part.effects, [who], lasts)

    def _check_morale(self, effect: RowEffect, who: Character, lasts: Duration) -> None:
        if not morale.can_break(self.step.state, who):
            return
        if morale.holds(self.step, who, effect.dc):
            self.apply(effect.success, [who], lasts)
        elif effect.failure:
            self.apply(effect.failure, [who], lasts)
        else:
            morale.flee(self.step, who)
