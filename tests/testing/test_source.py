import pytest

from pcheck.model.testids import TestId
from pcheck.pgs.properties import read_properties
from pcheck.testing.source import definitions, read_source
from pcheck.testing.source.matching import defining


@pytest.mark.parametrize(
    ("path", "source", "is_empty"),
    [
        ("test_a.py", 'def test_a():\n    """Says much."""\n', True),
        ("test_a.py", "def test_a(x):\n    x > 0\n", True),
        ("test_a.py", "def test_a():\n    load()\n", False),
        ("test_a.py", "def test_a():\n    import calc\n", False),
        ("a.test.js", "it('a {', async () => {});", True),
        ("a.test.js", "it('a', function () { /* later */ });", True),
        ("a.test.js", "it('a', () => expect(f()).toEqual({}));", False),
        ("a.test.js", "it('a', () => assert.throws(() => {}));", False),
        ("a_test.go", "func TestA(t *testing.T) {\n}", True),
        ("A.java", "class A { @Test void a() { /* later */ } }", True),
        ("a_spec.rb", "it 'a' do\n  # later\nend", True),
        ("A.cs", "class A { [Fact] void B() => C(); }", False),
        ("a_test.go", "func TestA(t *testing.T) { if A() {} }", False),
    ],
)
def test_a_test_that_cannot_fail_is_told_from_one_that_can(path, source, is_empty):
    assert [each.is_empty for each in definitions(path, source)] == [is_empty]


@pytest.mark.parametrize(("claim", "is_empty"), [("true", True), ("{}", True), ("true && n > 0", False)])
def test_a_fast_check_property_that_cannot_fail(claim, is_empty):
    source = f"it('a', () => {{ fc.assert(fc.property(fc.nat(), (n) => {claim})); }});"

    assert [each.is_empty for each in read_properties("a.test.js", source)] == [is_empty]


def test_an_inline_snapshot_that_the_runner_filled_in_is_no_change():
    source = "it('a', () => {{ expect(f()).toMatchInlineSnapshot({}); }});".format

    assert definitions("a.test.js", source(""))[0].body == definitions("a.test.js", source("`2`"))[0].body


# For each language, a test with room for its name and an expression.
FRAMES = {
    "test_a.py": "def test_NAME():\n    check(CODE)\n",
    "a.test.js": "it('NAME', () => {\n  check(CODE);\n});\n",
    "a.test.ts": "it('NAME', (): void => {\n  check<number>(CODE);\n});\n",
    "a.test.tsx": "it('NAME', () => {\n  check(<p>Don't</p>, CODE);\n});\n",
    "a_test.go": "func Test_NAME(t *testing.T) {\n\tcheck(CODE)\n}\n",
    "a.rs": "#[test]\nfn NAME() {\n    assert!(CODE);\n}\n",
    "A.java": "class A_NAME {\n  @Test void NAME() {\n    check(CODE);\n  }\n}\n",
    "a_spec.rb": "it 'NAME' do\n  check(CODE)\nend\n",
    "A.cs": "class A_NAME {\n  [Fact] public void NAME() {\n    Check(CODE);\n  }\n}\n",
}


def written(path, code, name="one"):
    return FRAMES[path].replace("NAME", name).replace("CODE", code)


def hash_of(path, source):
    file = read_source(path, source)
    assert not file.has_errors
    return file.tests[0].body


@pytest.mark.parametrize("path", FRAMES)
def test_a_hash_ignores_names_layout_comments_spare_parentheses_and_neighbours(path):
    comment = "# why" if path.endswith((".py", ".rb")) else "// why"
    before = written(path, "(2+3)*4")
    after = written(path, f" {comment}\n ((2 + 3) * (4))", "renamed") + written(path, "5", "second")

    assert hash_of(path, before) == hash_of(path, after)


@pytest.mark.parametrize("path", FRAMES)
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("(2+3)*4", "2+3*4"),
        ("f(g(1), 2)", "f(g(1, 2))"),
        ('"http://a", 1', '"http://a", 2'),
        ('"a b"', '"a  b"'),
        (r'"a\n"', r'"a\\n"'),
        ("a < b", "a > b"),
        ("f(x)", 'f("x")'),
    ],
)
def test_a_hash_sees_a_change_of_meaning(path, before, after):
    assert hash_of(path, written(path, before)) != hash_of(path, written(path, after))


@pytest.mark.parametrize(
    ("path", "before", "after"),
    [
        ("a.test.js", r"""['it\'s', {'k': 1}, x => x]""", """["it's", {k: 1,}, (x) => x,],"""),
        ("a.test.ts", "[`a`, x => x]", "['a', (x) => x]"),
        ("a.test.tsx", "<a b='c'>d e</a>", '<a b="c">\n  d\n  e\n</a>'),
        ("a_test.go", '[]string{"a"}', "[]string{\n`a`,\n},\n"),
        ("a.rs", 'f([1], "a")', 'f([1,], r"a",),'),
        ("A.java", "new int[] {1}, x -> x", "new int[] {1,}, (x) -> x"),
        ("a_spec.rb", "f('a', :k => [1]) { g() }", 'f("a", k: [1,],) do\n g\nend'),
        ("A.cs", r'new[] {"a\\b"}', r'new[] {@"a\b",}'),
    ],
)
def test_a_hash_ignores_quote_style_and_trailing_commas(path, before, after):
    assert hash_of(path, written(path, before)) == hash_of(path, written(path, after))


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("a.test.js", r"it('a', () => { expect(/^https:\/\//.test(u)).toBe(VALUE); });"),
        ("a.test.js", "it('a', () => { expect(u).toMatch(/a{VALUE}/); });"),
        ("a.test.js", "it('a', () => { expect(u).toBe(`// ${f(`${VALUE}`)}`); });"),
        ("a.test.js", "it('a', () => { expect(u).toBe(`${a} VALUE`); });"),
        ("a.test.js", "it.each([[f(1), VALUE]])('a %i', (a, b) => check(a, b));"),
        ("a.test.js", "it.each`\n a | b\n ${1} | ${VALUE}\n`('a $a', ({a, b}) => check(a, b));"),
        ("a.test.js", "describe.each([VALUE])('%i', (n) => { it('a', () => check(n)); });"),
        ("a.test.ts", "const rows = [VALUE] as const;\nit.each(rows)('a %i', (n) => check(n));"),
        ("a_test.go", "var rows = []int{VALUE}\nfunc TestA(t *testing.T) { check(rows) }"),
        ("a.rs", "#[rstest]\n#[case(VALUE)]\nfn a(#[case] n: u8) { check(n); }"),
        ("A.java", "class A { @ParameterizedTest @ValueSource(ints = {VALUE}) void a(int n) { f(n); } }"),
        ("A.java", "class A { @Test(timeout = VALUE) public void a() { f(); } }"),
        ("A.java", 'class A { @ParameterizedTest @MethodSource("b") void a() {} int b() { return VALUE; } }'),
        ("a_spec.rb", "it 'a' do\n  check <<~TEXT\n    # VALUE\n  TEXT\nend\n"),
        ("a_spec.rb", 'it("a") { check "#{a} VALUE" }'),
        ("A.cs", "class A {\n#if X\nint a;\n#else\n[Fact] void B() => C(VALUE);\n#endif\n}"),
        ("A.cs", "class A { [Fact] void B() {\n#if XVALUE\nC();\n#endif\n} }"),
        ("A.cs", "class A { [Theory, InlineData(VALUE)] void B(int n) => C(n); }"),
        ("A.cs", 'class A { [Fact] void B() => C($"{a} VALUE"); }'),
        ("A.cs", "class A { [Theory, MemberData(nameof(D))] void B() {} static int[] D => [VALUE]; }"),
    ],
)
def test_a_hash_sees_into_patterns_templates_and_tables(path, source):
    assert hash_of(path, source.replace("VALUE", "1")) != hash_of(path, source.replace("VALUE", "2"))


@pytest.mark.parametrize(
    ("path", "source", "mark"),
    [
        ("test_a.py", "def test_a():\n    MARK\n    f()", "pytest.skip()"),
        ("test_a.py", "MARK\ndef test_a():\n    f()", "pytestmark = [pytest.mark.skip]"),
        ("a.test.js", "describeMARK('a', () => { describe('b', () => { it('c', f); }); });", ".skip"),
        ("a.test.js", "MARKit('a', () => f());", "x"),
        ("a.test.js", "test('a', {MARK}, () => f());", "skip: true"),
        ("a.test.js", "test('a', (t) => { MARK; if (slow) t.skip(); });", "t.skip()"),
        ("a_test.go", "func TestA(t *testing.T) {\nMARK\nif slow { t.Skip() }\n}", "t.Skip()"),
        ("a.rs", "#[test]\n/// Why.\nMARK\nfn a() { f() }", '#[ignore = "later"]'),
        ("A.java", "MARK class A { @Nested class B { @Test void c() {} } }", '@Disabled("later")'),
        ("A.java", "class A { MARK @org.junit.Test public void b() {} }", "@Ignore"),
        ("a_spec.rb", "RSpec.MARKdescribe A do\n  it('b') { f }\nend", "x"),
        ("a_spec.rb", "describe A MARK do\n  it('b') { f }\nend", ", skip: 'later'"),
        ("a_spec.rb", "describe A do\n  before { MARK }\n  it('b') { f }\nend", "skip"),
        ("a_spec.rb", "MARKit('b') { f }", "x"),
        (
            "a_test.rb",
            "class A < Minitest::Test\n  def test_b\n    MARK\n    skip if slow\n  end\nend",
            "skip",
        ),
        ("A.cs", "class A { [Fact(MARK)] void B() {} }", 'Skip = "later"'),
        ("A.cs", "MARK class A { [Test] void B() {} }", '[Ignore("later")]'),
        ("A.cs", "class A { [TestMethod] MARK void B() {} }", "[Ignore]"),
    ],
)
def test_a_mark_disables_a_test(path, source, mark):
    assert [each.disabled for each in definitions(path, source.replace("MARK", ""))] == [False]
    assert [each.disabled for each in definitions(path, source.replace("MARK", mark))] == [True]


def test_what_only_looks_like_a_test_or_a_focus_is_neither():
    source = """
        // it.only('in a comment', () => {});
        const text = "it.only('in a string', () => {})";
        test.beforeEach(() => {});
        it('real', () => { expect(/x/.test('x')).toEqual({ only: true }); });
    """

    file = read_source("a.test.js", source)

    assert ([each.name for each in file.tests], file.has_focus) == (["real"], False)
    assert read_source("a.test.js", "describe.only('a', () => {});").has_focus
    assert read_source("a_spec.rb", "it('a', :focus) { f }").has_focus


JAVA = """class A {
  @Test void adds() {}
  @Nested class B {
    @Test void adds() {}
    @Test @DisplayName("takes away") void subtracts() {}
    @ParameterizedTest @ValueSource(ints = 1) void doubles(int n) {}
  }
}"""
RSPEC = """RSpec.describe Till do
  it('adds') { f }
  describe '#total' do
    context 'when empty' do
      it('adds') { f }
      it { is_expected.to be_zero }
    end
  end
end"""
SCRIPT = """describe('a', () => {
  it('adds(1)', f);
  describe('b', () => { it('adds(1)', f); });
  it.each([1])('halves %i', f);
  it(`doubles ${n} times`, f);
});"""


@pytest.mark.parametrize(
    ("path", "source", "name", "suite", "line"),
    [
        ("A.java", JAVA, "adds", "shop.A", 2),
        ("A.java", JAVA, "adds()", "shop.A$B", 4),
        ("A.java", JAVA, "takes away", "shop.A$B", 5),
        ("A.java", JAVA, "doubles(int)[1]", "shop.A$B", 6),
        ("A.java", JAVA, "[1] 1", "shop.A$B", 6),
        ("A.cs", "class A { [Theory] void Adds(int a) {} }", "Shop.A.Adds(a: 1.5)", "Shop.A", 1),
        ("a_spec.rb", RSPEC, "Till adds", "spec.a_spec", 2),
        ("a_spec.rb", RSPEC, "Shop::Till#total when empty adds", "spec.a_spec", 5),
        ("a_spec.rb", RSPEC, "Till#total when empty is expected to be zero", "spec.a_spec", 6),
        ("a_test.rb", RSPEC, "test_0001_adds", "Till", 2),
        ("a_test.rb", "class A\n  test('adds up') { f }\nend", "test_adds_up", "A", 2),
        ("a.test.js", SCRIPT, "a > adds(1)", "", 2),
        ("a.test.js", SCRIPT, "a > b > adds(1)", "", 3),
        ("a.test.js", SCRIPT, "a > halves 1", "", 4),
        ("a.test.js", SCRIPT, "a doubles 3 times", "", 5),
        ("a_test.go", "func TestS(t *T) {}\nfunc (s *S) TestB() {}", "TestS/TestB", "", 2),
        ("a.rs", "mod a { #[test] fn c() {} }\nmod b { #[test] fn c() {} }", "b::c", "", 2),
    ],
)
def test_a_runners_name_leads_to_the_source(path, source, name, suite, line):
    found = defining(definitions(path, source), TestId.of(path, name), suite)

    assert [each.line for each in found] == [line]


@pytest.mark.parametrize(
    ("text", "file", "leaf"),
    [
        ("tests/test_a.py::TestB::test_c[x::y]", "tests/test_a.py", "test_c"),
        ("tests::halves", "", "halves"),
        ("a b.test.js::std > a.b::c", "a b.test.js", "a.b::c"),
        ("std > a.b::c", "", "a.b::c"),
        ("a_test.go::TestA/sub", "a_test.go", "TestA"),
        ("A.java::adds(int)[1]", "A.java", "adds"),
    ],
)
def test_an_id_prints_as_it_was_parsed(text, file, leaf):
    test = TestId(text)

    assert (test, test.file, test.leaf) == (text, file, leaf)
    assert TestId.of(test.file, test.name) == text
