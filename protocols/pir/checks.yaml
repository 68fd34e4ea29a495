description: Plan, implement and review an issue, with no spec
extends: common
layout: [codev/specs, codev/plans, codev/reviews, codev/projects]
projects: ["codev/plans/{project}-*.md"]
claims: {heading: '^\W*(?-i:PIR) plan\b', level: 1}
companions:
  - "codev/*/*[-._]{review,reviews,rebuttal,rebuttals,consultation,feedback,spike,notes,context}{,[-._]*}.md"
  - "codev/*/*[-._]{iter,iteration}{,[-_]}[0-9]*.md"
recorded_protocol: {file: &status "codev/projects/{project}-*/status.yaml", key: protocol}
tasks: ["codev/plans/{project}-*.md"]
traced: [{files: "codev/plans/{project}-*.md", otherwise_items_in: criteria}]
stages:
  overtaken_by_merging: [plan_has_test_plan, plan_human_reviewed, change_human_tested]
  overtaken_by_building: [plan_ready]
  finished:
    # The status file travels in the pull request, so once it is merged these phases mean that the work has shipped.
    - record: {file: *status, key: phase, matches: '^(?:pr|verify|verified|complete)$'}
    - record: {file: *status, key: gates.pr.status, matches: ^approved$}
    - record: {file: *status, key: pr_history.merged, matches: ^true$}
    - record: {file: "codev/reviews/{project}-*.md"}

checks:
  plan_exists:
    type: file_exists
    description: There is a plan
    pattern: codev/plans/{project}-*.md

  plan_no_unresolved:
    type: markdown
    description: Nothing in the plan is marked as open
    file: codev/plans/{project}-*.md
    rule:
      - use: filled_in

  plan_has_test_plan:
    type: markdown
    description: The plan says how to try the change
    file: codev/plans/{project}-*.md
    optional: true
    rule:
      - id: missing-test-plan
        require: {any: [{section: [Test Plan, testing, criteria]}, {heading: '\b(?:test|verif)', has: {line: .}}]}
        message: The plan does not say how to test the change
        fix: Under "Test Plan", say what the reviewer should run and see.

  plan_human_reviewed:
    type: approval
    description: A person has approved the plan
    not_yet: The plan is not approved yet
    file: codev/plans/{project}-*.md
    recorded:
      - {file: *status, key: gates.plan-approval.status, matches: ^approved$}
      - {file: "codev/plans/{project}-*.md", key: approved, matches: '^\d{4}-\d\d-\d\d'}
    fix: Ask a person to approve the plan, with `porch approve {project} plan-approval` or a sign-off.

  change_human_tested:
    type: record
    description: A person has tried the running change
    not_yet: Nobody has tried the change yet
    only_if: *status
    record: {file: *status, key: gates.dev-approval.status, matches: ^approved$}
    fix: Ask a person to try the change, and then to run `porch approve {project} dev-approval`.

  status_readable:
    type: record
    description: Codev's status file can be read
    only_if: *status
    record: {file: *status, key: protocol}
    fix: Add the line "protocol", or restore the file from git.

  ticks_backed:
    type: ticks_backed
    description: What ticked tasks name was written
    files: codev/plans/{project}-*.md

gates:
  plan_ready:
    description: The plan is ready for a person to read
    all: [status_readable, plan_exists, plan_no_unresolved, plan_has_test_plan]
    guidance:
      pass: The plan is ready. Have a person approve it.

  build_ready:
    description: The plan is approved
    all: [plan_ready, plan_human_reviewed]
    guidance:
      pass: The plan is approved. Build it.

  pr_ready:
    description: The work is ready for a pull request
    all: [build_ready, change_human_tested, ticks_backed, tests_pass, requirements_verified, clean_working_tree]
    guidance:
      pass: Write the review, and open the pull request.

templates:
  codev/plans/{project}-*.md: |
    # PIR Plan: [Title]

    ## Understanding

    [Describe what the issue asks for, and for a bug its cause]

    ## Proposed Change

    [Describe the approach, and the files that it changes]

    ## Test Plan

    [Describe what the reviewer should run and see]
