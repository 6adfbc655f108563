apiVersion: example.org/v1
kind: ProtectedDatabase
metadata:
  name: shop
  namespace: team-a
spec:
  tier: prod
