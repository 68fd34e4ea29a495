from pcheck.cli.main import main

main()
