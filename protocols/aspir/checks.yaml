description: SPIR in which no person approves the spec or the plan
extends: spir
layout: [codev/specs, codev/plans, codev/reviews, codev/projects]
default: false

checks:
  spec_human_reviewed: null

  # With no approval to ask for, the sign that Codev has consulted the models is that it has gone on.
  spec_consultation_complete:
    recorded:
      - {file: "codev/projects/{project}-*/*-{spec,specify}-iter*.{md,txt}"}
      - {file: "codev/projects/{project}-*/status.yaml", key: phase, matches: '^(?!specify$)'}

gates:
  spec_ready:
    remove: [spec_human_reviewed]
