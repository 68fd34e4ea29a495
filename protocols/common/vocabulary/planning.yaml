# Stages of work, and the words of building software.

headings:
  work_plan: [Implementation Plan, Implementation Phases, Implementation Steps, Implementation Tasks,
              Implementation Order, Implementation Roadmap, Implementation Strategy, Implementation Checklist,
              Implementation Sequence, Development Phases, Development Plan, Delivery Plan, Execution Plan,
              Work Plan, Work Breakdown, Task Breakdown, Phase Breakdown, Sequence of Work, Order of Work,
              Work Items, Build Order]
  schedule: [Phases, Steps, Tasks, Stages, Milestones, Plan, Roadmap, Timeline, Rollout, Rollout Plan,
             Migration Plan, Migration Path, Schedule, Delivery]

terms:
  # The name of a stage, such as "Phase 2".
  stage:
    - pattern: '{stage_noun}[ _#-]*(?:\d+|(?-i:[A-H]|[IVX]+)\b|one|two|three|four)'
      match: [Phase 2, Step B]
      no_match: [Phase out, Take a step]
    # A milestone or a phase, in short.
    - pattern: '(?-i:[MP])\d\b'
      match: [M1]
      no_match: [P95]

  stage_noun:
    - pattern: 'phase|step|task|stage|pass(?![a-z])|part|milestone|wave|slice|increment|workstream|work package'
      match: [Milestone]
      no_match: [Figure]
    - pattern: 'sprint|week|day|commit|(?-i:PR)'
      match: [Week]
      no_match: [price]

  # The word after a stage's name, as in "2. Design phase".
  stage_suffix:
    - pattern: '\b(?:phase|stage)'
      match: [Design phase]
      no_match: [Backstage]

  # Words of building software, as opposed to using it.
  building:
    - words: ['implement\w*', 'refactor\w*', 'scaffold\w*', 'set ?up', 'migrat\w+', wire, wiring, polish, dead code]
      match: [Refactor the parser]
      no_match: [Borrow a book]
    - words: ['back-?end', 'front-?end', infrastructure, 'foundations?', mvp, schema, 'endpoints?', api, ui,
              '(?-i:CI|ORM|REST|SQL)']
      match: [The REST layer]
      no_match: [The rest of it]
    - words: ['tests?', testing, docs, documentation, 'deploy\w*', rollout, cutover, backfill, integration]
      match: [Deployment]
      no_match: [A contest]
    - pattern: '\b{building_verb}\b[^.\n]{0,50}(?:\ufffc|\b{program_part}s?\b)'
      match: [Add a fees table, "Create \ufffc"]
      no_match: [Add a book]

  building_verb:
    - pattern: 'add|create|write|build|extract|replace|introduce|move|port|remove|delete|put'
      match: [extract]
      no_match: [borrow]

  program_part:
    - pattern: 'table|column|index|script|service|class|module|component|layer|wrapper'
      match: [module]
      no_match: [book]
    - pattern: 'route|handler|worker|queue|consumer|template|model|flag'
      match: [queue]
      no_match: [book]

  stage_heading:
    - pattern: '^\W*(?:[\d.]+ )?(?:implementation )?{stage}'
      match: [2.1 Implementation Phase 1]
      no_match: [After phase 1]
    - pattern: '\({stage}\)'
      match: ['Export (Phase 2)']
      no_match: ['Export (optional)']

  stage_with_work:
    - pattern: '^\W*{stage}.*(?:{building}|\ufffc|\b(?:add|write|build|create|update|ship)\b)'
      match: ['Step 1: ship the export']
      no_match: ['Step 1: the reader logs in']

  # A sentence that starts by giving its place in an order.
  sequence_word:
    - pattern: '(?<=^|\. )(?:first|we (?:begin|start)|(?:the )?(?:second|third)|next|then|after that|finally|last(?:ly)?)\b'
      match: [It loads. Then it saves.]
      no_match: [It loads the next row]
