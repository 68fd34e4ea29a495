# Indonesian. Each name is explained in ../vocabulary, where English defines it.

headings:
  criteria: [Kriteria penerimaan, Kriteria keberhasilan]
  open_questions: [Pertanyaan terbuka]
