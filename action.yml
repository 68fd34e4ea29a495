name: pcheck
description: Holds a branch to the gates that it has reached, proves its code, and sums it up for the reviewer.

inputs:
  base:
    description: The branch or commit to compare with. By default it is found from the event.
    default: ""
  documents-only:
    description: With "true", no test and no command is run.
    default: "false"
  working-directory:
    description: The folder to run in, such as one part of a monorepo.
    default: .

runs:
  using: composite
  steps:
    # PATH is left alone, so that the project's tests keep their own Python.
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: "3.12"
        update-environment: false

    - name: Install pcheck
      shell: bash
      env:
        PCHECK_PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PCHECK_PYTHON" -m venv "$RUNNER_TEMP/pcheck"
        programs="$RUNNER_TEMP/pcheck/bin"
        [ -d "$programs" ] || programs="$RUNNER_TEMP/pcheck/Scripts"
        "$programs/python" -m pip install --quiet --constraint "$GITHUB_ACTION_PATH/constraints.txt" "$GITHUB_ACTION_PATH"

    # Inputs arrive as variables, so that the shell never reads one as code.
    - name: Run pcheck ci
      shell: bash
      env:
        PCHECK_INPUT_BASE: ${{ inputs.base }}
        PCHECK_INPUT_DOCUMENTS_ONLY: ${{ inputs.documents-only }}
        PCHECK_INPUT_FOLDER: ${{ inputs.working-directory }}
      run: |
        programs="$RUNNER_TEMP/pcheck/bin"
        [ -d "$programs" ] || programs="$RUNNER_TEMP/pcheck/Scripts"
        arguments=(ci --format github -C "$PCHECK_INPUT_FOLDER")
        if [ -n "$PCHECK_INPUT_BASE" ]; then
          arguments+=("--base=$PCHECK_INPUT_BASE")
        fi
        case "$PCHECK_INPUT_DOCUMENTS_ONLY" in
          true) arguments+=(--documents-only) ;;
          false) ;;
          *) echo 'pcheck: the input documents-only must be "true" or "false"' >&2; exit 2 ;;
        esac
        "$programs/pcheck" "${arguments[@]}"
