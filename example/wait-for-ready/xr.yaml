apiVersion: example.org/v1
kind: OrderedDatabase
metadata:
  name: shop
  namespace: team-a
spec:
  tier: dev
