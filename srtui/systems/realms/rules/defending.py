"""The Defend reaction, which comes after the hit: a shield, a weapon's block, or one's own body."""

from dataclasses import replace
from functools import partial

from srtui.commands import binding
from srtui.commands.grammar import Call
from srtui.engine import roster
from srtui.errors import Refusal
from srtui.mechanics.effects.hits import Reaction
from srtui.mechanics.effects.interpreter import Wound
from srtui.mechanics.rerolls import Spend
from srtui.records import mutable
from srtui.systems.realms import terms
from srtui.systems.realms.rules import actions, aim, blow, bonuses, resources, stances
from srtui.systems.realms.rules.aim import Plan
from srtui.systems.realms.rules.blow import Swing
from srtui.systems.realms.rules.roll import Attempt
from srtui.systems.realms.rules.volley import Volley
from srtui.systems.realms.state import Character, State, Step
from srtui.systems.realms.view import roll_facts
from srtui.text.phrases import total
from srtui.text.words import signed

SHIELD, BLOCK, BODY = WAYS = "shield", "block", "body"
_BODY_EVASION = -2


@mutable(kw_only=True)
class Hit(Wound):
    """Defend may change whom it falls on, and whether it hits at all."""

    plan: Plan
    volley: Volley
    swing: Swing

    def redo(self, plan: Plan) -> None:
        self.plan, self.swing = plan, self.volley.swing(plan)


def means(who: Character) -> list[str]:
    """The ways that its stat block gives it."""
    return [way for way, has in ((SHIELD, who.sheet.shield), (BLOCK, who.sheet.blocking_weapon)) if has]


def _blocking(state: State, who: Character, hit: Hit) -> Attempt:
    weapon, attacker = who.sheet.blocking_weapon, hit.plan.attempt.who
    assert weapon
    parts = aim.to_hit(state, who, weapon, attacker, actions.DEFEND)
    return Attempt(who, f"{weapon.name} block", parts, hit.swing.roll.total + 1)


def _hindrance(who: Character, way: str, hit: Hit) -> str:
    """Why it can't, if it can't."""
    if hit.plan.weapon.against != terms.EVASION or not hit.plan.melee:
        return "Defend is for an attack on Evasion from within 1 space."
    if who is hit.plan.attempt.who:
        return f"{who.name} is the attacker."
    if way == BODY:
        return "Only an ally can step in front of an attack." if who is hit.plan.target else ""
    if way not in means(who):
        return f"{who.name} has no {'shield' if way == SHIELD else 'attack with block = true'}."
    if who.suffers("restrained"):
        return f"{who.name} is restrained, and can't use its arms."
    if way == BLOCK and hit.swing.roll.called is not None:
        return "That result was called at the table, so there is no total to block."
    return ""


def offers(step: Step, who: Character, hit: Hit) -> list[Reaction]:
    """To the one who is hit. Nothing tells which allies are near enough, so they are never asked."""
    state, found = step.state, list[Reaction]()
    if not state.system.can_react(state, who) or bonuses.action_points(state, who) < terms.QUICK:
        return found
    for way in (way for way in means(who) if not _hindrance(who, way, hit)):
        if way == BLOCK:
            attempt = _blocking(state, who, hit)
            how = f"{attempt.name}, d20{signed(total(attempt.terms))} to reach {attempt.score}"
        elif hit.amount:
            how = f"shield, {who.sheet.shield} off the damage"
        else:
            continue
        label = f"{who.name}: Defend · {terms.QUICK} AP · {how}"
        found.append(Reaction(f"defend-{way}", label, partial(take, step, who, way, hit)))
    return found


def _step_in(step: Step, who: Character, hit: Hit, evasion: int = 0) -> None:
    """The same roll, against the defender."""
    state, plan = step.state, hit.plan
    score = bonuses.score(state, who, terms.EVASION, against=plan.attempt.who) + evasion
    margin = aim.critical_range(state, plan.attempt.who, plan.weapon, who)
    attempt = replace(plan.attempt, score=score, critical_range=margin)
    hit.redo(replace(plan, target=who, attempt=attempt, guard=blow.guard(state, who, plan.weapon.type)))
    stances.targeted(step, who, terms.EVASION)


def take(step: Step, who: Character, way: str, hit: Hit) -> None:
    roster.check_action(step.state, who)
    actions.check_reaction(who)
    if why := _hindrance(who, way, hit):
        raise Refusal("cannot-act", why)
    roster.reveal(step, who)
    ally, stage = hit.plan.target, f"defend/{who.id}/{way}"
    fact = roll_facts.Defended(who.mention, ally.mention, way)
    if way == BLOCK:
        attempt = _blocking(step.state, who, hit)
        say = f"{attempt.name}, d20{signed(total(attempt.terms))}"
        fact.roll = attempt.showing(step.dice.roll(stage, 1, 20, who, say)[0])
        evasion = max(hit.plan.attempt.score, fact.roll.total)
        hit.redo(replace(hit.plan, attempt=replace(hit.plan.attempt, score=evasion)))
        actions.note(step, who, actions.DEFEND)
    elif who is not ally:
        _step_in(step, who, hit, _BODY_EVASION if way == BODY else 0)
    if struck := hit.swing.blow:
        struck.doubled = way == BODY
        if way == SHIELD and (shield := who.sheet.shield):
            rolled, fact.faces = shield.roll(step.dice, stage, who, "shield,")
            fact.dice, fact.blocked = str(shield), max(0, rolled)
            struck.guard = replace(struck.guard, shield=fact.blocked)
    hit.amount = hit.swing.damage
    step.tell(fact)
    resources.pay(step, who, 0, terms.QUICK)


def usual_way(who: Character) -> str:
    return next(iter(means(who)), BODY)


def defend(state: State, last: Call, who: Character, way: str = "") -> Call:
    """The command, which adds to the last attack."""
    if "defend" not in last.command.options:
        raise Refusal("nothing-to-amend", f"The last roll was {last.command.name}, which is no attack.")
    if binding.singles(last, state):
        raise Refusal("usage", "That command made several attacks. Undo it, and give them singly.")
    return last.but(defend=str(Spend(who.id, way or usual_way(who))), react=None)
