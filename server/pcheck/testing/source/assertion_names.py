"""The names that assertions go by, in any language."""

import re
from functools import lru_cache

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_ASSERTING_WORD = re.compile(
    r"assert\w*|check|checks|verif\w+|expect|expects|expectations?|ensure|validate|should\w*|must|wont|refute|flunk"
    r"|fail|fatalf?|panic|unreachable|unwrap|raises?|throws?|reject|warns|snapshot|compare|fnmatch|received"
)
_ASSERTING_NAME = re.compile(
    r"(?:get|find)(?:All)?By[A-Z]\w+|waitFor\w*"  # Testing Library's queries throw when they find nothing.
    r"|is_expected|are_expected|ExpectedException\w*|deprecated_call|(?:re_)?match_lines|\w+_regression"
    r"|(?:deep|strict|not)\w*Equal|equal|ok|(?:doesNot)?[mM]atch|rejects|ifError"  # Imported from node:assert.
)
_LIBRARY_WORD = re.compile(
    r"expect|[aA]ssert|require|self|t|to|be|eq|eql|ok|True|Pass|That|Is|Should|Be|be_truthy"
    r"|(?:is|Is|Are|to|toStrict|strict|deep|deepStrict)?(?:[eE]qual(?:To)?|[tT]rue)|toBe(?:Truthy|Defined)?"
    r"|assert_?(?:True|Equals?|That|NotNull|Is|IsNone|IsNotNone|eq|ne|equal)"
)
_SUPPORT_MODULE = re.compile(
    r"helper|support|fixture|harness|conftest|(?<![a-z:])test|testing|\./utils?\b", re.I
)


@lru_cache(maxsize=4096)
def sounds_like_assertion(name: str) -> bool:
    if _ASSERTING_NAME.fullmatch(name):
        return True
    return any(_ASSERTING_WORD.fullmatch(word.lower()) for word in _WORD.findall(name))


def is_library_word(name: str) -> bool:
    """It is part of an assertion that looks at nothing but its arguments, unlike a mock's or a helper's."""
    return bool(_LIBRARY_WORD.fullmatch(name))


def is_support_module(name: str) -> bool:
    """Whether an imported module seems to be written for tests, so that its functions may assert."""
    return bool(_SUPPORT_MODULE.search(name)) and "@testing-library" not in name
