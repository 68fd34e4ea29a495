# Vietnamese. Each name is explained in ../vocabulary, where English defines it.

headings:
  criteria: [Tiêu chí chấp nhận, Tiêu chí nghiệm thu, Tiêu chí thành công]
  open_questions: [Câu hỏi mở]
  work_plan: [Kế hoạch triển khai]
