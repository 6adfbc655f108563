apiVersion: keyspaces.aws.m.upbound.io/v1beta1
kind: Keyspace
metadata:
  name: events-keyspace
  namespace: team-a
  annotations:
    crossplane.io/composition-resource-name: keyspace
spec:
  forProvider:
    region: eu-west-1
status:
  conditions:
  - type: Ready
    status: "True"
    reason: Available
    lastTransitionTime: "2026-01-01T00:00:00Z"
---
apiVersion: keyspaces.aws.m.upbound.io/v1beta1
kind: Table
metadata:
  name: events-table-orders
  namespace: team-a
  annotations:
    crossplane.io/composition-resource-name: table-orders
status:
  conditions:
  - type: Ready
    status: "True"
    reason: Available
    lastTransitionTime: "2026-01-01T00:00:00Z"
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  name: events-usage
  namespace: team-a
  annotations:
    crossplane.io/composition-resource-name: deletion-order-table-orders-uses-keyspace
    deletionorder.fn.crossplane.io/role: order
    deletionorder.fn.crossplane.io/user: table-orders
spec:
  replayDeletion: true
  reason: "table-orders uses keyspace: rules[0].uses"
  by:
    apiVersion: keyspaces.aws.m.upbound.io/v1beta1
    kind: Table
    resourceRef:
      name: events-table-orders
  of:
    apiVersion: keyspaces.aws.m.upbound.io/v1beta1
    kind: Keyspace
    resourceRef:
      name: events-keyspace
status:
  conditions:
  - type: Ready
    status: "True"
    reason: Available
    lastTransitionTime: "2026-01-01T00:00:00Z"
