"""A cosmetic change is committed with no test run, so nothing that changes behaviour may pass for one."""

import pytest

from pcheck.testing.code.cosmetic import is_cosmetic

DOCTEST = 'def f():\n    """Adds.\n\n    >>> f()\n    1\n    """\n'
EXAMPLE = "package a\n\nfunc ExampleF() {\n\tF()\n\t// Output:\n\t// 1\n}\n"
RUST_DOC = "/// Adds.\n/// ```\n/// assert!(f());\n/// ```\n/// More.\nfn f() {}\n"
COSMETIC = [
    ("a.txt", "a\r\nb\r\n", "a\nb\n"),
    ("a.py", "x = ('a' 'b')  # old\nf(u'c',)", 'x = "ab"\nf(\n    "c"\n)\n'),
    ("a.py", "def f():\n    pass\n", 'def f():\n    """Does nothing."""\n'),
    ("a.py", DOCTEST, DOCTEST.replace("Adds", "Sums")),
    ("a.js", "f({'a': 'it\\'s', b: .50}, x => (x + 1))", 'f({ a: "it\'s", b: 0.5, }, (x) => x + 1); // why'),
    ("a.js", "x = new A\ny = `a${ b }`", "x = new A();\ny = `a${b}`;"),
    (
        "a.ts",
        "type A = 'a' | 'b'\ninterface B {a: 1, b: 2}",
        'type A =\n | "a"\n | "b";\ninterface B {a: 1; b: 2;}',
    ),
    ("a.ts", "const f = x => x", "const f = (x) => x;"),
    ("a.tsx", "x = <p>a b <b>c</b></p>", 'x = (\n <p>\n  a\n  b{" "}\n  <b>c</b>\n </p>\n);'),
    (
        "a.go",
        'package a\nimport ("os";"io")\nvar x = []int{1}',
        'package a\nimport (\n"io"\n"os"\n)\n// X.\nvar x = []int{\n1,\n}\n',
    ),
    (
        "a.go",
        "package a\nfunc f() { if (x) { a(); b() } }",
        "package a\nfunc f() {\nif x {\na()\nb()\n}\n}\n",
    ),
    (
        "a.rs",
        "use b::{d, c};\nuse a;\nfn f() { g(vec![1]) }",
        "use a;\nuse b::{c, d};\nfn f() { g(vec![1,],) }",
    ),
    ("a.rs", "fn f() { match a { 1 => b(), _ => c } }", "fn f() { match a { 1 => { b() } _ => c, } }"),
    ("a.rs", RUST_DOC, RUST_DOC.replace("Adds", "Sums").replace("More", "Less")),
    ("A.java", "class A { int f() { return (1); } }", "/** A. */\nclass A {\n int f() {\n return 1;\n }\n}"),
    ("a.rb", "x = ['a', 1]; y = 2", '# Why.\nx = [\n "a",\n 1,\n]\ny = 2\n'),
    ("A.cs", "class A { int[] x = {1}; }", "/// <summary/>\nclass A\n{\n int[] x = { 1, };\n}"),
    ("a.json", '{"a":[1,2]}', '{\n  "a": [1, 2]\n}\n'),
    ("a.toml", "a = ['b']", '# Why.\na = [\n  "b",\n]\n'),
    ("a.yml", "a: [b, 'c']", "# Why.\na:\n  - b\n  - c\n"),
]
NOT_COSMETIC = [
    ("a.txt", "a b", "a  b"),
    ("a.py", "def f(:", "def f( :"),
    ("a.py", "x = (1,)", "x = (1)"),
    ("a.py", "x = 1", "x = 1.0"),
    ("a.py", "if a:\n    b\n    c", "if a:\n    b\nc"),
    ("a.py", DOCTEST, DOCTEST.replace("1", "2")),
    ("a.py", '"""Usage: a"""\nparse(__doc__)', '"""Usage: b"""\nparse(__doc__)'),
    ("a.py", "#!/bin/python2\n", "#!/bin/python3\n"),
    ("a.py", "# coding: latin-1\n", "# coding: utf-8\n"),
    ("a.js", "x = a + b", "x = a - b"),
    ("a.js", "x = (a + b) * c", "x = a + b * c"),
    ("a.js", "function f() { return a }", "function f() { return\na }"),
    ("a.js", "function f() { return a }", "function f() { return /*\n*/ a }"),
    ("a.js", "a;\n(b)", "a\n(b)"),
    ("a.js", "a++\nb", "a\n++b"),
    ("a.js", "if (a) b()", "if (a); b()"),
    ("a.js", "for (a;;) {}", "for (;a;) {}"),
    ("a.js", "x = [,]", "x = []"),
    ("a.js", "x = (a?.b).c", "x = a?.b.c"),
    ("a.js", "x = `a ${b}`", "x = `a  ${b}`"),
    ("a.js", "x = `${a} ${b}`", "x = `${a}${b}`"),
    ("a.js", "x = `${a}`", "x = '${a}'"),
    ("a.js", "x = /a b/", "x = /a  b/"),
    ("a.js", "x = {a: b}", "x = {a: 'b'}"),
    ("a.js", "expect(a).toMatchInlineSnapshot(`1`)", "expect(a).toMatchInlineSnapshot(`2`)"),
    ("a.js", "f()", "// @vitest-environment jsdom\nf()"),
    ("a.js", "/** @jsx h */\nf()", "f()"),
    ("a.ts", "// @ts-expect-error\nf(a)", "// @ts-expect-error\nf(\na)"),
    ("a.jsx", "x = <p><a/> <b/></p>", "x = <p><a/>\n<b/></p>"),
    ("a.jsx", "x = <p>a</p>", "x = <p>// why\na</p>"),
    ("a.go", "package a\n", "//go:build linux\n\npackage a\n"),
    ("a.go", "package a\n//go:embed a\nvar x string\n", "package a\n//go:embed b\nvar x string\n"),
    ("a.go", 'package a\n// int a;\nimport "C"\n', 'package a\n// int b;\nimport "C"\n'),
    ("a.go", "package a\nvar x = `a b`\n", "package a\nvar x = `a  b`\n"),
    ("a_test.go", EXAMPLE, EXAMPLE.replace("1", "2")),
    ("a.rs", "fn f() { a }", "fn f() { a; }"),
    ("a.rs", "fn f() { g(|| { a; }) }", "fn f() { g(|| a) }"),
    ("a.rs", "fn f() { let (a,) = b; }", "fn f() { let (a) = b; }"),
    ("a.rs", "fn f() { m!((a,)) }", "fn f() { m!((a)) }"),
    ("a.rs", "fn f() { m!(a && b) }", "fn f() { m!(a & &b) }"),
    ("a.rs", "#[cfg(x)]\nuse b;\nuse a;", "#[cfg(x)]\nuse a;\nuse b;"),
    ("a.rs", RUST_DOC, RUST_DOC.replace("(f", "(!f")),
    ("A.java", "class A { int x = a - -b; }", "class A { int x = a - b; }"),
    ("a.rb", "x = 1", "# frozen_string_literal: true\nx = 1"),
    ("a.rb", "f { |a,| a }", "f { |a| a }"),
    ("a.rb", "a = 1\na()", "a = 1\na"),
    ("a.rb", "x = '#{a}'", 'x = "#{a}"'),
    ("a.rb", "x = <<A\n b\nA\n", "x = <<A\n  b\nA\n"),
    ("A.cs", 'class A { string x = $"{a} b"; }', 'class A { string x = $"{a}  b"; }'),
    ("A.cs", "#if A\nclass A {}\n#endif\n", "#if B\nclass A {}\n#endif\n"),
    ("a.json", '{"a": 1}', '{"a": true}'),
    ("a.json", '{"import": 1, "default": 2}', '{"default": 2, "import": 1}'),
    ("a.json", "{}", "[]"),
    ("a.toml", "a = 1", "a = 1.0"),
    ("a.yml", "a: 3.10", "a: '3.10'"),
    ("a.yml", "a: no", "a: 'no'"),
]


@pytest.mark.parametrize(("path", "old", "new"), COSMETIC)
def test_comments_and_formatting_are_cosmetic(path, old, new):
    assert is_cosmetic(path, old, new)


@pytest.mark.parametrize(("path", "old", "new"), NOT_COSMETIC)
def test_what_could_change_behaviour_is_not(path, old, new):
    assert not is_cosmetic(path, old, new)
