# Requirements and acceptance criteria, and whether anyone could test them.

headings:
  requirements: [Requirements, Functional Requirements, User Stories]
  criteria: [Acceptance Criteria, Success Criteria, Acceptance, Acceptance Criterion, Acceptance Scenarios,
             Acceptance Tests, Acceptance Checks, Conditions of Satisfaction, Success Metrics, Success Measures,
             Measures of Success, Measurable Outcomes, Definition of Done, Done When, Done Criteria, DoD, AC,
             Exit Criteria, Exit Conditions, Pass Criteria, Pass/fail, Expected Behaviour, Expected Behavior,
             Expected Results, Expected Outcomes, How We Will Know, How We'll Know, Completion Criteria,
             Verification Criteria, Validation Criteria]
  testing: [Testing, Tests, Test Plan, Test Scenarios, Test Cases, Test Strategy, Testing Strategy, Verification,
            Validation]

terms:
  requirement_id:
    - pattern: '(?-i:N?FR|REQ)[-_]?\d+(?:\.\d+)*[a-z]?(?![a-z0-9])'
      match: [FR-001, NFR2.1a]
      no_match: [fr-001, FR-1st]

  # The word before a requirement's number.
  requirement_word:
    - pattern: 'requirements?|req(?![a-z])\.?'
      match: [Requirement 1, Req. 1]
      no_match: [Task 1]

  # A criterion that nobody could test. A number or inline code makes it exact enough.
  vague:
    # A short line that ends on a word of praise.
    - pattern: '\A(?![\s\S]*[\d\ufffc"])[^\n]{0,70}?\b{vague_praise}\b{vague_tail}\W*\Z'
      match: [Search is fast enough]
      no_match: ['Search is fast: 200 ms', Fast mode skips the index]
    - pattern: '\A[^\d\ufffc\n]{0,50}\bfeels?\b[^\d\ufffc]{0,30}\Z'
      match: [It feels like home]
      no_match: [It feels done in 2 s]
    # In other languages the word need only be near the end.
    - pattern: '\A(?![\s\S]*[\d\ufffc])[^\n]{0,60}?{vague_translated}[^\n]{0,30}\Z'
      match: [Die Suche ist schnell]
      no_match: ['Die Suche ist schnell: 200 ms']
    - pattern: '\A\W*(?:none|n/a|done|works|it is done)\W*\Z'
      match: [Done.]
      no_match: [Done rows are hidden]

  vague_praise:
    - pattern: 'well|good|nice(?:ly)?|great|better|stronger|improved?|high[- ]quality'
      match: [good]
      no_match: [sorted]
    - pattern: 'fast(?:er)?|quick(?:ly|er)?|snappy|slow|performant|efficient'
      match: [quickly]
      no_match: [sorted]
    - pattern: 'easy|easier|easily|simpler?|clearer|intuitive|(?:user[- ])?friendly|seamless(?:ly)?|smooth(?:ly)?'
      match: [intuitive]
      no_match: [sorted]
    - pattern: 'happy|happier|satisfied|delight\w*|love|like it|feels?'
      match: [delighted]
      no_match: [sorted]
    - pattern: 'clean|modern|polished|beautiful|pleasant'
      match: [modern]
      no_match: [sorted]
    - pattern: 'robust|reliable|scalable|maintainable|acceptable|suitabl[ey]|reasonabl[ey]'
      match: [robust]
      no_match: [sorted]
    - pattern: 'as expected|works|it works|everything works|properly|no bugs'
      match: [properly]
      no_match: [sorted]

  # What may follow the praise and leave it as vague.
  vague_tail:
    - pattern: '(?: (?:enough|to \w+|and \w+|for \w+|than \w+|\w+ly|\w+ed))?(?: (?:experience|performance|quality|ux|code))?'
      match: [easy to use]

  # Wording that gives an exact result.
  measurable:
    # A number, other than the one that starts a numbered line.
    - pattern: '\d(?<=\w.*\d)'
      match: [It keeps 30 rows]
      no_match: [1. It is nice]
    # Inline code or a quotation.
    - pattern: '\ufffc|["“「«]'
      match: ["It prints \ufffc", 'It says "Saved"']
      no_match: [It says so]
    - words: [must, shall, when, given, 'returns?', 'yields?', exactly, every, never, only, refused, rejected]
      match: [A late loan is refused]
      no_match: [Loans are nice]

  # Wording that says what is to happen, in a section of any name.
  expecting:
    - words: [must, shall, should, when, given, if, 'returns?', 'yields?', refused, rejected]
      match: [It should retry]
      no_match: [It retried]
    - words: [exactly, every, never, only, within, under, 'at (?:most|least)']
      match: [At most three]
      no_match: [About three]
    - pattern: '→|->'
      match: ['Empty file → error']
      no_match: [Empty file]

  # The criteria are still to be written.
  criteria_promised:
    - pattern: '^(?>.*?{not_yet}).*\b(?:defin|writ|add)'
      match: [Criteria will be defined in May]
      no_match: [It adds a row]

  scenario_wording:
    - pattern: '^\W*given\b.*\n?.*\bthen\b'
      match: ['Given a loan, then a fee is due']
      no_match: [Given a loan]
    - pattern: '^\W*(?-i:WHEN|When)\b.*\n? *(?-i:THEN|.*\bSHALL)\b'
      match: [WHEN it is late it SHALL warn]
      no_match: [When it is late it warns]
    - pattern: '^\W*Then\b(?<=\bWhen\b.*\n *Then)'
      match: ["When it is late\nThen it warns"]
      no_match: [Then it warns]

  # A heading over results to check, whatever the section is called.
  verification_heading:
    - pattern: '^(?:tests?|scenarios)$'
      match: [Tests]
      no_match: [Tests we removed]
    - pattern: 'must hold'
      match: [What must hold]
      no_match: [What we hold]
    - words: [test plan, checks, 'verif\w+', 'validat\w+', 'test (?:cases|scenarios)', 'service levels?']
      match: [How to verify]
      no_match: [Background]

  # Part of a heading that may stand over criteria, though it is not a known alias.
  criteria_heading_hint:
    - pattern: '[ck]rit[eéè]r'
      match: [Release criteria, Kriterien]
      no_match: [Critique]

  # A letter of a script whose headings are mostly unknown here.
  unknown_script:
    - pattern: '[^\P{L}a-zà-ÿ\p{Han}\p{Hiragana}\p{Katakana}ー\p{Hangul}а-яё]'
      match: ['मानदंड']
      no_match: [Critères, 基準]
