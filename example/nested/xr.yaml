apiVersion: example.org/v1
kind: Platform
metadata:
  name: shop
  namespace: team-a
spec:
  region: eu-west-1
