# What a remediation plan says of an alert.

terms:
  remedied:
    - words: [fixed, resolved, remediated, patched, upgraded, removed, mitigated, closed]
      match: [Patched in 2.1]
      no_match: [Unfixed]
    - words: [false positive, 'not (?:affected|exploitable|applicable)']
      match: [A false positive]
      no_match: [We are affected]

  unremedied:
    - pattern: '(?:n.t|\b(?:not|never|be|being|get|once|until|if|partly|partially))(?: (?:yet|been|a|an|fully))* {remedied}'
      match: [Not yet fixed]
      no_match: [Fixed]
    - words: [in progress, won.t fix, todo, tbd, pending, remains, unfixed, unresolved]
      match: [In progress]
      no_match: [Fixed]
    - pattern: '(?:status\W*|\| *|still |\()open\b'
      match: ['Status: open']
      no_match: [Fixed the open redirect]
