apiVersion: bench.example.com/v1
kind: Widget
metadata:
  name: sample
spec:
  size: 3
