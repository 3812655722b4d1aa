"""A headless browser, driven by WebDriver over loopback."""
import json
import os
import re
import shutil
import subprocess
import tempfile
import time
import urllib.request

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--disable-dev-shm-usage", "--window-size=1280,800"]
KEYS = {"Enter": "\ue007", "Home": "\ue011", "Left": "\ue012", "Up": "\ue013", "Right": "\ue014", "Down": "\ue015"}
DOWN, UP = {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}


def move_to(point):
    return {"type": "pointerMove", "x": round(point[0]), "y": round(point[1])}


class Browser:
    """Chromium."""
    command = ["chromedriver", "--port=0"]

    def capabilities(self):
        flags = FLAGS + [f"--user-data-dir={self.profile.name}"] + (["--no-sandbox"] if os.geteuid() == 0 else [])
        return {"goog:chromeOptions": {"binary": shutil.which("chromium"), "args": flags},
                "goog:loggingPrefs": {"browser": "WARNING"}}

    def __enter__(self):
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        self.driver = subprocess.Popen(self.command, stdout=subprocess.PIPE, text=True)
        self.pointer = "mouse"
        try:
            ports = map(re.compile(r"(?:successfully on port |Listening on \S+:)(\d+)").search, self.driver.stdout)
            self.address = f"http://127.0.0.1:{next(filter(None, ports))[1]}/session"
            self.address += "/" + self.call("", {"capabilities": {"alwaysMatch": self.capabilities()}})["sessionId"]
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *_):
        try:
            self.call("", method="DELETE")
        finally:
            self.stop()

    def stop(self):
        self.driver.terminate()
        self.driver.wait()
        self.driver.stdout.close()
        self.profile.cleanup()

    def call(self, path, body=None, method=None):
        request = urllib.request.Request(self.address + path, None if body is None else json.dumps(body).encode(),
                                         {"Content-Type": "application/json"}, method=method)
        with self.opener.open(request, timeout=300) as response:
            return json.load(response)["value"]

    def devtools(self, command, **parameters):
        return self.call("/goog/cdp/execute", {"cmd": command, "params": parameters})

    def use_phone(self, is_phone=True):
        """A touch screen 375 pixels wide, or else a mouse and a wide one."""
        self.pointer = "touch" if is_phone else "mouse"
        self.devtools("Emulation.setDeviceMetricsOverride", width=375 if is_phone else 1280, height=740,
                      deviceScaleFactor=1, mobile=is_phone)

    def open(self, address):
        self.call("/url", {"url": "about:blank"})
        self.call("/url", {"url": address if isinstance(address, str) else address.as_uri()})

    def reload(self):
        self.call("/refresh", {})

    def run(self, script, *arguments):
        return self.call("/execute/sync", {"script": script, "args": arguments})

    def texts(self, selector):
        return self.run("return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector)

    def wait(self, selector, text=""):
        """Until an element holds that text. It returns all of that element's."""
        deadline = time.monotonic() + 120
        while not (found := [whole for whole in self.texts(selector) if text in whole]):
            if time.monotonic() > deadline:
                raise AssertionError(f"no {selector} came to hold {text!r}: {self.texts(selector)[:5]}")
            time.sleep(0.02)
        return found[0]

    def find(self, selector, index=0):
        return self.call("/elements", {"using": "css selector", "value": selector})[index]

    def choose(self, selector):
        self.call(f"/element/{next(iter(self.find(selector).values()))}/click", {})

    def type(self, selector, text):
        self.call(f"/element/{next(iter(self.find(selector).values()))}/value", {"text": text})

    def centre(self, selector, index=0):
        return self.run("const element = document.querySelectorAll(arguments[0])[arguments[1]];"
                        "if (!element.closest('.scene')) element.scrollIntoView({block: 'nearest'});"
                        "const {x, y, width, height} = element.getBoundingClientRect();"
                        "return [x + width / 2, y + height / 2]", selector, index)

    def square(self, column, row):
        """The centre of a square of the board, counted from the top left, if squares are as wide as they are high."""
        return self.run("const board = document.querySelector('.board[tabindex]');"
                        "board.scrollIntoView({block: 'nearest'});"
                        "const {x, y} = new DOMPoint(...arguments).matrixTransform(board.getScreenCTM());"
                        "return [x, y]", 40 * column + 20, 40 * row + 20)

    def point(self, *fingers):
        self.call("/actions", {"actions": [
            {"type": "pointer", "id": f"{self.pointer}{number}", "parameters": {"pointerType": self.pointer},
             "actions": actions} for number, actions in enumerate(fingers)]})

    def tap(self, point, times=1):
        self.point([move_to(point), *[DOWN, UP] * times])

    def click(self, selector, index=0, times=1):
        self.tap(self.centre(selector, index), times)

    def drag(self, *strokes):
        """Each stroke is a finger's start and end."""
        self.point(*([move_to(start), DOWN, move_to([(a + b) / 2 for a, b in zip(start, end)]), move_to(end), UP]
                     for start, end in strokes))

    def press(self, *keys):
        actions = [{"type": kind, "value": KEYS.get(key, key)} for key in keys for kind in ("keyDown", "keyUp")]
        self.call("/actions", {"actions": [{"type": "key", "id": "key", "actions": actions}]})

    def pieces(self, within=""):
        """Each piece's text and its first square."""
        return sorted(map(tuple, self.run("return [...document.querySelectorAll(arguments[0] + ' .pieces > *')]"
                                          ".map(({dataset}) => [dataset.text, dataset.square])", within)))

    def overflows(self):
        return self.run("return document.documentElement.scrollWidth > 375")

    def complaints(self):
        return [entry["message"] for entry in self.call("/se/log", {"type": "browser"})]


class Firefox(Browser):
    command = ["geckodriver", "--host", "127.0.0.1", "--port=0", "--log", "info"]

    def capabilities(self):
        return {"moz:firefoxOptions": {"args": ["-headless", "-profile", self.profile.name], "log": {"level": "fatal"},
                                       "prefs": {"network.dns.disabled": True}}}
