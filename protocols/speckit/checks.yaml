description: Spec Kit's spec, plan and tasks
extends: common
layout: ["specs/*/spec.md", .specify/templates]
default: true
projects: ["specs/{project}/{spec,plan,tasks}.md"]

headings:
  scenarios: [User Scenarios, User Stories, User Story, Acceptance Scenarios, 用户场景, 用户故事, ユーザーシナリオ, ユーザーストーリー,
              사용자 시나리오, Escenarios de usuario, Cenários de usuário, Scénarios utilisateur]
  context: [Technical Context, Tech Stack, 技术背景, 技术上下文, 技術コンテキスト, 技術的背景, Contexto técnico, Contexte technique]

terms:
  # The id of a requirement that has a placeholder, or nothing, after its colon.
  requirement_left_blank:
    - pattern: '(?<=^ *){requirement_id}(?= *[:：] *(?:(?:\w+ ){0,5}{blank}\W*)?$(?!\n ))'
      match: ['FR-001: System MUST [capability]']
      no_match: ['FR-001: System MUST export rows']

checks:
  spec_exists:
    type: file_exists
    description: There is a spec
    pattern: specs/{project}/spec.md

  spec_no_unresolved:
    type: llm_check
    description: Nothing in the spec is left open
    file: specs/{project}/spec.md
    question: >-
      Is anything left open that must be settled before planning, such as a NEEDS CLARIFICATION marker, an
      unanswered question or an unfilled placeholder? The template's own instructions do not count.
    expect: false
    fix: Decide it, or say that it is deferred and why.
    offline:
      - use: resolved

  spec_has_scenarios:
    type: markdown
    description: The spec tells how it will be used
    file: specs/{project}/spec.md
    rule:
      - id: template-story
        forbid: {heading: '^\W*user story.*{blank}'}
        message: '"{found}" is still the template''s'
        fix: Name the story, and tell it.
      - id: missing-scenarios
        require: {any: [{section: scenarios}, {heading: '^\W*(?:user story|(?-i:US)) ?\d'}, {text: '\bgiven\b.*\bthen\b'}]}
        message: There are no user scenarios
        fix: Under "User Scenarios", say who does what, and what they then see.

  spec_has_requirements:
    type: markdown
    description: The spec lists its requirements
    file: specs/{project}/spec.md
    rule:
      - id: duplicate-requirement
        forbid: {text: '(?<=^ *){requirement_id}(?= *[:：])', in: requirements, repeated: true}
        message: '{found} is defined twice'
        fix: Give each requirement an id of its own.
      - id: empty-requirement
        forbid: {text: '{requirement_left_blank}', in: requirements}
        message: '{found} is not filled in'
        fix: Say what the system must do.
      - id: missing-requirements
        require:
          any: [{item: any, in: requirements}, {line: '^\W*{requirement_id}'}, {heading: '^\W*{requirement_id}'}]
          not_in: instructions
        message: There are no requirements
        fix: Under "Requirements", list what the system must do, as FR-001, FR-002 and so on.

  spec_has_testable_criteria:
    type: llm_check
    description: The spec says how to tell that it is done
    file: specs/{project}/spec.md
    question: Does the spec give acceptance scenarios or success criteria that a test or an observer could confirm?
    fix: List results that someone could check.
    offline:
      - id: empty-criteria
        forbid: {section: criteria, not_in: instructions, lacks: {line: .}}
        message: '"{found}" is not filled in'
      - use: testable

  spec_consistent:
    type: llm_check
    description: The spec does not contradict itself
    file: specs/{project}/spec.md
    question: Do any two statements in the spec contradict each other?
    expect: false
    optional: true
    fix: Decide which holds, and change the other.

  plan_exists:
    type: file_exists
    description: There is a plan
    pattern: specs/{project}/plan.md

  plan_filled_in:
    type: markdown
    description: The plan settles the technical approach
    file: specs/{project}/plan.md
    rule:
      - use: filled_in
      - id: missing-technical-context
        require: {section: [context, design, implementation]}
        message: The plan has no technical context
        fix: Under "Technical Context", name the language, dependencies, storage and tests.

  tasks_exist:
    type: file_exists
    description: There is a task list
    pattern: specs/{project}/tasks.md

  tasks_listed:
    type: markdown
    description: The work is listed as tasks
    file: specs/{project}/tasks.md
    rule:
      - use: has_tasks
      - id: duplicate-task
        forbid: {text: '(?<=^ )(?-i:T)\d{3}[a-z]?(?= )', within: {box: any}, repeated: true}
        message: '{found} is the id of two tasks'
        fix: Give each task an id of its own.

  requirements_covered:
    type: coverage
    description: Every requirement is in the tasks or the plan
    file: specs/{project}/spec.md
    by: ["specs/{project}/tasks.md", "specs/{project}/plan.md"]
    without_ids: optional
    fix: Add a task for it, or name it in the task that delivers it.

  tasks_done:
    type: markdown
    description: Every task is ticked
    file: specs/{project}/tasks.md
    rule:
      - use: tasks_ticked

gates:
  spec_ready:
    description: The spec is ready to be planned
    all:
      - spec_exists
      - spec_no_unresolved
      - spec_has_scenarios
      - spec_has_requirements
      - spec_has_testable_criteria
      - spec_consistent
    guidance:
      pass: The spec is ready. Write the plan next.

  plan_ready:
    description: The plan is ready to be broken into tasks
    all: [spec_ready, plan_exists, plan_filled_in]
    guidance:
      pass: The plan is ready. List the tasks next.

  tasks_ready:
    description: The tasks are ready to be done
    all: [plan_ready, tasks_exist, tasks_listed, requirements_covered]
    guidance:
      pass: Work through the tasks.

  pr_ready:
    description: The work is ready for a pull request
    all: [tasks_ready, tasks_done, tests_pass, clean_working_tree]
    guidance:
      pass: Open the pull request.

templates:
  specs/{project}/spec.md: |
    # Feature: [Title]

    ## User Scenarios

    [Describe who does what, and what they then see]

    ## Requirements

    - **FR-001**: [Describe one thing that the system must do]

    ## Success Criteria

    - **SC-001**: [Describe a result that someone could measure]
  specs/{project}/plan.md: |
    # Plan: [Title]

    ## Technical Context

    [List the language, dependencies, storage and tests]
  specs/{project}/tasks.md: |
    # Tasks: [Title]

    - [ ] T001 [Describe the task, and name the requirement that it delivers]
