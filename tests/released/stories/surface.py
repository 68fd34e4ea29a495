"""The names that people have put in scripts and settings: commands, options, ids and the extension's settings."""

import json
import re

PROTOCOLS = ["spir", "tick", "bugfix", "speckit", "openspec", "kiro", "generic", "pgs"]
CYCLES = ["TDD_CYCLE", "REFACTOR_CYCLE", "SECURITY_AUDIT", "CODE_REVIEW"]
COMMANDS = ["check", "init", "validate", "trust", "approve", "declare", "status", "reset", "audit", "lsp"]
GROUPS = {
    "evidence": ["run", "add", "verify", "list", "inspect", "rotate-key"],
    "hook": ["install", "uninstall", "pre-commit", "claude"],
    "pgs": ["run", "classify", "generate", "report", "reset"],
}


def names_in_help(text):
    options = []
    for declared in re.findall(r"^  (-\S.*?)(?:  |$)", text, re.M):
        options += re.findall(r"(?<![\w-])--?\w[\w-]*", declared)
    choices = re.search(r"--format \[(.*?)\]", text)
    return {
        "commands": re.findall(r"^  ([a-z][\w-]*)(?:  |$)", text.partition("ommands:\n")[2], re.M),
        "options": options,
        "choices": choices[1].split("|") if choices else [],
    }


def help_pages(stage):
    stage.run("--version", exits=0)
    for command in ["", *COMMANDS, *GROUPS]:
        stage.run(f"{command} --help".strip(), read=names_in_help, exits=0)
    for group, commands in GROUPS.items():
        for command in commands:
            stage.run(f"{group} {command} -h", read=names_in_help, exits=0)


def bundled_protocols(stage):
    for protocol in PROTOCOLS + CYCLES:
        stage.json(f"--list --protocol {protocol}", exits=0)


def vscode_extension(stage):
    manifest = json.loads((stage.checkout / "editors/vscode/package.json").read_text("utf-8"))
    contributed = manifest["contributes"]
    settings = {}
    for name, setting in contributed["configuration"]["properties"].items():
        settings[name] = {key: setting[key] for key in ("type", "default", "scope") if key in setting}
    stage.note("id", {"publisher": manifest["publisher"], "name": manifest["name"]})
    stage.note("settings", settings)
    stage.note("commands", {"commands": [command["command"] for command in contributed["commands"]]})


STORIES = {"help": help_pages, "protocols": bundled_protocols, "vscode-extension": vscode_extension}
