import json
import shutil

import jsonschema

from pcheck.api.payloads import schemas
from support.repo import CHECKOUT, Repo

FOLDER = CHECKOUT / "schemas/output"
COMMANDS = {
    "check": ["--all"],
    "list": ["--list"],
    "status": ["declare", "TDD_CYCLE"],
    "approve": ["approve", "code_reviewed"],
    "evidence-inspect": ["evidence", "inspect", "run.log"],
    "hook-pre-commit": ["hook", "pre-commit"],
    "new": ["new", "tips", "--protocol", "generic"],
    "explain": ["explain", "properties_hold"],
    "audit": ["audit", "HEAD"],
    "pgs-report": ["pgs", "report"],
}


def test_the_schemas_are_those_of_the_code():
    assert {path.name: path.read_text() for path in FOLDER.iterdir()} == schemas.generate(), (
        "Run `make schema`."
    )


def test_each_output_fits_its_schema(tmp_path):
    shutil.copytree(CHECKOUT / "examples/bill", tmp_path / "bill")
    repo = Repo.init(tmp_path / "bill")
    repo.commit()
    repo.write("run.log", "TAP version 13\n1..1\nok 1 - adds\n")
    repo.append("bill.py", "UNUSED = 1\n")

    for name in schemas.OUTPUTS:
        output = repo.json(*COMMANDS.get(name, name.split("-")))

        jsonschema.validate(output, json.loads((FOLDER / f"{name}.schema.json").read_text()))
