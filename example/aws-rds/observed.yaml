apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: VPC
metadata:
  name: shop-vpc
  namespace: team-a
  annotations:
    crossplane.io/composition-resource-name: vpc
status:
  conditions:
  - type: Ready
    status: "True"
    reason: Available
    lastTransitionTime: "2026-01-01T00:00:00Z"
---
apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: InternetGateway
metadata:
  name: shop-gateway
  namespace: team-a
  annotations:
    crossplane.io/composition-resource-name: gateway
status:
  conditions:
  - type: Ready
    status: "True"
    reason: Available
    lastTransitionTime: "2026-01-01T00:00:00Z"
---
apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: RouteTable
metadata:
  name: shop-route-table
  namespace: team-a
  annotations:
    crossplane.io/composition-resource-name: route-table
status:
  conditions:
  - type: Ready
    status: "True"
    reason: Available
    lastTransitionTime: "2026-01-01T00:00:00Z"
---
apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: Route
metadata:
  name: shop-route
  namespace: team-a
  annotations:
    crossplane.io/composition-resource-name: route
status:
  conditions:
  - type: Ready
    status: "True"
    reason: Available
    lastTransitionTime: "2026-01-01T00:00:00Z"
---
apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: Subnet
metadata:
  name: shop-subnet-a
  namespace: team-a
  annotations:
    crossplane.io/composition-resource-name: subnet-a
status:
  conditions:
  - type: Ready
    status: "True"
    reason: Available
    lastTransitionTime: "2026-01-01T00:00:00Z"
---
apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: Subnet
metadata:
  name: shop-subnet-b
  namespace: team-a
  annotations:
    crossplane.io/composition-resource-name: subnet-b
status:
  conditions:
  - type: Ready
    status: "True"
    reason: Available
    lastTransitionTime: "2026-01-01T00:00:00Z"
---
apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: RouteTableAssociation
metadata:
  name: shop-association-a
  namespace: team-a
  annotations:
    crossplane.io/composition-resource-name: association-a
status:
  conditions:
  - type: Ready
    status: "True"
    reason: Available
    lastTransitionTime: "2026-01-01T00:00:00Z"
---
apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: RouteTableAssociation
metadata:
  name: shop-association-b
  namespace: team-a
  annotations:
    crossplane.io/composition-resource-name: association-b
status:
  conditions:
  - type: Ready
    status: "True"
    reason: Available
    lastTransitionTime: "2026-01-01T00:00:00Z"
---
apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: SecurityGroup
metadata:
  name: shop-security-group
  namespace: team-a
  annotations:
    crossplane.io/composition-resource-name: security-group
status:
  conditions:
  - type: Ready
    status: "True"
    reason: Available
    lastTransitionTime: "2026-01-01T00:00:00Z"
---
apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: SecurityGroupRule
metadata:
  name: shop-ingress
  namespace: team-a
  annotations:
    crossplane.io/composition-resource-name: ingress
status:
  conditions:
  - type: Ready
    status: "True"
    reason: Available
    lastTransitionTime: "2026-01-01T00:00:00Z"
---
apiVersion: rds.aws.m.upbound.io/v1beta1
kind: SubnetGroup
metadata:
  name: shop-subnet-group
  namespace: team-a
  annotations:
    crossplane.io/composition-resource-name: subnet-group
status:
  conditions:
  - type: Ready
    status: "True"
    reason: Available
    lastTransitionTime: "2026-01-01T00:00:00Z"
---
apiVersion: rds.aws.m.upbound.io/v1beta1
kind: Instance
metadata:
  name: shop-server
  namespace: team-a
  annotations:
    crossplane.io/composition-resource-name: server
status:
  conditions:
  - type: Ready
    status: "True"
    reason: Available
    lastTransitionTime: "2026-01-01T00:00:00Z"
---
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: ProviderConfig
metadata:
  name: shop
  namespace: team-a
  annotations:
    crossplane.io/composition-resource-name: sql-config
---
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: Role
metadata:
  name: shop
  namespace: team-a
  annotations:
    crossplane.io/composition-resource-name: role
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
  name: shop
  namespace: team-a
  annotations:
    crossplane.io/composition-resource-name: database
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
  name: shop
  namespace: team-a
  annotations:
    crossplane.io/composition-resource-name: grant
status:
  conditions:
  - type: Ready
    status: "True"
    reason: Available
    lastTransitionTime: "2026-01-01T00:00:00Z"
