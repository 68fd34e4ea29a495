# What a template puts before a project's name in its title. The board leaves it out.

terms:
  title_label:
    - pattern: '(?:(?:feature|technical|implementation|change|bugfix|pir|air|added) )?(?:{document_kind})(?: #?\d+)? *(?:[:：–—]|- |$)'
      match: ['Feature Specification: Till', 'Spec 0007: Export', Requirements Document]
      no_match: [Plan the migration]

  document_kind:
    - pattern: 'spec(?:ification)?|plan|proposal|change|feature|bugfix|review|(?:requirements|design)(?: document)?|tasks'
      match: [Specification, Design Document]
      no_match: [Export]
