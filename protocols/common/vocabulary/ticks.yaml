# How a task says what it writes, for the check type `ticks_backed`.

terms:
  # A ticked box that closes a task which was dropped, or done in another way than it says.
  task_set_aside:
    - pattern: '\b(?:(?-i:N/A|SKIP(?:PED)?)|not (?:needed|required|applicable|necessary|implemented|created|done)|no longer needed|won.t (?:do|fix))\b'
      match: ['Add it (N/A)', Not needed after all]
      no_match: [Skip empty rows]
    - pattern: '(?:[(\[—–:→]|- )\W{0,4}(?:skipped|deferred|dropped|cancell?ed|obsolete|descoped|removed|moved|merged|already|note)\b'
      match: ['Add it (deferred)', 'Add it - already there']
      no_match: [Count the skipped rows]
    - pattern: '\b(?:superseded|consolidated|folded into|covered (?:by|in)|deviation|inlined)\b'
      match: [Covered by T004]
      no_match: [Cover it with a test]
    - pattern: '\b(?:implemented|done|handled|integrated) (?:as|in|into|via|inline|within|directly)\b'
      match: [Implemented as a hook]
      no_match: [Implement it as a hook]

  task_sentence:
    - pattern: '(?:[^\n;；。.]|\.(?! ))+'
      match: [Create a.py]
      no_match: [';']

  # A verb of creating that comes before its object, and one that comes after.
  creating:
    - words: [create, created, implement, implemented, add, added, write, wrote, define, build, introduce, develop]
      match: [Create a.py]
      no_match: [Update a.py]
  creating_last:
    - pattern: '\b(?:is|are|was|were) (?:created|implemented|added|written)\b'
      match: [a.py is created]
      no_match: [a.py is read]

  # A sentence with one of these may name what is meant to be gone.
  removing:
    - words: ['(?:remov|delet|renam|replac|mov|deprecat|retir|merg)(?:e|ed|ing)', drop, revert, temporary, throwaway]
      match: [Remove a.py]
      no_match: [Add a.py]

  # Words that give an example, a choice or something to avoid, and so promise nothing.
  task_aside:
    - pattern: '\b(?:e\.g\b|such as|like|similar to|for example|mirroring|following|based on)\b.*'
      match: [such as a.py]
      no_match: [Create a.py]
    - pattern: '\b(?:instead of|rather than|not|no|never|without|don.t|if|optional(?:ly)?)\b.*'
      match: [Do not create a.py]
      no_match: [Create a.py]
    - pattern: '\S+ \(?or\b.*|^.*\b(?:if (?:needed|necessary|required|missing)|as needed|or (?:equivalent|similar))\b'
      match: [a.py or b.py]
      no_match: [Create a.py]

  # What may stand between the verb and the name of what it creates.
  before_created:
    - pattern: '[:：]? *(?:(?:{article}|{kind_of_code}|named|called):? +){0,4}'
      match: [' a new class ']
  after_created:
    - pattern: '(?:\(\))? *(?:{kind_of_code} *)?'
      match: [' class ']
  article:
    - words: [a, an, the, new]
      match: [the]
      no_match: [for]
  kind_of_code:
    - words: [file, module, script, class, function, method, component, hook, interface, struct, enum, type, trait,
              service, model, helper, test, unit, integration]
      match: [class]
      no_match: [support]

  # After these a name only describes what is created, as in "Add PayPal support".
  not_the_name:
    - pattern: '-\w|[''’]s\b'
      match: [-based]
      no_match: [' in the service']
    - pattern: ' (?:\w+ )?(?:support|integration|tests?|coverage|configuration|setup|handling|logic|dependency|docs|documentation|section|examples?)\b'
      match: [' support']
      no_match: [' in the service']

  # What comes before the file in which a task puts its work.
  before_place:
    - pattern: '(?:\b(?:in|at|to|into) |[(（:：] ?)'
      match: ['in ']
      no_match: ['from ']
  # The same for languages that put it after the file.
  after_place:
    - pattern: ' ?(?:内?に|에|中)'
      match: [に実装, 에 구현]
      no_match: [から]

  source_path:
    - pattern: '(?<![a-z0-9_./~$@*<>{}\[\]:\\-]){source_folder}*[a-z0-9_][a-z0-9_.-]*\.{source_extension}(?![a-z0-9_/*-]|\.[a-z])'
      match: [src/receipt.py, 'app/[id]/page.tsx']
      no_match: ['https://example.test/a.js', 'src/*.py', 'src/<name>.py', /etc/a.sh]
  source_folder:
    - pattern: '[a-z0-9_.-]+/|[\[(][\w.-]+[\])]/(?<=/.+/)'
      match: [src/]
      no_match: ['<name>/']
  source_extension:
    - pattern: '(?-i:py|[mc]?[jt]sx?|go|rs|java|kt|swift|cs|rb|php|vue|svelte|astro|dart|scala|exs?|lua|hs|cpp|cc|c|sh|ps1|tf|sql|s?css|html)'
      match: [py]
      no_match: [md]

  # A path that nobody writes under that name: a library, a pattern, build output, or a name that a tool chooses.
  unwritten_path:
    - pattern: '\A[\w.-]+\.js\Z(?<!(?-i:[a-z][A-Z_-].*|\.test\.js))|\A[\w-]+\.(?:com|org|io|net|dev)/|\.\./'
      match: [Chart.js, ../lib/a.py]
      no_match: [src/chart.js, printReceipt.js]
    - pattern: '(?:\A|/)(?:dist|build|out|target|node_modules|tmp|coverage|_*generated_*|gen|migrations?|versions|path/to)/'
      match: [dist/a.js, db/migrations/add_rows.sql]
      no_match: [src/a.js]
    - pattern: '(?-i:XX|NN|YYYY)|xxx|timestamp_|(?:\A|/)V?\d{3}|\.(?:g|gen|generated|pb|min|d)\.|_pb2|__init__'
      match: [00XX_rows.sql, rows.pb.go]
      no_match: [rows.go]

  # What a task adds to a document is not expected in the code.
  names_a_document:
    - pattern: '\w\.md(?![a-z])|\b(?:readme|changelog)\b'
      match: [Add it to docs/api.md, api.mdに追加する]
      no_match: [Add it to api.py]

  # These stand in for one another, as `rows.js` does in an import of `rows.ts`.
  web_script_path:
    - pattern: '\.(?:[mc]?[jt]sx?|vue|svelte|astro)\Z'
      match: [rows.tsx]
      no_match: [rows.json]

  test_path:
    - pattern: '(?<![a-z])(?:tests?|e2e)(?![a-z])|(?-i:Tests?)\b|[._]spec\.|(?:\A|/)spec/'
      match: [tests/a.py, a.spec.ts, RowsTest.java]
      no_match: [src/latest.py]

  # A name of several words, which is how code is told from prose.
  task_identifier:
    - pattern: '(?<![a-z0-9_/$@<{-]){joined_words}(?![a-z0-9_/*]|\.[a-z])'
      match: [ReceiptPrinter, exportToPdf(), print_receipt()]
      no_match: [Receipt, MAX_ROWS, src/print_receipt.py]
  joined_words:
    - pattern: '(?-i:[A-Za-z][a-z0-9]+(?:[A-Z][A-Za-z0-9]*)+|[A-Z]{2,}[a-z]{2,}[A-Z]\w*|[a-z][a-z0-9]*(?:_[a-z0-9]+)+)'
      match: [PDFReceiptPrinter, print_receipt]
      no_match: [Receipt]

  # Outside a code span a name in snake_case needs its parentheses, or its kind, to be taken for code.
  # Before a capital, a name in CamelCase is part of a product's, as in "GitHub Actions".
  plain_identifier:
    - pattern: '[a-z0-9]+(?![a-z0-9_]| (?-i:[A-Z]))|\w+(?:\(| {kind_of_code})'
      match: [print_receipt()]
      no_match: [print_]

  # The words of a name that a similar name may lack.
  common_name_word:
    - words: ['tests?', spec, unit, integration, contract, e, '\d+', property, index, main, mod, page, route, src, lib, app]
      match: [test]
      no_match: [receipt]
    - words: ['(?:service|manager|handler|controller|component|util|helper|model|type|schema|provider|view|screen)s?',
              impl, dto, interface, config, engine, system, data, info, api]
      match: [service]
      no_match: [printer]
    - words: [get, set, is, has, use, to, for, from, by, of, with, and, 'on', in, i, create, build, make, handle]
      match: [get]
      no_match: [export]

  # Files whose changes are not sent to the model: they are long and say nothing, or may hold a secret.
  unsent_path:
    - pattern: '(?:[.-]lock(?:\.json|\.yaml)?|go\.sum|\.min\.\w+|\.map|\.svg)\Z|(?:\A|/)node_modules/'
      match: [package-lock.json, uv.lock]
      no_match: [src/lock.py]
    - pattern: '(?:\A|/)\.env(?!\.example\Z)(?:\.[^/]*)?\Z|\.(?:pem|key)\Z'
      match: [.env, app/.env.local]
      no_match: [.env.example]
