apiVersion: example.org/v1
kind: MessageBus
metadata:
  name: orders
  namespace: team-a
spec:
  region: eu-west-1
  shards: 5
