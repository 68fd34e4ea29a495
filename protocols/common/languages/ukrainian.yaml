# Ukrainian. Each name is explained in ../vocabulary, where English defines it.

headings:
  criteria: [Критерії приймання, Критерії прийняття,
             Критерії успіху]
  open_questions: [Відкриті питання]
  work_plan: [План реалізації]
