# Where a document describes itself, and the parts that are not its subject.

headings:
  metadata: [Metadata, Meta, Document Information, Document Control, Document Status, Header]
  protocol: [Protocol]
  # Fields that track the work. Building does not wait for them.
  bookkeeping: [Epic, Issue, Ticket, PR, Branch, Owner, Author, Assignee, Reviewer, Date, Target Date, Milestone,
                Release, Sprint, Estimate, Models Consulted, Sections Updated]
  status: [Status, State, Approval Status, Review Status, Spec Status, Document Status]
  problem: [Problem, Problem Statement, Why, Motivation, Purpose, Overview, Summary, Introduction, Background,
            Context, Goal]
  history: [Amendments, Amendment History, Changelog, Change Log, Revision History, Current State, Background]
  # Sections whose lists and numbers are plainly not criteria.
  surroundings: [Current State, Desired State, Scope, In Scope, Impact, What Changes, Risks, Dependencies,
                 References, Assumptions, Constraints, Stakeholders, Notes, Alternatives, Options, Proposal,
                 Consequences, Next Steps, Analysis, Recommendation]

terms:
  # A spec's status once no work is left. "Complete" is not among them, since it is as often said of the spec itself.
  closed_status:
    - pattern: '^\W*(?:implemented|shipped|released|merged|integrated|deployed|superseded|obsolete|abandoned|cancell?ed)\b(?!.*{unfinished_part})'
      match: [Implemented, '✅ Shipped (2026-03-19)']
      no_match: [Not implemented, Implementing, Implemented in part; the export remains, Complete]

  unfinished_part:
    - words: [in part, partly, partial, partially, pending, except, remains, remaining]
      match: [Implemented in part]
      no_match: [Implemented on 3 May]
