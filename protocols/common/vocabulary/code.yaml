# Signs that a document is about the code.

headings:
  implementation: [Implementation, Implementation Details, Implementation Approach, Implementation Design,
                   Technical Implementation, Technical Approach, Technical Design, Technical Solution,
                   Technical Details, Design Details, Component Design, Components and Interfaces, Code Changes,
                   Code Structure, Code Layout]
  design: [Design, Detailed Design, Reference-level Explanation, How, Decision Outcome, Architecture, Solution,
           Proposed Solution, Approach, Changes, Technical Notes, Technical Changes, Implementation Notes,
           Tech Stack, Data Models, Decisions, Technical Decisions]
  file_changes: [Files to Modify, Files to Change, Files to Create, Files Changed, File Changes, Files to Touch]

terms:
  # Inline code that names a part of a program: a function, a type, a variable or a source file.
  code_name:
    - pattern: '(?-i:[a-z][A-Z]|[a-z]_[a-z])'
      match: [loadRows, load_rows]
      no_match: [MAX_ROWS]
    - pattern: '\w\(|::'
      match: ['load()', 'rows::load']
      no_match: ['--verbose']
    - pattern: '\A(?!.*://).*\w\.(?:py|[mc]?[jt]sx?|go|rs|java|kt|swift|cs|rb|php|vue|css|sql|cpp|[ch]|dart|sh)\b'
      match: [src/rows.py]
      no_match: [rows.csv, 'https://example.test/a.js']

  # The language of a code block that holds a program, not data or output.
  language:
    - pattern: 'py|python|[jt]sx?|javascript|typescript|rb|ruby|php|elixir|lua'
      match: [python]
      no_match: [yaml]
    - pattern: 'go|golang|rs|rust|java|kotlin|swift|c|cpp|c\+\+|cs|csharp|c#|scala|dart'
      match: [rust]
      no_match: [yaml]
    - pattern: 'sql|prisma|vue|svelte|css'
      match: [sql]
      no_match: [yaml]
