"""The creatures and combatants of an encounter: templates laid under their heirs, then validated."""

import itertools
from collections.abc import Iterable, Mapping
from typing import Any

from srtui import limits
from srtui.engine.encounter import RawStatBlock
from srtui.files.document import Findings
from srtui.files.tree import Node, inherited
from srtui.files.validation import Flaw, Verdict, judge
from srtui.game.system import AnySystem
from srtui.schema.encounter import Defined, StatBlockSchema
from srtui.schema.values import shown
from srtui.text.words import clean, quoted, slug, title

_MOST_VALUES = limits.FILE_BYTES // 2
"""More than one file can hold. A few lines of templates could otherwise stand for gigabytes."""


class TooLarge(Exception):
    """It has been reported, and there is no use in reading on."""


class Cast:
    def __init__(
        self,
        system: AnySystem,
        book: Mapping[str, Any],
        templates: Mapping[str, Node],
        findings: Findings,
        wanted: Iterable[str] | None = None,
    ) -> None:
        """`wanted` has the only templates to look at, with every one that an entry names."""
        self._schema: type[StatBlockSchema] = system.schemas().stat_block
        self._book, self._templates, self._findings = book, templates, findings
        self._sound = {"name": "This entry", **system.thug(*system.thug_figures.values())}
        self._conditions = {**system.built_in_conditions(), **book.get("conditions", {})}
        self._filled: dict[str, Node | None] = {}
        """Each template over its own; None where the chain is broken."""
        names = ((node.table["name"].value, key) for key, node in templates.items() if "name" in node.table)
        self._keys = {slug(str(name)): key for name, key in names}
        self._bases: set[str] = set()
        self._values = 0
        for key in templates if wanted is None else wanted:
            self._fill(key)

    def combatant(self, entry: Node) -> tuple[Node, RawStatBlock | None]:
        """An entry with its template under it, and its stat block as far as it can be made out."""
        base = self._base(entry)
        whole = "from" not in entry.table or bool(base and self._filled[base])
        node = inherited(self._named(base), entry.without("from")) if base else entry.without("from")
        verdict = judge(self._schema, node, self._sound)
        whole &= not self._findings.patchy
        self._report([flaw for flaw in verdict.flaws if whole or not flaw.gap])
        self._report(self._faults(verdict) if whole else [])
        return node, verdict.model.block() if verdict.model else None

    def creatures(self) -> dict[str, RawStatBlock]:
        """The templates that can stand alone. Call it last: what is wrong with one depends on its heirs."""
        made = {}
        for key in filter(self._filled.__contains__, self._templates):
            whole = self._filled[key] and not self._findings.patchy
            verdict = judge(self._schema, self._named(key), self._sound)
            self._report([flaw for flaw in verdict.flaws if not flaw.gap])
            gaps, faults = [flaw for flaw in verdict.flaws if flaw.gap], self._faults(verdict)
            if whole and key not in self._bases:
                # The heirs of a partial one may be in files that include this one.
                lacks = f"The creature {quoted(key)} can only be a template for others."
                self._report([gap._replace(message=f"{lacks} {gap.message}", warning=True) for gap in gaps])
                self._report([] if gaps else faults)
            if verdict.model and not verdict.flaws and all(fault.warning for fault in faults):
                made[key] = verdict.model.block()
        return made

    def weigh(self, node: Node, copies: int = 1) -> None:
        self._values += node.weight() * copies
        if self._values > _MOST_VALUES:
            limit = f"the limit is {_MOST_VALUES:,} values, with every template and copy written out"
            self._findings.add(node.document, node.path, f"The encounter is too large: {limit}.")
            raise TooLarge

    def _base(self, node: Node) -> str | None:
        """The template that it names, if there is one."""
        if not (named := node.table.get("from")):
            return None
        if not isinstance(named.value, str):
            named.report(self._findings, f"from: expected a creature's name, not {shown(named.value)}.")
        elif (key := slug(named.value)) in self._templates:
            self._bases.add(key)
            return key
        elif not self._findings.patchy:
            hint = self._findings.hint(key, self._templates) or " Define it, or include its bestiary."
            hint = f" That name's key is {quoted(self._keys[key])}." if key in self._keys else hint
            named.report(self._findings, f"There is no template {quoted(named.value)} in [creatures].{hint}")
        return None

    def _fill(self, start: str) -> None:
        chain: dict[str, None] = {}
        key: str | None = start
        while key is not None and key not in self._filled and key not in chain:
            chain[key] = None
            key = self._base(self._templates[key])
        names = list(chain)
        if key in chain:
            loop = [*names[names.index(key) :], key]
            shortened = loop if len(loop) < 9 else [*loop[:4], "…", *loop[-2:]]
            message = f"This makes a loop of templates: {' → '.join(shortened)}."
            self._templates[names[-1]].table["from"].report(self._findings, message)
        base = self._filled.get(key) if key is not None else None
        for name in reversed(names):
            own = self._templates[name]
            broken = "from" in own.table and not base
            base = self._filled[name] = None if broken else inherited(base, own.without("from"))
            self.weigh(base or own)

    def _named(self, key: str) -> Node:
        """A template, named for its key if neither it nor those under it give a name."""
        own = self._templates[key]
        node, typed = self._filled[key] or own.without("from"), clean(own.key)
        name = Node(title(slug(typed)) if typed.islower() else typed, own.document, own.path, "name")
        return node.holding({"name": name} | node.table)

    def _faults(self, verdict: Verdict[StatBlockSchema]) -> list[Flaw]:
        if not verdict.model:
            return []
        within = verdict.model.faults_within(Defined(self._templates, self._conditions))
        faults = list(verdict.cross_checks(itertools.chain(verdict.model.faults(self._book), within)))
        for held in verdict.node.table["conditions"].items if "conditions" in verdict.node.table else ():
            name = slug(str(held.value))
            # Any label is allowed, so only a slip of a letter or two is worth a warning.
            close = (known for known in self._conditions if len(set(known) ^ set(name)) < 3)
            if name not in self._conditions and (hint := self._findings.hint(name, close)):
                message = f"The condition {quoted(name)} isn't defined, so it is only a label.{hint}"
                faults.append(Flaw(held, message, "value", warning=True))
        return faults

    def _report(self, flaws: list[Flaw]) -> None:
        for flaw in flaws:
            flaw.node.report(self._findings, flaw.message, flaw.warning, flaw.topic)
