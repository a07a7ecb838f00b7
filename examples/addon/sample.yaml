apiVersion: addons.example.com/v1
kind: Guestbook
metadata:
  name: sample
spec:
  channel: stable
