"""The functions of a program, in each language."""

import pytest

from pcheck.testing.code.functions import functions

PYTHON = '''\
class Cart(Base):
    @property
    def total(self):
        def price(item): return item.price
        return sum(map(lambda item: price(item), self.items))
    @abc.abstractmethod
    def tax(self): return 0
    def hook(self):
        """For subclasses."""
    def later(self):
        message = "not yet"
        raise NotImplementedError(message)
class Priced(Protocol[T]):
    def price(self): return 1
@overload
def load(a: int): ...
if TYPE_CHECKING:
    def typed(): return 1
else:
    async def load(a): return a
'''
TYPESCRIPT = """\
abstract class Cart {
  @logged
  total() { return this.items.map((item) => item.price); }
  abstract tax(): number;
  clear = () => this.items.pop();
  constructor(private items: Item[]) {}
  later() { throw new Error("Not implemented"); }
}
function load(a: string): void;
export function load(a) { const inner = function () { go(); }; listen({ onError: () => stop() }); }
export const api = { get() { return 1; }, "put": (async () => 2) as Put };
exports.old = function () { return 1; };
export default () => 1;
"""


@pytest.mark.parametrize(
    ("path", "source", "expected"),
    [
        ("a.py", PYTHON, "Cart.total:2:3:5 Cart.total.price:4:4:4 load:20:20:20"),
        (
            "a.ts",
            TYPESCRIPT,
            "Cart.total:2:3:3 Cart.clear:5:5:5 load:10:10:10 load.inner:10:10:10 api.get:11:11:11 "
            "api.put:11:11:11 exports.old:12:12:12 default:13:13:13",
        ),
        ("a.js", "class A { b = () => 1; #c() { d(); } }", "A.b:1:1:1 A.#c:1:1:1"),
        (
            "a.go",
            "package a\nfunc (c *Cart[T]) Total() int {\n return f(func() { g() })\n}\nfunc marker() {}\n",
            "Cart.Total:2:2:4",
        ),
        (
            "a.rs",
            "impl<T> Sum for Cart<T> {\n#[inline]\nfn total() -> u8 { 1 }\nfn c() { todo!() } }\ntrait A { fn b(); }",
            "Cart.total:2:3:3",
        ),
        (
            "A.java",
            "abstract class A {\n@Override\nint b() { return 1; }\nabstract int c();\nA() { b(); } }",
            "A.b:2:3:3 A.A:5:5:5",
        ),
        (
            "a.rb",
            "module A\nclass B\ndef self.c = 1\ndef d\nraise NotImplementedError\nend\ndef e\nf\nend\nend\nend",
            "A.B.c:3:3:3 A.B.e:7:7:9",
        ),
        (
            "A.cs",
            "class A {\n[Pure]\nint B() => 1;\nint C() => throw new NotImplementedException();\nvoid D() { } }",
            "A.B:2:3:3",
        ),
        ("a.py", "def broken(:", ""),
        ("a.txt", "def a(): return 1", ""),
    ],
    ids=lambda value: value[:6],
)
def test_functions_with_something_to_run_are_found(path, source, expected):
    found = [f"{each.name}:{each.first_line}:{each.line}:{each.end_line}" for each in functions(path, source)]

    assert found == expected.split()


@pytest.mark.parametrize(
    ("path", "before", "moved"),
    [
        (
            "a.py",
            "def a(n): return a(n - 1) + 'x'",
            'class C:\n  def b(n):\n    "Doc."\n    return (b(n-1) + "x")  # Why.',
        ),
        (
            "a.ts",
            "function a(n) { return a(n - 1) + 'x' }",
            'const b = (n) => {\n  // Why.\n  return b(n-1) + "x";\n};',
        ),
        ("a.go", "func a(n int) int { return a(n - 1) }", "func b(n int) int {\n// Why.\nreturn b(n-1)\n}"),
    ],
)
def test_a_function_keeps_its_hash_until_its_code_changes(path, before, moved):
    (old,), (new,), (changed,) = (functions(path, each) for each in (before, moved, before.replace("1", "2")))

    assert old.body == new.body != changed.body
