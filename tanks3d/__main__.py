from tanks3d.cli import main

main()
