apiVersion: example.org/v1
kind: TeamRole
metadata:
  name: reporting
  namespace: team-a
spec:
  passwordSecret: reporting-password
