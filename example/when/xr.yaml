apiVersion: example.org/v1
kind: Website
metadata:
  name: docs
  namespace: team-a
spec:
  region: eu-west-1
  tier: prod
