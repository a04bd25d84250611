"""The log of an adventure, its recap, and the recap of the last sitting."""

import time

import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt

from srtui.cli import program, record
from srtui.table import sittings
from srtui.table.table import Table
from srtui.text.phrases import plain
from srtui.views import recap
from tests.adventures import adventure, entry, party, scene
from tests.games import every_game, fight

HOWL = 'specials = [{ name = "Howl", uses = 2, text = "It is cursed." }]'


def evening(folder, system, save=None):
    lurker = entry(system, "enemies", "Lurker", 1, "hidden = true")
    game = adventure(
        folder,
        system,
        save=save,
        tale=f'system = "{system}"\ntitle = "The Long Tale"\nnotes = "The abbot did it."\n'
        'include = ["party.toml"]\nscenes = ["gate.toml", "hall.toml", "vault.toml"]\n',
        party=party(system, ann=HOWL),
        gate=scene(system, "Ambush at the Gate", "Orc", own='xp = 4\nloot = ["rope"]', rest=lurker),
        hall=scene(system, "Traitor Hall", "Orc", 'public_title = "A hall"', 'alias = "Shape"'),
    )
    game.run("damage orc 3", "set orc,lurker status dead", "loot ann", "note They owe Maud", "say Bells ring")
    game.run("use ann howl", "give bo rope from=ann", "damage ann 5", "condition ann cursed", "scene next")
    game.run("damage orc 2", "set orc status surrendered", "set bo status dead")
    return game


def sections(text):
    parts = [part.strip().split("\n") for part in text.split("\n## ")[1:]]
    return {heading: [line.removeprefix("- ") for line in lines if line] for heading, *lines in parts}


@every_game
def test_the_gms_recap(system, tmp_path):
    told, xp = sections(record.short_version(evening(tmp_path, system).table)), 2 if system == "realms" else 4
    where, ann, bo = told.pop("Where things stand")
    assert told == {
        "Ambush at the Gate": [
            "Beaten · Orc, Lurker (dead)",
            f"Gained · Ann: rope; Ann, Bo: {xp} xp",
            "Note: They owe Maud",
            "“Bells ring”",
        ],
        "Traitor Hall": ["Beaten · Orc (surrendered)", "Fell · Bo (dead)"],
        "Scenes to come": ["vault"],
        "Notes": ["The abbot did it."],
    }
    assert where.startswith("Traitor Hall · ")
    assert ann.startswith("Ann: 5 of 16 ")
    assert ann.endswith(f"cursed · Howl 1 of 2 left · {xp} xp")
    assert bo.startswith("Bo: DEAD")
    assert bo.endswith(f"rope · {xp} xp")


@every_game
@pytest.mark.parametrize("options", [[], ["--recap"]])
def test_a_page_for_the_players_has_no_secret(system, options, tmp_path):
    evening(tmp_path, system, tmp_path / "a.fight")
    text = CliRunner().invoke(program, ["log", str(tmp_path / "a.fight"), "--players", *options]).stdout
    secrets = ("lurker", "maud", "abbot", "gate", "traitor", "vault", "tale", "it is cursed")
    assert [word for word in secrets if word in text.lower()] == []
    told = sections(text)
    assert list(told)[:2] == ["Scene 1", "A hall"]
    assert "“Bells ring”" in told["Scene 1"]
    assert "Shape" in str(told["A hall"])
    assert "Orc" not in str(told["A hall"])


def test_each_stay_in_a_scene_has_its_own_summary(tmp_path):
    game = evening(tmp_path, "shadowdark")
    game.run("scene gate", "damage ann 1")
    told = sections(record.markdown(game.table))
    assert {name: [line for line in lines if line.startswith("| ")][1:] for name, lines in told.items()} == {
        "Ambush at the Gate": ["| Orc | 0 | 3 |", "| Ann | 0 | 5 |"],
        "Traitor Hall": ["| Orc | 0 | 2 |"],
        "Ambush at the Gate, again": ["| Ann | 0 | 1 |"],
    }
    assert list(sections(record.markdown(game.table, players=True))) == [
        "Scene 1",
        "A hall",
        "Scene 1, again",
    ]


@pytest.mark.parametrize(
    ("commands", "line"),
    [
        (["damage ann 16"], "Fell · Ann (down)"),
        (["damage ann 16", "heal ann 3"], "Fell · Ann (up again)"),
        (["damage ann 16", "set ann status away"], "Fell · Ann (down)"),
        (["damage orc 16", "remove orc"], "Beaten · Orc (dead)"),
        (["condition orc held"], "Beaten · Orc (held)"),
        (["condition orc held", "clear orc held"], None),
        (["condition orc held turns=1"], None),
        (["set orc status fled", "set orc status up"], None),
        (["damage orc 16", "undo", "xp ann 3", "xp ann -3", "give orc sword"], None),
    ],
)
def test_a_fate_is_as_it_last_stood(commands, line):
    game = fight("shadowdark", "[conditions.held]\nloses_turns = true")
    game.run(*commands)
    [first, *_] = sections(record.short_version(game.table)).values()
    assert first == [line or "Nobody fell, and nothing was gained."]


@pytest.mark.parametrize("words", ["*Zoë* <b>x</b>", "# 1", "1. [a](b) `x` &amp;", "- a\\", "x #"])
@pytest.mark.parametrize("players", [False, True])
def test_users_text_stays_text(words, players, tmp_path):
    top = f"public_title = '{words}'\nloot = ['{words}']"
    game = adventure(
        tmp_path,
        "shadowdark",
        tale=f"system = 'shadowdark'\nnotes = '''a\n    {words}\n==='''\nscenes = ['gate.toml', 'hall.toml']",
        party=party("shadowdark").replace('"Ann"', f"'{words}'"),
        gate=scene("shadowdark", "X", "Orc", top).replace('"X"', f"'{words}'"),
    )
    game.run("loot @1", f"say {words}", f"note {words}", "scene next")
    for write in (record.markdown, record.short_version):
        blocks = MarkdownIt().enable("table").parse(write(game.table, players))
        inlines = [block.children for block in blocks if block.type == "inline" and block.children]
        assert {token.type for inline in inlines for token in inline} == {"text"}
        assert not {"code_block", "ordered_list_open", "html_block"} & {block.type for block in blocks}
        assert {words, f"“{words}”"} <= {"".join(token.content for token in inline) for inline in inlines}


def test_a_sitting_begins_after_a_break_and_its_recap_reads_no_further_back(tmp_path, monkeypatch):
    path, now = tmp_path / "a.fight", time.time()
    table = evening(tmp_path, "shadowdark", path).table

    def resume(hours, *commands):
        """The recap that opens, if any."""
        nonlocal now, table
        now += hours * 3600
        monkeypatch.setattr(time, "time", lambda: now)
        table.close()
        table = Table.resume(path)
        back = sittings.sit_down(table)
        lines = recap.lately(table.state, table.journal, sittings.last_began(table.journal)) if back else []
        for command in commands:
            table.run(command)
        return [plain(line) for line in lines]

    assert resume(3.9) == []
    first = resume(168, *["note Second"] * 12)
    assert first[0].startswith("Traitor Hall · ")
    assert [*first[3:5], first[-1]] == ["Note: They owe Maud", "To come: vault", "The abbot did it."]
    assert "Beaten · Orc, Lurker (dead)" in first
    second = resume(72, "note Midweek")
    assert (second.count("Note: Second"), "Note: They owe Maud" in second) == (12, False)
    assert {"Note: Second", "Note: Midweek"} <= set(resume(96))
    monkeypatch.setattr(recap, "MOST_COMMANDS", 3)
    assert resume(5).count("Note: Second") == 2


def test_a_lone_fight_has_no_sittings():
    table = fight("shadowdark").table
    table.journal.last_played = 0
    assert not sittings.sit_down(table)


@pytest.mark.parametrize(("own", "heading"), [("", "# Realms"), ('public_title = "The Road"', "# The Road")])
def test_the_players_page_is_headed_by_the_adventures_public_title_and_not_a_scenes(tmp_path, own, heading):
    tale = f'system = "realms"\ntitle = "Betrayed"\n{own}\nscenes = ["gate.toml"]'
    gate = scene("realms", "Gate", "Orc", top='public_title = "A gate"')
    table = adventure(tmp_path, "realms", tale=tale, gate=gate).table
    assert record.short_version(table, players=True).splitlines()[0] == heading


@every_game
@pytest.mark.parametrize("players", [False, True])
def test_an_ended_adventure_has_its_camps_and_its_hour(system, players, tmp_path):
    game = adventure(tmp_path, system)
    game.run("set orc status dead", "camp 8", "end")
    when = f"Day {game.state['day']}, {game.state['time']}"
    parts = recap.whole(game.table.state, game.table.journal, players)
    lines = [plain(line) for part in parts for line in part.lines]
    assert f"The party camps for 8 hours. {when}." in lines
    assert any(line.endswith(f"The adventure is over · {when}") for line in lines)
