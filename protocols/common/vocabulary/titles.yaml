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
    - pattern: '(?:需求|设计|規格|规格)(?:文档|文件|说明书)|要件定義書?|要件ドキュメント|設計書|요구사항 문서|documento de (?:requisitos|requerimientos|diseño|design)'
      match: [需求文档, 要件定義書, Documento de Requisitos]
      no_match: [需求分析]
