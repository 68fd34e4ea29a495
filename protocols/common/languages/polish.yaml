# Polish. Each name is explained in ../vocabulary, where English defines it.

headings:
  criteria: [Kryteria akceptacji, Kryteria sukcesu]
  open_questions: [Otwarte pytania]
  work_plan: [Kroki implementacji, Plan implementacji]
