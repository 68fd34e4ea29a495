# Spanish. Each name is explained in ../vocabulary, where English defines it.

headings:
  status: [Estado]
  approver: [Aprobado por]
  approval: [Aprobación]
  requirements: [Requisitos]
  criteria: [Criterios de aceptación, Criterios de éxito]
  open_questions: [Dudas, Preguntas abiertas, Cuestiones abiertas, Preguntas pendientes]
  consultation: [Consulta]
  work_plan: [Pasos de implementación, Orden de implementación, Plan de implementación, Fases de implementación]
  schedule: [Fases, Etapas, Pasos]
  implementation: [Implementación]
  design: [Arquitectura]

terms:
  marker:
    - words: ['por (?:definir|decidir|confirmar)']
      match: [Tarifa por definir]
      no_match: [Tarifa definida]
  after_named_todo:
    # Here TODO means "all".
    - pattern: ' (?:el|lo|los|es) '
      match: [TODO el texto]
      no_match: [TODO elegir]
  deferred:
    - words: ['no bloque\w+']
      match: [No bloquea]
      no_match: [Bloquea]
  answer_word:
    - pattern: 'respuesta'
      match: [respuesta]
      no_match: [pregunta]
  yes_or_no:
    - pattern: 'sí'
      match: [sí]
      no_match: [quizá]
  none_wording:
    - pattern: 'ningun[ao]'
      match: [Ninguna]
      no_match: [Dos]
  requirement_word:
    # Portuguese has this word too.
    - pattern: 'requisitos?'
      match: [Requisito 1]
      no_match: [Tarea 1]
  vague_translated:
    # Portuguese or French have most of these too.
    - words: ['r[áa]pid[oae]', fácil, agradable, 'satisf\w+']
      match: [Es rápido]
      no_match: [Está ordenado]
  expecting:
    - words: ['debe\w*']
      match: [Debe avisar]
      no_match: [Avisó]
  approved:
    - words: ['aprob[óo]', 'aprobad[oa]']
      match: [Aprobado por Ada]
      no_match: [Desaprobado]
  not_yet:
    - words: [pendiente]
      match: [Pendiente]
      no_match: [Aprobado]
  machine_word:
    # Portuguese, French and Italian have this too.
    - pattern: '(?-i:IA)'
      match: [IA]
      no_match: [Iago]
  draft_status:
    - pattern: 'borrador'
      match: [Borrador]
      no_match: [Aprobado]
  auxiliary_verb:
    - words: [es, son]
      match: [son]
      no_match: [fue]
  this_document:
    # Portuguese has this too.
    - words: [este documento]
      match: [Este documento]
      no_match: [Este libro]
  reviewing:
    - pattern: 'revisi[oó]n'
      match: [Revisión]
      no_match: [Contexto]
  remarked:
    - words: ['sugiri\w+']
      match: [Sugirió límites]
      no_match: [Carga filas]
  stage_noun:
    # Portuguese has the first two too.
    - pattern: 'fase|etapa|paso'
      match: [Fase]
      no_match: [Figura]
  building:
    - words: [programar, instalar]
      match: [Programar la exportación]
      no_match: [Pedir un libro]
  creating:
    - words: ['crear', 'implementar', 'añadir', 'agregar', 'escribir', 'definir']
      match: ['Crear a.py']
      no_match: ['a.py']
  removing:
    - words: ['eliminar', 'borrar', 'renombrar', 'reemplazar', 'mover', 'quitar']
      match: ['Borrar a.py']
      no_match: ['a.py']
  article:
    - words: ['el', 'la', 'una?', 'nuev[oa]']
      match: ['nuevo']
      no_match: ['till.py']
  kind_of_code:
    - words: ['archivo', 'clase', 'función', 'método', 'componente', 'servicio']
      match: ['archivo']
      no_match: ['a.py']
  before_place:
    - pattern: '\ben '
      match: ['en ']
      no_match: ['a.py']
  task_aside:
    - pattern: '\b(?:sin|por ejemplo)\b.*|\S+ o (?=\W).*'
      match: ['sin a.py']
      no_match: ['a.py']
  task_set_aside:
    - pattern: '\b(?:no aplica|omitid[oa]|descartad[oa])\b'
      match: ['No aplica']
      no_match: ['a.py']
