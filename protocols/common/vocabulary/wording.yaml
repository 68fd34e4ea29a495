# How one requirement is worded. A word belongs here only if its author would nearly always want to replace it.

headings:
  # Parts of a list of requirements that oblige nothing.
  not_required: [Key Entities, Edge Cases, Assumptions, Examples, Rationale, Glossary, Implementation Notes,
                 Current Behavior, Current Behaviour, REMOVED Requirements, RENAMED Requirements]

terms:
  # What numbers a requirement: "FR-001:", "SC-2." or "1.1".
  statement_label:
    - pattern: '(?:(?-i:[A-Z]{1,5})[-_]?\d+(?:[.-]\d+)*[a-z]?|\d+(?:\.\d+)+)(?: \([^)\n]*\))?[.:：)\]]? +(?:[–—-] )?'
      match: ['FR-001: It saves', 1.1 It saves]
      no_match: [30 rows are kept]

  # A line that is a requirement wherever it stands.
  states_requirement:
    - pattern: '^\W*(?:{requirement_id}|(?-i:SC|AC)-?\d+)\W* *[:：]'
      match: ['FR-001: It saves']
      no_match: ['See FR-001: it saves']
    - pattern: '(?-i:\bSHALL\b)'
      match: [It SHALL save]
      no_match: [It saves]

  # A line that gives a reason or a story, and so need not be testable.
  states_motive:
    - pattern: '\A\W*(?:user story|as an? [^\n]*\bI (?:want|need|can|would)|(?:why[\w ]*|rationale|reason|note|example|goal) *:)'
      match: ['As a reader, I want fast search', 'Rationale: it is fast']
      no_match: [Search is fast]

  # Comes before a word that is only part of the motive, of an example or of the situation.
  outside_obligation:
    - pattern: '\b(?:so that|so (?:\w+ ){1,3}can|because|in order to|to (?:ensure|allow|enable|keep|make|avoid))\b[^.;\n]{0,200}'
      match: [so that search is]
      no_match: [so much]

  # A number, other than one that labels a requirement or refers to one.
  states_quantity:
    - pattern: '(?<![\w.#-]|\b(?:requirement|story|phase|step|section)s? )(?<!^\W*(?=\d+\.))\d'
      match: [within 2 s, 95% of rows]
      no_match: ['FR-001: It is fast', 1.1 It is fast, See Requirement 2]
    - pattern: '\b(?:one|two|three|four|five|ten|an?|half a) {unit_of_measure}'
      match: [within one second]
      no_match: [one of them]

  states_measure:
    - pattern: '\d ?(?:%|{unit_of_measure})'
      match: [200ms]
      no_match: [2 rows]

  unit_of_measure:
    - pattern: '(?:ms|s|(?:milli)?seconds?|secs?|minutes?|hours?|days?|[kmg]i?b|fps|clicks?|requests|users)\b'
      match: [seconds]
      no_match: [row]

  # After a vague word: the sentence goes on to say what it means.
  then_explained:
    - pattern: '[^.;\n]{0,60}?(?:[(:–—\ufffc"“]| - |\b(?:such as|e\.g|i\.e|including|according to|based on|defined|specified)\b)'
      match: ['errors (a retry)']
      no_match: [errors]
    - pattern: '[^.;\n]{0,40}?(?:\b(?:by \w+ing|with(?:out)?|using|via|rather than|instead of|indicating|explaining)\b|, \w+ing\b)'
      match: [by retrying]
      no_match: [by noon]

  # After an escape clause: the sentence says what happens in the other case, or the clause is only an aside.
  then_provided_for:
    - pattern: ',? or\b| ?\(|[^(\n]{0,60}\)|.{0,200}\b(?:otherwise|else|fall\w* ?back)\b'
      match: [', or it asks']
      no_match: [and it asks]

  vague_wording:
    - words: ['user[- ]friendly', 'intuitive(?:ly)?', 'easy[- ]to[- ](?:use|understand|learn|read|navigate|maintain)',
              'seamless(?:ly)?', 'effortless(?:ly)?', 'visually (?:appealing|pleasing)', 'state[- ]of[- ]the[- ]art',
              'high[- ]quality', '(?:good|great|pleasant|smooth) (?:user experience|ux)']
      match: [It is user-friendly]
      no_match: [It is sorted]
    # These say how well, and leave open what is done.
    - words: ['(?:handled?|handles|respond|responds|behaves?|react|reacts)(?: [\w-]+){0,6} \K{manner}(?!.*\nScenario)',
              '{manner}(?= handles?\b)(?!.*\nScenario)', adequately, easily, 'works? (?:properly|well)(?= *(?:[.,;]|$))']
      match: [It handles errors gracefully]
      no_match: [It shuts down gracefully, "It handles errors gracefully.\nScenario: No disk"]
    - words: ['(?<!\bthe )(?:appropriate|suitable|reasonable|sensible|adequate|sufficient|proper)(?= {left_to_choose}\b)(?!.*\nScenario)']
      match: [It takes appropriate action]
      no_match: [It opens the appropriate message]
    - words: ['(?<=\b(?:be|is|are|remains?) (?:\w+ly |very |\w+,? and )?){praise_of_quality}{praise_ends}']
      match: [It must be robust and flexible.]
      no_match: [It uses a reliable transport]

  manner:
    - pattern: 'appropriately|gracefully|suitably|properly'
      match: [gracefully]
      no_match: [twice]

  left_to_choose:
    - pattern: '(?:error |warning |user |visual )?(?:messages?|feedback|handling|responses?)|(?:http )?(?:status|error|exit) codes?'
      match: [error message]
      no_match: [file]
    - pattern: '(?:\w+ ){0,2}(?:timeouts?|polic(?:y|ies)|safeguards|controls|mechanisms?|warnings)'
      match: [data retention policies]
      no_match: [file]
    - pattern: 'actions?|defaults?|measures|security|validation|logging|spacing|contrast|(?:level|amount|number) of'
      match: [defaults]
      no_match: [file]

  # No noun follows, as one would in "be secure cookies".
  praise_ends:
    - pattern: '(?= *(?:[.,;]|$|(?:and|enough|for|when|under|even|at all)\b))'
      match: [fast enough]

  praise_of_quality:
    - pattern: 'robust|reliable|scalable|maintainable|flexible|secure|simple|easy|usable|modern|adequate|satisfactory|straightforward'
      match: [robust]
      no_match: [sorted]

  # Speed or size, with no figure.
  unmeasured_wording:
    - words: ['(?:quickly|rapidly)(?!.*\bthen\b)', promptly, efficiently, 'efficient(?= (?:\w+ )?(?:queries|algorithms?|use))', performant, 'in a timely (?:manner|fashion|way)',
              'as (?:soon|fast|quickly|small|little) as possible', 'highly (?:available|scalable|responsive)']
      match: [It loads quickly]
      no_match: [It loads]
    - words: ['(?<=\b(?:be|is|are|remains?|feels?|loads?|responds?) (?:very |\w+,? and )?){praise_of_speed}{praise_ends}']
      match: [Search is fast.]
      no_match: [It fails fast, It is fast-forwarded]
    - words: ['(?:reasonable|acceptable|adequate|sufficient|minimal|negligible|good|high|low|fast|optimal)(?= {measured_thing}\b)']
      match: [within a reasonable time]
      no_match: [a minimal example]
    - words: ['(?:large|huge|high) (?:numbers?|amounts?|volumes?) of', 'many(?= (?:concurrent|simultaneous) )']
      match: [a large number of users]
      no_match: [the number of users]

  praise_of_speed:
    - pattern: 'fast|quick|snappy|efficient'
      match: [fast]
      no_match: [slow]

  measured_thing:
    - pattern: '(?:amount of |response |load )?times?(?:frame|out)?|performance(?! metrics)|latency|overhead|delays?|speed|throughput'
      match: [response time]
      no_match: [priority]
    - pattern: '(?:memory|cpu|resource) (?:use|usage|footprint)|limits|bounds|accuracy|availability'
      match: [memory usage]
      no_match: [memory]

  # It lets whoever builds it decide that the requirement does not apply.
  escape_wording:
    - words: ['(?:if|where|when|wherever|whenever) (?:at all |\w+ly )?(?:possible|feasible|practical|practicable|appropriate)(?! to\b)']
      match: [It retries where possible]
      no_match: [when possible to parse]
    - words: ['as (?:far|much) as (?:possible|practical|practicable)', 'to the extent (?:possible|practical|necessary)',
              'as appropriate', 'if time (?:permits|allows)', 'time permitting']
      match: [if time permits]
      no_match: [if the role permits]
    # A list with no end. In brackets, or after "such as", it only gives examples.
    - words: ['(?<= )(?:(?-i:etc)(?!/)|and so (?:on|forth))(?<=\b(?:shall|must) [^.\n]{0,200})(?<!(?:\(|such as|e\.g|like|for example)[^)\n]{0,200})',
              'but not limited to']
      match: ['It must export CSV, XML, etc.']
      no_match: ['It must export tables (CSV, XML, etc.)', It must write /etc/hosts, It must show the ETC]
    - words: ['(?:if|where|as) (?:necessary|needed)(?= *(?:[.,;]|$))(?<=\b(?:shall|must) .{0,200})(?<!\bcreat.{0,60})',
              '(?<=\b(?:shall|must|should) )(?:strive|aim|endeavou?r) to']
      match: [It must scale as needed.]
      no_match: [It must read as needed by the parser, It must create the folder if needed.]

  # The keyword that opens an EARS sentence. Capitals show that the author meant it as one.
  ears_opening:
    - pattern: '(?<=^ *(?:{statement_label})?)(?-i:WHEN|IF|WHILE|WHERE)\b'
      match: [1.1 WHEN it rains]
      no_match: [When it rains, It closes WHEN it rains]

  # Other languages keep the English keywords, but have their own word for SHALL.
  plainly_english:
    - words: [the, is, are, it, system, should, will]
      match: [the door closes]
      no_match: [el sistema DEBE cerrar]

  ears_weak_verb:
    - pattern: '\b(?:should|will|may|might|could)\b(?<=(?:(?-i:THEN|THE)|, the) (?:[\w\ufffc-]+ ){1,4}\w+)'
      match: [THEN the door should close]
      no_match: [WHEN it will rain]

  ears_without_trigger:
    - pattern: '{ears_opening}[ ,]+(?=(?-i:THEN|SHALL)\b|the system (?-i:SHALL))'
      match: [WHEN THEN the door SHALL close]
      no_match: [WHEN it rains THEN the door SHALL close]

  ears_without_system:
    - pattern: '(?-i:\b(?:THEN|THE),? SHALL\b)'
      match: [THEN SHALL close]
      no_match: [THEN it SHALL close]

  ears_without_response:
    - pattern: '(?-i:\bSHALL(?: NOT)?)(?=[ .]*$)'
      match: [THEN the door SHALL.]
      no_match: ['The door SHALL:']

  template_wording:
    - pattern: '{placeholder}'
      match: ['It MUST [describe it]']
      no_match: ['It shows [OK]']
    # A gap in the frame of a scenario or an EARS sentence.
    - pattern: '(?<=\b(?:given|when|then|if|while|where|shall|must|able to|the) )(?:\[{template_gap}\]|<{template_gap}>)'
      match: ['Given [initial state]', WHEN <trigger>]
      no_match: ['Press the [Enter] key', 'When [x] is ticked']
    - pattern: '\[[^\[\]\n]{1,60}, e\.g\.,? [^\[\]\n]{1,200}\]'
      match: ['[Measurable metric, e.g., 2 minutes]']
      no_match: ['[a, b]']
    - pattern: '(?<=^ *)\[?(?:specific, measurable )?(?:criterion|requirement) \d\]? *$(?<=\]|criterion \d)'
      match: [Criterion 1]
      no_match: [Criterion 1 is met]

  template_gap:
    - pattern: '(?:\w+ )?(?:state|action|outcome|event|trigger|(?:pre)?condition|response|system(?: name)?|behaviou?r|result)'
      match: [expected outcome]
      no_match: [Enter]

  # A whole requirement, without its label and its full stop.
  whole_statement:
    - pattern: '^ *+(?:{statement_label})?+\K(?=(?:\S+ ){3})[^\n]*[^\s.:：](?=[. ]*$)'
      match: ['FR-001: It MUST save notes.']
      no_match: ['It MUST save these:', Tests pass]
