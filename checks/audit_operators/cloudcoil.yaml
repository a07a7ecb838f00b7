apiVersion: peers.example.com/v1
kind: CoilNote
metadata:
  name: sample
spec:
  size: 1
