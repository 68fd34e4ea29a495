# Portuguese. Each name is explained in ../vocabulary, where English defines it.

headings:
  status: [Estado]
  approver: [Aprovado por]
  approval: [Aprovação]
  requirements: [Requisitos]
  criteria: [Critérios de aceitação, Critérios de aceite, Critérios de sucesso]
  open_questions: [Dúvidas, Questões em aberto, Perguntas em aberto]
  consultation: [Consulta]
  work_plan: [Passos de implementação, Etapas de implementação, Ordem de implementação,
              Fases de implementação, Plano de implementação]
  schedule: [Fases, Etapas, Passos]
  implementation: [Implementação]
  design: [Arquitetura]

terms:
  marker:
    - words: [a definir]
      match: [Taxa a definir]
      no_match: [Taxa definida]
  after_named_todo:
    # Here TODO means "all".
    - pattern: ' (?:o|os) '
      match: [TODO o texto]
      no_match: [TODO optar]
  deferred:
    - words: ['n[aã]o bloque\w+']
      match: [Não bloqueia]
      no_match: [Bloqueia]
  answer_word:
    - pattern: 'resposta'
      match: [resposta]
      no_match: [pergunta]
  none_wording:
    - pattern: 'nenhuma?'
      match: [Nenhuma]
      no_match: [Duas]
  vague_translated:
    - words: [agradável]
      match: [É agradável]
      no_match: [Está ordenado]
  expecting:
    - words: ['deve\w*']
      match: [Deve avisar]
      no_match: [Avisou]
  verification_heading:
    - pattern: '^cenários$'
      match: [Cenários]
      no_match: [Outros cenários]
  approved:
    - words: [aprovou, 'aprovad[oa]']
      match: [Aprovado por Ada]
      no_match: [Reprovado]
  not_yet:
    - words: [pendente]
      match: [Pendente]
      no_match: [Aprovado]
  draft_status:
    - pattern: 'rascunho'
      match: [Rascunho]
      no_match: [Aprovado]
  reviewing:
    - pattern: 'revis[ãõ]|parecer'
      match: [Revisão]
      no_match: [Contexto]
  remarked:
    - words: ['sugeri\w+', aprovado]
      match: [Sugeriu limites]
      no_match: [Carrega linhas]
  stage_noun:
    - pattern: 'passo'
      match: [Passo]
      no_match: [Figura]
  creating:
    - words: ['criar', 'implementar', 'adicionar', 'escrever', 'definir']
      match: ['Criar a.py']
      no_match: ['a.py']
  removing:
    - words: ['remover', 'excluir', 'apagar', 'renomear', 'substituir', 'mover']
      match: ['Apagar a.py']
      no_match: ['a.py']
  article:
    - words: ['o', 'uma?', 'nov[oa]']
      match: ['uma']
      no_match: ['till.py']
  kind_of_code:
    - words: ['arquivo', 'classe', 'função', 'método', 'componente', 'serviço']
      match: ['arquivo']
      no_match: ['a.py']
  before_place:
    - pattern: '\bem '
      match: ['em ']
      no_match: ['a.py']
  task_aside:
    - pattern: '\b(?:não|sem|por exemplo)\b.*'
      match: ['sem a.py']
      no_match: ['a.py']
  task_set_aside:
    - pattern: '\b(?:não se aplica|adiad[oa])\b'
      match: ['Não se aplica']
      no_match: ['a.py']
