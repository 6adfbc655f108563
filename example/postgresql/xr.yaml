apiVersion: example.org/v1
kind: PostgresDatabase
metadata:
  name: shop
  namespace: team-a
spec:
  connectionLimit: 20
