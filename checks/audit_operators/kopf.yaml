apiVersion: peers.example.com/v1
kind: KopfNote
metadata:
  name: sample
spec:
  size: 1
