"""The id of a test: one way to parse it, print it and match it."""

import re

_FILE = re.compile(r"(?!.* > ).*\.\w+")
# `Class::test_a[1]` in pytest, `module::a` in cargo, `TestA/subtest` in go.
_FUNCTION = re.compile(r"(?:[\w./]+::)*(\w+)(?:\[.*\]|/\S*)?", re.S)
# `adds(int)[1]` in JUnit, `Shop.TillTests.Adds(a: 1)` in .NET.
_METHOD = re.compile(r"(?:[\w+]+\.)*([\w$]+)(?:<[^()]*>)?(?: ?[(\[{].*)?", re.S)


class TestId(str):
    """`FILE::NAME`, or the name alone when the runner gave no file. The name is as the runner wrote it.

    An id is a string, so it prints as itself in messages, JSON and trailers. `TestId(text)` parses one.
    """

    __test__ = False  # pytest would take this class for a group of tests.
    file: str
    name: str

    def __new__(cls, text: str) -> "TestId":
        self = super().__new__(cls, text)
        file, _, name = text.partition("::")
        if name and _FILE.fullmatch(file):
            self.file, self.name = file, name
        else:
            self.file, self.name = "", str(text)
        return self

    @classmethod
    def of(cls, file: str, name: str) -> "TestId":
        self = cls("::".join(part for part in (file, name) if part))
        self.file, self.name = file, name
        return self

    @property
    def own_title(self) -> str:
        """The name without the `describe` blocks around the test."""
        return self.name.rpartition(" > ")[2]

    @property
    def leaf(self) -> str:
        """The test's own name, without its class, suite or parameters."""
        found = _FUNCTION.fullmatch(self.name)
        if not found and self.file.endswith((".java", ".cs")):
            found = _METHOD.fullmatch(self.name)
        return found[1] if found else self.own_title

    def may_share_file(self, other: "TestId") -> bool:
        """Some reports name no file, and then the test could be in any."""
        return self.file == other.file or not self.file or not other.file

    def matches(self, other: "TestId") -> bool:
        """Whether two reports of one kind mean the same test."""
        return self.name == other.name and self.may_share_file(other)

    def resembles(self, other: "TestId") -> bool:
        """Whether two reports of different kinds may mean the same test. Each writes suites in its own way."""
        if not self.may_share_file(other):
            return False
        shorter, longer = sorted((self.leaf, other.leaf), key=len)
        return shorter == longer or longer.endswith(f" {shorter}")

    def renamed(self, leaf: str) -> "TestId":
        before, _, after = self.name.rpartition(self.leaf)
        return TestId.of(self.file, f"{before}{leaf}{after}")
