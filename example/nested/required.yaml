# Inside network.
apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: VPC
metadata:
  name: shop-vpc
  namespace: team-a
spec:
  forProvider:
    region: eu-west-1
    cidrBlock: 10.0.0.0/16
---
apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: Subnet
metadata:
  name: shop-subnet
  namespace: team-a
spec:
  forProvider:
    region: eu-west-1
    cidrBlock: 10.0.1.0/24
    vpcIdRef:
      name: shop-vpc
---
# Inside cluster.
apiVersion: eks.aws.m.upbound.io/v1beta1
kind: Cluster
metadata:
  name: shop-eks
  namespace: team-a
spec:
  forProvider:
    region: eu-west-1
    vpcConfig:
      subnetIdRefs:
      - name: shop-subnet
---
apiVersion: eks.aws.m.upbound.io/v1beta1
kind: ClusterAuth
metadata:
  name: shop-auth
  namespace: team-a
spec:
  forProvider:
    region: eu-west-1
    clusterNameRef:
      name: shop-eks
  writeConnectionSecretToRef:
    name: shop-kubeconfig
---
apiVersion: helm.m.crossplane.io/v1beta1
kind: ProviderConfig
metadata:
  name: shop-helm
  namespace: team-a
spec:
  credentials:
    source: Secret
    secretRef:
      namespace: team-a
      name: shop-kubeconfig
      key: kubeconfig
---
# Inside apps.
apiVersion: helm.m.crossplane.io/v1beta1
kind: Release
metadata:
  name: flux
  namespace: team-a
spec:
  forProvider:
    namespace: flux-system
    chart:
      repository: https://fluxcd-community.github.io/helm-charts
      name: flux2
  providerConfigRef:
    kind: ProviderConfig
    name: shop-helm
