"""Which tests check nothing. One that checks something in an unusual way must not be taken for such a test."""

import pytest

from pcheck.testing.source import definitions

FRAMES = {
    "py": "from helpers import same\ndef even(n):\n    assert n % 2 == 0\ndef test_a(self):\n    BODY\n",
    "ts": "import {same} from './helpers';\nconst even = (n) => { if (n % 2) throw 1 };\nit('a', (t) => { BODY });",
    "go": "package a\nfunc TestA(t *testing.T) {\nBODY\n}\n",
    "rs": "fn even(n: u8) { assert!(n % 2 == 0) }\n#[test]\nfn a() { BODY }",
    "java": "class A { void even(int n) { assert n == 2; } @Test void a() { BODY } }",
    "rb": "def even(n) = assert(n.even?)\nit 'a' do\nBODY\nend\n",
    "cs": "class A { [Fact] void B() { BODY } }",
}
NOTHING = {
    "py": ["pass", "expected = half(4)", "half(4); assert True", "assert 1 + 1 == 2", "self.assertEqual(1, 1)",
           "return; assert half(4)", "assert half(4) == 2 or True",
           "try: assert half(4)\n    except AssertionError: pass"],
    "ts": ["", "half(4)", "half(4); expect(1).toBe(1)", "assert.ok(true)", "expect(true).toBeTruthy()",
           "return; expect(half(4)).toBe(2)", "try { expect(half(4)).toBe(2) } catch {}",
           "try { expect(half(4)).toBe(2) } catch (error) { console.warn(error) }"],
    "go": ["", "t.Parallel()\nt.Log(Half(4))", 't.Run("a", func(t *testing.T) { Half(4) })', "assert.True(t, true)",
           "return\nt.Fail()"],
    "rs": ["", "half(4);", "assert!(true);", "assert_eq!(1, 1);"],
    "java": ["", "Calc.half(4);", "assertTrue(true);", "assert true;"],
    "rb": ["", "half(4)", "expect(1).to eq(1)", "assert true"],
    "cs": ["", "Calc.Half(4);", "Assert.True(true);"],
}  # fmt: skip
SOMETHING = {
    "py": [
        "assert half(4)",
        "assert False",
        "if slow(): return\n    assert half(4)",
        "try: half(''); assert False\n    except TypeError: pass",
        "with pytest.raises(TypeError): half('')",
        "mock.assert_called_with(1)",
        "even(half(4))",
        "same(half(4), 2)",
        "check_half(4, 2)",
        "self.inherited(4)",
    ],
    "ts": [
        "expect(half(4)).toMatchSnapshot()",
        "expectTypeOf<A>().toBeString()",
        "screen.getByText('a')",
        "half(4).should.equal(2)",
        "t.is(half(4), 2)",
        "if (slow()) return; expect(half(4)).toBe(2)",
        "return later(); function later() { expect(half(4)).toBe(2) }",
        "even(half(4))",
        "same(half(4), 2)",
        "try { half(4) } catch { expect(true).toBe(false) }",
        "try { expect(half(4)).toBe(2) } catch (error) { reject(error) }",
        "try { expect(half(4)).toBe(2) } finally { close() }",
        "try { half('') } catch {} expect(half(4)).toBe(2)",
        "// @ts-expect-error\nhalf('')",
    ],
    "go": ['if Half(4) != 2 { t.Errorf("no") }', "same(t, 4, 2)", "require.Equal(t, 2, Half(4))"],
    "rs": ["half(4).unwrap();", "half(4)?;", "even(half(4));", "assert_eq!(half(4), 2);"],
    "java": ["assertEquals(2, Calc.half(4));", "verify(mock).half(4);", "even(2);", "inherited(4);"],
    "rb": ["is_expected.to eq(1)", "expect { half }.to raise_error", "half(4).must_equal 2", "even(2)"],
    "cs": ["Assert.Equal(2, Calc.Half(4));", "Calc.Half(4).Should().Be(2);", "mock.Received().Half(4);"],
}


def flagged(language, bodies):
    sources = {body: FRAMES[language].replace("BODY", body) for body in bodies}
    return [body for body in bodies if definitions(f"a.{language}", sources[body])[0].asserts_nothing]


@pytest.mark.parametrize("language", FRAMES)
def test_only_a_test_with_no_real_assertion_asserts_nothing(language):
    assert flagged(language, NOTHING[language] + SOMETHING[language]) == NOTHING[language]


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("a.rs", "#[test]\n#[should_panic]\nfn a() { half(4); }"),
        ("A.java", "class A { @Test(expected = E.class) void a() { Calc.half(4); } }"),
        ("A.cs", "class A { [TestCase(4, ExpectedResult = 2)] int B(int n) { return Calc.Half(n); } }"),
    ],
)
def test_an_attribute_can_be_the_assertion(path, source):
    assert not definitions(path, source)[0].asserts_nothing
