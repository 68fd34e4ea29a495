"""A small Spec Kit project whose tests name its requirements."""

from dataclasses import dataclass

import pytest

from support.repo import Repo

SPEC, TASKS, TESTS = "specs/001-till/spec.md", "specs/001-till/tasks.md", "test_till.py"


@dataclass
class Till(Repo):
    def requirements(self, *options):
        """By id, or by project and id where there are several projects."""
        trace = self.json("trace", *options)
        self.notes, projects = trace.notes, trace.projects
        return {
            f"{project.project}/{each.id}" if projects[1:] else each.id: each
            for project in projects
            for each in project.requirements
        }

    def states(self, *options):
        return {name: each.state for name, each in self.requirements(*options).items()}

    def linked(self):
        """The names of the tests of each requirement that has any."""
        found = self.requirements().items()
        return {
            name: [test.id.partition("::")[2] for test in each.tests] for name, each in found if each.tests
        }


@pytest.fixture
def empty_till(tmp_path):
    return Till.init(tmp_path / "till")


@pytest.fixture
def till(empty_till):
    empty_till.write(
        SPEC,
        """
        # Feature: Till

        ### User Story 1 - Pay (Priority: P1)

        A buyer pays, and gets a receipt.

        ## Requirements

        - **FR-001**: The till MUST print one receipt for each sale.
        - **FR-002**: The till MUST round to cents.
        - **FR-003**: The till MUST take cards.
        - **FR-004**: The till MUST take cash.
        - **FR-005**: The till MUST take vouchers.
        - **FR-006**: The till MUST lock itself.
        """,
    )
    empty_till.write(
        TASKS,
        """
        - [x] T001 [US1] Print the receipt (FR-001)
        - [x] T002 Take cash (FR-004)
        - [ ] T003 Take vouchers (FR-005)
        """,
    )
    empty_till.write("till.py", "RECEIPTS = 1\nTOTAL = 1.005\n")
    empty_till.write(
        TESTS,
        '''
        import pytest

        import till


        def test_fr_001_prints_a_receipt():
            assert till.RECEIPTS == 1


        def test_rounds():
            """Validates: FR-002"""
            assert till.TOTAL == 1.01


        # FR-003
        @pytest.mark.skip
        def test_cards():
            assert till.CARDS


        def test_cash():  # FR-004
            assert True
        ''',
    )
    empty_till.commit()
    return empty_till
