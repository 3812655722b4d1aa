"""usage: bundle.py BUILT_MODULE PACKAGE    Copies the libraries that the module links into the installed package.

A process loads only one library of each name, so another package would be given these copies in place of its own. They
are renamed for that reason: to names of the same length, which leaves every offset in the files as it is.
"""
import re
import subprocess
import sys
from pathlib import Path

ON_EVERY_SYSTEM = re.compile(r"lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+)\.so")


def private_name(name: str) -> str:
    return "rfy" + name[len("lib"):]


def main(built: Path, package: Path) -> None:
    listing = subprocess.run(["ldd", built], check=True, capture_output=True, text=True).stdout
    libraries = {name: Path(path) for name, path in re.findall(r"^\s*(lib\S+) => (.+) \(0x", listing, re.MULTILINE)
                 if not ON_EVERY_SYSTEM.match(name)}
    copies = {package / "libs" / private_name(name): path for name, path in libraries.items()}
    (package / "libs").mkdir(exist_ok=True)
    for target, source in {package / built.name: package / built.name, **copies}.items():
        content = source.read_bytes()
        for name in libraries:
            content = content.replace(f"{name}\0".encode(), f"{private_name(name)}\0".encode())
        target.write_bytes(content)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
