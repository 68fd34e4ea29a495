- id: pcheck
  name: pcheck
  description: Allow, guide or block the commit by the declared cycle
  entry: pcheck hook pre-commit
  language: python
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [pre-commit]

- id: pcheck-trailers
  name: pcheck trailers
  description: Say in the commit message what was verified
  entry: pcheck hook commit-msg
  language: python
  pass_filenames: true
  always_run: true
  stages: [commit-msg]
