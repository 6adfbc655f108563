apiVersion: example.org/v1
kind: Network
metadata:
  name: shop-network
  namespace: team-a
  annotations:
    crossplane.io/composition-resource-name: network
spec:
  region: eu-west-1
  crossplane:
    resourceRefs:
    - apiVersion: ec2.aws.m.upbound.io/v1beta1
      kind: VPC
      name: shop-vpc
    - apiVersion: ec2.aws.m.upbound.io/v1beta1
      kind: Subnet
      name: shop-subnet
status:
  conditions:
  - type: Ready
    status: "True"
    reason: Available
    lastTransitionTime: "2026-01-01T00:00:00Z"
---
apiVersion: example.org/v1
kind: KubernetesCluster
metadata:
  name: shop-cluster
  namespace: team-a
  annotations:
    crossplane.io/composition-resource-name: cluster
spec:
  region: eu-west-1
  crossplane:
    resourceRefs:
    - apiVersion: eks.aws.m.upbound.io/v1beta1
      kind: Cluster
      name: shop-eks
    - apiVersion: eks.aws.m.upbound.io/v1beta1
      kind: ClusterAuth
      name: shop-auth
    - apiVersion: helm.m.crossplane.io/v1beta1
      kind: ProviderConfig
      name: shop-helm
status:
  conditions:
  - type: Ready
    status: "True"
    reason: Available
    lastTransitionTime: "2026-01-01T00:00:00Z"
---
apiVersion: example.org/v1
kind: Applications
metadata:
  name: shop-apps
  namespace: team-a
  annotations:
    crossplane.io/composition-resource-name: apps
spec:
  gitOps: flux
  crossplane:
    resourceRefs:
    - apiVersion: helm.m.crossplane.io/v1beta1
      kind: Release
      name: flux
status:
  conditions:
  - type: Ready
    status: "True"
    reason: Available
    lastTransitionTime: "2026-01-01T00:00:00Z"
