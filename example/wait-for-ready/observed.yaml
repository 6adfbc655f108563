apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: Role
metadata:
  name: shop
  namespace: team-a
  annotations:
    crossplane.io/composition-resource-name: role
spec:
  forProvider: {}
status:
  conditions:
  - type: Ready
    status: "True"
    reason: Available
    lastTransitionTime: "2026-01-01T00:00:00Z"
