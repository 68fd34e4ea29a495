# How task lists name their tasks, and say what is done.

headings:
  # The column of a table that says whether a task is done.
  task_state: [Status, State, Done, Complete, Completed, Progress]
  # Parts of a task list whose items speak about tasks or requirements, and are not themselves work.
  about_tasks: [Dependencies, Dependency Graph, Execution Order, Parallel Opportunities, Parallel Example,
                Parallel Execution, Implementation Strategy, Notes, Summary, Coverage, Requirements Coverage,
                Traceability, Requirements Traceability, Critical Path, Mapping]
  # Parts of a task list whose boxes are not meant to be done as part of this work.
  tasks_put_off: [Follow-ups, Follow-up Work, Follow-up Tasks, Deferred, Deferred Tasks, Out of Scope, Not in This Change,
                  Future, Future Work, Future Enhancements, Future Improvements, Backlog, Post-MVP]

terms:
  task_id:
    - pattern: '{lettered_task_id}'
      match: [T001]
      no_match: [UTF8]
    - pattern: '\d+(?:\.\d+)+[a-z]?(?![a-z0-9]|[.-]\w)'
      match: ['1.2', '2.10.1']
      no_match: ['12', 1.5px]

  lettered_task_id:
    - pattern: '(?<![a-z0-9_/-])(?-i:T)-?\d+(?-i:[a-z])?(?:[.-](?-i:[a-z]|\d)(?!\d))?(?![a-z0-9_])'
      match: [T1010, T012a, T-7, T9b.1]
      no_match: [t001, 2025-03-04T10]

  # Where an id stands that names its own line: at the start, or after a box with an odd mark.
  before_task_id:
    - pattern: '^ {0,4}(?:\[[^\]\n]{0,3}\]\*? {0,4})?'
      match: ['[?] 1.2']

  # What comes before the last id of a range, which may be one task for them all.
  range_to:
    - pattern: '\d ?(?:[–—~]|\.\.\.?|to|through) ?'
      match: [T016–T025]
      no_match: ['T016, T025']

  # Kiro lets a task with a star after its box be skipped.
  optional_task:
    - pattern: '\A\[ \]\*'
      match: ['[ ]* 1.2 Write a property test']
      no_match: ['[ ] 1.2 Write it']

  # Its title is about tests, and it has no work of its own before the first optional part.
  group_of_optional_tests:
    - pattern: '\A[\W\d]{0,12}(?:(?:write|add|create) )?(?:[\w-]{1,20} ?){0,2}(?:\btest|测试|テスト).*\n\W*\[ \]\*'
      match: ["6. Write property-based tests\n[ ]* 6.1 Test the keys"]
      no_match: ["6. Build the export\n[ ]* 6.1 Test it", "6. Test it\nRun the suite\n[ ]* 6.1 Test the keys"]

  # The task's own first line says that it will not be done now.
  task_put_off:
    - pattern: '\A.*?(?:{deferred})'
      match: ['T050 Test the pipeline — deferred to May']
      no_match: [T050 Test deferred payments, "2. Export\n2.1 XML (deferred)"]
    - pattern: '\A.*?{remark_opening}(?:{task_given_up}){remark_ending}'
      match: ['Draw the skeleton (future use)', 'Zip it — dropped, since nobody asked']
      no_match: [Count the dropped frames, 'Show the state: skipped rows']
    - pattern: '\A\W*{task_id}\W+(?:\[\w+\] *)*(?:(?-i:DEFERRED|DROPPED|SKIPPED|CANCELL?ED)\b|(?:{put_off}|{task_given_up}){remark_ending})'
      match: [T010 DROPPED after review]
      no_match: [T010 Dropped frames are counted]
    # So does a note in parentheses on the lines that continue it.
    - pattern: '\A(?:.*\n){1,3} *\((?:deferred|postponed)\b(?= *[—–:;,.)-]| to )'
      match: ["5.2 Show reports\n(Deferred — it is a ticket of its own)"]
      no_match: ["5.2 Show reports\n(Deferred payments too)"]
    # Some teams mark the box itself, and give the reason in their own words.
    - pattern: '\A\W{0,3}\[[~>-]\].*\b(?:skip|defer|moved|blocked|n/a\b)'
      match: ['[~] Show the picker, a documented skip']
      no_match: ['[ ] Skip empty rows']

  task_given_up:
    - words: [dropped, skipped, 'cancell?ed', superseded, 'won.t (?:do|fix)', 'not? (?:longer )?needed', '(?:for )?future use',
              optional, 'moved to (?:\S+ ){0,3}(?:roadmap|backlog|change|spec|issue|v\d)', '(?:\w+ )?(?:task )?carried (?:over )?to \S+']
      match: [Not needed]
      no_match: [Needed]

  # A box that asks for a look at the work so far, and for no work of its own.
  checkpoint:
    - pattern: '\A\W*(?:(?-i:T)?[\d.]+\W+)?(?:final )?checkpoint\b(?! (?:file|table|model|stor|sav|load))'
      match: ['9. Checkpoint - Ensure all tests pass', Final checkpoint]
      no_match: [Save a checkpoint, Checkpoint files are pruned]

  # A box that gives the state of the whole project.
  name_of_stage:
    - pattern: '\A\W*(?:draft|plan(?:ning|ned)|approved|in progress|implement(?:ation|ed)|test(?:ing|ed)|review(?:ed)?|done|completed?)\W*\Z'
      match: [Planning]
      no_match: [Review the export]

  # After an id, a task goes on with its title. A remark about tasks goes on in lower case, or with another id.
  task_title:
    - pattern: '[.:]? +(?:\[\w+\] *)*(?-i:\p{Lu}\p{Ll})(?!.*{lettered_task_id})'
      match: [' [P] Print the receipt']
      no_match: [' and T003 can run together', ' Needs T002']

  # A task that is a heading, and the mark that such a heading gets when it is done.
  task_heading:
    - pattern: '^(?:task[ -]?\w*\d|(?-i:T)-?\d)'
      match: ['Task 1: Zip it', TASK-001 Zip it, T004 Zip it]
      no_match: [Task list]

  done_mark:
    - pattern: '\[x\]|[✅✓✔]'
      match: ['[X]', ✅]
      no_match: ['[P]']

  task_is_done:
    - pattern: '\A\W*(?:done|completed?|finished|yes|x)\b|\A(?:[✅✓✔]|已?完[了成]|済|완료)'
      match: [Done, ✅, 完了]
      no_match: [Not done]

  waits_for:
    - pattern: '\b(?:depends? on|dependenc(?:y|ies)|blocked by|requires|after)\b:? (?:tasks? )?(?:\S{1,12}(?:,| and|, and) ){0,9}'
      match: ['depends on T001, T002']
      no_match: [before T001]

  # The line is about the tasks of another project.
  other_task_list:
    - pattern: '\b\d{3,4}-[a-z]|\b(?:spec|feature|change|project) #?\d|tasks\.md|\b0\d\d T\d'
      match: [T004 of 002-scale, See 013 T046]
      no_match: [T004 prints it]

  # What follows an id, where a line says that there is no longer such a requirement.
  said_to_be_withdrawn:
    - pattern: '\A\W*(?:(?:is|was|has been) )?(?:removed|deleted|dropped|withdrawn|retired|superseded|merged into)\b'
      match: [' (removed)', ' was deleted']
      no_match: [') Show deleted rows']
