from odrgen.cli import main

main()
