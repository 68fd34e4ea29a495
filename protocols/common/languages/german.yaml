# German. Each name is explained in ../vocabulary, where English defines it.

headings:
  approver: [Genehmigt, Genehmigt von, Freigegeben von, Freigabe]
  approval: [Freigabe, Genehmigung]
  requirements: [Anforderungen]
  criteria: [Akzeptanzkriterien, Abnahmekriterien, Erfolgskriterien]
  open_questions: [Offene Fragen, Offene Punkte]
  consultation: [Konsultation]
  work_plan: [Umsetzungsschritte, Umsetzungsplan, Implementierungsplan]
  schedule: [Phasen, Schritte]
  implementation: [Implementierung, Umsetzung]
  design: [Architektur]

terms:
  marker:
    - words: ['noch (?:offen|ungeklärt|unklar|zu (?:klären|entscheiden))']
      match: [Die Gebühr ist noch offen]
      no_match: [Die Datei ist offen]
  deferred:
    - words: ['nicht blockier\w+']
      match: [Nicht blockierend]
      no_match: [Blockierend]
  answer_word:
    - pattern: 'antwort'
      match: [antwort]
      no_match: [frage]
  yes_or_no:
    - pattern: 'ja|nein'
      match: [nein]
      no_match: [vielleicht]
  none_wording:
    - pattern: 'keine'
      match: [Keine]
      no_match: [Zwei]
  requirement_word:
    - pattern: 'anforderung(?:en)?'
      match: [Anforderung 1]
      no_match: [Aufgabe 1]
  vague_translated:
    - words: [schnell, zügig, angenehm, benutzerfreundlich, zufrieden]
      match: [Es ist schnell]
      no_match: [Es ist sortiert]
    # The Romance languages share this stem.
    - words: ['intuiti[vf]\w*']
      match: [Es ist intuitiv]
      no_match: [Intuition]
  expecting:
    - words: [muss, müssen, 'soll\w*']
      match: [Es muss warnen]
      no_match: [Es warnte]
  approved:
    - words: [genehmigt, freigegeben]
      match: [Freigegeben von Ada]
      no_match: [Ungenehmigt]
  not_yet:
    - words: [nicht, ausstehend]
      match: [Nicht genehmigt]
      no_match: [Genehmigt]
  machine_word:
    - pattern: '(?-i:KI)'
      match: [KI]
      no_match: [Kim]
  draft_status:
    - pattern: 'entwurf'
      match: [Entwurf]
      no_match: [Genehmigt]
  auxiliary_verb:
    - words: [wird, werden]
      match: [wird]
      no_match: [wurde]
  reviewing:
    - pattern: 'meinung'
      match: [Zweite Meinung]
      no_match: [Hintergrund]
  remarked:
    - words: [empfahl]
      match: [Es empfahl Limits]
      no_match: [Es lädt]
  prospective:
    - words: [werden]
      match: [Wir werden fragen]
      no_match: [Wir fragten]
  stage_noun:
    - pattern: 'arbeitspaket|stufe|schritt'
      match: [Schritt]
      no_match: [Bild]
  building:
    - words: [anlegen]
      match: [Tabelle anlegen]
      no_match: [Buch leihen]
  creating:
    - words: ['erstellen?', 'implementiere', 'schreibe', 'ergänze']
      match: ['Erstelle a.py']
      no_match: ['a.py']
  creating_last:
    - words: ['erstellen', 'implementieren', 'anlegen', 'hinzufügen', 'schreiben']
      match: ['a.py anlegen']
      no_match: ['a.py']
  removing:
    - words: ['entfernen?', 'löschen?', 'umbenennen', 'ersetzen?', 'verschieben?']
      match: ['a.py löschen']
      no_match: ['a.py']
  article:
    - words: ['die', 'das', 'den', 'eine?n?', 'neue[ns]?']
      match: ['eine']
      no_match: ['till.py']
  kind_of_code:
    - words: ['datei', 'klasse', 'funktion', 'methode', 'komponente']
      match: ['Klasse']
      no_match: ['a.py']
  task_aside:
    - pattern: '\b(?:nicht|keine?n?|ohne|statt)\b.*'
      match: ['ohne a.py']
      no_match: ['a.py']
  task_set_aside:
    - words: ['entfällt', 'übersprungen']
      match: ['Entfällt']
      no_match: ['a.py']
