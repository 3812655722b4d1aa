"""Headless Chromium, driven by WebDriver over loopback."""
import json
import os
import re
import shutil
import subprocess
import tempfile
import urllib.request

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--disable-dev-shm-usage", "--window-size=1280,800"]
KEYS = {"Enter": "\ue007", "Home": "\ue011", "Left": "\ue012", "Up": "\ue013", "Right": "\ue014", "Down": "\ue015"}


class Browser:
    def __enter__(self):
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        self.driver = subprocess.Popen(["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True)
        try:
            port = next(filter(None, (re.search(r"successfully on port (\d+)", line) for line in self.driver.stdout)))
            self.address = f"http://127.0.0.1:{port[1]}/session"
            flags = FLAGS + [f"--user-data-dir={self.profile.name}"] + (["--no-sandbox"] if os.geteuid() == 0 else [])
            wanted = {"goog:chromeOptions": {"binary": shutil.which("chromium"), "args": flags},
                      "goog:loggingPrefs": {"browser": "WARNING"}}
            self.address += "/" + self.call("", {"capabilities": {"alwaysMatch": wanted}})["sessionId"]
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

    def open(self, path):
        self.call("/url", {"url": path.as_uri()})

    def run(self, script, *arguments):
        return self.call("/execute/sync", {"script": script, "args": arguments})

    def texts(self, selector):
        return self.run("return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector)

    def find(self, selector, index=0):
        return self.call("/elements", {"using": "css selector", "value": selector})[index]

    def choose(self, selector):
        self.call(f"/element/{next(iter(self.find(selector).values()))}/click", {})

    def act(self, kind, *actions):
        self.call("/actions", {"actions": [{"type": kind, "id": kind, "actions": actions}]})

    def click(self, selector, index=0, drag=0):
        moves = [{"type": "pointerMove", "origin": "pointer", "x": drag, "y": 0}] if drag else []
        self.act("pointer", {"type": "pointerMove", "origin": self.find(selector, index), "x": 0, "y": 0},
                 {"type": "pointerDown", "button": 0}, *moves, {"type": "pointerUp", "button": 0})

    def press(self, *keys):
        self.act("key", *({"type": kind, "value": KEYS.get(key, key)} for key in keys for kind in ("keyDown", "keyUp")))

    def complaints(self):
        return [entry["message"] for entry in self.call("/se/log", {"type": "browser"})]
