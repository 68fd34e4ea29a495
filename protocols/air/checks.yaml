description: Implement and review a small feature, with no spec and no plan
extends: common
layout: [codev/specs, codev/plans, codev/reviews, codev/projects]
recorded_protocol: {file: &status "codev/projects/{project}-*/status.yaml", key: protocol}
stages:
  finished:
    # The status file travels in the pull request, so once it is merged these phases mean that the work has shipped.
    - record: {file: *status, key: phase, matches: '^(?:pr|verify|verified|complete)$'}
    - record: {file: *status, key: gates.pr.status, matches: ^approved$}
    - record: {file: *status, key: pr_history.merged, matches: ^true$}
    - record: {file: "codev/reviews/{project}-*.md"}

checks:
  status_readable:
    type: record
    description: Codev's status file can be read
    only_if: *status
    record: {file: *status, key: protocol}
    fix: Add the line "protocol", or restore the file from git.

gates:
  pr_ready:
    description: The tests pass, and everything is committed
    all: [status_readable, tests_pass, clean_working_tree]
    guidance:
      pass: Open the pull request.
