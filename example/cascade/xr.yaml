apiVersion: example.org/v1
kind: EventStore
metadata:
  name: events
  namespace: team-a
spec:
  region: eu-west-1
  enabled: false
