"""The main path in a stock Firefox. Playwright needs a build of its own, so this speaks WebDriver BiDi."""

import json
import re
import shutil
import subprocess
import time

import pytest
from pages import edits

connect = pytest.importorskip("websockets.sync.client").connect

# Firefox has no one switch for its background traffic, so no name may resolve.
PREFERENCES = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "browser.download.folderList": 2,
}
PATIENCE = 60


def eventually(find):
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


class FirefoxTab:
    def __init__(self, socket):
        self.socket, self.context = socket, None
        self.send("session.new", capabilities={})
        self.context = self.send("browsingContext.getTree")["contexts"][0]["context"]

    def send(self, method, **params):
        where = {"context": self.context} if self.context else {}
        self.socket.send(json.dumps({"id": 1, "method": method, "params": where | params}))
        reply = json.loads(self.socket.recv(PATIENCE))
        assert reply["type"] == "success", reply
        return reply["result"]

    def find(self, xpath):
        locator = {"type": "xpath", "value": xpath}
        return eventually(lambda: self.send("browsingContext.locateNodes", locator=locator)["nodes"])[0]

    def click(self, xpath):
        origin = {"type": "element", "element": {"sharedId": self.find(xpath)["sharedId"]}}
        steps = [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.send("input.performActions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])

    def type(self, text):
        steps = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.send("input.performActions", actions=[{"type": "key", "id": "keys", "actions": steps}])


@pytest.fixture
def tab(tmp_path):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("there is no `firefox` on PATH")
    (profile := tmp_path / "profile").mkdir()
    preferences = PREFERENCES | {"browser.download.dir": str(tmp_path)}
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items())
    (profile / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with (log := tmp_path / "log").open("w") as sink, subprocess.Popen(command, stderr=sink) as process:
        try:
            address = eventually(lambda: re.search(r"ws://\S+", log.read_text()))[0]
            with connect(f"{address}/session", proxy=None) as socket:
                yield FirefoxTab(socket)
        finally:
            process.terminate()


def test_an_editor_writes_a_row_bans_a_word_and_downloads(tab, serve, folder, tmp_path):
    tab.send("browsingContext.navigate", url=serve(), wait="complete")
    for field, value in [("name", "Café"), ("town", "Ely")]:
        tab.click(f"//input[@name='{field}']")
        tab.type(value)
    tab.find("//p[@class='text'][contains(., 'Ely')]")
    tab.click("//*[contains(@class, 'word')][.='located' or .='inn']")
    tab.click("//button[starts-with(., 'Ban “')]")
    tab.find("//dialog//*[.='This changes 1 of 1 row of yours.']")
    tab.click("//dialog//button[.='Ban']")
    tab.find("//*[@id='toast'][contains(., 'Banned')]")
    (word,) = edits(folder)["ban"]
    tab.find(f"//p[@class='text'][not(contains(., '{word}'))]")
    tab.click("//button[.='Download']")
    file = tmp_path / "texts.csv"
    content = eventually(lambda: file.exists() and file.read_text(encoding="utf-8-sig"))
    assert "Café is " in content and word not in content
