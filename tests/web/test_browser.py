"""The page, in a real Chromium at a phone's size."""

import json
from contextlib import closing

import pytest
from playwright.sync_api import expect

from srtui.files import examples
from srtui.files.loader import load
from tests import games
from tests.web.hosting import CHROMIUM, TV, Gm, browser, served

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on PATH")
expect.set_options(timeout=30_000)

HOSTILE = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def chromium():
    with browser() as opened:
        yield opened


@pytest.fixture(scope="module")
def gateway(tmp_path_factory):
    """One for all the fights, as when a GM goes on to another."""
    with served(tmp_path_factory.mktemp("share") / "view") as process:
        yield process


@pytest.fixture
def phones(chromium, gateway):
    yield chromium
    complaints, requested = chromium.close_pages()
    assert not complaints
    assert all(url.startswith(f"{gateway.address}/") for url in requested)


@pytest.fixture
def host(gateway, tmp_path):
    return lambda fight, **options: closing(Gm(fight, gateway.path, tmp_path, **options))


def tap(page, name, within="body"):
    page.locator(within).get_by_role("button", name=name).first.tap()


def attack(page, target="Orc"):
    tap(page, "Attack", "#actions")
    tap(page, target, "#sheet")


def enter_face(page, sides, face):
    page.get_by_placeholder(f"d{sides}", exact=True).fill(str(face))
    tap(page, "Enter", "#owed")


def fits_the_width(page):
    return page.evaluate("[...document.querySelectorAll('html, main')].every(e => e.scrollWidth <= 360)")


def test_a_roll_says_what_led_to_it_under_a_header_of_one_line(phones, gateway, host):
    bite = 'specials = [{ name = "Venom", on = "hit", effects = [{ save = "con", damage = "1" }] }]'
    fight = 'public_title = "The long stair under the old barrow"\n' + games.text("shadowdark", orc=bite)
    with host(fight, real_dice=True) as gm:
        gm.run("mode narrative", "time 1h", "mode tactical")
        ann = phones.open(f"{gateway.address}/#{gm.invite('ann')}")
        expect(ann.locator("#turn")).to_have_text("Your turn")
        assert ann.locator("#clock").bounding_box()["height"] < ann.locator("#turn").bounding_box()["height"]
        assert fits_the_width(ann)
        parts, clock = ann.locator("#clock span").all(), ann.locator("#clock").bounding_box()
        shown = [part for part in parts if part.bounding_box()["y"] < clock["y"] + clock["height"] - 1]
        assert [part.inner_text()[:5] for part in shown] == ["Round", "Day 1"]
        assert not any(part.evaluate("e => e.scrollWidth > e.clientWidth") for part in shown)
        gm.run("attack orc bo dice=2", "attack orc ann dice=18,3")
        expect(ann.locator("#owed")).to_contain_text("Orc hits Ann")
        expect(ann.locator("#owed h2")).to_have_text("CON check")
        expect(ann.locator("#outcome")).to_be_empty()
        enter_face(ann, 20, 2)
        expect(ann.locator("#tracks")).to_contain_text("12/16")


def test_two_players_play_a_whole_fight(phones, gateway, host):
    fight = games.text("shadowdark", orc=f'alias = "Orc {HOSTILE}"')
    with host(fight, real_dice=True) as gm:
        codes = {who: gm.invite(who) for who in ("ann", "bo", "table")}
        ann = phones.open(f"{gateway.address}/#{codes['ann']}")
        expect(ann.locator("#turn")).to_have_text("Your turn")
        assert ann.url == f"{gateway.address}/"

        bo = phones.open(gateway.address)
        bo.get_by_label("The code from your GM").fill("0000-0000-0000")
        tap(bo, "Sit down")
        expect(bo.locator("#door-why")).to_contain_text("isn't one of this table's")
        bo.get_by_label("The code from your GM").fill(codes["bo"].lower())
        tap(bo, "Sit down")
        expect(bo.get_by_role("heading", name="Bo", exact=True)).to_be_visible()
        tv = phones.open(f"{gateway.address}/#{codes['table']}", **TV)

        # Real dice: a hit, for 6 of the Orc's 16.
        attack(ann)
        enter_face(ann, 20, 19)
        enter_face(ann, 6, 6)
        for page in (ann, bo, tv):
            expect(page.locator("#enemies")).to_contain_text(f"Orc {HOSTILE} wounded")
        assert gm.harm("orc") == 6
        expect(bo.get_by_role("log")).to_contain_text("Ann hits")
        tap(ann, "End my turn")
        expect(bo.locator("#turn")).to_have_text("You're next")

        # Both are asked at once. One taps, and one has a die.
        gm.run(f"say {HOSTILE}", "test party dex dc=12")
        expect(tv.locator("#said")).to_contain_text(HOSTILE)
        expect(ann.locator("#turn")).to_have_text("Your roll")
        enter_face(bo, 20, 11)
        expect(tv.locator("#log")).to_contain_text("Bo fails")
        tap(ann, "Roll 1d20")
        expect(ann.locator("#owed")).to_be_hidden()

        gm.run("attack orc bo dice=18,5", "condition bo blinded", "next")
        expect(bo.locator("#tracks")).to_contain_text("11/16")
        expect(bo.locator("#conditions")).to_contain_text("blinded:")
        gm.run("clear bo blinded")

        # Out of turn, it waits.
        expect(ann.locator("#turn")).to_have_text("You're next")
        attack(ann)
        expect(ann.locator("#waiting")).to_contain_text("Waiting for the GM")
        gm.run("refuse")
        expect(ann.locator("#waiting")).to_contain_text("The GM says no")
        tap(ann, "Tell the GM")
        ann.get_by_label("Only the GM sees this").fill(HOSTILE)
        tap(ann, "Send")
        expect(ann.locator("#notice")).to_have_text("Sent to the GM.")
        assert [item["line"] for item in gm.run("seats")["waiting"]] == [HOSTILE]

        gm.go_away()
        expect(bo.locator("#away")).to_contain_text("The GM is away")
        gm.come_back()
        expect(bo.locator("#away")).to_be_hidden()
        ann.reload()

        attack(bo)
        enter_face(bo, 20, 15)
        enter_face(bo, 6, 5)
        expect(bo.locator("#enemies")).to_contain_text("badly wounded")
        tap(bo, "End my turn")
        expect(ann.locator("#turn")).to_have_text("Your turn")
        attack(ann)
        enter_face(ann, 20, 15)
        enter_face(ann, 6, 5)
        expect(tv.locator("#outcome .fall")).to_be_visible()
        assert gm.harm("orc") == 16
        gm.run("end")
        expect(tv.locator("#clock")).to_contain_text("The fight is over")

        assert not tv.get_by_role("button").count()
        assert not any(page.locator("img").count() for page in (ann, bo, tv))
        assert fits_the_width(ann)
        assert not any(code in url for code in codes.values() for url in phones.requested)
        gm.run("uninvite ann")
        expect(ann.locator("#door-why")).to_contain_text("withdrawn")
        assert ann.evaluate("localStorage.length + sessionStorage.length") == 0


def test_a_player_moves_by_tapping_saves_when_called_and_turns_a_dial(phones, gateway, host):
    with host(load(examples.files()["ritual"]), seed=4) as gm:
        kara = phones.open(f"{gateway.address}/#{gm.invite('kara')}")
        while gm.table.state.active.id != "kara":
            gm.run("next")
        tap(kara, "G5", "#map")
        expect(kara.locator("#party")).to_contain_text("Kara at G5")
        tap(kara, "Move", "#actions")
        tap(kara, "J4", "#sheet")
        expect(kara.locator("#party")).to_contain_text("Kara at J4")

        gm.run("save kara reflexes tn=24")
        tap(kara, "Roll", "#owed")
        expect(kara.locator("#outcome")).to_contain_text("Reflexes")

        tap(kara, "Attack", "#actions")
        kara.get_by_text("Ask the GM for more").tap()
        tap(kara, "Next: no Advantage")
        expect(kara.get_by_text("needs the GM's yes")).to_be_visible()
        tap(kara, "Cultist 1", "#sheet")
        expect(kara.locator("#waiting")).to_contain_text("Waiting for the GM")
        (request,) = gm.run("seats")["waiting"]
        assert {"cultist-1", "adv=1"} <= set(request["line"].split())
        assert fits_the_width(kara)


def test_a_turn_is_led_from_the_target_to_its_end(phones, gateway, host):
    places = {"ann": 'square = "B1"', "bo": 'square = "A1"', "orc": 'square = "C1"'}
    with host(games.text("shadowdark", '[map]\nrows = ["...."]', **places), real_dice=True) as gm:
        ann = phones.open(f"{gateway.address}/#{gm.invite('ann')}")
        expect(ann.locator("#actions .first")).to_have_text("Attack")
        tap(ann, "Attack", "#actions")
        expect(ann.locator("#sheet .of-enemies")).to_have_text(ann.locator("#map .foe").inner_text())
        tap(ann, "Orc", "#sheet")
        enter_face(ann, 20, 19)
        enter_face(ann, 6, 5)
        expect(ann.locator("#entered b")).to_have_text(["19", "5"])
        expect(ann.locator("#actions .first")).to_have_text("End my turn")

        gm.run("damage bo 16 dice=4")
        expect(ann.locator("#actions")).to_contain_text("Stabilize asks the GM")
        expect(ann.locator("#party .dying .who")).to_have_css("text-decoration-line", "none")
        gm.run("set bo status dead", "condition ann paralyzed turns=1")
        expect(ann.locator("#party .fallen .who")).to_have_css("text-decoration-line", "line-through")
        expect(ann.locator("#turn")).to_have_text("You lose this turn: paralyzed")
        expect(ann.locator("#actions button")).to_have_text(["End my turn"])


def test_a_phase_is_set_apart_from_a_name(phones, gateway, host):
    with host(games.text("shadowrealms")) as gm:
        ann = phones.open(f"{gateway.address}/#{gm.invite('ann')}")
        expect(ann.locator("#order li").first).to_contain_text("Ann · phase ")


def test_a_lost_answer_is_asked_for_again_and_counts_once(phones, gateway, host):
    with host(games.text("shadowdark")) as gm:
        ann, sent = phones.open(f"{gateway.address}/#{gm.invite('ann')}"), []

        def lose_the_first(route):
            sent.append(json.loads(route.request.post_data)["message"])
            answer = route.fetch()
            route.fulfill(response=answer, **({} if sent[1:] else {"body": "a proxy's own page"}))

        expect(ann.locator("#turn")).to_have_text("Your turn")
        # As when the screen is unlocked.
        with ann.expect_response("**/seat"):
            ann.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        ann.route("**/say", lose_the_first)
        tap(ann, "End my turn")
        expect(ann.locator("#turn")).to_have_text("Orc's turn")
        expect(ann.locator("body.busy")).to_have_count(0)
        assert sent[0]["revision"]
        assert sent == [sent[0]] * 2
        assert not gm.run("seats")["waiting"]


def test_each_games_tracks_are_drawn_as_bars(phones, gateway, tmp_path_factory):
    ann = phones.open(gateway.address)
    for system in games.BLOCKS:
        fight = games.text(system).replace("Club", system)
        with closing(Gm(fight, gateway.path, tmp_path_factory.mktemp(system))) as gm:
            ann.goto(f"{gateway.address}/#{gm.invite('ann')}")
            expect(ann.locator("#stat-block")).to_contain_text(system)
            expect(ann.locator("#tracks .bar").first).to_be_visible()
            expect(ann.locator("#tracks")).to_contain_text("/16")


@pytest.mark.parametrize(("far", "fits"), [("N", True), ("Z", False)])
def test_a_wide_map_opens_on_ones_own_counter_and_the_foes_that_fit(phones, gateway, host, far, fits):
    floor = f'[map]\nrows = {json.dumps(["." * 26] * 4)}\n[[enemies]]\nfrom = "guard"\nsquare = "{far}3"'
    places = {"ann": 'square = "C2"', "bo": 'square = "A1"', "orc": 'square = "L2"'}
    with host(games.text("shadowdark", floor, **places)) as gm:
        ann = phones.open(f"{gateway.address}/#{gm.invite('ann')}")
        expect(ann.locator("#map button").first).to_be_visible()
        left, frame = (
            ann.locator("#map .of-row").first.bounding_box(),
            ann.locator("#map .board").bounding_box(),
        )
        boxes = [cell.bounding_box() for cell in ann.locator("#map .own, #map .foe").all()]
        first, last = left["x"] + left["width"] - 2, frame["x"] + frame["width"] + 2
        assert [first <= box["x"] <= last - box["width"] for box in boxes] == [True, True, fits]
        assert boxes[0]["width"] >= 24


def test_a_roll_that_is_slow_to_send_says_so(phones, gateway, host):
    with host(games.text("shadowdark"), real_dice=True) as gm:
        ann = phones.open(f"{gateway.address}/#{gm.invite('ann')}")
        gm.run("test ann con")
        expect(ann.locator("#owed h2")).to_have_text("CON check")
        held = []
        ann.route("**/say", lambda route: held.append(route))
        enter_face(ann, 20, 15)
        expect(ann.locator("#sending")).to_contain_text("Sending…")
        held[0].continue_()
        expect(ann.locator("#sending")).to_be_empty()
        expect(ann.locator("#outcome")).to_contain_text("success")
