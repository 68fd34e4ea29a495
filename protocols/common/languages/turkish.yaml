# Turkish. Each name is explained in ../vocabulary, where English defines it.

headings:
  criteria: [Kabul kriterleri, Başarı kriterleri]
  open_questions: [Açık sorular]
  work_plan: [Uygulama planı]
