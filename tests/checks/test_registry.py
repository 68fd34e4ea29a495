import re

from pcheck.api.workspaces import engine_options
from pcheck.checks.evaluate import EVALUATORS
from pcheck.model.check_types import Check
from pcheck.model.checks import CHECK_TYPES
from support.repo import CHECKOUT


def test_every_type_has_an_evaluator():
    assert {keys.type for keys in EVALUATORS} | engine_options().evaluators.keys() == CHECK_TYPES.keys()


def test_only_the_registry_tests_a_checks_class():
    classes = {
        base.__name__ for keys in CHECK_TYPES.values() for base in keys.__mro__ if issubclass(base, Check)
    }
    class_test = re.compile(rf"is(?:instance|subclass)\(.*, [\w |.]*\b(?:{'|'.join(classes)})\b")

    assert [
        path.name for path in (CHECKOUT / "server").rglob("*.py") if class_test.search(path.read_text())
    ] == []
