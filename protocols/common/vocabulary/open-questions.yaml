# What is still undecided, and what shows that it has been settled.

headings:
  open_questions: [Open Questions, Questions, Open Issues, Open Points, Open Items, Open Decisions, Open Problems,
                   Unresolved, Unresolved Questions, Unresolved Issues, Outstanding Questions, Outstanding Issues,
                   Remaining Questions, Pending Questions, Pending Decisions, Decisions Needed, Unknowns, Blockers,
                   Clarifications Needed, To Decide, To Be Decided]
  settled: [Resolved, Resolutions, Answered, Answers, Closed, Decided, Resolved Questions, Answered Questions,
            Resolved Open Questions,
            Deferred, Nice-to-Know, Nice to Have, Non-blocking, Not Blocking, Future, Future Work,
            Future Considerations, Later, Out of Scope, Non-Goals]

terms:
  # A note that something is undecided, as opposed to a feature that is about to-dos.
  marker:
    # Several patterns open with a look ahead, so that their slower look behind is tried in few places.
    - pattern: '(?=todo|fixme)(?<![a-z_/.-]|{before_named_todo})(?-i:TODO|FIXME)(?![a-z_]|{after_named_todo})'
      match: [TODO pick a format, FIXME]
      no_match: [It adds a TODO, TODO items are sorted, 'It lists: TODO/FIXME comments', It scans for TODO or TBD]
    - pattern: '(?=tb)(?<![a-z_]|\b(?:or|earlier|former|previous) |{before_named_marker})(?:tbd|(?-i:TBC))(?![a-z_]|{after_named_marker})'
      match: [The fee is TBD, 'TBD: placeholder text', 'Size: TBD/TBD']
      no_match: [No TBD remains, It writes the TBD placeholder, A title that contains TBD is refused]
    - pattern: 'todo(?<![a-z_]todo)(?=:)'
      match: ['todo: pick a format']
      no_match: ['my_todo: 3']
    - pattern: '\?\?\?(?<=(?:^|[: ])\?{3})'
      match: ['Limit: ???']
      no_match: ['Really???']
    # A number that was left to fill in.
    - pattern: '(?<![x\d][.,])(?-i:XX+)(?= ?(?:%|ms\b|(?:second|minute|hour|day|user|time)s\b))'
      match: [Within XX ms]
      no_match: [Size XXL, It is shown as +X.XX%]
    - pattern: '(?=\[?needs c){clarification_marker}'
      match: ['[NEEDS CLARIFICATION: which format?]']
      no_match: [It needs care]
    - pattern: '(?=to be )(?<=^ *|[:(\[–—-] *|\b(?:is|are|still|yet|remains?) )to be (?:determined|decided|defined|confirmed)\b(?! (?:by|at|from|in|per)\b)'
      match: [The fee is to be decided]
      no_match: [The fee is to be determined by the tariff]
    - words: ['(?:not yet|(?:have|has)(?: not|n.t)(?: yet)?(?: been)?|(?:still )?(?:needs?|yet) to) (?:decided?|agreed?)(?<!{supposing})']
      match: [We have not decided]
      no_match: [We have decided, 'When the user has not agreed, it asks']
    - words: ['(?=still)(?<!{supposing})still (?:undecided|unresolved|under discussion)']
      match: [This is still under discussion]
      no_match: [It is still there, 'If still unresolved, it shows a message']
    - words: ['(?:cannot|can.t) (?:begin|start|proceed|be (?:written|built|started)) until (?:\S+ ){0,6}(?:decide|agree|pick|chosen|answer)\w*']
      match: [Work cannot start until we pick a vendor]
      no_match: [A loan cannot start until noon]
    - pattern: '(?=pending|open)(?<=^Decision[:\n] *)(?:pending|open)\b'
      match: ['Decision: pending']
      no_match: ['Order status: pending']

  # The start of a condition that has not ended. What follows is a case that the product handles.
  supposing:
    - pattern: '(?:^|[.;:,(] ?)[^\w\n]{0,4}(?:if|when|while|unless|given)\b[^.,;:?\n]{0,60}'
      match: [If the link is]
      no_match: [We wonder if]

  # Before any marker that the text talks about.
  before_named_marker:
    - pattern: '["“«‘]'
      match: ['“TODO”']
      no_match: [TODO]
    - pattern: '\b(?:no|any|without|(?:the|a) (?:word|text|string|literal)|(?:markers?|placeholders?) (?:such as|like)) '
      match: [the word TBD]
      no_match: [Pick a format such as TBD]
    - pattern: '\b(?:contain(?:s|ing)?|flags|detects?|rejects?|highlights?|(?:scan|search|look|check|grep)(?:e?s|n?ing)? for) '
      match: [It scans for TODO]
      no_match: [It waits for TBD days]
    - pattern: '\b(?:(?-i:TODO|FIXME){list_joiner}(?=tb|fixme)|TBD{list_joiner}(?=todo|fixme))'
      match: [TODO/FIXME]
      no_match: ['TBD, TBD']

  # After such a marker.
  after_named_marker:
    - pattern: '[ -](?:{marker_noun}|placeholders?|comments?|annotations?|keywords?|tokens?)\b'
      match: [TBD markers]
      no_match: [TBD by Friday]
    - pattern: '(?<=tbd){list_joiner}(?-i:TODO|FIXME|TBC)\b(?!:)|(?<=todo|fixme){list_joiner}(?-i:TBD|FIXME|XXX|HACK)\b(?!:)'
      match: [TBD or TODO]
      no_match: ['TBD, TBD']

  list_joiner:
    - pattern: ' ?/ ?|,? (?:and|or) |, '
      match: ['a, b']
      no_match: [a b]

  # Before a TODO that the text talks about.
  before_named_todo:
    - pattern: '\b(?:todo and|no|any|all|without|a|an|the|each|every|new|from|to|as) '
      match: [each TODO]
      no_match: ['Fee: TODO']
    # Work on those that stand in the code.
    - pattern: '\b(?:placeholder|remaining|existing|leftover|stale|remove|replace|resolve) '
      match: [Remove TODO now]
      no_match: [Removal TODO]
    # A board's columns.
    - pattern: '\b(?:done|in.progress|doing) ?[/|,] ?'
      match: [In progress / TODO]
      no_match: ['Done: TODO']
    - pattern: '{before_named_marker}'
      match: ['“TODO”']
      no_match: [TODO]

  # After such a TODO.
  after_named_todo:
    - pattern: '{after_named_marker}'
      match: [TODO/FIXME]
      no_match: [TODO ask]
    - pattern: '\.\w'
      match: [TODO.md]
      no_match: [TODO. Ask]
    - pattern: '[ /-]lists?(?! (?:the|all|each) )'
      match: [TODO lists sync]
      no_match: [TODO list the errors]
    - pattern: '[ /-](?:report|widget|items?|apps?|application|comments?|markers?|entr|state|status|column|tasks?|stubs?|注释|コメント|주석)'
      match: [TODO items]
      no_match: [TODO ask]
    # The parts of a product that keeps to-dos.
    - pattern: '[ -](?:(?-i:API|UI|CRUD)(?![a-z])|(?:frontend|backend|entity)\b)'
      match: [TODO API]
      no_match: [TODO uid]
    # A board's columns.
    - pattern: '.{0,30}\b(?:done|in.progress|doing)\b'
      match: ['TODO, Doing and Done']
      no_match: [TODO ask]

  # Spec Kit's marker, apart from where its templates talk about it.
  clarification_marker:
    - pattern: '(?<!\b(?:no|any|all|use|with) \[?)\[needs clarification(?![:：] *{sample_question}\])[^\]\n]*+\](?! *{marker_noun})'
      match: ['[needs clarification: which format?]']
      no_match: ['No [NEEDS CLARIFICATION] markers remain']
    # Without brackets, as a field's value.
    - pattern: '(?<=(?:^|[:：(]) *)(?-i:NEEDS CLARIFICATION)(?! *(?:{marker_noun}|items?|→))(?![^\[\]\n]*+\])'
      match: ['Storage: NEEDS CLARIFICATION from ops']
      no_match: [NEEDS CLARIFICATION items are listed]
    # Without brackets, at the end of a phrase.
    - pattern: '(?<!\b(?:no|any|all|for|resolve) )(?-i:NEEDS CLARIFICATION)(?= *(?:[:：(–—-]|$))(?![^\[\]\n]*+\])'
      match: [The limit NEEDS CLARIFICATION]
      no_match: [Resolve all NEEDS CLARIFICATION]

  # What Spec Kit's template puts in its sample marker.
  sample_question:
    - pattern: 'specific question'
      match: [specific question]
      no_match: ['which format?']

  marker_noun:
    - pattern: 'markers?'
      match: [markers]
      no_match: [mark]

  # Goes before a long list of choices, which is then tried at a quarter of the places.
  not_mid_word:
    - pattern: '(?![\s\ufffc]|(?<=[a-z])[a-z])'
      match: [word]

  # Wording that often, but not always, means that something is undecided.
  doubt:
    - words: [yet to, not sure, '(?<=\b(?:needs?|still|ha(?:s|ve)) |[(:] ?|^\W*)to confirm',
              'to confirm (?:with|whether)', 'to be (?:agreed|discussed)',
              'we (?:still )?(?:do not|don.t) (?:yet )?know']
      match: [We do not know the load, We need to confirm the load]
      no_match: [We know the load, Press Tab to confirm]
    - words: [no decision, 'needs? (?:a decision|input)', 'waiting (?:on|for) (?:a decision|an answer)']
      match: [This needs a decision]
      no_match: [Waiting for the lock]

  # A question has its answer.
  answered:
    - pattern: '(?<!\b(?:not|yet|be|been|until|once) )\b(?:resolved|decided|answered|agreed|confirmed)\b(?![^\n]*\?)'
      match: [Agreed with finance]
      no_match: [Not decided, 'Who decided this?']
    - pattern: '{answer_label}[:：](?=\s*\S)(?! *(?:tbd|pending|none|open|\?))'
      match: ['Answer: CSV']
      no_match: ['Answer: pending']
    - pattern: '[?？][^\w?？]*{yes_or_no}\b(?! (?:decision|answer|idea|one))'
      match: ['Is it cached? Yes.']
      no_match: ['Is it cached? No idea.']
    - pattern: '[?？][ \n]*(?:→|->|=>|⇒)'
      match: ['Which format? → CSV']
      no_match: ['CSV → JSON?']
    - pattern: '^\W*(?:status: *)?(?:yes|no)\b *[-–—,.]'
      match: ['No, it is not.']
      no_match: [No owner is known]
    - pattern: '✅'
      match: ['Format ✅']
      no_match: ['Format ❌']

  answer_label:
    - pattern: '\b{answer_word}(?: \([^)\n]*\))? ?'
      match: ['Decision (May)']
      no_match: [Question]

  answer_word:
    - pattern: 'answer|resolution|decision|assum(?:e|ed|ing|ption)|default|(?-i:A\d?)'
      match: [assumption, A1]
      no_match: [question]

  yes_or_no:
    - pattern: 'yes|no'
      match: ['yes']
      no_match: [maybe]

  # A text that starts by saying that there is nothing to list.
  nothing:
    - pattern: '\A{none}'
      match: [None so far]
      no_match: [We have none]

  none:
    - pattern: '\W*{none_wording}(?![a-z])'
      match: ['(none)']
      no_match: [Nonetheless]

  none_wording:
    - pattern: 'none|n/a|nothing|there are no'
      match: [N/A]
      no_match: [There are two]
    - pattern: 'no (?:\w+ ){0,2}(?:questions?|issues?|items?|blockers?)'
      match: [No open questions]
      no_match: [No cache]
    - pattern: 'all .{0,40}(?:resolved|answered)'
      match: [All were answered]
      no_match: [All are open]

  # What makes an item a question.
  question_wording:
    - pattern: '[?？]'
      match: ['Which format?']
      no_match: [CSV]
    - pattern: '\A\W*(?:whether|decide|determine|confirm|(?:we )?need to|unclear|not sure)\b'
      match: [Whether to cache]
      no_match: [It shows whether it is cached]

  # A question that goes on, so that what follows may be its answer.
  question_with_reply:
    # A list of options is no answer.
    - pattern: '[?？]\s+[^?？]+\Z(?<!\b(?:alternatives|options)[:：][\s\S]*)'
      match: ['Which format? CSV will do.']
      no_match: ['Which format? Options: CSV, JSON']
    # A table row with a later cell filled in.
    - pattern: '[?？] \| .*\w'
      match: ['Which format? | CSV | Why?']
      no_match: ['Which format?']

  question_that_blocks:
    - pattern: '^[^?？\n]*+[?？].*{blocking_wording}'
      match: ['Which vendor? This blocks the design.']
      no_match: ['Who blocks users?']

  blocking_wording:
    - words: [cannot, can.t, 'blocks?', until]
      match: [We cannot go on]
      no_match: [We can go on]

  open_status_cell:
    - pattern: ' \| (?:open|pending|unresolved)(?: \||\Z)'
      match: ['Format | Open']
      no_match: ['Format | Open the file']
