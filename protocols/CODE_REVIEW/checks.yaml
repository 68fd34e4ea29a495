description: A completed checklist, and a person's sign-off on this content

checks:
  checklist_complete:
    type: markdown
    description: The review checklist is complete
    file: "{review_checklist.md,.review_checklist}"
    rule:
      - id: unticked-item
        forbid: {box: unticked}
        message: '"{found}" is not ticked'
        fix: Do it, and tick its box.
      - id: empty-checklist
        require: {box: any}
        message: The checklist has no items
        fix: List what a reviewer should check, as boxes to tick.

  code_reviewed:
    type: approval
    description: A person has signed off these changes
    changes: true

evidence:
  review_checklist:
    description: Record the completed checklist
    check: checklist_complete
  review_signoff:
    description: Record the sign-off
    check: code_reviewed

templates:
  "{review_checklist.md,.review_checklist}": |
    # Review checklist

    - [ ] The change does what its spec asks, and no more.
    - [ ] The tests would fail without it.
    - [ ] Bad input is handled.
