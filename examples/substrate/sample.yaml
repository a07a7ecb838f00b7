apiVersion: substrate.kubesettle.dev/v1alpha1
kind: WorkerPool
metadata:
  name: sample
spec:
  replicas: 2
  ateomImage: registry.example/ateom:1.0
---
apiVersion: substrate.kubesettle.dev/v1alpha1
kind: ActorTemplate
metadata:
  name: sample
spec:
  pauseImage: registry.example/pause@sha256:1111111111111111111111111111111111111111111111111111111111111111
  containers:
    - name: agent
      image: registry.example/agent@sha256:2222222222222222222222222222222222222222222222222222222222222222
      readyz:
        httpGet: {path: /readyz, port: 8080}
  snapshotsConfig:
    location: gs://snapshots.example/golden
