# An EKS cluster in a network that is not composed here. With no input, the
# Release goes while it still has credentials and nodes, and each role keeps its
# policy for as long as it is used.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: eks
spec:
  compositeTypeRef:
    apiVersion: example.org/v1
    kind: KubernetesCluster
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
          apiVersion: iam.aws.m.upbound.io/v1beta1
          kind: Role
          metadata:
            name: {{ $xr.metadata.name }}-cluster-role
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: cluster-role
          spec:
            forProvider:
              assumeRolePolicy: |
                {"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "sts:AssumeRole", "Principal": {"Service": "eks.amazonaws.com"}}]}
          ---
          apiVersion: iam.aws.m.upbound.io/v1beta1
          kind: RolePolicyAttachment
          metadata:
            name: {{ $xr.metadata.name }}-cluster-policy
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: cluster-policy
          spec:
            forProvider:
              policyArn: arn:aws:iam::aws:policy/AmazonEKSClusterPolicy
              roleRef:
                name: {{ $xr.metadata.name }}-cluster-role
          ---
          apiVersion: iam.aws.m.upbound.io/v1beta1
          kind: Role
          metadata:
            name: {{ $xr.metadata.name }}-node-role
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: node-role
          spec:
            forProvider:
              assumeRolePolicy: |
                {"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "sts:AssumeRole", "Principal": {"Service": "ec2.amazonaws.com"}}]}
          ---
          apiVersion: iam.aws.m.upbound.io/v1beta1
          kind: RolePolicyAttachment
          metadata:
            name: {{ $xr.metadata.name }}-node-policy
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: node-policy
          spec:
            forProvider:
              policyArn: arn:aws:iam::aws:policy/AmazonEKSWorkerNodePolicy
              roleRef:
                name: {{ $xr.metadata.name }}-node-role
          ---
          apiVersion: eks.aws.m.upbound.io/v1beta1
          kind: Cluster
          metadata:
            name: {{ $xr.metadata.name }}-cluster
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: cluster
          spec:
            forProvider:
              region: {{ $xr.spec.region }}
              roleArnRef:
                name: {{ $xr.metadata.name }}-cluster-role
              vpcConfig:
                subnetIdSelector:
                  matchLabels:
                    network: shared
          ---
          apiVersion: eks.aws.m.upbound.io/v1beta1
          kind: ClusterAuth
          metadata:
            name: {{ $xr.metadata.name }}-auth
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: auth
          spec:
            forProvider:
              region: {{ $xr.spec.region }}
              clusterNameSelector:
                matchControllerRef: true
            writeConnectionSecretToRef:
              name: {{ $xr.metadata.name }}-kubeconfig
          ---
          apiVersion: eks.aws.m.upbound.io/v1beta1
          kind: NodeGroup
          metadata:
            name: {{ $xr.metadata.name }}-nodes
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: nodes
          spec:
            forProvider:
              region: {{ $xr.spec.region }}
              clusterNameSelector:
                matchControllerRef: true
              nodeRoleArnRef:
                name: {{ $xr.metadata.name }}-node-role
              subnetIdSelector:
                matchLabels:
                  network: shared
              scalingConfig:
                minSize: 1
                desiredSize: 2
                maxSize: 4
          ---
          apiVersion: helm.m.crossplane.io/v1beta1
          kind: ProviderConfig
          metadata:
            name: {{ $xr.metadata.name }}
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: helm-config
          spec:
            credentials:
              source: Secret
              secretRef:
                namespace: {{ $xr.metadata.namespace }}
                name: {{ $xr.metadata.name }}-kubeconfig
                key: kubeconfig
          ---
          apiVersion: helm.m.crossplane.io/v1beta1
          kind: Release
          metadata:
            name: {{ $xr.metadata.name }}-release
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: release
          spec:
            forProvider:
              namespace: kube-system
              chart:
                repository: https://kubernetes-sigs.github.io/metrics-server
                name: metrics-server
            providerConfigRef:
              kind: ProviderConfig
              name: {{ $xr.metadata.name }}
  - step: deletion-order
    functionRef:
      name: function-deletion-order
