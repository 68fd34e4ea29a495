# Russian. Each name is explained in ../vocabulary, where English defines it.

headings:
  status: [Статус]
  approver: [Утверждено, Утвердил, Согласовано]
  approval: [Утверждение]
  requirements: [Требования]
  criteria: [Требования к приёмке, Критерии приемки,
             Критерии приёмки, Критерии успеха]
  open_questions: [Нерешённые вопросы, Открытые вопросы]
  work_plan: [Порядок работ, Этапы работ, Шаги реализации,
              Порядок реализации, План реализации, Этапы реализации]
  schedule: [Этапы, Шаги]
  implementation: [Структура кода, Техническое решение,
                   Техническая реализация, Реализация]
  design: [Архитектура, Архитектурные решения]

terms:
  marker:
    - pattern: 'не (?:решено|определен)'
      match: [Тариф не определен]
      no_match: [Тариф определен]
  deferred:
    - words: ['не блокир\w+']
      match: [Не блокирует]
      no_match: [Блокирует]
  answer_word:
    - pattern: 'ответ'
      match: [ответ]
      no_match: [вопрос]
  none_wording:
    - pattern: 'нет'
      match: [Нет]
      no_match: [Два]
  requirement_word:
    - pattern: 'требовани[ея]'
      match: [Требование 1]
      no_match: [Задача 1]
  vague_translated:
    - words: ['удобн\w+', 'быстр\w+', 'довольн\w+']
      match: [Поиск быстрый]
      no_match: [Список отсортирован]
  expecting:
    - words: ['должн?\w+']
      match: [Система должна ответить]
      no_match: [Система ответила]
  criteria_heading_hint:
    - pattern: 'критери|при[её]м|провер|готовн'
      match: [Как проверить]
      no_match: [Контекст]
  approved:
    - words: [согласовано, 'утвержден[оа]?']
      match: [Утверждено]
      no_match: [Утверждение]
  draft_status:
    - pattern: 'черновик'
      match: [Черновик]
      no_match: [Утверждено]
  reviewing:
    - pattern: 'замечани|отзыв|рецензи'
      match: [Замечания]
      no_match: [Контекст]
  remarked:
    - words: ['указал\w*', 'предложил\w*']
      match: [Предложил лимиты]
      no_match: [Загружает строки]
  stage_noun:
    - pattern: 'этап|шаг|фаза'
      match: [Этап]
      no_match: [Рисунок]
  building:
    - words: ['реализова\w+', добавить, 'разработа\w+']
      match: [Реализовать экспорт]
      no_match: [Взять книгу]
  creating:
    - words: ['создать', 'реализовать', 'добавить', 'написать']
      match: ['Создать a.py']
      no_match: ['a.py']
  removing:
    - words: ['удалить', 'переименовать', 'заменить', 'перенести', 'убрать']
      match: ['Удалить a.py']
      no_match: ['a.py']
  kind_of_code:
    - words: ['файл', 'класс', 'функцию', 'метод', 'компонент', 'модуль']
      match: ['файл']
      no_match: ['a.py']
  before_place:
    - pattern: '\bв '
      match: ['в ']
      no_match: ['a.py']
  task_aside:
    - pattern: '\b(?:не|без|например)\b.*|\S+ или\b.*'
      match: ['без a.py']
      no_match: ['a.py']
  task_set_aside:
    - pattern: 'не требуется|отменено|отложено'
      match: ['Не требуется']
      no_match: ['a.py']
