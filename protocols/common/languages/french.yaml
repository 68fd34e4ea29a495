# French. Each name is explained in ../vocabulary, where English defines it.

headings:
  status: [Statut]
  approver: [Approuvé par, Validé par]
  approval: [Approbation]
  requirements: [Exigences]
  criteria: [Recette, Critères d'acceptation, Critères de succès, Critères de réussite]
  open_questions: [Questions ouvertes]
  work_plan: [Étapes d'implémentation, Plan d'implémentation]
  schedule: [Étapes]
  implementation: [Implémentation]

terms:
  marker:
    - words: ['à (?:définir|trancher|décider)']
      match: [Tarif à définir]
      no_match: [Tarif défini]
  deferred:
    - words: [ne bloque pas, 'non[- ]bloquant\w*']
      match: [Non bloquant]
      no_match: [Bloquant]
  answer_word:
    - pattern: 'réponse'
      match: [réponse]
      no_match: [question]
  yes_or_no:
    - pattern: 'oui|non'
      match: [oui]
      no_match: [peut-être]
  none_wording:
    - pattern: 'aucune?'
      match: [Aucune]
      no_match: [Deux]
  requirement_word:
    - pattern: 'exigences?'
      match: [Exigence 1]
      no_match: [Tâche 1]
  vague_translated:
    - words: [agréable, facile]
      match: [Tout est facile]
      no_match: [Tout est trié]
  expecting:
    - words: [doit, doivent]
      match: [Il doit avertir]
      no_match: [Il a averti]
  approved:
    - words: ['validée? par', 'approuvée?']
      match: [Validé par Ada]
      no_match: [Désapprouvé]
  not_yet:
    - words: [en attente]
      match: [En attente]
      no_match: [Approuvé]
  draft_status:
    - pattern: 'brouillon'
      match: [Brouillon]
      no_match: [Approuvé]
  auxiliary_verb:
    - words: [est, sont]
      match: [sont]
      no_match: [fut]
  reading_verb:
    - words: [relu]
      match: [Relu par Ada]
      no_match: [Relié]
  reviewing:
    - pattern: 'avis|relecture'
      match: [Relecture]
      no_match: [Contexte]
  remarked:
    - words: [suggéré, relu]
      match: [Il a suggéré des limites]
      no_match: [Il charge]
  stage_noun:
    - pattern: 'étape'
      match: [Étape]
      no_match: [Figure]
  creating:
    - words: ['créer', 'implémenter', 'ajouter', 'écrire', 'définir']
      match: ['Créer a.py']
      no_match: ['a.py']
  removing:
    - words: ['supprimer', 'renommer', 'remplacer', 'déplacer', 'retirer']
      match: ['Supprimer a.py']
      no_match: ['a.py']
  article:
    - words: ['le', 'la', 'une?', 'nouveau', 'nouvelle']
      match: ['une']
      no_match: ['till.py']
  kind_of_code:
    - words: ['fichier', 'classe', 'fonction', 'méthode', 'composant']
      match: ['fichier']
      no_match: ['a.py']
  before_place:
    - pattern: '\bdans '
      match: ['dans ']
      no_match: ['a.py']
  task_aside:
    - pattern: '\b(?:pas|sans|par exemple)\b.*|\S+ ou\b.*'
      match: ['sans a.py']
      no_match: ['a.py']
  task_set_aside:
    - words: ['annulée?', 'reportée?']
      match: ['Annulé']
      no_match: ['a.py']
