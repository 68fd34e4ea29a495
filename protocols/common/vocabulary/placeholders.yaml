# What was never filled in: template text, and notes that stand in for content.

headings:
  # Parts of a template that instruct its author. They mention markers that are not the author's.
  instructions: [Quick Guidelines, For AI Generation, Execution Flow, Execution Status,
                 Review & Acceptance Checklist, Requirement Completeness, Progress Tracking, Outline & Research,
                 Path Conventions, Format, Validation Checklist, Complexity Tracking]

terms:
  # What says nothing. A line that is mostly this is not content.
  blank:
    # Text in square brackets, unless it is a short label such as [P] or [US1].
    - pattern: '\[(?=[\p{L}#])(?!(?-i:[A-Z]{1,3}|[a-z])\d*\])(?!{filled_frame})[^\[\]\n]{2,400}\]'
      match: ['[Describe the problem]']
      no_match: ['[US1] Export rows', 'Rows [12] are kept', 'It shall [成功した件数を利用者に報告する]']
    - pattern: '(?<![a-z0-9])<[\p{L}][^<>\n@]{2,120}>'
      match: ['<your name>']
      no_match: ['<ada@example.test>', 'Box<dyn Instrument>']
    # A template's variables.
    - pattern: '\{\{[^}\n]{0,400}+\}\}|\$ARGUMENTS'
      match: ['{{ title }}', '$ARGUMENTS']
      no_match: ['It costs $5']
    - pattern: '{line_opening}{blank_note}(?![a-z]|{after_named_marker}).*'
      match: ['Owner: TBD by Friday']
      no_match: [The fee is TBD]
    - pattern: '{line_opening}{blank_promise}\W*$'
      match: ['Design: coming soon']
      no_match: [Later rows replace earlier ones]
    - pattern: '^\W*{blank_filler}\W*$'
      match: ['- foo']
      no_match: [Food is served]
    # A scenario's or a task's frame, with nothing in it.
    - pattern: '^\W*(?:(?:given|when|then|and|if|while|the system|shall|(?-i:T)\d+|\[(?:P|US\d+)\])(?:[^\w\ufffc\n]+|$))+$'
      match: [WHEN ... THEN the system SHALL ...]
      no_match: [WHEN it rains THEN it closes]
    - pattern: 'lorem ipsum.*'
      match: [Lorem ipsum dolor]
      no_match: [Lorem is a font]
    - pattern: '^\W*(?:criteri(?:on|a)|requirement|item|task|step|phase) ?\d\W*$'
      match: [Criterion 1]
      no_match: ['Step 1: log in']

  # Some authors fill in the frame of an EARS sentence and keep its brackets. Code or a long phrase shows that.
  filled_frame:
    - pattern: '(?<=shall \[)[^\]\n]{0,400}?(?:\ufffc|[\p{Han}\p{Hiragana}\p{Katakana}]{9})'
      match: ['It shall [成功した件数を利用者に報告する]']
      no_match: ['It shall [response]']

  # The start of a line, or of the value after its label.
  line_opening:
    - pattern: '^\W*(?:[^:\n]{1,40}[:：]\W*)?'
      match: ['Owner: Ada']

  # A note that makes the rest of its line a reminder.
  blank_note:
    - pattern: 'tbd|tbc|tba|fixme|x{3,}'
      match: [TBD, xxx]
      no_match: [xx]
    - pattern: '(?-i:TODO)(?! (?:list(?! (?:the|all) )|item|app))'
      match: [TODO list the errors]
      no_match: [TODO items are sorted]
    - pattern: 'todo(?=:|\W*$)'
      match: ['todo: write this']
      no_match: [todo sincroniza]
    - pattern: 'wip\W*$'
      match: [WIP]
      no_match: [WIP limits apply]

  blank_promise:
    - pattern: 'placeholder|coming soon|later'
      match: [Coming soon]
      no_match: [Coming home]
    - pattern: '(?:to be|will be) \w+(?: in)?(?: later)?'
      match: [To be written]
      no_match: [To do]
    - pattern: 'fill (?:me |this )?in(?: later)?'
      match: [Fill me in]
      no_match: [Fill the form]

  blank_filler:
    # One letter, or a nonsense word.
    - pattern: '\b[a-z]\b|foo|bar|baz|asdf\w*|qwer\w*|blah(?: blah)*'
      match: [x, asdfgh]
      no_match: [Export]
    - pattern: 'etc|ditto|(?:(?:do|more|other|some|the) )?(?:stuff|things)'
      match: [Do stuff]
      no_match: [Do it]
    - pattern: '(?:see|(?:same )?as) \w+'
      match: [See above]
      no_match: [Seen]
    - pattern: '(?:we will|we.ll|will) (?:write|add|fill|define)[^.\n]{0,30} later'
      match: [We will write this later]
      no_match: [We will write this]

  # Brackets are also links, keys and labels, so only template wording counts, or brackets with a line to themselves.
  placeholder:
    - pattern: '(?=\[){not_in_message}(?<!--[\w-]{1,30}[ =])\[{placeholder_opening}(?:(?<=[ .#])|\b)[^\[\]\n]{0,400}\](?! {marker_noun})'
      match: ['The fee is [insert sum] a day']
      no_match: ['It says "Hello [name]"', 'It asks "Keep [brief summary]?" and waits', 'See [names] below',
                 'monitor --adapter [name]']
    - pattern: '\[(?-i:(?:FEATURE|PROJECT|SPEC|AUTHOR)[A-Z _]*)\]'
      match: ['Plan for [FEATURE NAME]']
      no_match: ['Press [ENTER]']
    - pattern: '(?<!\w)\$ARGUMENTS|lorem ipsum'
      match: ['Input: $ARGUMENTS', Lorem ipsum]
      no_match: [It takes arguments]
    # Three words or more in square brackets, alone on a line or after a label.
    - pattern: '(?=\[)(?<=^ *(?:[^:\n]{1,40}: *)?)\[(?!needs clar)\p{L}+(?: [^\[\]\n, \p{So}]+){2,}\] *$'
      match: ['Goal: [one clear sentence]']
      no_match: ['Tags: [red, green, blue]', 'Filter: [All kinds ▾]']
    # The same with two words or more in angle brackets.
    - pattern: '(?=<)(?<=^ *(?:[^:\n]{1,40}: *)?)<\p{L}+ [^<>=\n]+> *$'
      match: ['Owner: <team name>']
      no_match: ['<img src=a.png>']

  # A quotation that ends its line, or has words before the bracket, is a message that the product shows.
  not_in_message:
    - pattern: '(?<!"[^"\n]{0,400}+(?=[^"\n]{0,400}+"\W*$))(?<![ (]"\p{L}[^"\n]{0,400}(?=[^"\n]{0,400}+"))'
      match: [The fee]

  # How a template starts the text in its brackets.
  placeholder_opening:
    - pattern: 'tbd|todo|placeholder|title|name|date|yyyy-mm-dd|###'
      match: [YYYY-MM-DD]
      no_match: ['2025-01-01']
    - pattern: 'e\.g\.|describe|description|insert|fill|explain|brief|specific|your '
      match: [Describe it]
      no_match: [Export]
    - pattern: '(?:add|list|what|how|why|who|which|if) \w+ '
      match: [List the risks]
      no_match: [Add row]
