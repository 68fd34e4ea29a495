# Who approved a document, and what shows that nobody has.

headings:
  approver: [Approved, Approved By, Approved On, Approved At, Approval, Approval Date, Date Approved, Human Approved,
             Human Approval, Signed Off, Signed Off By, Sign-off, Signoff, Accepted By, Reviewed and Approved,
             Reviewed and Approved By]
  reviewer: [Approver, Reviewed, Reviewed By, Reviewer, Validated, Validated By, Consulted, Consultation,
             Models Consulted]
  approval: [Approval, Approved, Sign-off, Signoff, Human Review, Review Status]

terms:
  approved:
    - words: [approved, accepted, 'signed[- ]off', 'signed (?:it|this) off', ratified, lgtm, go-ahead, I approve]
      match: [Signed off by Ada]
      no_match: [Unapproved, Approval]

  # It has not happened, or it was taken back.
  not_yet:
    - words: [not, never, nobody, no one, no longer, cannot]
      match: [Not approved]
      no_match: [Noted]
    - pattern: 'n[''’]t\b'
      match: ['It isn’t approved']
      no_match: [It is approved]
    - words: [pending, awaiting, await, waiting, 'needs?', needed, 'requires?', required, requested, tbd, todo,
              planned]
      match: [Awaiting review]
      no_match: [Reviewed]
    - words: [unapproved, rejected, denied, declined, revoked, withdrawn, skipped, failed]
      match: [Approval revoked]
      no_match: [Approved]
    # With a capital, Will is a name.
    - words: ['(?-i:will)', to be, until, once, before, if]
      match: [Ada will approve]
      no_match: [Approved by Will]
    - pattern: '\[ \]|approved\?|❌|⏳|☐'
      match: ['[ ] Approved', 'Approved?']
      no_match: ['[x] Approved']

  # A reviewer that is not a person.
  machine:
    - pattern: '{model}'
      match: [Gemini]
      no_match: [Ada]
    - pattern: '(?<![a-z]){machine_word}(?![a-z])'
      match: [The review bot]
      no_match: [Abbot]

  machine_word:
    - pattern: '(?-i:AI|CI)|llms?|bots?|agents?|assistant|models?|coderabbit\w*'
      match: [AI]
      no_match: [Ai Tanaka]
    - pattern: 'automat\w+|auto-\w+|self|consultation'
      match: [auto-approved]
      no_match: [author]

  # A check's question is about a person's approval.
  asks_approval:
    - pattern: '\b{approving_person}s?\b.*\b(?:approv|sign(?:ed|s)?[- ]?off)'
      match: ['Did the owner approve?']
      no_match: ['Who is the owner?']
    - words: ['(?:been|is it|was it|spec|plan|document|design) (?:\w+ and )?(?:approved|signed off)']
      match: ['Has it been read and approved?']
      no_match: ['Are approved loans listed?']
    - words: ['(?:approved|signed off) by']
      match: ['Is this approved by Ada?']
      no_match: ['Is this written by Ada?']

  approving_person:
    - pattern: 'human|person|people|owner|lead|maintainer|stakeholder|someone|somebody|reviewer|manager'
      match: [maintainer]
      no_match: [model]

  draft_status:
    - pattern: 'draft|propos|in review|under review|wip'
      match: [Proposed]
      no_match: [Approved]

  # The verb in a product's rule, such as "a loan is approved".
  auxiliary_verb:
    - words: [is, are, be, 'gets?']
      match: [is]
      no_match: [was]

  reading_verb:
    - words: [read, reviewed, went through]
      match: [Ada read it]
      no_match: [It is ready]

  this_document:
    - words: ['this (?:document|spec\w*|proposal|design|rfc)']
      match: [This specification]
      no_match: [This loan]
