"""Ramify inside a Python process: signals, progress, threads, forks and the end."""
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import ramify

ENDLESS = ['ramify.load("connect4", width=9, height=7).solve', 'ramify.load("connect4").count',
           'functools.partial(ramify.value, ramify.load("connect4", width=9, height=7).start)',
           'ramify.load("connect4").pack(["4", "44", "444"]).count',
           'functools.partial(ramify.solve, 1, lambda n: [(1, n + 1), (2, 2 * n)], lambda n: False)']


@pytest.mark.parametrize("search", ENDLESS)
def test_ctrl_c_stops_a_search(script, search):
    assert script(f"""
        import functools, os, signal, threading, warnings, ramify
        signal.signal(signal.SIGINT, signal.default_int_handler)
        search = {search}
        threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
        try:
            search()
        except KeyboardInterrupt:
            print(ramify.load("jugs").solve().length)
    """) == "6\n"


@pytest.mark.parametrize("search", [ENDLESS[0], ENDLESS[-1], 'ramify.load("jugs").solve'])
def test_python_may_end_while_a_daemon_thread_searches(script, search):
    assert script(f"""
        import functools, threading, time, ramify
        search = {search}
        def work():
            while True:
                search()
        threading.Thread(target=work, daemon=True).start()
        time.sleep(0.2)
        print("done")
    """) == "done\n"


def test_progress_goes_to_a_function_that_may_stop_the_search():
    readings = []

    def watch(progress):
        readings.append(progress)
        if progress.positions > readings[0].positions:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        ramify.load("connect4").count(progress=watch)
    assert readings[-1].seconds > readings[0].seconds and readings[-1].bytes > 0


@pytest.mark.parametrize("progress, in_terminal, is_shown", [(None, True, True), (None, False, False),
                                                             (True, False, True), (False, True, False)])
def test_progress_is_shown_and_wiped(capsys, monkeypatch, progress, in_terminal, is_shown):
    monkeypatch.delitem(sys.modules, "ipykernel", raising=False)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: in_terminal)
    monkeypatch.setattr(ramify._calls, "_QUIET_SECONDS", 0)
    ramify.load("connect4").count(time=0.5, progress=progress, threads=1)
    shown = capsys.readouterr().err
    assert ("positions" in shown and shown.endswith(" \r")) if is_shown else shown == ""


def test_searches_run_side_by_side():
    """Each goes on until both have been seen to run."""
    both = threading.Barrier(2, timeout=60)

    def meet(progress):
        both.wait()
        raise TimeoutError(progress.positions)

    problem = ramify.load("connect4")
    with ThreadPoolExecutor(2) as pool:
        searches = [pool.submit(problem.count, progress=meet, threads=1) for _ in range(2)]
    assert all(search.exception().args[0] > 0 for search in searches)


def test_threads_share_a_problem():
    start = ramify.load("nim", piles=[3, 4, 5], misere=False).start
    positions = [start.play(move) for move in start.moves] * 20
    with ThreadPoolExecutor(8) as pool:
        values = [result.value for result in pool.map(ramify.value, positions)]
    assert values == ["win" if a ^ b ^ c else "loss" for a, b, c in (position.pile for position in positions)]


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_take_positions_and_give_results(script, method):
    assert script(f"""
        import multiprocessing, ramify
        start = ramify.load("toothpicks", 6).start
        ramify.value(start)
        with multiprocessing.get_context("{method}").Pool(2) as pool:
            print([result.value for result in pool.map(ramify.value, map(start.play, start.moves))])
    """) == "['loss', 'win', 'win']\n"


def test_a_fork_during_a_compile(script, tmp_path):
    assert script("""
        import os, sys, ramify
        problem = ramify.load("brainvita", engine="native")
        problem.count(time=0.05)
        if os.fork() == 0:
            print(problem.count(depth=2, time=60).by_depth)
            sys.exit()
        sys.exit(os.wait()[1])
    """, env={**os.environ, "RAMIFY_CACHE": str(tmp_path / "empty")}) == "[1, 4, 12]\n"


def test_rules_are_compiled(script, tmp_path):
    assert script("import ramify; print(ramify.load('tictactoe', engine='native').count().positions)",
                  env={**os.environ, "RAMIFY_CACHE": str(tmp_path)}) == "5478\n"
    assert any(tmp_path.glob("kernels/*.so"))


def test_without_a_compiler_rules_run_on_the_vm(script):
    assert script("""
        import warnings, ramify
        with warnings.catch_warnings(record=True) as notes:
            print(ramify.load("connect4").count(depth=10).by_depth[-1], *(note.message for note in notes))
    """, env={**os.environ, "PATH": "", "CXX": ""}).startswith("1662623 no C++ compiler was found")
