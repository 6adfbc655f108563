apiVersion: mysql.sql.crossplane.io/v1alpha1
kind: User
metadata:
  name: blog
  annotations:
    crossplane.io/composition-resource-name: user
status:
  conditions:
  - type: Ready
    status: "True"
    reason: Available
    lastTransitionTime: "2026-01-01T00:00:00Z"
---
apiVersion: mysql.sql.crossplane.io/v1alpha1
kind: Database
metadata:
  name: blog
  annotations:
    crossplane.io/composition-resource-name: database
status:
  conditions:
  - type: Ready
    status: "True"
    reason: Available
    lastTransitionTime: "2026-01-01T00:00:00Z"
---
apiVersion: mysql.sql.crossplane.io/v1alpha1
kind: Grant
metadata:
  name: blog
  annotations:
    crossplane.io/composition-resource-name: grant
status:
  conditions:
  - type: Ready
    status: "True"
    reason: Available
    lastTransitionTime: "2026-01-01T00:00:00Z"
