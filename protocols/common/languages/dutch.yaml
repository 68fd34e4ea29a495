# Dutch. Each name is explained in ../vocabulary, where English defines it.

headings:
  criteria: [Acceptatiecriteria]
  open_questions: [Open vragen]
