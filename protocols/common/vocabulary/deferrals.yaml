# What shows that an open item has been put off on purpose.

terms:
  # It must be said of the item. "The follow-up email" and "non-blocking I/O" defer nothing.
  deferred:
    # A remark of its own, or a sentence about "this".
    - pattern: '{remark_opening}(?:{about_this} )?(?:{put_off}|{later_work}){remark_ending}'
      match: ['The fee is TBD (follow-up)', Deferred to May, 'Which format? This does not block the work.',
              'Non-blocking: which format?', 'Format | Out of scope', 'We defer this until May.']
      no_match: [The follow-up email goes out after TBD days, Deferred payments cost TBD, 'Is it out of scope?',
                 'Non-blocking reads time out after TBD', 'Export is out of scope. The fee is TBD.',
                 'The fee is TBD and cannot be deferred', 'The next phase starts after TBD days']
    # The rest of the item's own sentence.
    - pattern: '(?:,|\b(?:and|but|so)) (?:{about_this} |is |are )?{put_off}(?!,){remark_ending}'
      match: ['The fee is TBD, deferred to May', The fee is TBD but is not a blocker]
      no_match: ['States are open, deferred, and TBD', 'The text is TBD for reminder and follow-up']
    # The subject is the marker, or answers the question.
    - pattern: '(?:\b(?:tbd|todo)\b[^.,;\n]{0,40}|[?？][^.?]{1,80}) (?:is|are|was|can be) {put_off}{remark_ending}'
      match: [The TBD fee is deferred to May, 'Do we export XML? XML is out of scope.']
      no_match: ['The fee is TBD. XML is out of scope.']
    # It says where it will be settled.
    - pattern: '\b{settling}(?: (?:it|this|later))? (?:in|to|for|as|by|during|until) {later_work}{remark_ending}'
      match: [TBD in a follow-up, Left to planning, Choose in the plan., It will be decided in a later release]
      no_match: [Left to chance, Seats in the plan are TBD, 'Is it handled in a follow-up?', TBD for follow-up emails]
    - pattern: '\b(?:confirm|decide|choose|pick|settle|determine)\b[^.?\n]{1,120} (?:in|during) {later_work}{remark_ending}'
      match: [Confirm the format in the plan.]
      no_match: [Confirm the seats in the plan are paid]
    - pattern: '\bplan[- ](?:phase|detail|(?:level|time)(?! (?:limit|price|quota|setting|feature)))'
      match: [A plan-level choice, The plan phase decides]
      no_match: [The plan-level limit is TBD]

  # The start of a line, a sentence, a table cell or an aside.
  remark_opening:
    - pattern: '(?:^|[.;:：?？!(\[|–—→]| -+)[^\w\n]*+'
      match: ['Fee: deferred']

  # The remark ends, or goes on to say until when or why. It is not itself a question.
  remark_ending:
    - pattern: '(?= *(?:$|[.,;:!()\[\]|–—]|-+ |#\d)| {leads_to_reason}\b(?![^.:;()\n–—]*[?？]))'
      match: [Deferred.]

  leads_to_reason:
    - pattern: 'to|until|till|for|in|by|as|because|since|pending|per|and|but|here|now'
      match: [until]
      no_match: [email]

  about_this:
    - pattern: '(?:this|that|it|these|both|(?:(?:the|this) )?(?:decision|question|choice|answer)|that \w+)(?:.s| {linking_verb})?'
      match: [This is, The decision]
      no_match: [Export]
    - pattern: 'we(?:.ll| will| can| have)?|(?:can|will|to) be|explicitly|intentionally|deliberately|likely|probably'
      match: [We will]
      no_match: [Export]

  linking_verb:
    - pattern: '(?:is|are|was|(?:has|have) been|(?:can|will) be)(?: \w+ly)?'
      match: [has been]
      no_match: [cannot]

  put_off:
    - words: ['(?:defer(?:red|ring)?|postponed?)(?: (?:it|this|that))?', '(?:defer|postpone) (?:\w+ ){1,3}(?:to|until) \w+ ?\w*',
              'out[- ]of[- ]scope', 'post-(?:mvp|launch|v1)']
      match: [Postponed]
      no_match: [In scope]
    - words: ['(?:not (?:in|for|part of|needed for)|outside(?: the scope of)?) this {piece_of_work}']
      match: [Not in this release]
      no_match: [Not in this list]
    - words: ['non-?blocking', 'not a blocker', '(?:not blocking|(?:does|do|will)(?: not|n.t) block)(?: {work_at_hand})?']
      match: [Does not block planning]
      no_match: [Blocks the launch]

  work_at_hand:
    - pattern: '(?:(?:the|this) )?(?:{piece_of_work}|implementation|development|design|plan(?:ning)?|launch|start|build(?:ing)?)'
      match: [the launch]
      no_match: [the thread]
    - pattern: 'this|us|anything|approval|mvp|v\d|phase \d'
      match: [MVP]
      no_match: [callers]

  piece_of_work:
    - pattern: 'work|release|version|iteration|spec(?:ification)?|phase|change|feature|milestone|sprint|issue|ticket|project|(?-i:PR)'
      match: [release]
      no_match: [email]

  later_work:
    - pattern: '(?:for )?(?:an? |the )?(?:follow-?up(?: (?:{piece_of_work}|item|task))?|(?:future|later|next|separate) {piece_of_work})'
      match: [a follow-up ticket, For a later release]
      no_match: [The next row]
    - pattern: '(?<=\b(?:in|to|for|by|during) )(?:the )?plan(?:ning)?(?: phase)?'
      match: [in the plan]
      no_match: ['Plan: TBD']

  settling:
    - pattern: 'tbd|todo|decided?|settled?|determined?|confirm(?:ed)?|choose|chosen|pick(?:ed)?|resolved?|defined?|set'
      match: [decided]
      no_match: [sent]
    - pattern: 'left|leave|moved|belongs?|tracked|revisit(?:ed)?|address(?:ed)?|handled?|consider(?:ed)?|added|done|defer(?:red)?'
      match: [tracked]
      no_match: [sent]
