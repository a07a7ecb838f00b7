"""kubesettle beside its peers, on a real API server. `python -m benchmarks --help` says how."""
