# A network, RDS, and provider-sql on top. With no input, the SQL resources go
# before the security group rule and the route that they connect through.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: aws-rds
spec:
  compositeTypeRef:
    apiVersion: example.org/v1
    kind: SharedDatabase
  mode: Pipeline
  pipeline:
  - step: compose
    functionRef:
      name: function-go-templating
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      kind: GoTemplate
      source: Inline
      inline:
        template: |
          {{- $xr := .observed.composite.resource }}
          ---
          apiVersion: ec2.aws.m.upbound.io/v1beta1
          kind: VPC
          metadata:
            name: {{ $xr.metadata.name }}-vpc
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: vpc
          spec:
            forProvider:
              region: {{ $xr.spec.region }}
              cidrBlock: 10.0.0.0/16
          ---
          apiVersion: ec2.aws.m.upbound.io/v1beta1
          kind: InternetGateway
          metadata:
            name: {{ $xr.metadata.name }}-gateway
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: gateway
          spec:
            forProvider:
              region: {{ $xr.spec.region }}
              vpcIdSelector:
                matchControllerRef: true
          ---
          apiVersion: ec2.aws.m.upbound.io/v1beta1
          kind: RouteTable
          metadata:
            name: {{ $xr.metadata.name }}-route-table
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: route-table
          spec:
            forProvider:
              region: {{ $xr.spec.region }}
              vpcIdSelector:
                matchControllerRef: true
          ---
          apiVersion: ec2.aws.m.upbound.io/v1beta1
          kind: Route
          metadata:
            name: {{ $xr.metadata.name }}-route
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: route
          spec:
            forProvider:
              region: {{ $xr.spec.region }}
              destinationCidrBlock: 0.0.0.0/0
              gatewayIdSelector:
                matchControllerRef: true
              routeTableIdSelector:
                matchControllerRef: true
          {{- range $i, $zone := list "a" "b" }}
          ---
          apiVersion: ec2.aws.m.upbound.io/v1beta1
          kind: Subnet
          metadata:
            name: {{ $xr.metadata.name }}-subnet-{{ $zone }}
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: subnet-{{ $zone }}
          spec:
            forProvider:
              region: {{ $xr.spec.region }}
              availabilityZone: {{ $xr.spec.region }}{{ $zone }}
              cidrBlock: 10.0.{{ $i }}.0/24
              vpcIdSelector:
                matchControllerRef: true
          ---
          apiVersion: ec2.aws.m.upbound.io/v1beta1
          kind: RouteTableAssociation
          metadata:
            name: {{ $xr.metadata.name }}-association-{{ $zone }}
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: association-{{ $zone }}
          spec:
            forProvider:
              region: {{ $xr.spec.region }}
              subnetIdRef:
                name: {{ $xr.metadata.name }}-subnet-{{ $zone }}
              routeTableIdSelector:
                matchControllerRef: true
          {{- end }}
          ---
          apiVersion: ec2.aws.m.upbound.io/v1beta1
          kind: SecurityGroup
          metadata:
            name: {{ $xr.metadata.name }}-security-group
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: security-group
          spec:
            forProvider:
              region: {{ $xr.spec.region }}
              vpcIdSelector:
                matchControllerRef: true
          ---
          apiVersion: ec2.aws.m.upbound.io/v1beta1
          kind: SecurityGroupRule
          metadata:
            name: {{ $xr.metadata.name }}-ingress
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: ingress
          spec:
            forProvider:
              region: {{ $xr.spec.region }}
              type: ingress
              protocol: tcp
              fromPort: 5432
              toPort: 5432
              cidrBlocks: [203.0.113.0/24]
              securityGroupIdSelector:
                matchControllerRef: true
          ---
          apiVersion: rds.aws.m.upbound.io/v1beta1
          kind: SubnetGroup
          metadata:
            name: {{ $xr.metadata.name }}-subnet-group
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: subnet-group
          spec:
            forProvider:
              region: {{ $xr.spec.region }}
              subnetIdSelector:
                matchControllerRef: true
          ---
          apiVersion: rds.aws.m.upbound.io/v1beta1
          kind: Instance
          metadata:
            name: {{ $xr.metadata.name }}-server
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: server
          spec:
            forProvider:
              region: {{ $xr.spec.region }}
              engine: postgres
              instanceClass: db.t4g.micro
              allocatedStorage: 20
              username: postgres
              autoGeneratePassword: true
              passwordSecretRef:
                name: {{ $xr.metadata.name }}-password
                key: password
              dbSubnetGroupNameSelector:
                matchControllerRef: true
              vpcSecurityGroupIdSelector:
                matchControllerRef: true
            writeConnectionSecretToRef:
              name: {{ $xr.metadata.name }}-server
          ---
          apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
          kind: ProviderConfig
          metadata:
            name: {{ $xr.metadata.name }}
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: sql-config
          spec:
            credentials:
              source: PostgreSQLConnectionSecret
              connectionSecretRef:
                name: {{ $xr.metadata.name }}-server
          ---
          apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
          kind: Role
          metadata:
            name: {{ $xr.metadata.name }}
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: role
          spec:
            forProvider:
              privileges:
                login: true
            providerConfigRef:
              kind: ProviderConfig
              name: {{ $xr.metadata.name }}
          ---
          apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
          kind: Database
          metadata:
            name: {{ $xr.metadata.name }}
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: database
          spec:
            forProvider:
              ownerSelector:
                matchControllerRef: true
            providerConfigRef:
              kind: ProviderConfig
              name: {{ $xr.metadata.name }}
          ---
          apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
          kind: Grant
          metadata:
            name: {{ $xr.metadata.name }}
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: grant
          spec:
            forProvider:
              privileges: [ALL]
              roleSelector:
                matchControllerRef: true
              databaseSelector:
                matchControllerRef: true
            providerConfigRef:
              kind: ProviderConfig
              name: {{ $xr.metadata.name }}
  - step: deletion-order
    functionRef:
      name: function-deletion-order
