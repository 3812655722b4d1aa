"""The `ramify` command, which is also `python -m ramify`."""
import signal
import sys

from . import _engine


def main() -> None:
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and `ramify ... | head` should end quietly.
    sys.exit(_engine.run_command(sys.argv[1:]))


if __name__ == "__main__":
    main()
