from kubesettle.cli import main

main()
