from pcheck.trace.likeness import Likeness


def spec(first):
    return {"1.1": first} | {f"2.{number}": "The system SHALL work" for number in range(20)}


SPECS = Likeness(
    {"till": spec("The system SHALL print a receipt"), "safe": spec("The system SHALL lock the door")}
)


def test_a_file_is_about_the_spec_whose_cited_words_it_uses():
    assert SPECS.clear_winner("expect(printReceipt(sale))", {"1.1"}) == "till"


def test_one_that_fits_both_or_neither_is_about_none():
    assert SPECS.clear_winner("printReceipt(); lockDoor()", {"1.1"}) is None
    assert SPECS.clear_winner("the system works", {"1.1"}) is None
