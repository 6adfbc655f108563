apiVersion: iam.aws.m.upbound.io/v1beta1
kind: Role
metadata:
  name: apps-cluster-role
  namespace: team-a
  annotations:
    crossplane.io/composition-resource-name: cluster-role
status:
  conditions:
  - type: Ready
    status: "True"
    reason: Available
    lastTransitionTime: "2026-01-01T00:00:00Z"
---
apiVersion: iam.aws.m.upbound.io/v1beta1
kind: Role
metadata:
  name: apps-node-role
  namespace: team-a
  annotations:
    crossplane.io/composition-resource-name: node-role
status:
  conditions:
  - type: Ready
    status: "True"
    reason: Available
    lastTransitionTime: "2026-01-01T00:00:00Z"
---
apiVersion: iam.aws.m.upbound.io/v1beta1
kind: RolePolicyAttachment
metadata:
  name: apps-cluster-policy
  namespace: team-a
  annotations:
    crossplane.io/composition-resource-name: cluster-policy
status:
  conditions:
  - type: Ready
    status: "True"
    reason: Available
    lastTransitionTime: "2026-01-01T00:00:00Z"
---
apiVersion: iam.aws.m.upbound.io/v1beta1
kind: RolePolicyAttachment
metadata:
  name: apps-node-policy
  namespace: team-a
  annotations:
    crossplane.io/composition-resource-name: node-policy
status:
  conditions:
  - type: Ready
    status: "True"
    reason: Available
    lastTransitionTime: "2026-01-01T00:00:00Z"
---
apiVersion: eks.aws.m.upbound.io/v1beta1
kind: Cluster
metadata:
  name: apps-cluster
  namespace: team-a
  annotations:
    crossplane.io/composition-resource-name: cluster
status:
  conditions:
  - type: Ready
    status: "True"
    reason: Available
    lastTransitionTime: "2026-01-01T00:00:00Z"
---
apiVersion: eks.aws.m.upbound.io/v1beta1
kind: ClusterAuth
metadata:
  name: apps-auth
  namespace: team-a
  annotations:
    crossplane.io/composition-resource-name: auth
status:
  conditions:
  - type: Ready
    status: "True"
    reason: Available
    lastTransitionTime: "2026-01-01T00:00:00Z"
---
apiVersion: eks.aws.m.upbound.io/v1beta1
kind: NodeGroup
metadata:
  name: apps-nodes
  namespace: team-a
  annotations:
    crossplane.io/composition-resource-name: nodes
status:
  conditions:
  - type: Ready
    status: "True"
    reason: Available
    lastTransitionTime: "2026-01-01T00:00:00Z"
---
apiVersion: helm.m.crossplane.io/v1beta1
kind: ProviderConfig
metadata:
  name: apps
  namespace: team-a
  annotations:
    crossplane.io/composition-resource-name: helm-config
---
apiVersion: helm.m.crossplane.io/v1beta1
kind: Release
metadata:
  name: apps-release
  namespace: team-a
  annotations:
    crossplane.io/composition-resource-name: release
status:
  conditions:
  - type: Ready
    status: "True"
    reason: Available
    lastTransitionTime: "2026-01-01T00:00:00Z"
