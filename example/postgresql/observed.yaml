apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: Role
metadata:
  name: shop-role
  namespace: team-a
  annotations:
    crossplane.io/composition-resource-name: role
spec:
  forProvider:
    connectionLimit: 20
status:
  conditions:
  - type: Ready
    status: "True"
    reason: Available
    lastTransitionTime: "2026-01-01T00:00:00Z"
---
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: Database
metadata:
  name: shop-database
  namespace: team-a
  annotations:
    crossplane.io/composition-resource-name: database
spec:
  forProvider:
    owner: shop-role
    ownerRef:
      name: shop-role
status:
  conditions:
  - type: Ready
    status: "True"
    reason: Available
    lastTransitionTime: "2026-01-01T00:00:00Z"
---
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: Grant
metadata:
  name: shop-grant
  namespace: team-a
  annotations:
    crossplane.io/composition-resource-name: grant
spec:
  forProvider:
    role: shop-role
    roleRef:
      name: shop-role
    database: shop-database
    databaseRef:
      name: shop-database
status:
  conditions:
  - type: Ready
    status: "True"
    reason: Available
    lastTransitionTime: "2026-01-01T00:00:00Z"
