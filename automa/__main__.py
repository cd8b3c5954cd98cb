from automa.cli import main

main()
