description: Spec Kit's spec, plan and tasks
extends: common
layout: ["specs/*/spec.md", .specify/templates]
default: true
projects: ["specs/{project}/{spec,plan,tasks}.md"]
current_project:
  variable: SPECIFY_FEATURE_DIRECTORY
  record: {file: .specify/feature.json, key: feature_directory}
number_width: 3
tasks:
  - specs/{project}/tasks.md
  - &more_tasks "specs/{project}/{tasks[-_.]*.md,*[-_]tasks.md,tasks/**/*.md}"
stages:
  left_behind_after_days: 14
  signs_of_tool: [.specify, .pcheck, checks.yaml, "specs/*/{research.md,quickstart.md,data-model.md,checklists}"]
  overtaken_by_merging: [spec_has_scenarios, plan_filled_in, requirements_worded_well]
  overtaken_by_building: [plan_ready, tasks_listed, checklists_done]
  overtaken_rules: [tasks_done/task-put-off, tasks_done/open-checkpoint, tasks_done/missing-tasks]
  overtaken_by_finishing: [requirements_covered]
  finished:
    - passes: tasks_done
    - record: {file: "specs/{project}/spec.md", key: status, matches: '{closed_status}'}
      only_on_board: true

headings:
  scenarios: [User Scenarios, User Stories, User Story, Acceptance Scenarios, System Scenarios,
              用户场景, 用户故事, ユーザーシナリオ, ユーザーストーリー,
              사용자 시나리오, Escenarios de usuario, Cenários de usuário, Scénarios utilisateur]
  context: [Technical Context, Tech Stack, 技术背景, 技术上下文, 技術コンテキスト, 技術的背景, 技術背景, 技術上下文,
            기술 맥락, 기술 컨텍스트, 기술적 맥락, Contexto técnico, Contexte technique, Contesto tecnico, Technischer Kontext,
            Технический контекст]
  constitution: [Constitution Check, Constitution Compliance, Constitution Re-check, 宪法检查, 章程检查, 憲法チェック]

terms:
  # A verdict in the Constitution Check, as opposed to a test that must fail first.
  gate_failed:
    - pattern: '(?<=^\W{0,9}|[:|(—–] ?|- |[❌✗⚠]\W{0,3})(?-i:FAIL(?:ED|S)?|Fail(?:ed)?|VIOLATION|VIOLATED)(?!-\w)(?= *(?:$|[-:|(),.—–]))'
      match: ['Simplicity: FAIL', 'Tests | FAILED | none are planned']
      no_match: ['Tests must FAIL first', 'Gate: PASS/FAIL', 'Principle 5: Fail-Safe Operation']
    - pattern: '[❌✗](?= *(?:$|\||\W*(?:fail|violat|not met|non-compliant)))'
      match: ['Simplicity | ❌ | three services']
      no_match: ['❌ No wrapper classes']

  excused:
    - words: ['(?<!not |un)justified', n/a, not applicable, complexity tracking]
      match: ['FAIL (justified below)']
      no_match: ['FAIL, not justified']

  all_requirements:
    - pattern: '\b(?:all|every)\b.{0,30}\b(?:requirements?|FRs?|implemented|covered|met)\b|すべて|全て|所有|全部'
      match: [All requirements are met]
      no_match: [Export all rows]

  # The group holds the story's number.
  story_reference:
    - pattern: '(?|{story_label}|{story_in_shared_phase}|{story_done_elsewhere})'
      match: ['[US1]']
      no_match: [User Story 1]

  story_label:
    - pattern: '(?<=\[[^\]\n]{0,40})(?-i:US)-?(?!0\d\d)(\d+)(?=[^\[\n]{0,40}\])'
      match: ['[US1]', '[P, US-2]']
      no_match: ['[US-023]']

  story_in_shared_phase:
    - pattern: '(?=\d)(?<=^phase \w+\W+user stories (?:\d+ ?(?:,|&|\+|and) ?){0,8})(\d+)'
      match: ['Phase 3: User Stories 2 & 3']
      no_match: ['Phase 3: User Story 2']

  story_done_elsewhere:
    - pattern: '(?=\d)(?<=^(?:phase \w+)?\W*user story )(\d+)(?=(?:.*\n){0,3}?.*{needs_no_tasks})'
      match: [User Story 4 is merged into the second, "Phase 6: User Story 4\nIt is covered by T012."]
      no_match: ['Phase 6: User Story 4']
    - pattern: '(?=\d)(?<=^\W*(?-i:US))(\d+)(?=(?: \([^)\n]*\))?\W+(?:is |has )?(?:\w+ly )?{needs_no_tasks})'
      match: ['US4 (P3): Covered by US1', US4 has no dedicated tasks]
      no_match: ['US4: Lists can be merged']
    # Anywhere in the story's phase.
    - pattern: '(?=\d)(?<=^phase \w+\W+user story )(\d+)(?=.*\n(?:(?!phase \w+\W).*\n){0,20}?(?!phase \w+\W).*{no_more_tasks})'
      match: ["Phase 6: User Story 4\nGoal\nTest\nNote\nNo new tasks are needed."]
      no_match: ["Phase 6: User Story 4\nGoal\nTest\nNote\nPhase 7: Polish\nNo new tasks are needed."]

  needs_no_tasks:
    - words: [merged, consolidated, covered by, '{no_more_tasks}']
      match: [It is merged, It is consolidated, covered by T012, No further tasks]
      no_match: [Merge two lists]

  no_more_tasks:
    - words: ['no (?:additional|further|more|new|separate|dedicated) (?:\w+ )?(?:tasks|code|work|implementation)',
              'story is (?:\w+ )?(?:covered|delivered|satisfied|implemented) (?:by|in)']
      match: [No additional implementation tasks, This story is fully covered by T012]
      no_match: [No new rows]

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

  requirements_worded_well:
    type: markdown
    description: Each requirement is worded so that it can be tested
    only_if: specs/{project}/spec.md
    file: specs/{project}/spec.md
    optional: true
    rule:
      - id: template-text
        severity: warning
        forbid: {text: '^Example of marking unclear requirements'}
        message: '"{found}" is left over from a template'
        fix: Remove the line, so that the requirements under it are not taken for examples.
      - use: requirement_wording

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
        require:
          any:
            - {section: [context, design, implementation]}
            - {heading: '技[术術]|기술|t[eé]ch?n(?:i[ckq]|olog)|техн', level: 2, has: {line: .}}
            - {field: [Tech Stack, Language/Version]}
        message: The plan has no technical context
        fix: Under "Technical Context", name the language, dependencies, storage and tests.

  constitution_kept:
    type: markdown
    description: The plan passes its Constitution Check, or justifies each violation
    file: specs/{project}/plan.md
    rule:
      - id: constitution-failed
        forbid:
          any:
            - {line: '{gate_failed}', in: constitution}
            - {heading: '{gate_failed}', in: constitution}
            - {line: 'constitution check\W+(?-i:FAIL)'}
          unless: '{excused}'
          outside: &justified_plan {heading: ., has: {item: any, in: Complexity Tracking, unless: '\A\W*{none}'}}
        message: 'The Constitution Check fails: "{found}"'
        fix: Change the plan, or justify the violation under "Complexity Tracking".
      - id: constitution-unticked
        severity: warning
        forbid: {box: unticked, in: constitution, unless: '{excused}', outside: *justified_plan}
        once: true
        message: 'The Constitution Check does not confirm "{found}"'
        fix: Tick it if the plan keeps it, or justify the violation under "Complexity Tracking".
      - use: written

  checklists_done:
    type: markdown
    description: No checklist has an open item
    only_if: specs/{project}/checklists/*.md
    files: specs/{project}/checklists/*.md
    rule:
      - id: open-checklist
        forbid: {box: unticked}
        once: true
        message: 'This checklist is open, from "{found}" on'
        fix: Settle each open item in the spec or the plan, and tick it.

  tasks_exist:
    type: file_exists
    description: There is a task list
    pattern: specs/{project}/tasks.md

  tasks_listed:
    type: markdown
    description: The work is listed as tasks
    file: specs/{project}/tasks.md
    also: *more_tasks
    rule:
      - use: has_tasks

  requirements_covered:
    type: coverage
    description: Every requirement is in the tasks or the plan
    file: specs/{project}/spec.md
    by: ["specs/{project}/tasks.md", "specs/{project}/plan.md", *more_tasks]
    without_ids: optional
    ignore_strays: true
    shown_after: tasks_exist  # A plan alone is not expected to name every requirement.
    catch_all: '{all_requirements}'
    fix: Add a task for it, or name it in the task that delivers it.

  stories_covered:
    type: coverage
    description: Every user story has a task
    only_if: specs/{project}/tasks.md
    file: specs/{project}/spec.md
    by: ["specs/{project}/tasks.md", *more_tasks]
    noun: user story
    prefix: US
    # An id such as US-023 belongs to a backlog, and is not Spec Kit's number of a story.
    requirement: '(?:user story|(?-i:US)(?!-?0\d\d)|用户故事|ユーザーストーリー)[ -]?(\d++)(?!\W*{blank})'
    reference: '{story_reference}'
    without_ids: optional
    fix: Add tasks for it, each labelled with its number, such as [US2].

  tasks_done:
    type: markdown
    description: Every task is ticked
    file: specs/{project}/tasks.md
    also: *more_tasks
    rule:
      - use: tasks_ticked

  ticks_backed:
    type: ticks_backed
    description: What ticked tasks name was written
    files: ["specs/{project}/tasks.md", *more_tasks]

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
      - requirements_worded_well
    guidance:
      pass: The spec is ready. Write the plan next.

  plan_ready:
    description: The plan is ready to be broken into tasks
    all: [spec_ready, plan_exists, plan_filled_in, constitution_kept]
    guidance:
      pass: The plan is ready. List the tasks next.

  tasks_ready:
    description: The tasks are ready to be done
    all: [plan_ready, tasks_exist, tasks_listed, requirements_covered, stories_covered, checklists_done]
    guidance:
      pass: Work through the tasks.

  pr_ready:
    description: The work is ready for a pull request
    all: [tasks_ready, tasks_done, ticks_backed, tests_pass, requirements_verified, clean_working_tree]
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
