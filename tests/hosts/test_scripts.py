"""The page's scripts under Node, for what only a real phone does to them."""

import shutil
import subprocess
from pathlib import Path

import pytest

from companion.hosts.page import FELT, source
from companion.views.widgets import theme

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="There is no Node.")
SPEECH = """
    const said = [], voices = [];
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    window.speechSynthesis = { getVoices: () => voices, speak: (one) => said.push(one), cancel() {} };
    palace.languages = { en: { voice: "en-GB" } };
"""
CANVAS = """
    window.HTMLCanvasElement = class extends EventTarget { getContext() {} };
    window.OffscreenCanvas = class extends EventTarget { getContext() {} };
    function lose(kind, Canvas = HTMLCanvasElement) {
        const canvas = new Canvas();
        canvas.getContext(kind);
        canvas.dispatchEvent(new Event("webglcontextlost"));
    }
"""
FILES = """
    const shared = [], refusals = [];
    let ok = true;
    window.fetch = async () => ({ ok, blob: async () => new Blob(["{}"]) });
    navigator.canShare = () => true;
    navigator.share = async ({ files }) => {
        if (refusals.length) throw { name: refusals.pop() };
        shared.push(...files);
    };
    const save = () => (palace.answers.save_file({ name: "a.json", address: "/a" }), wait());
"""
FRAMES = """
    let asked = [], drawn = 0;
    performance.now = Date.now;
    window.requestAnimationFrame = (frame) => asked.push(frame);
    const step = () => (drawn++, requestAnimationFrame(step));
    async function framesIn(ticks, apart) {
        const before = drawn;
        while (ticks--) await wait(apart), asked.splice(0).forEach((frame) => frame(Date.now()));
        return drawn - before;
    }
    const touch = () => fire("pointerdown", { target: { closest: () => true } });
"""


def check(before, script, steps):
    code = "\n".join([before, source("scripts/restart.js"), source(script), steps, 'console.log("done")'])
    command = ["node", Path(__file__).with_name("page_stand_in.mjs")]
    ran = subprocess.run(command, input=code, capture_output=True, encoding="utf-8", timeout=60)
    assert ran.stdout == "done\n", ran.stderr


def test_an_iphone_is_unmuted_by_clicks_until_speech_has_started():
    steps = """
        navigator.vendor = "Apple Computer, Inc.";
        fire("click");
        palace.answers.want_speech(true);
        fire("touchend");
        assert.equal(said.length, 0);
        fire("click"), fire("click");
        assert.equal(said.length, 2);
        said[1].onstart();
        fire("click");
        assert.equal(said.length, 2);
    """
    check(SPEECH, "scripts/speech.js", steps)


def test_speech_comes_a_moment_after_the_cancel_and_only_the_latest():
    steps = """
        for (const text of ["old", "new"]) palace.answers.speak({ text, language: "en" });
        assert.equal(said.length, 0);
        await wait(100);
        palace.answers.speak({ text: "unwanted", language: "en" });
        palace.answers.want_speech(false);
        await wait(100);
        assert.deepEqual(said.map(({ text }) => text), ["new"]);
    """
    check(SPEECH, "scripts/speech.js", steps)


def test_voices_with_three_letter_tags_are_known():
    steps = """
        voices.push({ lang: "" }, { lang: "swe" });
        assert.deepEqual(["en", "nb"].map(palace.answers.has_voice), [false, false]);
        voices.push({ lang: "eng-USA" }, { lang: "nob" });
        assert.deepEqual(["en", "nb"].map(palace.answers.has_voice), [true, true]);
    """
    check(SPEECH, "scripts/speech.js", steps)


def test_a_lost_context_covers_the_app_and_restarts_it_once_it_is_seen():
    steps = """
        lose("webgl");
        assert.deepEqual([cover(), reloads], [[], 0]);
        document.hidden = true;
        lose("webgl2", OffscreenCanvas), lose("webgl2");
        assert.deepEqual([cover(), reloads], [["restarting"], 0]);
        let stopped = false;
        fire("keydown", { key: "7", stopImmediatePropagation: () => (stopped = true) });
        document.hidden = false;
        fire("visibilitychange");
        assert.deepEqual([stopped, reloads], [true, 1]);
    """
    check(CANVAS, "workarounds/webgl.js", steps)


def test_a_context_that_is_soon_lost_again_waits_for_a_tap_and_unsaved_changes_for_another():
    steps = """
        flet.pyodide = true;
        let asked = 0;
        palace.restart = () => asked++;
        palace.mayRestart("screen-lost", 1);
        await wait(5000);
        lose("webgl2");
        assert.deepEqual([cover(), asked], [["screen_lost", "restart"], 0]);
        press("restart");
        await wait(10_000);
        assert.deepEqual([cover(), asked, reloads], [["restart_unsaved", "restart"], 1, 0]);
        press("restart");
        assert.equal(reloads, 1);
    """
    check(CANVAS, "workarounds/webgl.js", steps)


def test_only_the_click_of_a_press_is_given_its_time():
    steps = """
        const click = (timeStamp, detail = 1) =>
            fire("click", { isTrusted: true, detail, timeStamp }).timeStamp;
        fire("pointerup", { timeStamp: 100 });
        assert.deepEqual([click(160, 0), click(170), click(180)], [160, 100, 180]);
        fire("pointerup", { timeStamp: 200 });
        assert.equal(click(5000), 5000);
    """
    check("", "workarounds/slow_press.js", steps)


def test_an_installed_iphone_app_shares_a_file_and_asks_for_a_second_tap():
    steps = """
        await save();
        assert.deepEqual([clicked.pop().download, shared], ["a.json", []]);
        navigator.standalone = true;
        refusals.push("AbortError");
        await save();
        assert.deepEqual(cover(), []);
        refusals.push("NotAllowedError");
        await save();
        assert.deepEqual(cover(), ["file_ready a.json", "save", "close"]);
        await press("save");
        assert.deepEqual([await shared[0].text(), shared[0].type], ["{}", "application/json"]);
        assert.deepEqual([cover(), clicked], [[], []]);
    """
    check(FILES, "workarounds/save_file.js", steps)


def test_a_file_that_does_not_arrive_is_told_of():
    steps = """
        ok = false;
        await save();
        assert.deepEqual([cover(), clicked], [["file_failed", "close"], []]);
    """
    check(FILES, "workarounds/save_file.js", steps)


def test_broken_storage_restarts_the_app_in_a_lull_and_not_again():
    steps = """
        fire("pointerdown");
        stash.storageBroke();
        await wait(1000);
        assert.equal(reloads, 0);
        await wait(2000);
        assert.deepEqual([cover(), reloads], [["storage_restart"], 1]);
        stash.storageBroke();
        await wait(10_000);
        assert.deepEqual([cover(), reloads], [[], 1]);
    """
    check("performance.now = Date.now;", "workarounds/stash.js", steps)


def test_only_slow_frames_give_way_to_a_tap_and_never_for_long():
    steps = """
        requestAnimationFrame(step);
        await framesIn(30, 16);
        touch();
        assert.equal(await framesIn(5, 16), 5);
        await framesIn(30, 40);
        touch();
        assert.equal(await framesIn(3, 40), 0);
        new MessageEvent("message").data;
        assert.ok(await framesIn(1, 0));
        touch();
        assert.ok(await framesIn(8, 40));
    """
    check(FRAMES, "workarounds/slow_frames.js", steps)


@pytest.mark.parametrize("name", ["splash.html", "scripts/restart.js", "workarounds/connection.js"])
def test_what_covers_the_app_is_of_its_felt(name):
    assert FELT == theme.CLOTH and FELT in source(name)
