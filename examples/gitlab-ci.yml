# Add this job to your .gitlab-ci.yml. PCHECK_GIT_URL is a CI/CD variable: where you keep pcheck.
pcheck:
  image: python:3.12
  variables:
    GIT_DEPTH: 0
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  before_script:
    # Install your project's test dependencies here.
    - python -m venv /opt/pcheck
    - /opt/pcheck/bin/pip install "git+$PCHECK_GIT_URL"
  script:
    - set -o pipefail
    - /opt/pcheck/bin/pcheck ci --format markdown | tee pcheck-summary.md
  artifacts:
    when: always
    expose_as: pcheck summary
    paths: [pcheck-summary.md]
