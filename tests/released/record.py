"""Plays the stories against an installed pcheck, and writes what it answered. README.md says when and how."""

import argparse
import json
import tempfile
from pathlib import Path

from released import promise, state
from released.stage import Stage
from released.stories import STATES, STORIES

RECORDINGS = Path(__file__).with_name("recordings")
LINE_LENGTH = 160


def without_prose(value, field=None):
    """Prose is compared only by its type, so its words are not kept."""
    if isinstance(value, dict):
        return {key: without_prose(each, key) for key, each in value.items()}
    if isinstance(value, list):
        return [without_prose(each, field) for each in value]
    if isinstance(value, str) and field in promise.PROSE:
        return "…"
    return value


def layout(value, indent=""):
    """JSON in which whatever is short enough stays on one line."""
    line = json.dumps(value, ensure_ascii=False)
    if len(line) <= LINE_LENGTH or not isinstance(value, dict | list):
        return line
    inner = indent + " "
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + layout(each, inner) for each in value) + f"\n{indent}]"
    fields = [f"{json.dumps(key)}: {layout(each, inner)}" for key, each in value.items()]
    lines = [fields[0]]
    for field in fields[1:]:
        if indent and "\n" not in lines[-1] + field and len(lines[-1] + field) < LINE_LENGTH:
            lines[-1] += f", {field}"
        else:
            lines.append(field)
    return "{\n" + ",\n".join(inner + line for line in lines) + f"\n{indent}}}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "checkout", type=Path, help="pcheck's source, with the program installed in its .venv"
    )
    parser.add_argument("names", nargs="*", help="the states and stories to record; by default, all")
    arguments = parser.parse_args()
    checkout = arguments.checkout.resolve()
    everything = {**STATES, **STORIES}
    for name in arguments.names:
        if name not in everything:
            parser.error(f"there is no state or story {name}; choose from {', '.join(everything)}")
    RECORDINGS.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        for name in arguments.names or everything:
            stage = Stage(
                Path(scratch, name), checkout / ".venv/bin/pcheck", checkout, Path(scratch, "cache")
            )
            everything[name](stage)
            if name in STATES:
                state.save(stage, name)
            else:
                (RECORDINGS / f"{name}.json").write_text(layout(without_prose(stage.answers)) + "\n", "utf-8")
            print(f"recorded {name}")


if __name__ == "__main__":
    main()
