apiVersion: example.org/v1
kind: MySQLDatabase
metadata:
  name: blog
spec:
  secretNamespace: team-b
