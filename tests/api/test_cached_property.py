import re
from pathlib import Path
from threading import Event, Thread

import pcheck
from pcheck.model.cached import cached_property


class Slow:
    def __init__(self):
        self.has_begun, self.may_finish = Event(), Event()

    @cached_property
    def value(self):
        self.has_begun.set()
        self.may_finish.wait(30)
        return object()


def test_a_thread_that_pauses_inside_a_property_holds_up_no_other():
    paused, quick = Slow(), Slow()
    thread = Thread(target=lambda: paused.value)
    thread.start()
    paused.has_begun.wait()
    quick.may_finish.set()

    assert quick.value is quick.value
    assert "value" not in vars(paused)

    paused.may_finish.set()
    thread.join()


def test_no_module_takes_the_standard_property_which_locks_in_python_3_11():
    standard = re.compile(r"functools(\.| import .*)cached_property")
    modules = Path(pcheck.__file__).parent.rglob("*.py")
    assert [each.name for each in modules if standard.search(each.read_text("utf-8"))] == ["cached.py"]
