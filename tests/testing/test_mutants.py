"""Which fault is planted on a line, and that a probe in its place changes nothing."""

import subprocess
import sys

import pytest

from pcheck.testing.mutants.choice import mutants_of, parses, planted
from pcheck.testing.mutants.reach import read_reach, with_probes

# After each `=>>` stands what the line becomes. A line without one gets no mutant.
PYTHON = '''\
"""Prices, at 2 + 2."""
from __future__ import annotations
import logging, time
from typing import TYPE_CHECKING, Literal
if TYPE_CHECKING:
    LIMIT = 1 + 1
RATE = 0.5 =>> RATE = 1.5
TIMEOUT_SECONDS = 30
Size = Literal[1, 2]
logger = logging.getLogger(__name__)
def price(total: Literal[3], n=2, tags=()) -> Literal[4]:
    logger.debug("%s", total + 1)
    time.sleep(0)
    if n > 9:
        logger.warning("many")
    if total < 0 or n == 0: =>> if total <= 0 or n == 0:
        raise ValueError(f"{total - 1}" + "!")
    assert n > 0
    label = "é" + str(tags)
    label = "é" if tags else "" =>> label = "é" if not (tags) else ""
    if total > n: =>> if total < n:
        total = n
    size = -n if n < 0 else n =>> size = -n if n > 0 else n
    total += n =>> total -= n
    total = (total  # less - more
        * n) =>> / n)
    total = total * 1 =>> total = total * 2
    if "a" not in tags: =>> if "a" in tags:
        total = min(total, n) =>> total = max(total, n)
    if not tags: =>> if tags:
        [].append(label) =>> None
    tags = sorted(tags, reverse=True) =>> tags = tags
    label = label or "none" =>> label = "none"
    label = label.strip() =>> label = label
    tags = [str(tag) for tag in "ab"] =>> tags = [tag for tag in "ab"]
    tags = {tag: len(tag) for tag in tags} =>> tags = {tag: tag for tag in tags}
    tags = [str(n) for tag in tags]
    return total, size =>> return None
def tip(percent, guest, table: "Table", name: str):
    if percent is None: =>> if not percent:
        return None
    if not name: =>> if name is None:
        return None
    if guest is None: =>> if guest is not None:
        return None
    if table is None: =>> if table is not None:
        return None
    share = guest.real
print(tip(1, 2, 3, 'a'))
print(price(4))
'''
SCRIPT = """\
const RATE = 0.5 =>> const RATE = 1.5
const timeoutMs = 30
function price(total, n, tags) {
  console.debug(total + 1)
  if (n > 9) { console.warn("many") }
  if (total < 0 || n === 0) =>> if (total <= 0 || n === 0)
    throw new Error(`${total - 1}`)
  const label = "é" + n
  const most = total > n ? total : n =>> const most = total < n ? total : n
  total += n =>> total -= n
  tags.push(label) =>> void 0
  tags.length && tags.pop() =>> tags.length || tags.pop()
  if (!tags) return =>> if (!!tags) return
  total = Math.floor(total) =>> total = Math.ceil(total)
  tags = tags.sort() =>> tags = tags
  total = Math.abs(total) =>> total = Number(total)
  const seen = { 1: true } =>> const seen = { 1: false }
  return [total, most, seen] =>> return undefined
}
console.log(price(4, 2, []))
"""
TYPESCRIPT = """\
type Size = 1 | 2;
interface Box { open: true }
enum Kind { Small = 1 }
declare const LIMIT = 3;
export function fits(box: Array<1>, size: 2): true | 0 {
  return box.length >= size; =>> return box.length > size;
}
"""


def read(example):
    lines = [line.partition(" =>> ") for line in example.splitlines()]
    expected = {number: mutated for number, (_, _, mutated) in enumerate(lines, 1) if mutated}
    return "".join(f"{written}\n" for written, _, _ in lines).encode(), expected


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
@pytest.mark.parametrize(("path", "example"), [("a.py", PYTHON), ("a.js", SCRIPT), ("a.ts", TYPESCRIPT)])
def test_a_line_gets_its_most_telling_fault_or_none(path, example, line_end):
    content, expected = read(example)
    content = content.replace(b"\n", line_end)

    mutants = mutants_of(path, content)

    assert {each.line: each.mutated for each in mutants} == expected
    for mutant in mutants:
        assert parses(path, planted(content, mutant))
        assert planted(content, mutant).decode().splitlines()[mutant.line - 1].strip() == mutant.mutated


def test_only_the_lines_asked_for_are_mutated():
    assert [each.line for each in mutants_of("a.py", b"a = 1\nb = 2\nc = 3\n", {2})] == [2]


@pytest.mark.parametrize(
    ("path", "content"),
    [("a.py", b"a = 1 +"), ("a.py", b"a = 1 # \xe9"), ("a.ts", b"let a = 1 + ;"), ("a.js", b"")],
)
def test_a_file_that_cannot_be_read_has_no_mutants(path, content):
    assert mutants_of(path, content) == []


@pytest.mark.parametrize(
    ("path", "example", "program"), [("a.py", PYTHON, sys.executable), ("a.js", SCRIPT, "node")]
)
def test_probes_note_what_is_reached_and_change_no_result(tmp_path, path, example, program):
    def output(content):
        (tmp_path / path).write_bytes(content)
        return subprocess.run([program, path], cwd=tmp_path, capture_output=True, check=True).stdout

    content, _ = read(example)
    mutants = dict(enumerate(mutants_of(path, content)))

    assert output(with_probes(path, content, mutants, tmp_path / "log")) == output(content)
    assert read_reach(tmp_path / "log").keys() == mutants.keys()
