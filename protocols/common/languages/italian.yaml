# Italian. Each name is explained in ../vocabulary, where English defines it.

headings:
  status: [Stato]
  requirements: [Requisiti]
  criteria: [Criteri di accettazione, Criteri di successo]
  open_questions: [Domande aperte]
  work_plan: [Piano di implementazione]

terms:
  approved:
    - words: ['approvat[oa]']
      match: [Approvato da Ada]
      no_match: [Disapprovato]
