description: A test fails, the code changes, and the same test passes
default: true

checks:
  tests:
    type: tests
    description: The tests pass
    timeout: 900
    fix: Change the code so that the test passes.

evidence:
  failing_test:
    description: Write a test that fails, and run the tests
    check: tests
    expect: fail
  implementation:
    description: Write the code and run the tests
    after: failing_test
    changed: code
  passing_test:
    description: Run the tests to see them pass
    check: tests
    after: implementation
    same_tests: failing_test
