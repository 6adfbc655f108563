apiVersion: example.org/v1
kind: KubernetesCluster
metadata:
  name: apps
  namespace: team-a
spec:
  region: eu-west-1
