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
  creating:
    - words: ['creare', 'crea', 'implementare', 'implementa', 'aggiungere', 'aggiungi', 'scrivere']
      match: ['Creare a.py']
      no_match: ['a.py']
  removing:
    - words: ['rimuovere', 'eliminare', 'rinominare', 'sostituire', 'spostare']
      match: ['Rimuovere a.py']
      no_match: ['a.py']
  article:
    - words: ['il', 'lo', 'un[oa]?', 'nuov[oa]']
      match: ['il']
      no_match: ['till.py']
  kind_of_code:
    - words: ['classe', 'funzione', 'metodo']
      match: ['funzione']
      no_match: ['a.py']
