"""`kubesettle demo`, and the WorkerPool operator that it runs."""
