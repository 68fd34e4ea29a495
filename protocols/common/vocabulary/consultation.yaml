# What other models said of a document.

headings:
  consultation: [Consultation, Consulted, Expert Consultation, Consultation Log, Consultation Feedback,
                 Multi-agent Consultation, Multi-agent Review, Multi-model Review, Model Review, Model Feedback,
                 AI Review, AI Consultation, AI Feedback, External Review, External Consultation, External Feedback,
                 Expert Review, Review, Review Feedback, Reviewer Feedback, Review Notes, Review Log, Review History,
                 Second Opinion, Feedback, 3-way Review]

terms:
  model:
    - pattern: '(?<![a-z]){model_name}(?![a-z])'
      match: [GPT-5]
      no_match: [An octopus]

  model_name:
    - pattern: '(?:chat)?gpt|gemini|codex|claude|opus|sonnet|deepseek|grok|copilot|llama|qwen|mistral|kimi'
      match: [Claude]
      no_match: [Ada]
    # These are also labels, such as O1 for a first objective.
    - pattern: 'o[134](?=-| pro|\W*(?:[,:)]|$))'
      match: [o3-mini]
      no_match: [O1 is met]

  # Part of a heading over a review.
  reviewing:
    - pattern: 'review|feedback|consult|critiq|opinion|verdict'
      match: [Second opinion]
      no_match: [Design]

  # A reviewer said something.
  remarked:
    - words: [flagged, suggested, recommended, advised, noted, raised, spotted, caught, pointed out, objected]
      match: [It flagged a race]
      no_match: [It flags races]
    - words: [thought, wanted, asked, agreed, request.changes]
      match: [It asked for limits]
      no_match: [It asks for limits]
    - words: [reviewed, critique, consulted, 'read (?:the|this|it)', 'the (?:\w+ )?draft']
      match: [It read the spec]
      no_match: [It reads files]

  # A review that has not taken place.
  prospective:
    - words: [will, shall, 'plan(?:ned)? to', going to, to be, should, must, can, might]
      match: [We will ask]
      no_match: [We asked]
    - words: [not yet, pending, awaiting, todo, tbd, none, n/a, 'not (?:been|run|done)']
      match: [Not run]
      no_match: [Done]
    - words: [skipped, failed, timed out]
      match: [It timed out]
      no_match: [It answered]

  # A line that promises a review.
  review_planned:
    - pattern: '\b(?:will|plan to|to be|should|not yet|no|todo:?) (?:be )?(?:consult|ask|review|sen[dt]|run|go|get|share)'
      match: [We will consult two models]
      no_match: [We consulted two models]
