# The standard installation. Set the package to the one that you pushed.
apiVersion: pkg.crossplane.io/v1
kind: Function
metadata:
  name: function-deletion-order
spec:
  package: registry.example.org/function-deletion-order:v0.1.0
  runtimeConfigRef:
    name: function-deletion-order
---
# Deleting a Namespace strands the managed resources in it, so every composite
# holds its Namespace unless its own input says otherwise.
apiVersion: pkg.crossplane.io/v1beta1
kind: DeploymentRuntimeConfig
metadata:
  name: function-deletion-order
spec:
  deploymentTemplate:
    spec:
      selector: {}
      template:
        spec:
          containers:
          - name: package-runtime
            env:
            - name: DELETION_ORDER_DEFAULTS
              value: "external: [Namespace]"
---
# Crossplane's default role cannot touch Namespaces. It needs this one to label a
# Namespace as in use, to record a refused delete, and to release the Usage.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: crossplane:function-deletion-order:namespaces
  labels:
    rbac.crossplane.io/aggregate-to-crossplane: "true"
rules:
- apiGroups: [""]
  resources: [namespaces]
  verbs: [get, list, watch, update, patch]
